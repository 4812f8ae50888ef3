"""One client's input, decoded and let through no faster than a person could mean it."""

from collections import deque
from collections.abc import Callable

from engine.lobby.clock import Clock, ResettableTimer
from engine.rate_limit import TokenBucket
from server.terminal.input_parser import Input, InputParser, Key

KEYS_PER_SECOND = 60
_AT_ONCE = 16
"""More than this waits for the loop's next turn, so that one client's burst is never a stall for the rest."""
_BURST = 300
_WAITING = 256
_INTERRUPT = Key("ctrl+c")


class InputThrottle:
    def __init__(self, clock: Clock, paste_limit: int, take: Callable[[Input], object]) -> None:
        self._keyboard = InputParser(paste_limit)
        self._take: Callable[[Input], object] | None = take
        self._waiting: deque[Input] = deque()
        self._rate_limit = TokenBucket(clock.now, KEYS_PER_SECOND, _BURST)
        self._silence = ResettableTimer(clock)
        self._resume = ResettableTimer(clock)

    def feed(self, data: bytes) -> None:
        if len(self._waiting) >= _WAITING:
            self._queue([_INTERRUPT] * (data == b"\x03"))
            return
        found = self._keyboard.feed(data)
        if (patience := self._keyboard.timeout) is None:
            self._silence.clear()
        else:
            self._silence.set(patience, lambda: self._queue(self._keyboard.time_out()))
        self._queue(found)

    def stop(self) -> None:
        self._take = None
        self._silence.clear()
        self._resume.clear()

    def _queue(self, found: list[Input]) -> None:
        if self._waiting and found == [_INTERRUPT]:
            self._waiting.clear()
        self._waiting += found[: _WAITING - len(self._waiting)]
        if self._resume.at is None:
            self._let_through()

    def _let_through(self) -> None:
        for _ in range(min(len(self._waiting), _AT_ONCE)):
            if self._take and self._rate_limit.take():
                self._take(self._waiting.popleft())
        if self._waiting and self._take:
            self._resume.set(self._rate_limit.seconds_until(4), self._let_through)
