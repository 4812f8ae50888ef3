"""The questions that a game can be waiting on."""

from engine.game import Seat, Tagged
from engine.stand.actions import CardPlay


class Arranging(Tagged, frozen=True):
    waiting: tuple[Seat, ...]


class CardWindow(Tagged, frozen=True, tag="card_window"):
    """Step 1 or step 4."""

    waiting: tuple[Seat, ...]


class NopeWindow(Tagged, frozen=True, tag="nope_window"):
    """`seat` has played a card, which has not happened yet."""

    waiting: tuple[Seat, ...]
    seat: Seat
    play: CardPlay
    nopes: tuple[Seat, ...] = ()
    """Who has played a NOPE, in order."""

    @property
    def stands(self) -> bool:
        """Whether the card happens if nobody adds to the chain."""
        return len(self.nopes) % 2 == 0


class Rerolling(Tagged, frozen=True):
    pass


class Assigning(Tagged, frozen=True):
    """Some dice have no target."""


class AbilityOffer(Tagged, frozen=True, tag="ability_offer"):
    pass


class Discarding(Tagged, frozen=True):
    count: int


class Over(Tagged, frozen=True):
    winner: Seat


Phase = Arranging | CardWindow | NopeWindow | Rerolling | Assigning | AbilityOffer | Discarding | Over
