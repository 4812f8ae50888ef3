"""What is stored of a table. `records/recovery.py` makes a table of it again."""

from weakref import proxy

import msgspec
from msgspec.structs import replace

from engine.lobby.records.record import Record
from engine.lobby.store import SavedTable, Store
from engine.lobby.tables.table_state import TableState


class TableSaver:
    """Describes a table for the store, as it is now or as it will be after its match, and saves it."""

    __slots__ = ("_store", "_table")

    def __init__(self, store: Store, table: TableState) -> None:
        self._store = store
        self._table: TableState = proxy(table)

    def save(self) -> None:
        live_match = self._table.live_match
        record = live_match.move_queue.record if live_match else None
        if record and record.ending is None:
            self._store.save_seats(record.id, self.to_saved())
        elif saved := self.to_saved_after(record) if record else self.to_saved():
            self._store.save_table(saved)
        else:
            self._store.drop_table(self._table.code)

    def to_saved(self) -> SavedTable:
        table = self._table
        return SavedTable(
            table.code,
            table.game.name,
            table.private,
            msgspec.to_builtins(table.options),
            table.coach_choice,
            tuple([seat_state.to_recorded() for seat_state in table.seats]),
            tuple([seat_state.person.id if seat_state.person else None for seat_state in table.seats]),
            table.own_time_control,
            opener=table.opener,
            tournament_game=table.tournament_game,
            rung=table.rung,
            left=tuple([seat for seat, seat_state in enumerate(table.seats) if seat_state.left]),
            stand_ins=tuple([seat for seat, seat_state in enumerate(table.seats) if seat_state.stand_in]),
            orders={n: msgspec.to_builtins(one.order) for n, one in enumerate(table.seats) if one.order} or None,
            slow=table.live_match.slow_progress() if table.live_match else None,
            group=table.group.to_saved(),
            is_paused=table.live_match is not None and table.live_match.agreed_pause.is_on,
        )

    def to_saved_after(self, record: Record) -> SavedTable | None:
        """The waiting table that a restart brings back once this match is over. None if nobody would play on."""
        table, group = self._table, self._table.group
        if not table.has_group:
            return None
        saved = self.to_saved()
        kept = [
            seat
            for seat, one in enumerate(table.seats)
            if one.person is None or (one.is_human and one.present and one.person.id not in group.removed)
        ]
        if not (group.queue or any(saved.people[seat] for seat in kept)):
            return None
        return SavedTable(
            saved.code,
            saved.game,
            saved.private,
            saved.options,
            saved.coach,
            tuple([saved.seats[seat] for seat in kept]),
            tuple([saved.people[seat] for seat in kept]),
            saved.time_control,
            opener=saved.opener,
            group=replace(saved.group, score=group.score_after(record, table.seats), last_match=record.id),
        )
