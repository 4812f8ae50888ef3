"""Things on the table that can be pointed at, and what a highlighted choice shows of itself."""

from typing import Literal

from engine.game import Seat, Value
from engine.stand import Action, Card, Cards

Grain = Literal["card", "column", "board"]
"""How much of a board one click stands for."""

WHOLE = -1


class OnBoard(Value, frozen=True):
    """A board, one of its columns, or one card of that."""

    seat: Seat
    column: int = WHOLE
    row: int = WHOLE
    """From the bottom, as in an action."""


class InTray(Value, frozen=True):
    die: int


class InHand(Value, frozen=True):
    """A card in the viewer's hand pane."""

    card: Card
    copy: int = 0


class InPile(Value, frozen=True):
    """A title in the lists of a close-up."""

    seat: Seat
    pile: Literal["hand", "discards"]
    card: Card


Spot = OnBoard | InTray | InHand | InPile


class Glance(Value, frozen=True):
    action: Action | None = None
    """The table is drawn as this would leave it."""
    cursor: Spot | None = None
    picked: tuple[Spot, ...] = ()
    """Chosen in earlier steps."""


NOTHING = Glance()


def copies(hand: Cards) -> tuple[InHand, ...]:
    return tuple([InHand(card, hand[:place].count(card)) for place, card in enumerate(hand)])
