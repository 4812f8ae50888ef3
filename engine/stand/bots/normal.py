"""A sound player: counts cards, spends one when it gains a card or better, and keeps its board in tall columns."""

from collections.abc import Sequence

from engine.game import Seat
from engine.stand import actions
from engine.stand.cards import Ability, Card
from engine.stand.dice import pickups
from engine.stand.effects import effect
from engine.stand.phases import AbilityOffer, Assigning, CardWindow, Discarding, NopeWindow, Rerolling
from engine.stand.public_state import HAND_LIMIT, Table
from engine.stand.suggestions import RANK, suggest_ability, suggest_discard, suggest_reroll, suggest_targets
from engine.stand.view import View

KNOCKOUT = 10.0
TALL_COLUMN = 0.4
"""What a card in the tallest column is worth beyond any other."""
WORTH_A_CARD = 0.9
WORTH_A_SPARE_CARD = 0.1


def choose(view: View, seat: Seat, legal: Sequence[actions.Action]) -> actions.Action:
    match view.phase:
        case CardWindow():
            return _card(view, seat, legal)
        case NopeWindow() as chain:
            gain = _gain(view, seat, chain.seat, chain.play, _card_advantage(view, seat))
            return actions.NOPE if (-gain if chain.stands else gain) >= WORTH_A_CARD else actions.PASS
        case Rerolling():
            return suggest_reroll(view)
        case Assigning():
            return suggest_targets(view)
        case AbilityOffer():
            player = view.players[seat]
            return _garage_sale(view, seat) if player.ability is Ability.GARAGE_SALE else suggest_ability(player)
        case Discarding(count):
            return suggest_discard(view.hand, count)
    return actions.Arrange(view.draft or ())


def _card(view: View, seat: Seat, legal: Sequence[actions.Action]) -> actions.Action:
    spare = seat == view.active and len(view.hand) > HAND_LIMIT
    best: actions.Action = actions.PASS
    most, now = WORTH_A_SPARE_CARD if spare else WORTH_A_CARD, _card_advantage(view, seat)
    for play in legal:
        if isinstance(play, actions.Reorder) or not isinstance(play, actions.CardPlay):
            continue
        if isinstance(play, (actions.MoveOneCard, actions.CombineTwo)) and play.owner != seat:
            continue
        if isinstance(play, actions.Revive) and play.revived is not _best_discard(view, seat):
            continue
        if (gain := _gain(view, seat, seat, play, now)) > most:
            best, most = play, gain
    return best


def _best_discard(table: Table, seat: Seat) -> Card:
    return min((card for card in table.players[seat].discards if card is not Card.REVIVE), key=RANK.__getitem__)


def _gain(table: Table, seat: Seat, player: Seat, play: actions.CardPlay, now: float) -> float:
    """What `player`'s card is worth to `seat`, in cards."""
    after = effect(table, player, play)
    if dice := after.dice_due - table.dice_due + 3 * (after.extra_turns - table.extra_turns):
        return float(dice if seat == table.active else -dice)
    gain = _card_advantage(after, seat) - now
    for die in after.dice:
        if die.target is None:
            hits = _chance_to_hit(after, after.opponents if seat == table.active else (seat,)) * (1 + die.doubled)
            gain += hits if seat == table.active else -hits / 2
    return gain


def _chance_to_hit(table: Table, seats: tuple[Seat, ...]) -> float:
    columns = zip(*(table.players[seat].board for seat in seats), strict=True)
    return sum(any(cards) and table.counts(face) for face, cards in enumerate(columns, 1)) / 6


def _card_advantage(table: Table, seat: Seat) -> float:
    """The seat's cards against its opponents', if the dice landed now. On another's turn they matter less."""
    heights = {other: list(map(len, table.players[other].board)) for other in table.living}
    for pickup in pickups(table):
        heights[pickup.seat][pickup.column - 1] -= len(pickup.cards)
    lives = {other: sum(left) + TALL_COLUMN * max(left) if any(left) else -KNOCKOUT for other, left in heights.items()}
    own = lives.pop(seat)
    return own - sum(lives.values()) / (1 if seat == table.active else len(lives) ** 2)


def _garage_sale(view: View, seat: Seat) -> actions.Action:
    board = view.players[seat].board
    places = sorted((RANK[card], at, row) for at, cards in enumerate(board, 1) for row, card in enumerate(cards))
    worst = sorted(view.hand, key=RANK.__getitem__, reverse=True)[:2]
    if view.players[seat].two_for_one and len(worst) == 2:
        # The board gains a card, which lasts longest in the tallest column.
        _, at, row = min(places, key=lambda place: (-len(board[place[1] - 1]), place))
        return actions.GarageSale(tuple(actions.Swap(card, at, row) for card in worst))
    swaps = [
        actions.Swap(card, at, row) for card, (rank, at, row) in zip(worst, places, strict=False) if rank < RANK[card]
    ]
    return actions.GarageSale(tuple(swaps)) if swaps else actions.PASS
