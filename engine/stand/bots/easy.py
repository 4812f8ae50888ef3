"""A beginner: understands every card, and looks no further than the dice on the table.

It buries its favourite cards to protect them, attacks whoever is nearest to going out, spends a card the moment
that it does anything, and never notices that one tall column outlasts several short ones.
"""

from collections.abc import Sequence
from random import Random

from engine.game import Seat
from engine.stand import actions
from engine.stand.cards import Ability, Card, in_order
from engine.stand.dice import pickups
from engine.stand.effects import effect
from engine.stand.phases import AbilityOffer, Assigning, CardWindow, Discarding, NopeWindow, Rerolling
from engine.stand.public_state import Table
from engine.stand.suggestions import RANK, suggest_ability
from engine.stand.view import View

OVERLOOK_RATE = 0.25
"""How often it misses a chance to play a card, unless it is about to go out."""


def choose(view: View, seat: Seat, legal: Sequence[actions.Action], rng: Random) -> actions.Action:
    match view.phase:
        case CardWindow() | NopeWindow() if rng.random() < OVERLOOK_RATE and not _faces_knockout(view, seat):
            return actions.PASS
        case CardWindow():
            return _first_card_that_helps(view, seat, legal, rng)
        case NopeWindow() as chain:
            benefit = _benefit(view, seat, chain.seat, chain.play)
            return actions.NOPE if (benefit < 0 if chain.stands else chain.seat == seat) else actions.PASS
        case Rerolling():
            return _reroll(view)
        case Assigning():
            return _aim(view)
        case AbilityOffer():
            return _ability(view, seat)
        case Discarding(count):
            return actions.Discard(in_order(view.hand[:count]))
    return actions.Arrange(tuple(column[::-1] for column in view.draft or ()))


def _first_card_that_helps(view: View, seat: Seat, legal: Sequence[actions.Action], rng: Random) -> actions.Action:
    for card in dict.fromkeys(view.hand):
        if card is Card.REORDER:
            continue
        plays = [
            play
            for play in legal
            if getattr(play, "card", None) is card
            and getattr(play, "owner", seat) == seat
            and isinstance(play, actions.CardPlay)
            and _benefit(view, seat, seat, play) > 0
        ]
        if plays:
            return rng.choice(plays)
    return actions.PASS


def _benefit(table: Table, seat: Seat, player: Seat, play: actions.CardPlay) -> int:
    """Above zero if `player`'s card looks good for `seat` this very turn, and below if it looks bad."""
    if isinstance(play, actions.Revive):
        return 1 if player == seat else 0
    after, rolling = effect(table, player, play), seat == table.active
    if dice := after.dice_due - table.dice_due + after.extra_turns - table.extra_turns:
        return dice if rolling else -dice
    if not rolling:
        return _cards_taken(table, seat) - _cards_taken(after, seat)
    gain = _cards_taken(after) - _cards_taken(table)
    return gain or any(die.target is None for die in after.dice)


def _cards_taken(table: Table, seat: Seat | None = None) -> int:
    return sum(len(pickup.cards) for pickup in pickups(table) if seat in (None, pickup.seat))


def _faces_knockout(table: Table, seat: Seat) -> bool:
    return _cards_taken(table, seat) == table.players[seat].cards_left


def _reroll(table: Table) -> actions.Reroll:
    """Sees a die that has no column to hit, but not two dice that are after the same last card."""
    boards = [table.players[seat].board for seat in table.opponents]
    return actions.Reroll(
        tuple(at for at, die in enumerate(table.dice) if not any(board[die.face - 1] for board in boards))
    )


def _aim(table: Table) -> actions.Assign:
    weakest_first = sorted(table.opponents, key=lambda seat: table.players[seat].cards_left)
    return actions.Assign(
        tuple(
            next((seat for seat in weakest_first if table.players[seat].board[die.face - 1]), weakest_first[0])
            for die in table.dice
            if die.target is None
        )
    )


def _ability(view: View, seat: Seat) -> actions.Action:
    """Digs its favourite card out again."""
    player = view.players[seat]
    rank, column, row = min(
        (RANK[card], column, row) for column, cards in enumerate(player.board, 1) for row, card in enumerate(cards)
    )
    if player.ability is Ability.TELEPORT:
        return actions.Teleport(column, row, column) if len(set(player.board[column - 1][row:])) > 1 else actions.PASS
    if player.ability is Ability.GARAGE_SALE:
        worst = sorted(view.hand, key=RANK.__getitem__, reverse=True)[: 2 if player.two_for_one else 1]
        swaps = tuple(actions.Swap(card, column, row) for card in worst if rank < RANK[card])
        return actions.GarageSale(swaps) if swaps else actions.PASS
    return suggest_ability(player)
