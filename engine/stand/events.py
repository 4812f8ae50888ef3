"""What happens in a game. Every event is public."""

from engine.game import Seat, Tagged
from engine.stand.actions import AbilityUse, CardPlay
from engine.stand.cards import Ability, Card, Cards
from engine.stand.public_state import Die


class AbilityDealt(Tagged, frozen=True, tag="ability_dealt"):
    seat: Seat
    ability: Ability


class Arranged(Tagged, frozen=True):
    seat: Seat


class BoardsShown(Tagged, frozen=True, tag="boards_shown"):
    pass


class RolledToStart(Tagged, frozen=True, tag="rolled_to_start"):
    seats: tuple[Seat, ...]
    faces: tuple[int, ...]


class TurnBegan(Tagged, frozen=True, tag="turn_began"):
    seat: Seat
    turn: int
    extra: bool


class Played(Tagged, frozen=True):
    seat: Seat
    play: CardPlay
    die: Die | None = None
    """The die that the card was played on, if any."""


class Noped(Tagged, frozen=True):
    seat: Seat
    against: Seat
    card: Card
    """The card answered, which may be a NOPE itself."""


class Resolved(Tagged, frozen=True):
    seat: Seat
    play: CardPlay
    nopes: int


class Cancelled(Tagged, frozen=True):
    seat: Seat
    play: CardPlay


class Rolled(Tagged, frozen=True):
    """New dice: the first of the turn (there may be none), or those of IT'S TWINS!"""

    seat: Seat
    faces: tuple[int, ...]


class Rerolled(Tagged, frozen=True):
    seat: Seat
    dice: tuple[int, ...]
    before: tuple[int, ...]
    faces: tuple[int, ...]


class Assigned(Tagged, frozen=True):
    seat: Seat
    target: Seat
    faces: tuple[int, ...]


class AbilityUsed(Tagged, frozen=True, tag="ability_used"):
    seat: Seat
    use: AbilityUse
    cards: Cards = ()
    """The card teleported, or those that GARAGE SALE takes off the board."""


class Swapped(Tagged, frozen=True, omit_defaults=True):
    seat: Seat
    column: int
    gave: Card
    took: Card
    also_gave: Card | None = None
    """The second card of a sale played two for one."""


class PickedUp(Tagged, frozen=True, tag="picked_up"):
    seat: Seat
    column: int
    cards: Cards


class Missed(Tagged, frozen=True):
    """The dice landed and took nothing."""

    seat: Seat


class Discarded(Tagged, frozen=True):
    seat: Seat
    cards: Cards


class KnockedOut(Tagged, frozen=True, tag="knocked_out"):
    seat: Seat
    by: Seat


class Won(Tagged, frozen=True):
    seat: Seat


Event = (
    AbilityDealt
    | Arranged
    | BoardsShown
    | RolledToStart
    | TurnBegan
    | Played
    | Noped
    | Resolved
    | Cancelled
    | Rolled
    | Rerolled
    | Assigned
    | AbilityUsed
    | Swapped
    | PickedUp
    | Missed
    | Discarded
    | KnockedOut
    | Won
)

EventLog = list[Event]
"""The events of the move being made."""
