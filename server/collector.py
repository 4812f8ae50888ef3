"""Keeping the garbage collector from stalling a full room.

A full collection walks every app's objects, which takes over a second with a few hundred people on. So the young
generations are collected as usual and the old one only when the room is nearly empty. That leaks nothing, because
connections and tables break their own cycles when they end.
"""

import gc

_NEVER = 2**31 - 1
_NEARLY_EMPTY = 10
_WORTHWHILE = 50
_OVERDUE = 200_000
"""Departures after which a room that is never empty takes one stall, in case some library does leave cycles."""


class Collector:
    def __init__(self) -> None:
        self._departures = 0
        gc.collect()
        gc.freeze()
        gc.set_threshold(2000, 10, _NEVER)

    def departed(self, still_here: int) -> None:
        self._departures += 1
        if self._departures >= (_WORTHWHILE if still_here <= _NEARLY_EMPTY else _OVERDUE):
            self._departures = 0
            gc.collect()
