"""All the tables in the room, by code."""

from collections.abc import Callable
from contextlib import suppress

from engine.game import AnyGame, Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory
from engine.lobby.records.outcome import really_played
from engine.lobby.records.record import Record
from engine.lobby.sanitize import quoted
from engine.lobby.store import Opener
from engine.lobby.tables.quotas import TableQuotas
from engine.lobby.tables.table import Table
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.watching.interest import interest, is_in_play


class TableRegistry:
    """Adds, finds, lists and removes tables, and keeps their number within the room's limit."""

    def __init__(
        self, context: LobbyContext, people: PersonRegistry, directory: TableDirectory, attempts: codes.CodeAttempts
    ) -> None:
        self.by_code: dict[str, Table] = {}
        self.status_listeners: list[Callable[[], object]] = []
        """Each is called when a public table starts, pauses, goes on or finishes."""
        self._context = context
        self._people = people
        self._directory = directory
        self._code_attempts = attempts
        self._quotas = TableQuotas(context)

    def get(self, code: str) -> Table | None:
        """For a code that the room itself has kept, and so is no guess."""
        return self.by_code.get(code)

    def find(self, typed: str, origin: str) -> Table:
        table = self.by_code.get(codes.read_code(typed))
        if table and not table.private:
            return table
        self._code_attempts.check(origin, right=table is not None)
        if table is None:
            raise Refused(f"There is no table with the code {quoted(typed)}.")
        return table

    def require_capacity(self, opened_by: Person | None, time_control: TimeControl | None = None) -> None:
        self._table_to_evict(_opener(opened_by), time_control)

    def change_clock(self, table: Table, time_control: TimeControl) -> None:
        """Slow tables and the others have limits of their own, so there must be room among those that it joins."""
        if time_control.is_slow != table.time_control.is_slow:
            self._make_room(table.opener, time_control)
        table.set_time_control(time_control)

    def add(self, game: AnyGame, opened_by: Person | None, *, private: bool, time_control: TimeControl | None) -> Table:
        return self.add_for(game, _opener(opened_by), private=private, time_control=time_control)

    def add_for(
        self, game: AnyGame, opener: Opener | None, *, private: bool, time_control: TimeControl | None
    ) -> Table:
        self._make_room(opener, time_control)
        if opener:
            self._quotas.charge(opener)
        while (code := codes.new_code(codes.PRIVATE_TABLE if private else codes.PUBLIC_TABLE)) in self.by_code:
            pass
        table = Table(self._context, self, code, game, private=private, time_control=time_control, opener=opener)
        self.register(table)
        return table

    def register(self, table: Table) -> None:
        self.by_code[table.code] = table
        self._quotas.add(table)

    def match_ended(self, table: Table, record: Record) -> None:
        if table.opener and any(really_played(record, seat) for seat in range(len(record.seats))):
            self._quotas.refund(table.opener)
        if not table.private:
            self._directory.results_changed()

    def close(self, table: Table) -> None:
        if table.is_starting:
            raise Refused("That table is just starting. Try again in a moment.")
        if table.current_match and table.is_live:
            table.current_match.abort("closed")
        else:
            self.remove_table(table, "An admin closed the table.")

    def relist(self, table: Table) -> None:
        if self.by_code.get(table.code) is not table or table.private:
            return
        before, listing = self._directory.listings.get(table.code), table.listing()
        self._directory.put(listing, table.messages, interest(table) if is_in_play(table) else None)
        if before is None or before.status != listing.status:
            for listener in self.status_listeners:
                listener()

    def moved_at(self, table: Table) -> None:
        self._directory.played(table.code)

    def remove_table(self, table: Table, reason: str = "The players have left that table.") -> None:
        if self.by_code.pop(table.code, None) is None:
            return
        self._quotas.remove(table)
        self._directory.remove(table.code)
        self._context.store.drop_table(table.code)
        people = [seat_state.person for seat_state in table.seats if seat_state.person]
        sessions = [*table.spectators, *(person.session for person in people if person.session)]
        table.spectators.clear()
        table.stop()
        for person in people:
            with suppress(ValueError):
                person.table_codes.remove(table.code)
            self.unseated(person)
        for person in table.group.queue[:]:
            table.group.dequeue(person)
            self.unseated(person)
        for session in sessions:
            session.table_removed(table.code, reason)

    def quarantine_table(self, code: str, why: str = "It failed while the server ran. The log has the cause.") -> None:
        """Take a table that has failed out of play. All that was stored of it is kept."""
        if table := self.by_code.get(code):
            self._context.store.set_aside(code, why)
            self.remove_table(table, "Something went wrong at that table, so it was closed. Nobody's rating changes.")

    def unseated(self, person: Person) -> None:
        self._people.forget_if_gone(person)

    def _make_room(self, opener: Opener | None, time_control: TimeControl | None) -> None:
        if (evicted := self._table_to_evict(opener, time_control)) and evicted.current_match:
            evicted.current_match.abort("abandoned")
        elif evicted:
            self.remove_table(evicted)

    def _table_to_evict(self, opener: Opener | None, time_control: TimeControl | None) -> Table | None:
        """None while there is room for their table. Otherwise the deserted one that must go, or `Refused`."""
        limits, is_slow = self._context.limits, time_control is not None and time_control.is_slow
        if opener and (table := self._quotas.check(opener, is_slow=is_slow)):
            return table
        most = limits.slow_tables if is_slow else limits.tables
        if len(self.by_code) < most:
            return None
        alike = [table for table in self.by_code.values() if table.time_control.is_slow == is_slow]
        if len(alike) < most:
            return None
        if is_slow:
            raise Refused("The room has all the slow games that it can hold. Try again in a while.")
        if table := self._quotas.reserved_to_evict() or self._quotas.to_evict(alike):
            return table
        raise Refused("Every table is in use. Join one, or try again in a while.")


def _opener(person: Person | None) -> Opener | None:
    return Opener(person.id, person.origin) if person else None
