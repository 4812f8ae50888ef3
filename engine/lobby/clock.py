"""The clock that the lobby is handed, and a timer on it."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The time, and a way to be called later."""

    def now(self) -> float:
        """Seconds that only go forward, from no fixed start."""

    def date(self) -> float:
        """Seconds since 1970."""

    def later(self, seconds: float, call: Callable[[], object]) -> Timer: ...


class ResettableTimer:
    """A timer that is set for at most one moment."""

    __slots__ = ("_clock", "_timer", "at")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None
        self.at: float | None = None

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        def fire() -> None:
            self._timer = self.at = None
            call()

        self.clear()
        self.at = self._clock.now() + seconds
        self._timer = self._clock.later(max(seconds, 0.0), fire)

    def ensure(self, seconds: float, call: Callable[[], object]) -> None:
        """Set it, unless it is running already."""
        if self._timer is None:
            self.set(seconds, call)

    def clear(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self.at = None
