"""The one room that everybody shares."""

from contextlib import suppress

from engine.game import AnyGame, Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory, sort_key
from engine.lobby.player_session import PlayerSession
from engine.lobby.sanitize import quoted
from engine.lobby.tables.table import Table
from engine.lobby.views import Entry, Listing, Viewer
from engine.rate_limit import KeyedRateLimiter

_CHAT_BURST = 5
_GUESTS_PER_ADDRESS = 3
"""The guests at one address may chat as much as this many people."""


class Lobby:
    def __init__(self, context: LobbyContext) -> None:
        self.context = context
        self.people = PersonRegistry(context)
        self.sanctions = Sanctions(context)
        self.tables: dict[str, Table] = {}
        self.sessions: dict[PlayerSession, None] = {}
        self.directory = TableDirectory(context, self.sessions)
        self.chat_limiter = KeyedRateLimiter(context.clock.now, context.limits.chat_per_minute, _CHAT_BURST)
        self.guest_chat_limiter = KeyedRateLimiter(
            context.clock.now, _GUESTS_PER_ADDRESS * context.limits.chat_per_minute, _GUESTS_PER_ADDRESS * _CHAT_BURST
        )
        """By address, since a guest who reconnects is a new person."""
        attempts = context.limits.code_attempts_per_minute
        self._code_attempts = KeyedRateLimiter(context.clock.now, attempts, attempts)
        context.store.watch_disk(self._disk_failing)

    def enter(self, person: Person, viewer: Viewer, *, key: str | None = None, origin: str = "") -> PlayerSession:
        """Begin a visit, which takes over from any earlier one. Nothing is shown until it goes somewhere."""
        earlier, session = person.session, PlayerSession(self, person, viewer)
        person.key, person.origin = key, origin
        self.sessions[session] = None
        person.session = session
        if earlier:
            session.take_over_from(earlier)
            earlier.dismiss("You have connected from somewhere else, so that window takes over from this one.")
        self.directory.changed()
        return session

    def game(self, name: str) -> AnyGame:
        if game := self.context.games.get(name.lower()):
            return game
        raise Refused(f"There is no game called {quoted(name)}. Choose {' or '.join(self.context.games)}.")

    def listings(self) -> list[Listing]:
        return sorted(self.directory.listings.values(), key=sort_key)

    def find(self, typed: str, origin: str) -> Table:
        code = codes.read_code(typed)
        table = self.tables.get(code)
        if table and not table.private:
            return table
        self.check_code_attempt(origin, right=table is not None)
        if table is None:
            raise Refused(f"There is no table with the code {quoted(typed)}.")
        return table

    def check_code_attempt(self, origin: str, *, right: bool) -> None:
        """Count a try at a secret code. Past the limit a right one is refused too, or it would stand out."""
        if not (self._code_attempts.allows(origin) if right else self._code_attempts.take(origin)):
            raise Refused("Too many wrong codes from your address. Wait a minute, then try again.")

    def busiest(self) -> Table:
        def activity(table: Table) -> tuple[bool, int]:
            return table.status == "playing", len(table.spectators) + sum(
                seat_state.present for seat_state in table.seats
            )

        if not self.directory.listings:
            raise Refused("There is no table to watch just now.")
        return max((self.tables[code] for code in self.directory.listings), key=activity)

    def new_table(self, game: AnyGame, *, private: bool) -> Table:
        if len(self.tables) >= self.context.limits.tables:
            self._evict_idle_table()
        while (code := codes.new_code(codes.PRIVATE_TABLE if private else codes.PUBLIC_TABLE)) in self.tables:
            pass
        table = self.tables[code] = Table(self.context, self, code, game, private=private)
        return table

    def announce(self, text: str) -> None:
        entry = Entry(next(self.context.serials), "announcement", text)
        self.directory.post(entry)
        for table in self.tables.values():
            table.messages.post(entry)
            table.broadcaster.show()
        for session in self.sessions:
            session.inform(f"Announcement: {text}")

    def close_table(self, table: Table) -> None:
        if table.is_starting:
            raise Refused("That table is just starting. Try again in a moment.")
        if table.live_match and table.is_live:
            table.live_match.move_queue.abort("closed")
        else:
            self.remove_table(table, "An admin closed the table.")

    def stop(self) -> None:
        """The server is closing. The tables stay as the store has them."""
        for table in self.tables.values():
            table.stop()

    def relist(self, table: Table) -> None:
        if self.tables.get(table.code) is not table or table.private:
            return
        listing = table.listing()
        if self.directory.listings.get(table.code) != listing:
            self.directory.listings[table.code] = listing
            self.directory.changed()

    def remove_table(self, table: Table, reason: str = "The players have left that table.") -> None:
        if self.tables.pop(table.code, None) is None:
            return
        self.directory.listings.pop(table.code, None)
        self.directory.changed()
        if table.live_match is None:
            self.context.store.drop_table(table.code)
        people = [seat_state.person for seat_state in table.seats if seat_state.person]
        sessions = [*table.spectators, *(person.session for person in people if person.session)]
        table.spectators.clear()
        table.stop()
        for person in people:
            with suppress(ValueError):
                person.tables.remove(table)
            self.unseated(person)
        for session in sessions:
            if session.table is table:
                session.table = None
                session.go_to_lobby()
                session.inform(reason)

    def quarantine_table(self, code: str) -> None:
        """Take a table that has failed out of play. All that was stored of it is kept."""
        if table := self.tables.get(code):
            self.context.store.set_aside(code, "It failed while the server ran. The log has the cause.")
            self.remove_table(table, "Something went wrong at that table, so it was closed. Nobody's rating changes.")

    def unseated(self, person: Person) -> None:
        self.people.forget_if_gone(person)

    def _evict_idle_table(self) -> None:
        """Call off the deserted game that would have expired first."""
        live_matches = [
            table.live_match
            for table in self.tables.values()
            if table.live_match and table.live_match.expiry.at is not None
        ]
        if not (live_matches := [live_match for live_match in live_matches if live_match.move_queue.is_idle]):
            raise Refused("Every table is in use. Join one, or try again in a while.")
        min(live_matches, key=lambda live_match: live_match.expiry.at or 0).move_queue.abort("abandoned")

    def _disk_failing(self, failing: bool) -> None:
        self.context.disk_failing = failing
        for table in list(self.tables.values()):
            table.changed()
