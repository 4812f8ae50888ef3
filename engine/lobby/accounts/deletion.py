"""A person deleting their own account."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.accounts.names import name_key
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory
from engine.lobby.people.follows import Follows
from engine.lobby.store import Done
from engine.lobby.tables.table import Table
from engine.lobby.tournaments.registry import TournamentRegistry


class AccountDeletion:
    """Deletes an account once no game needs it, and leaves its bans and mutes on each of its keys."""

    def __init__(
        self,
        context: LobbyContext,
        people: PersonRegistry,
        sanctions: Sanctions,
        tables: Mapping[str, Table],
        follows: Follows,
        tournaments: TournamentRegistry,
        directory: TableDirectory,
    ) -> None:
        self._context = context
        self._people = people
        self._sanctions = sanctions
        self._tables = tables
        self._follows = follows
        self._tournaments = tournaments
        self._directory = directory

    def check(self, person: Person) -> None:
        if not person.saved:
            raise Refused("You have no account here, so there is nothing to delete.")
        if self._context.disk_failing:
            raise Refused("The server cannot save just now, so nothing was deleted. Try again in a while.")
        for table in self._tables_naming(person):
            if table.status != "finished" and any(one.person and one.person.id == person.id for one in table.seats):
                if table.code in person.table_codes:
                    raise Refused(f"You have a seat at table {table.code}. Finish or leave your games first.")
                raise Refused(f"The game that you left at table {table.code} is not over. Try again once it is.")
        if codes := self._tournaments.involving(person):
            raise Refused(f"Your tournament {codes[0]} is not over. Try again once it is.")

    def confirm(self, person: Person, typed_name: str) -> None:
        self.check(person)
        if name_key(typed_name) != name_key(person.name):
            raise Refused(f"That is not your name, {person.name}, so nothing was deleted.")

    def delete(self, person: Person, done: Done, lost: Done) -> None:
        """After `confirm`. Any session that is still open is dismissed."""

        def deleted() -> None:
            self._people.end_deletion(person)
            self._follows.forget(person.id)
            self._directory.results_changed()
            done()

        def not_deleted() -> None:
            self._people.end_deletion(person)
            lost()

        tables = self._tables_naming(person)
        self._spread_sanctions(person)
        self._people.begin_deletion(person)
        if person.session:
            person.session.dismiss("Your account is being deleted, as you asked from another window.")
        for table in tables:
            _remove_from(table, person)
        self._context.store.delete_account(person.id, deleted, not_deleted)

    def _tables_naming(self, person: Person) -> list[Table]:
        codes = {*person.table_codes, *person.queue_codes, *self._context.store.tables_naming(person.id)}
        return [self._tables[code] for code in sorted(codes) if code in self._tables]

    def _spread_sanctions(self, person: Person) -> None:
        """One on any key holds for all of an account's keys, which are about to be parted."""
        keys = self._context.store.keys_of(person.id)
        own = [sanction for sanction in self._sanctions.in_force() if sanction.target in keys]
        own.sort(key=lambda sanction: sanction.until or float("inf"))
        for longest in {sanction.kind: sanction for sanction in own}.values():
            for key in keys:
                self._sanctions.impose(replace(longest, target=key), lambda: None)


def _remove_from(table: Table, person: Person) -> None:
    """The group plays on. A host's removal of them holds, and the table still counts for its opener's address."""
    group = table.group
    group.dequeue(person)
    group.score = tuple([line for line in group.score if line.player != person.id])
    if group.host == person.id:
        group.host = ""
    if group.maker == person.id:
        group.maker = ""
    if table.opener and table.opener.person == person.id:
        table.opener = replace(table.opener, person="")
    table.save_and_show()
