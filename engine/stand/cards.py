"""The fifteen card titles and the four abilities."""

from collections.abc import Iterable
from enum import StrEnum


class Card(StrEnum):
    ADD_ONE_DIE = "ADD ONE DIE"
    ADD_TWO_DICE = "ADD TWO DICE"
    LOSE_ONE_DIE = "LOSE ONE DIE"
    LOSE_TWO_DICE = "LOSE TWO DICE"
    REVIVE = "REVIVE"
    EXTRA_TURN = "EXTRA TURN"
    REROLL_ONE_DIE = "REROLL ONE DIE"
    REROLL_ALL_DICE = "REROLL ALL DICE"
    ONE_REMOVES_TWO = "ONE REMOVES TWO"
    NO_ODDS = "NO ODDS"
    NO_EVENS = "NO EVENS"
    MOVE_ONE_CARD = "MOVE ONE CARD"
    COMBINE_TWO = "COMBINE TWO"
    REORDER = "REORDER"
    NOPE = "NOPE"


class Ability(StrEnum):
    ALTERNATE_REALITY = "ALTERNATE REALITY"
    TWINS = "IT'S TWINS!"
    GARAGE_SALE = "GARAGE SALE"
    TELEPORT = "TELEPORT"


Cards = tuple[Card, ...]

DICE_CHANGE = {Card.ADD_ONE_DIE: 1, Card.ADD_TWO_DICE: 2, Card.LOSE_ONE_DIE: -1, Card.LOSE_TWO_DICE: -2}

_ORDER = {card: place for place, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted by title, so that nothing is left of the order in which they were shuffled."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
