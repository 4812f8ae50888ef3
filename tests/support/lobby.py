"""A real lobby on a real store, with a clock that the test moves and viewers that keep what they are shown."""

from random import Random

from engine.lobby.context import LobbyContext, LobbyLimits
from engine.lobby.lobby import Lobby
from engine.lobby.records.recovery import recover
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.store import SqliteStore
from tests.support.clocks import ManualClock

DECKS = {name: game.builtin_deck() for name, game in GAMES.items()}


class SeededSecrets(Random):
    """Stands in for the `secrets` module, so that a test deals the same game on every run."""

    def token_bytes(self, length):
        return self.randbytes(length)

    def token_hex(self, length):
        return self.randbytes(length).hex()


class FakeViewer:
    """Passes whatever it does not know on to its visit, so that `ada.join(code)` reads as it should."""

    def __init__(self):
        self.session = None
        self.view = None
        self.hall = None
        self.refusals = []
        self.notices = []
        self.dismissal = None
        self.on_view = lambda view: None

    def __getattr__(self, name):
        return getattr(self.session, name)

    def show_lobby(self, view):
        self.hall, self.view = view, None

    def show_table(self, view):
        self.hall, self.view = None, view
        self.on_view(view)

    def refused(self, reason):
        self.refusals.append(reason)

    def inform(self, text):
        self.notices.append(text)

    def dismiss(self, reason):
        self.dismissal = reason

    @property
    def heard(self):
        return [entry.text for entry in (self.view or self.hall).chat]

    @property
    def presence(self):
        return {seat.name: seat.presence for seat in self.view.seats}

    def answer(self):
        self.act(self.view.prompt.id, self.view.prompt.default)


class LobbyHarness:
    def __init__(self, folder, *, games=GAMES, pace=0, rng=None, **rules):
        self.folder = folder
        self.log_event = []
        self._arrangements = games, TimeControl(pace=pace), LobbyLimits(**rules), rng or Random(1)
        self._open()

    def _open(self):
        games, time_control, rules, rng = self._arrangements
        self.clock, self.store = ManualClock(), SqliteStore(self.folder)
        # Nothing here outlives a power cut, and a busy disk would set the tests' pace.
        self.store._folder.writing.execute("PRAGMA synchronous = OFF")
        self.lobby = Lobby(
            LobbyContext(games, DECKS, self.clock, self.store, time_control, rules, log_event=self._note_down, rng=rng)
        )
        recover(self.lobby)

    def _note_down(self, event, **fields):
        self.log_event.append((event, fields))

    def failures(self):
        """Those since the last call. Any that a test leaves unread fail it."""
        found = [(event, fields) for event, fields in self.log_event if event.endswith("_failed")]
        self.log_event = [entry for entry in self.log_event if entry not in found]
        return found

    async def close(self):
        self.lobby.stop()
        await self.store.close()

    async def restart(self):
        await self.close()
        self._open()

    def arrive(self, name, *, guest=False, key=None, origin=None):
        """An account's key is `key-` and its name, and a guest's secret is their name."""
        people, patron = self.lobby.people, FakeViewer()
        key = None if guest else key or f"key-{name}"
        person = people.with_key(key, name) if key else people.guest_with(name) or people.guest(name, name)
        patron.session = self.lobby.enter(person, patron, key=key, origin=origin or f"home of {name}")
        if not patron.resume():
            patron.go_to_lobby()
        return patron

    async def written(self):
        while self.store._writer._pending:
            await self.store.flush()

    async def idle_writer(self):
        """The writer's thread lets go of a batch a moment after it has answered it, and before it takes the next."""
        self.store.drop_table("NONE")
        await self.written()

    async def wait(self, seconds=0):
        """Let time pass, with a disk that takes none of it."""
        until = self.clock.now() + seconds
        await self.written()
        while self.clock.fire_next(until):
            await self.written()
        self.clock.time = until

    async def table(self, *names, game="chance", bots=0, cards=None, private=False, start=True):
        host, *others = patrons = [self.arrive(name) for name in names]
        host.create(game, private=private)
        for other in others:
            other.join(host.view.code)
        for _ in range(bots):
            host.hosting().add_bot("normal")
        if cards:
            host.hosting().set_option("cards", cards)
        if start:
            host.start()
        await self.wait()
        return patrons

    async def play(self, *patrons, until=None):
        """These people take every default at once, to the end of the game unless `until` comes first."""
        await self.wait()
        while not (until() if until else patrons[0].view.result):
            if asked := next((patron for patron in patrons if patron.view.prompt), None):
                asked.answer()
            else:
                assert self.clock.fire_next(), "the table is stuck"
            await self.wait()

    def history(self, name):
        return self.store.history(self.lobby.people.id_of_key(f"key-{name}"), 1000)

    def rating(self, name):
        tallies = self.store.tallies(self.lobby.people.id_of_key(f"key-{name}"))
        return next((tally.standing.rating for tally in tallies if tally.standing), None)


def asked_first(*patrons):
    """The one who has a question, and then the others."""
    return sorted(patrons, key=lambda patron: patron.view.prompt is None)
