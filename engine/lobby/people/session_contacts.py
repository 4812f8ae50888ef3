"""The other people in the room, as one session reaches them."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import Protocol

from msgspec.structs import replace

from engine.game import AnyGame, Refused
from engine.lobby.accounts.names import name_key
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.chat import Chat
from engine.lobby.context import LobbyContext
from engine.lobby.people.contacts import Contacts
from engine.lobby.people.follows import Follows
from engine.lobby.people.invitations import Invitations
from engine.lobby.people.messages import deliver
from engine.lobby.people.views import Contact, Profile
from engine.lobby.records.record import Kind
from engine.lobby.session import Session
from engine.lobby.tables.table import Table
from engine.lobby.views import EXHIBITION

_FORM_MATCHES = 50


class PeopleServices(Protocol):
    """The part of the lobby that has to do with other people."""

    context: LobbyContext
    people: PersonRegistry
    chat: Chat
    follows: Follows
    invitations: Invitations
    sessions: dict[Subscriber, None]
    tables: dict[str, Table]

    def game(self, name: str) -> AnyGame: ...


class SessionContacts(Contacts):
    """Looks people up for one person, and passes that person's requests on. One is made for each use."""

    def __init__(self, lobby: PeopleServices, session: Session, person: Person) -> None:
        self._lobby = lobby
        self._session = session
        self._me = person
        self._followed = lobby.follows.of(person)

    def here(self, search: str, offset: int, limit: int) -> Sequence[Contact]:
        people = self._lobby.people
        found: Iterable[Person | None] = chain(
            map(people.with_id, self._followed),
            (session.person for session in self._lobby.sessions if session.person.id not in self._followed),
        )
        if search:
            found = people.with_part_of_name(search)
        others = (person for person in found if person and person.session and person is not self._me)
        return [self._contact(one.id, one.name, one.kind) for one in islice(others, offset, offset + limit)]

    def followed(self) -> Sequence[Contact]:
        return [self._contact(person_id, name, "account") for person_id, name in self._followed.items()]

    def named(self, name: str) -> Contact | None:
        found = self._lobby.people.named(name) or self._lobby.context.store.account_named(name_key(name))
        return None if found is None or found.id == self._me.id else self.contact(found.id)

    def contact(self, person_id: str) -> Contact | None:
        if person := self._lobby.people.with_id(person_id):
            return self._contact(person_id, person.name, person.kind)
        account = self._lobby.context.store.account(person_id)
        return None if account is None else self._contact(person_id, account.name, "account")

    def profile(self, person_id: str) -> Profile:
        store = self._lobby.context.store
        form = tuple([(entry.game, entry.outcome) for entry in store.history(person_id, _FORM_MATCHES)])
        against = () if person_id == self._me.id else tuple(store.head_to_head(self._me.id, person_id))
        return Profile(tuple(store.player_stats(person_id)), form, against)

    def watch(self, person_id: str) -> None:
        table = self._table_of(self._connected(person_id))
        if table is None or table.private:
            raise Refused("They are not at a public table.")
        self._session.watch(table.code)

    def invite(self, person_id: str) -> None:
        invited, table = self._reachable(person_id), self._table_of(self._me)
        if table is None or table.seat_of(self._me) is None:
            raise Refused("Sit at a table first, or challenge them.")
        self._lobby.invitations.invite(self._me, invited, table)

    def challenge(self, person_id: str, game: str) -> None:
        self._lobby.invitations.challenge(self._me, self._reachable(person_id), self._lobby.game(game))

    def send_message(self, person_id: str, typed: str) -> None:
        recipient, table = self._reachable(person_id), self._table_of(self._me)
        if table and self._session.is_spectating and table.seat_of(recipient) is not None:
            raise Refused("Players do not hear spectators until the game is over.")
        if text := self._lobby.chat.checked(self._me, typed):
            deliver(self._me, recipient, text, next(self._lobby.context.serials))

    def mark_read(self) -> None:
        self._me.inbox = replace(self._me.inbox, unread=0)

    def follow(self, person_id: str, *, on: bool) -> None:
        self._require_open()
        me, contact, present = self._me, self.contact(person_id), self._lobby.people.with_id(person_id)
        if contact is None or present is me or (on and present and not present.saved):
            raise Refused("Only someone else with an account can be followed.")
        lasts = "" if me.kind == "account" else ", during this visit"
        text = f"You will be told when {contact.name} arrives{lasts}." if on else f"You stop following {contact.name}."
        self._lobby.follows.change(me, person_id, contact.name, partial(_inform, me, text), on=on)
        self._lobby.people.save(me)

    def _require_open(self) -> None:
        if self._me.session is None:
            raise Refused("This connection has ended.")

    def _connected(self, person_id: str) -> Person:
        self._require_open()
        person = self._lobby.people.with_id(person_id)
        if person is None or person.session is None or person is self._me:
            raise Refused("They are not here now.")
        return person

    def _reachable(self, person_id: str) -> Person:
        person = self._connected(person_id)
        if person.kind == "program":
            raise Refused(f"{person.name} is a program, and reads nothing.")
        if person_id in self._me.ignored:
            raise Refused(f"You are ignoring {person.name}, and would not hear the answer.")
        return person

    def _table_of(self, person: Person) -> Table | None:
        return self._lobby.tables.get(person.session.table_code or "") if person.session else None

    def _contact(self, person_id: str, name: str, kind: Kind) -> Contact:
        person = self._lobby.people.with_id(person_id)
        table = self._table_of(person) if person else None
        is_here = person is not None and person.session is not None
        return Contact(
            person_id,
            person.name if person else name,
            kind,
            _activity(person, table) if person and is_here else "not here",
            is_here,
            can_be_watched=table is not None and not table.private,
            is_followed=person_id in self._followed,
            is_ignored=person_id in self._me.ignored,
        )


def _activity(person: Person, table: Table | None) -> str:
    if person.session and person.session.table_code == EXHIBITION:
        return "watching the exhibition"
    if table is None:
        return "in the lobby"
    if table.private:
        return "at a private table"
    if table.seat_of(person) is None:
        return f"watching {table.game.title}"
    verb = "playing" if table.is_live else "waiting for" if table.status == "waiting" else "just played"
    return f"{verb} {table.game.title}"


def _inform(person: Person, text: str) -> None:
    if person.session:
        person.session.inform(text)
