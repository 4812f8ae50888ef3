"""One person's clock for one prompt, with all that may lengthen it."""

from collections.abc import Callable

from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.time_control import TimeControl

_LISTENING_CLOCKS = 3
"""Listening adds no more than this many times the clock's own length."""


class PromptClock:
    """Runs for its length, and then for a listener's allowance, the seat's time bank and the link's delay.

    Only its length is public. The rest is had on the same terms whether or not the seat has anything to play.
    """

    __slots__ = ("_clock", "_held_until", "_run_out", "_seat", "_time_control", "_timer", "deadline", "due", "length")

    def __init__(self, clock: Clock, time_control: TimeControl, seat: SeatState, length: float) -> None:
        self.length = length
        self.due: float | None = None
        """When it runs out, as far as the others know. None while it is stopped."""
        self.deadline: float | None = None
        """When it runs out, as its owner sees it."""
        self._clock = clock
        self._time_control = time_control
        self._seat = seat
        self._timer = ResettableTimer(clock)
        self._run_out: Callable[[], object] | None = None
        self._held_until = 0.0

    @property
    def grace(self) -> float:
        """The question's way to the player and the answer's way back, which are not the player's time."""
        person = self._seat.person
        return min(person.round_trip, self._time_control.lag) if person and self._seat.present else 0.0

    @property
    def full_length(self) -> float:
        """With all that has been added so far."""
        return self.length if self.due is None or self.deadline is None else self.length + self.deadline - self.due

    def start(self, run_out: Callable[[], object], due: float | None = None) -> None:
        """Unless it is running already. `due` is where it stood before a restart."""
        if self.due is None:
            whole = self._clock.now() + self.length
            self.due, self._run_out = whole if due is None else min(due, whole), run_out
            self.adjust()

    def hold(self, seconds: float) -> None:
        """Run for this long from now, at no cost to the bank, if the seat could have taken that long itself."""
        self._held_until = self._clock.now() + seconds
        self.adjust()

    def adjust(self) -> bool:
        """Follow what the seat is doing. True if that has moved the deadline."""
        if self.due is None or self._run_out is None or (self.deadline is not None and self._timer.at is None):
            return False
        free_until, before = self._free_until(self.due), self.deadline
        wanted = max(self._seat.busy_until, self._held_until, before or 0.0, free_until)
        self.deadline = min(wanted, free_until + self._seat.time_bank(self._time_control))
        if (at := self.deadline + self.grace) != self._timer.at:
            self._timer.set(at - self._clock.now(), self._run_out)
        return self.deadline != before

    def stop(self) -> None:
        """The bank pays for the time that was taken beyond the clock's."""
        if self.due is not None and self.deadline is not None:
            taken_until = min(self._clock.now() - self.grace, self.deadline)
            self._seat.bank_spent += max(taken_until - max(self._free_until(self.due), self._held_until), 0.0)
        self._timer.clear()
        self.due = self.deadline = self._run_out = None
        self._held_until = 0.0

    def _free_until(self, due: float) -> float:
        if self._time_control.is_slow:
            return due
        most = min(self._time_control.listening, _LISTENING_CLOCKS * self.length)
        return min(max(self._seat.listening_until + self.length, due), due + most)
