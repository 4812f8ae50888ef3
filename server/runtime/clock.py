"""The event loop's time, for the lobby."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context

from engine.lobby.clock import Timer


class LoopClock:
    """The lobby's `Clock`, on the running event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        # A timer would otherwise hold on to the context, and so to the app, of whoever happened to set it.
        self._context = Context()

    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        return time.time()

    def later(self, seconds: float, call: Callable[[], object]) -> Timer:
        if seconds <= 0:
            return self._loop.call_soon(call, context=self._context)
        return self._loop.call_later(seconds, call, context=self._context)
