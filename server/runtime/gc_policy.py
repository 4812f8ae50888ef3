"""Keeping the garbage collector from stalling a full server.

A full collection walks every app's objects, which takes seconds. The young ones are no better here: the caches replace
their entries as fast as they make them, so hundreds of thousands of young objects pile up between two collections,
which then find nothing. Connections, pages and tables all break their own cycles when they end, so the collector is
off. Should something leave cycles after all, a full collection runs once memory has outgrown its budget.
"""

import gc
import sys
from collections.abc import Callable

from engine.lobby.clock import Clock, ResettableTimer
from server.runtime.logs import log

CHECK_SECONDS = 60
_BLOCKS_FOR_CACHES = 3_000_000
_BLOCKS_EACH = 4_000
"""Both are over twice what is measured, in Python's small allocations."""


def full_collections() -> int:
    """How many this process has run, whoever started them."""
    return int(gc.get_stats()[-1]["collections"])


class GcPolicy:
    """Turns the collector off, and runs it only when memory outgrows what the server's load explains."""

    def __init__(self, clock: Clock, count_objects: Callable[[], int], *, automatic: bool = False) -> None:
        """`count_objects` counts what rightly takes memory: connections, apps and tables. With `automatic`, Python
        collects as it usually does."""
        gc.collect()
        gc.freeze()
        if automatic:
            gc.enable()
            return
        gc.disable()
        self._count_objects = count_objects
        self._budget = sys.getallocatedblocks() + _BLOCKS_FOR_CACHES
        self._timer = ResettableTimer(clock)
        self._timer.set(CHECK_SECONDS, self._check)

    def _check(self) -> None:
        self._timer.set(CHECK_SECONDS, self._check)
        in_use = self._count_objects() * _BLOCKS_EACH
        if (blocks := sys.getallocatedblocks()) > self._budget + in_use:
            log("full_collection", blocks=blocks, unreachable=gc.collect())
            # What survived is in use, so it must not bring on one stall after another.
            self._budget = max(self._budget, sys.getallocatedblocks() * 3 // 2 - in_use)
