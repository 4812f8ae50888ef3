"""A queue for costly input, so that key presses are served between any few handshakes or floods."""

import asyncio
from collections import deque
from collections.abc import Callable

EACH_TURN = 8


class CostlyInputQueue:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._turning = False

    def join(self, work: Callable[[], None]) -> None:
        self._waiting.append(work)
        self._turn_soon()

    def _turn_soon(self) -> None:
        if self._waiting and not self._turning:
            self._turning = True
            asyncio.get_running_loop().call_soon(self._turn)

    def _turn(self) -> None:
        try:
            for _ in range(min(EACH_TURN, len(self._waiting))):
                self._waiting.popleft()()
        finally:
            self._turning = False
            self._turn_soon()
