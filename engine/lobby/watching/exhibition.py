"""A game between expert bots. It exists only while someone watches, and nothing of it is kept."""

from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import cycle
from typing import cast

from msgspec.structs import replace

from engine.lobby.accounts.person import Person
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import Move, Record
from engine.lobby.store import Done, Rated, SavedTable, Store
from engine.lobby.tables.table import Table
from engine.lobby.views import EXHIBITION

_SEATS = 3


class _DiscardingStore:
    """Answers at once the writes that a table of bots makes, and keeps none."""

    def open_match(self, saved: SavedTable, record: Record, done: Done, *_: object) -> None:
        done()

    def add_move(self, match_id: str, number: int, move: Move, done: Done, *_: object) -> None:
        done()

    def end_match(self, saved: SavedTable, record: Record, done: Rated, *_: object, **__: object) -> None:
        done({})

    def drop_table(self, code: str) -> None:
        pass


class _ExhibitionTable(Table):
    """Plays one match, and goes with its last spectator."""

    is_exhibition = True

    @property
    def has_group(self) -> bool:
        return False

    def clear_if_empty(self) -> None:
        if not self.spectators:
            self._owner.remove_table(self)


class Exhibitions:
    """Owns the exhibition's tables, apart from the room's: the one in play, and finished ones still being looked at."""

    def __init__(self, context: LobbyContext, status_changed: Callable[[], object]) -> None:
        self.tables: list[Table] = []
        self._room = context
        self._status_changed = status_changed
        self._games = cycle(context.games.values())

    def in_play(self) -> Table:
        """The running exhibition, or else a new one of the next game. The caller gives it a spectator."""
        if self.tables and self.tables[-1].is_live and self.tables[-1].guard.active:
            return self.tables[-1]
        context, game = copy(self._room), next(self._games)
        context.store, context.disk_failing = cast(Store, _DiscardingStore()), False
        context.log_event = partial(_log_failures, self._room)
        time_control = replace(context.time_control, pace=context.time_control.pace or 1.0)
        table = _ExhibitionTable(context, self, EXHIBITION, game, private=False, time_control=time_control)
        if self.tables:
            table.messages.among_spectators = self.tables[-1].messages.among_spectators
        for _ in range(min(max(_SEATS, game.min_seats), game.max_seats)):
            table.occupancy.add_bot("expert")
        self.tables.append(table)
        table.start()
        return table

    def stop(self) -> None:
        for table in self.tables:
            table.stop()

    def relist(self, table: Table) -> None:
        if not table.is_live:
            self._status_changed()

    def remove_table(self, table: Table) -> None:
        if table in self.tables:
            self.tables.remove(table)
            table.stop()

    def quarantine_table(self, code: str) -> None:
        for table in [table for table in self.tables if not table.guard.active]:
            self.remove_table(table)
            for session in list(table.spectators):
                session.table_removed(code, "Something went wrong in the exhibition, so it was stopped.")

    def unseated(self, person: Person) -> None:
        pass

    def moved_at(self, table: Table) -> None:
        pass

    def match_ended(self, table: Table, record: Record) -> None:
        pass


def _log_failures(room: LobbyContext, event: str, **fields: object) -> None:
    """An exhibition is not among the matches that the operator's log counts."""
    if event.endswith("_failed"):
        room.log_event(event, **fields)
