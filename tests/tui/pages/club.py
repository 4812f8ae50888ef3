"""A real lobby on a real store, with people at keyboards but no connections, and a clock moved by hand."""

import re
from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.lobby.clock import Timing
from engine.lobby.house import House
from engine.lobby.lobby import Lobby
from engine.lobby.store import TableSheet
from engine.registry import GAMES
from server.errands import run_errand
from server.records import load_record
from server.request import read_request
from server.store import SqliteStore
from tests.clocks import HandClock
from tests.tui.scenes import Pages
from tui.plain import PlainTalk
from tui.usher import Usher
from tui.venue import Venue

SSH = "ssh -t play.example.org"
SECRET = "XJPFM2NHMTRE5Z8R"


def old_record(game):
    """A finished match that no change to the bots can alter."""
    return load_record(str(Path(__file__).parents[2] / "fixtures" / "version1" / f"{game}.json"))


class Member(Pages):
    def __init__(self, club, usher, size, farewells):
        super().__init__(usher, size)
        self.club = club
        self.farewells = farewells
        self.clipboard = None
        usher.attach(self)

    def changed(self, urgency):
        pass

    def copy(self, text):
        self.clipboard = text

    @property
    def visit(self):
        return self.usher.visit

    @property
    def highlighted(self):
        return self.controls.cursor().choice.label

    def paste(self, text):
        self.usher.attempt(lambda: self.controls.paste(text))
        return self

    def wheel(self, lines):
        self.rows()
        self.usher.attempt(lambda: self.controls.wheel(lines))
        return self

    def move_to(self, label):
        for _ in self.controls.cursor().question.choices:
            if self.highlighted == label:
                return self
            self.press("down")
        raise AssertionError(f"no choice {label!r}:\n{self.text()}")

    def line_with(self, words):
        return next(line for line in self.text().splitlines() if words in line)

    async def does(self, *keys):
        for key in keys:
            self.press(key)
            await self.club.settle()
        return self.text()

    async def enters_until(self, words):
        """Enter, and time going by, and nothing else."""
        for _ in range(5000):
            if words in self.usher.page.question().text:
                return self.text()
            self.panes()
            self.usher.attempt(lambda: self.controls.press("enter", None))
            await self.club.settle(0.5)
        raise AssertionError(f"never saw {words!r}:\n{self.text()}")


class Listener:
    """Someone in plain mode."""

    def __init__(self, club, usher, farewells):
        self.club = club
        self.usher = usher
        self.farewells = farewells
        self._said = []
        self.talk = PlainTalk(usher, self._said.append, club.failures.append)

    def heard(self):
        """All that was said since this was last asked."""
        text, self._said[:] = "\n".join(self._said), []
        return text

    async def types(self, line):
        self.heard()
        self.talk.hear(line)
        await self.club.settle()
        return self.heard()


class WatchedHouse(House):
    """The lobby keeps a viewer's exception from the others, and it must not be kept from the test."""

    def report(self, event, error):
        self.failures.append(error)


class Club:
    def __init__(self, folder, pace=0.0):
        self.clock = HandClock()
        self.store = SqliteStore(folder)
        whim = Random(1)
        house = WatchedHouse(
            GAMES,
            {name: game.builtin_deck() for name, game in GAMES.items()},
            self.clock,
            self.store,
            Timing(pace=pace),
            think=lambda game, level, view, legal, done: done(game.choose("normal", view, legal, whim)),
            whim=whim,
        )
        self.failures = house.failures = []
        self.lobby = Lobby(house)

    async def settle(self, seconds=0):
        """Let this much time pass, and everything that is due and every write come to its end."""
        until = self.clock.time + seconds
        while True:
            played = self.lobby.house.moves_played
            await self.store.flush()
            if not self.clock.ring_next(until) and played == self.lobby.house.moves_played:
                break
        self.clock.time = until
        if self.failures:
            raise self.failures[0]

    async def arrives(self, name, command="", *, guest=False, size=(80, 24), ssh=SSH):
        usher, farewells = self._usher(name, command, guest, ssh, plain=False)
        member = Member(self, usher, size, farewells)
        await self.settle(0.5)
        return member

    async def regular(self, name, command="", **options):
        """Someone with a key who has been here before."""
        first = await self.arrives(name)
        if "Your name:" in first.text():
            await first.does("enter")
        first.usher.end()
        await self.settle()
        return await self.arrives(name, command, **options)

    async def listener(self, name, command="", *, guest=False):
        listener = Listener(self, *self._usher(name, command, guest, SSH, plain=True))
        await self.settle(0.5)
        return listener

    async def remembers(self, record, *members, private=False, **changes):
        """Store a finished match as having been played by these people, in the first seats."""
        people = [member.usher.visit.person for member in members]
        seats = [
            replace(seat, name=one.name, kind=one.kind, level=None)
            for seat, one in zip(record.seats, people, strict=False)
        ]
        record = replace(record, seats=(*seats, *record.seats[len(seats) :]), **changes)
        ids = (*(person.id for person in people), *[None] * (len(record.seats) - len(people)))
        sheet = TableSheet("K7PM", record.game, private, record.options, None, record.seats, ids)
        self.store.end_match(sheet, record, lambda changes: None)
        await self.store.flush()
        return record

    async def close(self):
        self.lobby.stop()
        await self.store.close()

    def _usher(self, name, command, guest, ssh, *, plain):
        people, farewells = self.lobby.people, []
        key = None if guest else f"SHA256:key-of-{name}"
        person = people.guest(f"{name} {SECRET}", name) if guest else people.with_key(key, name)
        venue = Venue(lambda words, status: farewells.append(words), ssh=ssh, plain=plain)
        venue.rejoin_secret = SECRET if guest and ssh else None
        usher = Usher(self.lobby, person, venue, key=key, origin=name)
        run_errand(read_request(command), usher)
        return usher, farewells


def code_in(text):
    return re.search(r" join (\w+)", text)[1]
