"""Everything a player can do. Columns count from 1; seats, dice and rows (from the bottom) count from 0."""

from typing import ClassVar

from engine.game import Seat, Tagged, Value
from engine.stand.board import Board
from engine.stand.cards import Ability, Card, Cards


class Arrange(Tagged, frozen=True):
    board: Board


class Pass(Tagged, frozen=True):
    """Play no card, or leave the ability unused."""


class Reroll(Tagged, frozen=True):
    dice: tuple[int, ...] = ()
    """Which dice to throw again. None keeps the roll."""


class Assign(Tagged, frozen=True):
    targets: tuple[Seat, ...]
    """One for each die that has no target, in the order of the dice."""


class Discard(Tagged, frozen=True):
    cards: Cards


class AddOneDie(Tagged, frozen=True, tag="add_one_die"):
    card: ClassVar[Card] = Card.ADD_ONE_DIE


class AddTwoDice(Tagged, frozen=True, tag="add_two_dice"):
    card: ClassVar[Card] = Card.ADD_TWO_DICE


class LoseOneDie(Tagged, frozen=True, tag="lose_one_die"):
    card: ClassVar[Card] = Card.LOSE_ONE_DIE


class LoseTwoDice(Tagged, frozen=True, tag="lose_two_dice"):
    card: ClassVar[Card] = Card.LOSE_TWO_DICE


class Revive(Tagged, frozen=True):
    card: ClassVar[Card] = Card.REVIVE
    revived: Card
    to: int


class ExtraTurn(Tagged, frozen=True, tag="extra_turn"):
    card: ClassVar[Card] = Card.EXTRA_TURN


class RerollOneDie(Tagged, frozen=True, tag="reroll_one_die"):
    card: ClassVar[Card] = Card.REROLL_ONE_DIE
    die: int


class RerollAllDice(Tagged, frozen=True, tag="reroll_all_dice"):
    card: ClassVar[Card] = Card.REROLL_ALL_DICE


class OneRemovesTwo(Tagged, frozen=True, tag="one_removes_two"):
    card: ClassVar[Card] = Card.ONE_REMOVES_TWO
    die: int


class NoOdds(Tagged, frozen=True, tag="no_odds"):
    card: ClassVar[Card] = Card.NO_ODDS


class NoEvens(Tagged, frozen=True, tag="no_evens"):
    card: ClassVar[Card] = Card.NO_EVENS


class MoveOneCard(Tagged, frozen=True, tag="move_one_card"):
    card: ClassVar[Card] = Card.MOVE_ONE_CARD
    owner: Seat
    column: int
    to: int


class CombineTwo(Tagged, frozen=True, tag="combine_two"):
    card: ClassVar[Card] = Card.COMBINE_TWO
    owner: Seat
    column: int
    to: int


class Reorder(Tagged, frozen=True):
    card: ClassVar[Card] = Card.REORDER
    owner: Seat
    column: int
    order: Cards
    """The column's cards, from the bottom up."""


class Nope(Tagged, frozen=True):
    card: ClassVar[Card] = Card.NOPE


class AlternateReality(Tagged, frozen=True, tag="alternate_reality"):
    ability: ClassVar[Ability] = Ability.ALTERNATE_REALITY


class Twins(Tagged, frozen=True):
    ability: ClassVar[Ability] = Ability.TWINS


class Swap(Value, frozen=True, forbid_unknown_fields=True):
    give: Card
    """The card from the hand, which takes the place of the one at `column` and `row`."""
    column: int
    row: int


class GarageSale(Tagged, frozen=True, tag="garage_sale"):
    ability: ClassVar[Ability] = Ability.GARAGE_SALE
    swaps: tuple[Swap, ...]
    """Played two for one, both name the same place, and the second card goes on top of the first."""


class Teleport(Tagged, frozen=True):
    ability: ClassVar[Ability] = Ability.TELEPORT
    column: int
    row: int
    to: int


CardPlay = (
    AddOneDie
    | AddTwoDice
    | LoseOneDie
    | LoseTwoDice
    | Revive
    | ExtraTurn
    | RerollOneDie
    | RerollAllDice
    | OneRemovesTwo
    | NoOdds
    | NoEvens
    | MoveOneCard
    | CombineTwo
    | Reorder
)
"""Every card but NOPE, which only ever answers one of these."""

AbilityUse = AlternateReality | Twins | GarageSale | Teleport
Action = Arrange | Pass | Reroll | Assign | Discard | CardPlay | Nope | AbilityUse

PASS = Pass()
NOPE = Nope()
