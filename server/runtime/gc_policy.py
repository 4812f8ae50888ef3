"""Keeping the garbage collector from stalling a full room.

A full collection walks every app's objects, which takes seconds. The young ones are no better here: the caches replace
their entries as fast as they make them, so hundreds of thousands of young objects pile up between two collections,
which then find nothing. Connections, pages and tables all break their own cycles when they end, so the collector is
off. Should something leave cycles after all, a full collection runs once memory has outgrown the room.
"""

import gc
import sys
from collections.abc import Callable

from engine.lobby.clock import Clock, ResettableTimer
from server.runtime.logs import log

CHECK_SECONDS = 60
_BLOCKS_FOR_CACHES = 3_000_000
_BLOCKS_A_PLACE = 4_000
"""Both are over twice what is measured, in Python's small allocations."""


class GcPolicy:
    def __init__(self, clock: Clock, places: Callable[[], int]) -> None:
        """`places` counts what rightly takes memory: connections, apps and tables."""
        gc.collect()
        gc.freeze()
        gc.disable()
        self._places = places
        self._allowed = sys.getallocatedblocks() + _BLOCKS_FOR_CACHES
        self._next = ResettableTimer(clock)
        self._next.set(CHECK_SECONDS, self._check)

    def _check(self) -> None:
        self._next.set(CHECK_SECONDS, self._check)
        in_use = self._places() * _BLOCKS_A_PLACE
        if (blocks := sys.getallocatedblocks()) > self._allowed + in_use:
            log("full_collection", blocks=blocks, unreachable=gc.collect())
            # What survived is in use, so it must not bring on one stall after another.
            self._allowed = max(self._allowed, sys.getallocatedblocks() * 3 // 2 - in_use)
