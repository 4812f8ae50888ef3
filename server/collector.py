"""Keeping the garbage collector from stalling a full room.

A full collection walks every app's objects, which takes over a second with a few hundred people on. So the young
generations are collected as usual, and the old one hardly ever. That leaks nothing, because connections, pages and
tables break their own cycles when they end. Should something still leave cycles, memory is bounded all the same.
"""

import gc
import sys

from server.logs import log

_NEVER = 2**31 - 1
_CHECK_EVERY = 200
_BLOCKS_FOR_CACHES = 3_000_000
_BLOCKS_A_PERSON = 10_000
"""Both are over twice what is measured, in Python's small allocations."""


class Collector:
    def __init__(self) -> None:
        self._departures = 0
        self._busiest = 0
        gc.collect()
        gc.freeze()
        gc.set_threshold(2000, 10, _NEVER)
        self._allowed = sys.getallocatedblocks() + _BLOCKS_FOR_CACHES

    def departed(self, still_here: int) -> None:
        """Those who have just left may not have been freed yet, so the most there were lately is what counts."""
        self._departures += 1
        self._busiest = max(self._busiest, still_here)
        if self._departures % _CHECK_EVERY:
            return
        people, self._busiest = self._busiest, 0
        if (blocks := sys.getallocatedblocks()) > self._allowed + people * _BLOCKS_A_PERSON:
            log("full_collection", blocks=blocks, unreachable=gc.collect())
            # What survived is in use, so it must not bring on one stall after another.
            self._allowed = max(self._allowed, sys.getallocatedblocks() * 3 // 2 - people * _BLOCKS_A_PERSON)
