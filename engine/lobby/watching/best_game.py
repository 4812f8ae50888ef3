"""Keeping the spectators who named no table on the best game in the room."""

from typing import Protocol

from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table
from engine.lobby.watching.exhibition import Exhibitions
from engine.lobby.watching.interest import interest, is_in_play

MOVE_ON_SECONDS = 12
"""How long a result, or a game that has paused, stays on show."""
_MOVED_AT_ONCE = 20
"""In one turn of the loop, so that a crowd holds nobody up."""


class Spectator(Protocol):
    """A session, as it is moved from game to game."""

    @property
    def person(self) -> Person: ...

    def move_to(self, table: Table) -> None: ...


class BestGame:
    """Chooses the game to watch, and moves its spectators on when it stops, or when people start to play."""

    def __init__(self, context: LobbyContext, tables: TableRegistry, seating: Seating) -> None:
        self.exhibitions = Exhibitions(context, self.status_changed)
        self._clock = context.clock
        self._tables = tables
        self._seating = seating
        self._spectators: dict[Spectator, Table] = {}
        self._staying: set[Spectator] = set()
        """Those who see their exhibition out, even if people start to play."""
        self._leave_at: dict[Table, float] = {}
        self._next = ResettableTimer(context.clock)
        tables.status_listeners.append(self.status_changed)

    def send(self, spectator: Spectator, *, to_exhibition: bool = False) -> None:
        live = [] if to_exhibition else self._live_tables()
        self._move(spectator, next((table for table in live if self._seating.may_watch(spectator.person, table)), None))
        if to_exhibition:
            self.see_out(spectator)

    def see_out(self, spectator: Spectator) -> None:
        if spectator in self._spectators:
            self._staying.add(spectator)

    def moves_on(self, spectator: Spectator) -> bool:
        return spectator in self._spectators

    def forget(self, spectator: Spectator) -> None:
        self._spectators.pop(spectator, None)
        self._staying.discard(spectator)
        if not self._spectators:
            self._leave_at.clear()
            self._next.clear()

    def status_changed(self) -> None:
        if self._spectators:
            self._next.set(0, self._move_on)

    def stop(self) -> None:
        self._next.clear()
        self.exhibitions.stop()

    def _live_tables(self) -> list[Table]:
        """The best first."""
        live = [table for table in self._tables.by_code.values() if not table.private and is_in_play(table)]
        return sorted(live, key=interest, reverse=True)

    def _move(self, spectator: Spectator, best: Table | None) -> None:
        table = best or self.exhibitions.in_play()
        spectator.move_to(table)
        self._staying.discard(spectator)
        if table.seat_of(spectator.person) is None:
            self._spectators[spectator] = table

    def _move_on(self) -> None:
        now, live, moved = self._clock.now(), self._live_tables(), 0
        stopped = [table for table in set(self._spectators.values()) if not is_in_play(table)]
        leave_at = {table: self._leave_at.get(table, now + MOVE_ON_SECONDS) for table in stopped}
        for spectator, table in list(self._spectators.items()):
            is_due = table in leave_at and leave_at[table] <= now
            may_switch = table.is_exhibition and table not in leave_at and spectator not in self._staying
            person = spectator.person
            if not (is_due or (may_switch and live)):
                continue
            if person in table.group.queue:
                del self._spectators[spectator]  # They wait for a seat here.
                continue
            # Going to a table where they hold a seat would put them back in the game, unasked.
            others = (other for other in live if other.code not in person.table_codes)
            best = next((other for other in others if self._seating.may_watch(person, other)), None)
            if is_due or best:
                self._move(spectator, best)
                moved += 1
            if moved == _MOVED_AT_ONCE:
                break
        watched = set(self._spectators.values())
        self._leave_at = {table: due for table, due in leave_at.items() if table in watched}
        if moved == _MOVED_AT_ONCE:
            self._next.set(0, self._move_on)
        elif self._leave_at:
            self._next.set(min(self._leave_at.values()) - now, self._move_on)
