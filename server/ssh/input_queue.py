"""A queue for costly input, so that key presses are served between any few handshakes or floods."""

import asyncio
from collections import deque
from collections.abc import Callable

BATCH = 2
"""A key takes several turns of the loop to become a frame, and waits for this many pieces in each."""


class CostlyInputQueue:
    """Runs queued work in order, a few pieces in each turn of the event loop."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._scheduled = False

    def add(self, work: Callable[[], None]) -> None:
        self._waiting.append(work)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._run_batch)

    def _run_batch(self) -> None:
        try:
            for _ in range(min(BATCH, len(self._waiting))):
                self._waiting.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
