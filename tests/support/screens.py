"""Whole pages drawn with no connection, and compared with stored snapshots.

`UPDATE_SNAPSHOTS=1 make test` rewrites the snapshots. Read the diff before committing it.
"""

import os
from pathlib import Path
from types import SimpleNamespace

from engine.lobby.tables.time_control import TimeControl
from engine.lobby.views import Entry, SeatView, TableView
from engine.registry import GAMES
from tests.support.clocks import ManualClock
from tui.connection import ConnectionInfo
from tui.controls import Controls
from tui.navigator import Navigator
from tui.pages.table import TablePage
from tui.render.ansi import transition
from tui.render.diff import flatten, patch
from tui.render.rows import rows_of
from tui.render.terminal_caps import TerminalCaps
from tui.screens.layout import lay_out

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

    def __init__(self, navigator, size=(80, 24)):
        self.navigator = navigator
        self.size = size
        self.controls = Controls(navigator)

    def press(self, *keys):
        for key in keys:
            self.rows()
            self.navigator.run_action(lambda key=key: self.controls.press(key, key if len(key) == 1 else None))
        return self

    def type(self, text):
        return self.press(*text)

    def click(self, words):
        """Click on the first cell of the first place that shows these words."""
        y, row = next((y, row) for y, row in enumerate(self.rows()) if words in "".join(row.cells))
        x = next(x for x in range(len(row.cells)) if "".join(row.cells[x:]).startswith(words))
        self.navigator.run_action(lambda: self.controls.click_at(self.panes(), x, y))
        return self

    def panes(self):
        return lay_out(self.navigator, self.controls, *self.size)

    def rows(self, caps=None):
        caps = caps or self.navigator.caps
        placed = [(p.box, rows_of(p.draw, p.props, p.box.width, p.box.height, caps)) for p in self.panes()]
        return flatten(placed, *self.size, caps)

    def text(self, caps=None):
        return "\n".join("".join(row.cells).rstrip() for row in self.rows(caps)) + "\n"

    def ansi(self, caps=None):
        patches = [patch(None, row, 0) for row in self.rows(caps)]
        return "\n".join(f"{transition(None, one.first_pen)}{one.text}\x1b[0m" for one in patches)


class TableScene(Pages):
    """A table page shown a prepared view. Actions go to `sent`, and `show` moves the table on."""

    def __init__(self, view, size=(80, 24), caps=None):
        self.sent = []
        self.clock = ManualClock()
        person = SimpleNamespace(name="ada", kind="account", settings={"named": True}, tables=[], saved=True)
        context = SimpleNamespace(
            clock=self.clock, store=None, time_control=TimeControl(), limits=SimpleNamespace(chat_length=200)
        )
        lobby = SimpleNamespace(context=context, game=GAMES.__getitem__)
        session = SimpleNamespace(
            lobby=lobby, person=person, table=None, act=lambda _, action: self.sent.append(action)
        )
        session.leave = session.rematch = session.take_back_seat = session.go_to_lobby = lambda: None
        lobby.enter = lambda *_, **__: session
        super().__init__(
            Navigator(lobby, person, ConnectionInfo(print, caps or TerminalCaps(), "ssh -t play.example.org")), size
        )
        self.show(view)

    def show(self, view):
        self.navigator.show_table(view)
        assert isinstance(self.navigator.base, TablePage)
        return self


def assert_matches_snapshot(text, test_file, name):
    path = Path(test_file).parent / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
