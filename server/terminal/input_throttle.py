"""One client's input, decoded and let through no faster than a person could mean it."""

from collections import deque
from collections.abc import Callable

from engine.lobby.clock import Clock, ResettableTimer
from engine.rate_limit import TokenBucket
from server.terminal.input_parser import Input, InputParser, Key

KEYS_PER_SECOND = 60
_AT_ONCE = 16
"""More than this waits for the loop's next turn, so that one client's burst is never a stall for the rest."""
_SLICE_SECONDS = 0.02
"""And so does whatever is left after this long."""
_BURST = 300
_WAITING = 256
_INTERRUPT = Key("ctrl+c")


class InputThrottle:
    """Parses a client's bytes, and delivers the events at a limited rate from a bounded queue."""

    def __init__(self, clock: Clock, paste_limit: int, deliver: Callable[[Input], object]) -> None:
        self._now = clock.now
        self._parser = InputParser(paste_limit)
        self._deliver: Callable[[Input], object] | None = deliver
        self._waiting: deque[Input | Callable[[], object]] = deque()
        self._rate_limit = TokenBucket(clock.now, KEYS_PER_SECOND, _BURST)
        self._parser_timer = ResettableTimer(clock)
        self._resume = ResettableTimer(clock)

    def feed(self, data: bytes) -> None:
        if len(self._waiting) >= _WAITING:
            if data == b"\x03":
                self._queue([_INTERRUPT])
            return
        events = self._parser.feed(data)
        if (timeout := self._parser.timeout) is None:
            self._parser_timer.clear()
        else:
            self._parser_timer.set(timeout, lambda: self._queue(self._parser.time_out()))
        self._queue(events)

    def after_input(self, call: Callable[[], object]) -> None:
        """Once all the input so far has been delivered."""
        if self._waiting:
            self._waiting.append(call)
        else:
            call()

    def stop(self) -> None:
        self._deliver = None
        self._waiting.clear()
        self._parser_timer.clear()
        self._resume.clear()

    def _queue(self, events: list[Input]) -> None:
        if self._waiting and events == [_INTERRUPT]:
            self._waiting.clear()
        self._waiting += events[: _WAITING - len(self._waiting)]
        if self._resume.at is None:
            self._drain()

    def _drain(self) -> None:
        until = self._now() + _SLICE_SECONDS
        for _ in range(min(len(self._waiting), _AT_ONCE)):
            if self._deliver and self._waiting and self._now() < until and self._rate_limit.take():
                event = self._waiting.popleft()
                event() if callable(event) else self._deliver(event)
        if self._waiting and self._deliver:
            self._resume.set(self._rate_limit.seconds_until(4), self._drain)
