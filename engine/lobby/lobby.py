"""The one room that everybody shares."""

from engine.game import AnyGame, Refused
from engine.lobby.accounts.deletion import AccountDeletion
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.accounts.sanctions import Sanctions
from engine.lobby.chat import Chat
from engine.lobby.codes import CodeAttempts
from engine.lobby.context import LobbyContext
from engine.lobby.daily import DailyPuzzles
from engine.lobby.directory import TableDirectory, sort_key
from engine.lobby.jobs import SharedJobs
from engine.lobby.people.follows import Follows
from engine.lobby.people.invitations import Invitations
from engine.lobby.people.offers import Offers
from engine.lobby.player_session import PlayerSession
from engine.lobby.records.replays import Replays
from engine.lobby.sanitize import quoted
from engine.lobby.session_subscriber import SessionSubscriber
from engine.lobby.tables.company_offers import CompanyOffers
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table
from engine.lobby.tournaments.registry import TournamentRegistry
from engine.lobby.views import Entry, Listing, Viewer
from engine.lobby.watching.best_game import BestGame


class Lobby:
    """Puts the room's services together, and opens a session for each connection."""

    def __init__(self, context: LobbyContext) -> None:
        self.context = context
        self.people = PersonRegistry(context)
        self.sanctions = Sanctions(context, self.people)
        self.offers = Offers(context)
        self.jobs = SharedJobs(context)
        self.daily_puzzles = DailyPuzzles(context, self.jobs)
        self.replays = Replays()
        self.sessions: dict[Subscriber, None] = {}
        self.directory = TableDirectory(context, self.sessions)
        self.chat = Chat(context, self.sanctions, self.directory)
        self._code_attempts = CodeAttempts(context.clock, context.limits.code_attempts_per_minute)
        self.table_registry = TableRegistry(context, self.people, self.directory, self._code_attempts)
        self.seating = Seating(context, self.people, self.table_registry)
        self.tables = self.table_registry.by_code
        self.best_game = BestGame(context, self.table_registry, self.seating)
        self.follows = Follows(context)
        self.invitations = Invitations(context, self.seating, self.chat, self.offers)
        self.company_offers = CompanyOffers(context, self.tables, self.offers, self.sanctions)
        self.tournaments = TournamentRegistry(
            context, self.people, self.table_registry, self.offers, self._code_attempts
        )
        self.deletion = AccountDeletion(
            context, self.people, self.sanctions, self.tables, self.follows, self.tournaments, self.directory
        )
        context.store.watch_disk(self._disk_failing)

    def enter(self, person: Person, viewer: Viewer, *, key: str | None = None, origin: str = "") -> PlayerSession:
        """Begin a session, which takes over from any earlier one. Nothing is shown until it goes somewhere."""
        earlier, session = person.session, SessionSubscriber(self, person, viewer)
        person.key, person.origin = key, origin
        self.sessions[session] = None
        person.session = session
        if earlier:
            if code := earlier.hand_over():
                session.switch_to(code)  # So that the table never sees the seat empty.
            earlier.dismiss("You have connected from somewhere else, so that window takes over from this one.")
        else:
            self.follows.arrived(person)
        self.directory.changed()
        return PlayerSession(self, session)

    def game(self, name: str) -> AnyGame:
        if game := self.context.games.get(name.lower()):
            return game
        raise Refused(f"There is no game called {quoted(name)}. Choose {' or '.join(self.context.games)}.")

    def listings(self) -> list[Listing]:
        return sorted(self.directory.listings.values(), key=sort_key)

    def find(self, typed: str, origin: str) -> Table:
        return self.table_registry.find(typed, origin)

    def check_code_attempt(self, origin: str, *, right: bool) -> None:
        self._code_attempts.check(origin, right=right)

    def announce(self, text: str) -> None:
        entry = Entry(next(self.context.serials), "announcement", text)
        self.directory.post(entry)
        for table in (*self.tables.values(), *self.best_game.exhibitions.tables):
            table.messages.post(entry)
            table.broadcaster.show()
        for session in self.sessions:
            session.inform(f"Announcement: {text}")

    def close_table(self, table: Table) -> None:
        self.table_registry.close(table)

    def stop(self) -> None:
        """The server is closing. The tables stay as the store has them."""
        self.tournaments.stop()
        for table in self.tables.values():
            table.stop()
        self.best_game.stop()
        self.context.uptime.stop()

    def _disk_failing(self, failing: bool) -> None:
        self.context.disk_failing = failing
        for table in list(self.tables.values()):
            table.changed()
