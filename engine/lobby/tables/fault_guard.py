"""What keeps a fault at one table from the rest of the room."""

from collections.abc import Callable
from functools import partial

from engine.lobby.clock import Timer
from engine.lobby.context import LobbyContext


class FaultGuard:
    """A table's clock. Its timers and the store's answers all run through here, until one of them raises."""

    __slots__ = ("_blown", "_context", "intact")

    def __init__(self, context: LobbyContext, blown: Callable[[], object]) -> None:
        self.intact = True
        """False too once the table is cleared away, so that no late answer can wake it."""
        self._context = context
        self._blown = blown

    def now(self) -> float:
        return self._context.clock.now()

    def date(self) -> float:
        return self._context.clock.date()

    def later(self, seconds: float, call: Callable[[], object]) -> Timer:
        return self._context.clock.later(seconds, self.around(call))

    def around(self, call: Callable[..., object]) -> Callable[..., None]:
        return partial(self.run, call)

    def run(self, call: Callable[..., object], *arguments: object) -> None:
        if self.intact:
            try:
                call(*arguments)
            except Exception as error:
                self._context.report("table_failed", error)
                self.blow()

    def blow(self) -> None:
        if self.intact:
            self.intact = False
            # Not at once: whoever called may be halfway through a change to the table.
            self._context.clock.later(0, self._blown)
