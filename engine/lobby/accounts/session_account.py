"""A person's own name, keys, results and notices, as their session reaches them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from engine.game import Refused
from engine.lobby.accounts.deletion import AccountDeletion
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory
from engine.lobby.records.record import Record
from engine.lobby.session import OwnAccount
from engine.lobby.session_subscriber import SessionSubscriber
from engine.lobby.tables.seating import Seating
from engine.lobby.views import (
    HistoryEntry,
    Notice,
    PlayerStats,
)


class AccountServices(Protocol):
    """The part of the lobby that has to do with a person's own account."""

    context: LobbyContext
    people: PersonRegistry
    directory: TableDirectory
    seating: Seating
    deletion: AccountDeletion


class SessionAccount(OwnAccount):
    """Reads and changes what is kept about one person. One is made for each use."""

    def __init__(self, lobby: AccountServices, subscriber: SessionSubscriber) -> None:
        self._lobby = lobby
        self._subscriber = subscriber
        self._person = subscriber.person

    def rename(self, typed: str) -> None:
        self._subscriber.require_open()
        tables = self._lobby.seating.tables_of(self._person)
        self._lobby.people.rename(self._person, typed, is_playing=any(table.is_live for table in tables))
        self._lobby.directory.changed()
        for table in tables:
            if table.live_match is None and (seat := table.seat_of(self._person)) is not None:
                table.seats[seat].name = self._person.name
                table.save_and_show()
        if self._subscriber.table is None:
            self._subscriber.refresh()

    def ignore(self, name: str) -> str:
        outcome = self._lobby.people.ignore(self._person, name)
        self._subscriber.refresh()
        return outcome

    def link_code(self) -> str:
        return self._lobby.people.link_code(self._person)

    def ssh_keys(self) -> Sequence[str]:
        return self._lobby.context.store.keys_of(self._person.id)

    def check_deletion(self) -> None:
        self._lobby.deletion.check(self._person)

    def delete(self, typed_name: str, done: Callable[[], object], lost: Callable[[], object]) -> None:
        self._subscriber.require_open()
        self._lobby.deletion.confirm(self._person, typed_name)
        self._subscriber.end()
        self._lobby.deletion.delete(self._person, done, lost)

    def stats(self) -> Sequence[PlayerStats]:
        return self._lobby.context.store.player_stats(self._person.id)

    def history(self, limit: int, offset: int = 0) -> Sequence[HistoryEntry]:
        return self._lobby.context.store.history(self._person.id, limit, offset)

    def record(self, match_id: str) -> Record | None:
        return self._lobby.context.store.record(match_id, self._person.id)

    def take_notices(self) -> Sequence[Notice]:
        person, store = self._person, self._lobby.context.store
        if not person.may_have_notices:
            return ()
        notices, person.unstored_notices, person.may_have_notices = person.unstored_notices, (), False
        with suppress(Refused):  # They stay stored for the next visit.
            if person.kind == "account" and (notices := tuple(store.notices(person.id))):
                store.drop_notices(person.id, notices)
        return notices
