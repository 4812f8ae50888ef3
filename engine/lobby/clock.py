"""Time, which the lobby is handed, and how long it lets things take."""

from collections.abc import Callable
from typing import Protocol

from engine.game import Value, Wait

PACES = {"normal": 1.0, "fast": 0.4, "instant": 0.0}


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that only go forward, from no fixed start."""

    def date(self) -> float:
        """Seconds since 1970."""

    def later(self, seconds: float, call: Callable[[], object]) -> Timer: ...


class Alarm:
    """A timer that is set for at most one moment."""

    __slots__ = ("_clock", "_timer", "at")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None
        self.at: float | None = None

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        def ring() -> None:
            self._timer = self.at = None
            call()

        self.clear()
        self.at = self._clock.now() + seconds
        self._timer = self._clock.later(max(seconds, 0.0), ring)

    def ensure(self, seconds: float, call: Callable[[], object]) -> None:
        """Set it, unless it is running already."""
        if self._timer is None:
            self.set(seconds, call)

    def clear(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self.at = None


class Timing(Value, frozen=True):
    """In seconds."""

    decision: float = 30
    auction: float = 8
    window: float = 8
    arranging: float = 60
    away: float = 30
    """From a disconnection until a bot stands in."""
    gathering: float = 90
    """How long the first one back at an empty table, as after a restart, waits for the others."""
    seat_held: float = 180
    """How long a seat at a waiting table is kept for someone who has dropped."""
    countdown: float = 15
    """Before a quick match or a rematch starts with whoever is there."""
    paused: float = 7 * 24 * 3600
    """How long a game with nobody at it is kept."""
    paused_for_guests: float = 3600
    """The same, for a guest alone with bots."""
    pace: float = 1.0
    """Scales the bots' pauses and the animations, and never a person's clock."""

    def of(self, wait: Wait) -> float:
        seconds: float = getattr(self, wait)
        return seconds
