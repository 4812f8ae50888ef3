"""Things on the table that can be pointed at, and what a highlighted choice shows of itself."""

from typing import Literal

from engine.game import Seat, Value
from engine.stand import Action, Card, Cards

ClickScope = Literal["card", "column", "board"]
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
    """A card in the viewer's hand panel."""

    card: Card
    copy: int = 0


class InPile(Value, frozen=True):
    """A title in the lists of a close-up."""

    seat: Seat
    pile: Literal["hand", "discards"]
    card: Card


ClickTarget = OnBoard | InTray | InHand | InPile


class Highlight(Value, frozen=True):
    """What the panels show while a choice is highlighted."""

    action: Action | None = None
    """The table is drawn as this would leave it."""
    cursor: ClickTarget | None = None
    picked: tuple[ClickTarget, ...] = ()
    """Chosen in earlier steps."""


NO_HIGHLIGHT = Highlight()


def copies(hand: Cards) -> tuple[InHand, ...]:
    return tuple([InHand(card, hand[:place].count(card)) for place, card in enumerate(hand)])
