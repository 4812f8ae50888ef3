"""The order in which the process's apps are painted, and plain mode's news is written."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from time import perf_counter

from tui.connection import PaintPriority

Paint = Callable[[], bool | None]
"""An app's returns True if it has started slow work that goes on after it, such as a change of screen.

Plain mode's returns None: it takes a turn, but is not counted as a frame.
"""

_SLICE = 0.002
"""Seconds of painting before the loop looks at the network again."""


class FrameScheduler:
    """Paints apps by priority, a slice of time at a go. An app that asks twice before its turn is painted once."""

    def __init__(self) -> None:
        self._queues: tuple[dict[Paint, None], ...] = tuple({} for _ in PaintPriority)
        self._jobs: deque[Callable[[], object]] = deque()
        self._context = Context()
        """Or a busy room's frames would hold on to the app that happened to ask for the first."""
        self._due = False
        self.painted = 0

    def request(self, paint: Paint, priority: PaintPriority) -> None:
        self._queues[priority][paint] = None
        self._run_soon()

    def add_job(self, job: Callable[[], object]) -> None:
        """Starting or ending an app takes milliseconds, so when many come or go at once they take turns."""
        self._jobs.append(job)
        self._run_soon()

    def withdraw(self, paint: Paint) -> None:
        for queue in self._queues:
            queue.pop(paint, None)

    def _run_soon(self) -> None:
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._run, context=self._context)

    def _run(self) -> None:
        until = perf_counter() + _SLICE
        try:
            for queue in self._queues:
                # Each queue gets at least one frame a slice, so that none starves.
                while queue:
                    paint = next(iter(queue))
                    self.withdraw(paint)
                    is_slow = paint()
                    if is_slow is not None:
                        self.painted += 1
                    if is_slow or perf_counter() > until:
                        break
            if self._jobs:
                self._jobs.popleft()()
        finally:
            self._due = False
            if self._jobs or any(self._queues):
                self._run_soon()
