"""A real lobby on a real store, with people at keyboards but no connections, and a clock moved by hand."""

import re
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.lobby import Lobby
from engine.lobby.store import SavedTable
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from server.cli.record_files import load_record
from server.handlers.commands import parse_command
from server.handlers.first_page import open_first_page
from server.store import SqliteStore
from tests.support.app_driver import AppDriver
from tests.support.clocks import ManualClock
from tui.connection import ConnectionInfo
from tui.registry import GAME_UIS
from tui.text_mode import TextFrontend
from tui.viewer import PageViewer

SSH = "ssh -t play.example.org"
SECRET = "XJPFM2NHMTRE5Z8R"


def old_record(game):
    """A finished match that no change to the bots can alter."""
    return load_record(str(Path(__file__).parents[1] / "fixtures" / "version1" / f"{game}.json"))


class ScreenUser(AppDriver):
    def __init__(self, harness, navigator, size, farewells):
        super().__init__(navigator, size)
        self.harness = harness
        self.farewells = farewells

    @property
    def session(self):
        return self.navigator.session

    @property
    def highlighted(self):
        return self.cursor.choice.label

    def move_to(self, label):
        for _ in self.cursor.question.choices:
            if self.highlighted == label:
                return self
            self.press("down")
        raise AssertionError(f"no choice {label!r}:\n{self.text()}")

    def line_with(self, words):
        return next(line for line in self.text().splitlines() if words in line)

    async def does(self, *keys):
        for key in keys:
            self.press(key)
            await self.harness.settle()
        return self.text()

    async def enters_until(self, words):
        """Enter, and time going by, and nothing else."""
        for _ in range(5000):
            if words in self.navigator.page.question().text:
                return self.text()
            self.press("enter")
            await self.harness.settle(0.5)
        raise AssertionError(f"never saw {words!r}:\n{self.text()}")


class ClockScheduler:
    """Stands in for the server's frame scheduler, on the test's clock and for one connection."""

    def __init__(self, clock):
        self._soon = ResettableTimer(clock)

    def request(self, flush, priority):
        self._soon.ensure(0, flush)

    def withdraw(self, flush):
        self._soon.clear()


class TextUser:
    """Someone in plain mode."""

    def __init__(self, harness, navigator, farewells):
        self.harness = harness
        self.navigator = navigator
        self.farewells = farewells
        self._written = []
        scheduler = ClockScheduler(navigator.clock)
        self.frontend = TextFrontend(navigator, scheduler, self._written.append, harness.failures.append)

    def close(self):
        self.frontend.stop()

    def heard(self):
        """All that was said since this was last asked."""
        text, self._written[:] = "\n".join(self._written), []
        return text

    async def types(self, line):
        self.heard()
        self.frontend.handle_line(line)
        await self.harness.settle()
        return self.heard()


class RaisingContext(LobbyContext):
    """The lobby keeps a viewer's exception from the others, and it must not be kept from the test."""

    def report(self, event, error):
        self.failures.append(error)


class UiHarness:
    def __init__(self, folder, pace=0.0):
        self.clock = ManualClock()
        self.folder, self.store = folder, SqliteStore(folder)
        rng = Random(1)
        context = RaisingContext(
            GAMES,
            {name: game.builtin_deck() for name, game in GAMES.items()},
            self.clock,
            self.store,
            TimeControl(pace=pace),
            run_bot=lambda game, level, view, legal, done: done(game.choose("normal", view, legal, rng)),
            rng=rng,
        )
        self.failures = context.failures = []
        self.lobby = Lobby(context)

    async def settle(self, seconds=0):
        """Let this much time pass, and everything that is due and every write come to its end."""
        until = self.clock.time + seconds
        while True:
            played = self.lobby.context.moves_played
            await self.store.flush()
            if not self.clock.fire_next(until) and played == self.lobby.context.moves_played:
                break
        self.clock.time = until
        if self.failures:
            raise self.failures[0]

    async def arrives(self, name, command="", *, guest=False, size=(80, 24), ssh=SSH):
        navigator, farewells = self._navigator(name, command, guest, ssh, plain=False)
        member = ScreenUser(self, navigator, size, farewells)
        await self.settle(0.5)
        return member

    async def regular(self, name, command="", **options):
        """Someone with a key who has been here before."""
        first = await self.arrives(name)
        if "Your name:" in first.text():
            await first.does("enter")
        first.close()
        first.navigator.end()
        await self.settle()
        return await self.arrives(name, command, **options)

    async def listener(self, name, command="", *, guest=False):
        listener = TextUser(self, *self._navigator(name, command, guest, SSH, plain=True))
        await self.settle(0.5)
        return listener

    async def remembers(self, record, *members, private=False, **changes):
        """Store a finished match as having been played by these people, in the first seats."""
        people = [member.navigator.session.person for member in members]
        seats = [
            replace(seat, name=one.name, kind=one.kind, level=None)
            for seat, one in zip(record.seats, people, strict=False)
        ]
        record = replace(record, seats=(*seats, *record.seats[len(seats) :]), **changes)
        ids = (*(person.id for person in people), *[None] * (len(record.seats) - len(people)))
        saved = SavedTable("K7PM", record.game, private, record.options, None, record.seats, ids)
        self.store.end_match(saved, record, lambda changes: self.lobby.directory.results_changed())
        await self.store.flush()
        return record

    async def close(self):
        self.lobby.stop()
        await self.store.close()

    def _navigator(self, name, command, guest, ssh, *, plain):
        people, farewells = self.lobby.people, []
        key = None if guest else f"SHA256:key-of-{name}"
        person = people.guest(f"{name} {SECRET}", name) if guest else people.with_key(key, name)
        connection = ConnectionInfo(lambda words, status: farewells.append(words), ssh=ssh, plain=plain)
        connection.rejoin_secret = SECRET if guest and ssh else None
        navigator = PageViewer(partial(self.lobby.enter, person, key=key, origin=name), connection, GAME_UIS).navigator
        open_first_page(parse_command(command), navigator)
        return navigator, farewells


def code_in(text):
    return re.search(r" join (\w+)", text)[1]
