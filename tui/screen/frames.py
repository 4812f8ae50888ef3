"""The order in which the process's apps are painted."""

import asyncio
from collections.abc import Callable
from time import perf_counter

from tui.venue import Urgency

Paint = Callable[[], None]

_SLICE = 0.002
"""Seconds of painting before the loop looks at the network again."""


class Frames:
    """An app that asks twice before its turn comes is painted once, so a crowd falls behind by frames, not time."""

    def __init__(self) -> None:
        self._queues: tuple[dict[Paint, None], ...] = tuple({} for _ in Urgency)
        self._due = False
        self.painted = 0

    def request(self, paint: Paint, urgency: Urgency) -> None:
        self._queues[urgency][paint] = None
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._run)

    def withdraw(self, paint: Paint) -> None:
        for queue in self._queues:
            queue.pop(paint, None)

    def _run(self) -> None:
        until = perf_counter() + _SLICE
        try:
            for queue in self._queues:
                # Each queue gets at least one frame a slice, so that none starves.
                while queue:
                    paint = next(iter(queue))
                    self.withdraw(paint)
                    paint()
                    self.painted += 1
                    if perf_counter() > until:
                        break
        finally:
            self._due = any(self._queues)
            if self._due:
                asyncio.get_running_loop().call_soon(self._run)
