"""Listing what a seat may do."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product

from engine.game import Seat
from engine.stand import actions
from engine.stand.board import COLUMNS, Board, cards_on, in_columns
from engine.stand.cards import Ability, Card, Cards, in_order
from engine.stand.dice import loose_dice
from engine.stand.phases import AbilityOffer, Arranging, Assigning, CardWindow, Discarding, NopeWindow, Rerolling
from engine.stand.playable import obstacle
from engine.stand.public_state import HAND_LIMIT, Player, Table
from engine.stand.state import State

ALL_ORDERS_UP_TO = 4
"""A taller column is listed only with each of its cards brought to the top, or sent to the bottom."""

_UNTARGETED: dict[Card, actions.CardPlay] = {
    play.card: play
    for play in (
        actions.AddOneDie(),
        actions.AddTwoDice(),
        actions.LoseOneDie(),
        actions.LoseTwoDice(),
        actions.ExtraTurn(),
        actions.RerollAllDice(),
        actions.NoOdds(),
        actions.NoEvens(),
    )
}


def legal_actions(state: State, seat: Seat) -> tuple[actions.Action, ...]:
    table = state.table
    if seat not in table.awaited:
        return ()
    hand = state.hand(seat)
    match table.phase:
        case CardWindow():
            legal: list[actions.Action] = [actions.PASS]
            for card in dict.fromkeys(hand):
                if obstacle(table, seat, card) is None:
                    legal += plays_of(table, seat, card)
            return tuple(legal)
        case NopeWindow():
            return (actions.PASS, actions.NOPE) if Card.NOPE in hand else (actions.PASS,)
        case Rerolling():
            return _rerolls(len(table.dice))
        case Assigning():
            return _assignments(table.opponents, len(loose_dice(table)))
        case AbilityOffer():
            return (actions.PASS, *_uses(table.players[seat], hand))
        case Discarding():
            return _discards(in_order(hand))
        case Arranging():
            draft = state.secrets[seat].draft or ()
            boards = (draft, tuple(column[::-1] for column in draft), in_columns(in_order(cards_on(draft))))
            return tuple(map(actions.Arrange, dict.fromkeys(boards)))
    return ()


def plays_of(table: Table, seat: Seat, card: Card) -> list[actions.CardPlay]:
    """The ways to play a card that fits the window."""
    if card in _UNTARGETED:
        return [_UNTARGETED[card]]
    if card is Card.REROLL_ONE_DIE:
        return [actions.RerollOneDie(index) for index in range(len(table.dice))]
    if card is Card.ONE_REMOVES_TWO:
        return [actions.OneRemovesTwo(index) for index, die in enumerate(table.dice) if not die.doubled]
    if card is Card.REVIVE:
        titles = dict.fromkeys(table.players[seat].discards)
        return [actions.Revive(title, to) for title in titles if title is not Card.REVIVE for to in COLUMNS]
    plays: list[actions.CardPlay] = []
    for owner, player in enumerate(table.players):
        if card is Card.REORDER:
            for column, cards in enumerate(player.board, 1):
                plays += _reorders(owner, column, cards)
        else:
            plays += _shifts(card, owner, tuple(map(bool, player.board)))
    return plays


@cache
def _shifts(card: Card, owner: Seat, occupied: tuple[bool, ...]) -> tuple[actions.CardPlay, ...]:
    filled = [column for column in COLUMNS if occupied[column - 1]]
    if card is Card.COMBINE_TWO:
        return tuple(actions.CombineTwo(owner, column, to) for column, to in permutations(filled, 2))
    return tuple(actions.MoveOneCard(owner, at, to) for at in filled for to in (at - 1, at + 1) if to in COLUMNS)


def _reorders(owner: Seat, column: int, cards: Cards) -> list[actions.Reorder]:
    if len(cards) <= ALL_ORDERS_UP_TO:
        orders = list(permutations(cards))
    else:
        rests = [(card, cards[:row] + cards[row + 1 :]) for row, card in enumerate(cards)]
        orders = [(*rest, card) for card, rest in rests] + [(card, *rest) for card, rest in rests]
    return [actions.Reorder(owner, column, order) for order in dict.fromkeys(orders) if order != cards]


@cache
def _rerolls(dice: int) -> tuple[actions.Reroll, ...]:
    return tuple(actions.Reroll(chosen) for count in range(dice + 1) for chosen in combinations(range(dice), count))


@cache
def _assignments(opponents: tuple[Seat, ...], dice: int) -> tuple[actions.Assign, ...]:
    return tuple(map(actions.Assign, product(opponents, repeat=dice)))


def _discards(hand: Cards) -> tuple[actions.Discard, ...]:
    """Goes by the few cards kept, since a hand can be twenty cards long."""
    discards = []
    for kept in dict.fromkeys(combinations(hand, HAND_LIMIT)):
        rest = list(hand)
        for card in kept:
            rest.remove(card)
        discards.append(actions.Discard(tuple(rest)))
    return tuple(discards)


def _uses(player: Player, hand: Cards) -> Iterator[actions.AbilityUse]:
    match player.ability:
        case Ability.ALTERNATE_REALITY:
            yield actions.AlternateReality()
        case Ability.TWINS:
            yield actions.Twins()
        case Ability.TELEPORT:
            for column, cards in enumerate(player.board, 1):
                for row in range(len(cards)):
                    changes_order = len(set(cards[row:])) > 1
                    yield from (actions.Teleport(column, row, to) for to in COLUMNS if to != column or changes_order)
        case Ability.GARAGE_SALE if player.two_for_one:
            yield from _sales_for_one(player.board, hand)
        case Ability.GARAGE_SALE:
            yield from _sales(player.board, hand)


def _sales_for_one(board: Board, hand: Cards) -> Iterator[actions.GarageSale]:
    gifts = tuple(dict.fromkeys((*permutations(hand, 1), *permutations(hand, 2))))
    for column, cards in enumerate(board, 1):
        for row in range(len(cards)):
            swaps = {title: actions.Swap(title, column, row) for title in hand}
            yield from (actions.GarageSale(tuple([swaps[title] for title in gift])) for gift in gifts)


def _sales(board: Board, hand: Cards) -> Iterator[actions.GarageSale]:
    """Every single swap. Pairs run to many thousands, so those of top cards stand for the rest."""
    titles = tuple(dict.fromkeys(hand))
    tops = []
    for column, cards in enumerate(board, 1):
        for row in range(len(cards)):
            swaps = [actions.Swap(title, column, row) for title in titles]
            yield from (actions.GarageSale((swap,)) for swap in swaps)
            if row == len(cards) - 1:
                tops.append(swaps)
    for left, right in combinations(tops, 2):
        for first, second in product(left, right):
            if first.give is not second.give or hand.count(first.give) > 1:
                yield actions.GarageSale((first, second))
