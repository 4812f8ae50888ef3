"""The time that slow games' deadlines are kept in, which stands still while the server is down."""

from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.store import Store

HEARTBEAT = 60.0
"""Seconds between writes, and so the most that a crash gives back on top of the downtime."""


class Uptime:
    """Counts the seconds that the room has run, over all its starts, and stores them while a deadline is pending."""

    def __init__(self, clock: Clock, store: Store) -> None:
        self._clock = clock
        self._store = store
        self._offset = store.uptime() - clock.now()
        self._needed_until = float("-inf")
        self._heartbeat = ResettableTimer(clock)

    def from_clock(self, moment: float) -> int:
        return round(moment + self._offset)

    def to_clock(self, uptime: int) -> float:
        return uptime - self._offset

    def keep_until(self, moment: float) -> None:
        self._needed_until = max(self._needed_until, moment)
        if self._heartbeat.at is None:
            self._beat()

    def stop(self) -> None:
        if self._heartbeat.at is not None:
            self._heartbeat.clear()
            self._save()

    def _beat(self) -> None:
        self._save()
        if self._clock.now() < self._needed_until:
            self._heartbeat.set(HEARTBEAT, self._beat)

    def _save(self) -> None:
        self._store.save_uptime(self.from_clock(self._clock.now()))
