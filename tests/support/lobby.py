"""A real lobby on a real store, with a clock that the test moves and viewers that keep what they are shown."""

from random import Random
from unittest.mock import patch

from engine.lobby.context import LobbyContext, LobbyLimits
from engine.lobby.lobby import Lobby
from engine.lobby.records.recovery import recover_in_slices
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.store import SqliteStore
from server.store.data_dir import DataDir
from tests.support.clocks import ManualClock

DECKS = {name: game.builtin_deck() for name, game in GAMES.items()}


def without_fsync():
    """For stores opened inside it. No test outlives a power cut, and a busy disk would set the tests' pace."""

    def opened(folder):
        data_dir = DataDir(folder)
        data_dir.writing.execute("PRAGMA synchronous = OFF")  # Before the writer's thread can be in a transaction.
        return data_dir

    return patch("server.store.sqlite_store.DataDir", opened)


class SeededSecrets(Random):
    """Stands in for the `secrets` module, so that a test deals the same game on every run."""

    def token_bytes(self, length):
        return self.randbytes(length)

    def token_hex(self, length):
        return self.randbytes(length).hex()


class FakeViewer:
    """Keeps what it is shown, and passes unknown attributes to its session, as in `ada.join(code)`."""

    def __init__(self):
        self.session = None
        self.view = None
        self.lobby_view = None
        self.tournament_view = None
        self.refusals = []
        self.notices = []
        self.dismissal = None
        self.on_view = lambda view: None

    def __getattr__(self, name):
        return getattr(self.session, name)

    def show_lobby(self, view):
        self.lobby_view, self.view = view, None

    def show_table(self, view):
        self.lobby_view, self.view = None, view
        self.on_view(view)

    def show_tournament(self, view):
        self.lobby_view, self.view, self.tournament_view = None, None, view

    def refused(self, reason):
        self.refusals.append(reason)

    def inbox_changed(self, alert):
        if alert:
            self.inform(alert.text)

    def inform(self, text):
        self.notices.append(text)

    def dismiss(self, reason):
        self.dismissal = reason

    @property
    def heard(self):
        return [entry.text for entry in (self.view or self.lobby_view).chat]

    @property
    def presence(self):
        return {seat.name: seat.presence for seat in self.view.seats}

    def answer(self):
        self.act(self.view.prompt.id, self.view.prompt.default)


class LobbyHarness:
    """A lobby that a test can fill with people, move through time and restart."""

    def __init__(self, folder, *, games=GAMES, pace=0, rng=None, **limits):
        self.folder = folder
        self.events = []
        self._stopped = []
        self._config = games, TimeControl(pace=pace), LobbyLimits(**limits), rng or Random(1)
        self._open()

    def _open(self):
        games, time_control, limits, rng = self._config
        decks = {name: DECKS.get(name) or game.builtin_deck() for name, game in games.items()}
        with without_fsync():
            self.clock, self.store = ManualClock(), SqliteStore(self.folder)
        self.lobby = Lobby(
            LobbyContext(games, decks, self.clock, self.store, time_control, limits, log_event=self._log_event, rng=rng)
        )
        for _ in recover_in_slices(self.lobby):
            pass

    def _log_event(self, event, **fields):
        self.events.append((event, fields))

    def failures(self):
        """Those since the last call. Any that a test leaves unread fail it."""
        found = [(event, fields) for event, fields in self.events if event.endswith("_failed")]
        self.events = [entry for entry in self.events if entry not in found]
        return found

    async def close(self):
        self.lobby.stop()
        await self.store.close()

    async def restart(self):
        await self.close()
        self._stopped.append(self.lobby)  # A real one goes with its process, so its cycles are no leak.
        self._open()

    def arrive(self, name, *, guest=False, key=None, origin=None):
        """An account's key is `key-` and its name, and a guest's secret is their name."""
        people, viewer = self.lobby.people, FakeViewer()
        key = None if guest else key or f"key-{name}"
        person = people.with_key(key, name) if key else people.guest_with(name) or people.guest(name, name)
        viewer.session = self.lobby.enter(person, viewer, key=key, origin=origin or f"home of {name}")
        if not viewer.resume():
            viewer.go_to_lobby()
        return viewer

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
        host, *others = viewers = [self.arrive(name) for name in names]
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
        return viewers

    async def play(self, *viewers, until=None):
        """These people take every default at once, to the end of the game unless `until` comes first."""
        await self.wait()
        while not (until() if until else viewers[0].view.result):
            if asked := next((viewer for viewer in viewers if viewer.view.prompt), None):
                asked.answer()
            else:
                assert self.clock.fire_next(), "the table is stuck"
            await self.wait()

    def history(self, name):
        return self.store.history(self.lobby.people.id_of_key(f"key-{name}"), 1000)

    def rating(self, name):
        player_stats = self.store.player_stats(self.lobby.people.id_of_key(f"key-{name}"))
        return next((stats.standing.rating for stats in player_stats if stats.standing), None)


def asked_first(*viewers):
    """The one who has a question, and then the others."""
    return sorted(viewers, key=lambda viewer: viewer.view.prompt is None)
