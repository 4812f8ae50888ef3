"""A clock that moves only when a test moves it."""

import heapq
from itertools import count


class Timer:
    def __init__(self, call):
        self.call = call

    def cancel(self):
        self.call = None


class ManualClock:
    """A `Clock` whose timers fire only in `advance` and `fire_next`."""

    def __init__(self):
        self.time = 0.0
        self._timers = []
        self._order = count()

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time

    def later(self, seconds, call):
        timer = Timer(call)
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), timer))
        return timer

    @property
    def running(self):
        return sum(timer.call is not None for _, _, timer in self._timers)

    def fire_next(self, until=float("inf")):
        """Fire the next timer, if one is due by then."""
        while self._timers and self._timers[0][0] <= until:
            at, _, timer = heapq.heappop(self._timers)
            if timer.call:
                self.time = max(self.time, at)
                call, timer.call = timer.call, None
                call()
                return True
        return False

    def advance(self, seconds):
        until = self.time + seconds
        while self.fire_next(until):
            pass
        self.time = until
