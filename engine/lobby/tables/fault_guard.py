"""What keeps a fault at one table from the rest of the room."""

from collections.abc import Callable
from functools import partial

from engine.lobby.clock import Timer
from engine.lobby.context import LobbyContext


class FaultGuard:
    """Runs a table's timers and store callbacks, and shuts the table down when one of them raises."""

    __slots__ = ("_context", "_on_trip", "active")

    def __init__(self, context: LobbyContext, on_trip: Callable[[], object]) -> None:
        self.active = True
        """False too once the table is removed, so that no late answer can wake it."""
        self._context = context
        self._on_trip = on_trip

    def now(self) -> float:
        return self._context.clock.now()

    def date(self) -> float:
        return self._context.clock.date()

    def later(self, seconds: float, call: Callable[[], object]) -> Timer:
        return self._context.clock.later(seconds, self.wrap(call))

    def wrap(self, call: Callable[..., object]) -> Callable[..., None]:
        return partial(self.run, call)

    def run(self, call: Callable[..., object], *arguments: object) -> None:
        if self.active:
            try:
                call(*arguments)
            except Exception as error:
                self._context.report("table_failed", error)
                self.trip()

    def trip(self) -> None:
        if self.active:
            self.active = False
            # Not at once: whoever called may be halfway through a change to the table.
            self._context.clock.later(0, self._on_trip)
