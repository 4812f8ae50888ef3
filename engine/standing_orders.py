"""An optional part of a game: answers that a player gives in advance, and that the table plays for them."""

from typing import Any, Protocol

from engine.game import AnyGame


class StandingOrders(Protocol):
    """A game's `standing_orders`. A seat has one order at a time, a frozen value that can be written as JSON.

    Each method gets that seat's own view, so an order can act on nothing that its owner could not know.
    """

    @property
    def order_type(self) -> Any: ...

    def check(self, view: Any, order: Any) -> None:
        """Raise `Refused` if this order cannot be given now."""

    def stands(self, view: Any, order: Any) -> bool:
        """Whether the order may still have something to do. Once it has not, the table drops it."""

    def answer(self, view: Any, order: Any) -> Any | None:
        """The action for the seat's open prompt, under an order that stands. None leaves it to the player."""


def standing_orders_of(game: AnyGame) -> StandingOrders | None:
    return getattr(game, "standing_orders", None)
