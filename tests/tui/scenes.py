"""Whole pages drawn with no connection, and compared with stored snapshots.

`UPDATE_SNAPSHOTS=1 make test` rewrites the snapshots. Read the diff before committing it.
"""

import os
from pathlib import Path
from types import SimpleNamespace

from engine.lobby.clock import Timing
from engine.lobby.views import Entry, SeatView, TableView
from engine.registry import GAMES
from tests.clocks import HandClock
from tui.kit.look import Look
from tui.pages.table import TablePage
from tui.screen.controls import Controls
from tui.screen.layout import lay_out
from tui.screen.painter import flatten, patch
from tui.screen.pens import change
from tui.screen.rows import rows_of
from tui.usher import Usher
from tui.venue import Venue

LONGEST_NAMES = ("Bartholomew1", "渡辺さくら子", "WWWWWWWWWWWW", "Zoë 🎲 Müller", "Konstantinos", "Wilhelmina77")


def table_view(match, seat=0, names=LONGEST_NAMES, earlier=(), **changes):
    """`earlier` holds the events before the latest move, for the log."""
    names = names[: match.seats]
    told = filter(None, (match.game.narrate(event, names) for event in (*earlier, *match.events)))
    prompt = None if seat is None else match.prompt(seat)
    fields = {
        "code": "K7PM",
        "game": match.game.name,
        "status": "finished" if match.result else "playing",
        "seats": tuple(SeatView(name, "account") for name in names),
        "seat": seat,
        "match_id": "0123456789ab",
        "moves": match.moves,
        "position": match.view(seat),
        "events": match.events,
        "awaited": match.awaited,
        "prompt": prompt,
        "legal": tuple(match.legal_actions(seat)) if prompt else (),
        "result": match.result,
        "log": tuple(Entry(serial, "event", text) for serial, text in enumerate(told)),
    }
    return TableView(**{**fields, **changes})


class Pages:
    """An usher's pages under a keyboard."""

    def __init__(self, usher, size=(80, 24)):
        self.usher = usher
        self.size = size
        self.controls = Controls(usher)

    def press(self, *keys):
        for key in keys:
            self.rows()
            self.usher.attempt(lambda key=key: self.controls.press(key, key if len(key) == 1 else None))
        return self

    def type(self, text):
        return self.press(*text)

    def click(self, words):
        """Click on the first cell of the first place that shows these words."""
        y, row = next((y, row) for y, row in enumerate(self.rows()) if words in "".join(row.cells))
        x = next(x for x in range(len(row.cells)) if "".join(row.cells[x:]).startswith(words))
        self.usher.attempt(lambda: self.controls.click_at(self.panes(), x, y))
        return self

    def panes(self):
        return lay_out(self.usher, self.controls, *self.size)

    def rows(self, look=None):
        look = look or self.usher.look
        placed = [(p.box, rows_of(p.draw, p.facts, p.box.width, p.box.height, look)) for p in self.panes()]
        return flatten(placed, *self.size, look)

    def text(self, look=None):
        return "\n".join("".join(row.cells).rstrip() for row in self.rows(look)) + "\n"

    def ansi(self, look=None):
        patches = [patch(None, row, 0) for row in self.rows(look)]
        return "\n".join(f"{change(None, one.first_pen)}{one.text}\x1b[0m" for one in patches)


class TableScene(Pages):
    """A table page shown a prepared view. Actions go to `sent`, and `show` moves the table on."""

    def __init__(self, view, size=(80, 24), look=None):
        self.sent = []
        self.clock = HandClock()
        person = SimpleNamespace(name="ada", kind="account", settings={"named": True}, tables=[], saved=True)
        house = SimpleNamespace(clock=self.clock, store=None, timing=Timing(), rules=SimpleNamespace(chat_length=200))
        lobby = SimpleNamespace(house=house, game=GAMES.__getitem__)
        visit = SimpleNamespace(lobby=lobby, person=person, table=None, act=lambda _, action: self.sent.append(action))
        visit.leave = visit.rematch = visit.take_back_seat = visit.go_to_lobby = lambda: None
        lobby.enter = lambda *_, **__: visit
        super().__init__(Usher(lobby, person, Venue(print, look or Look(), "ssh -t play.example.org")), size)
        self.show(view)

    def show(self, view):
        self.usher.show_table(view)
        assert isinstance(self.usher.base, TablePage)
        return self


def assert_matches_snapshot(text, test_file, name):
    path = Path(test_file).parent / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
