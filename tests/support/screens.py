"""Whole pages drawn with no connection, and compared with stored snapshots.

`UPDATE_SNAPSHOTS=1 make test` rewrites the snapshots. Read the diff before committing it.
"""

import atexit
import os
from functools import cache
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import asdict, replace
from textual.geometry import Size

from engine.lobby.context import LobbyContext
from engine.lobby.lobby import Lobby
from engine.lobby.views import Entry, GroupView, SeatView, TableView
from engine.registry import GAMES
from server.store import SqliteStore
from tests.support.app_driver import AppDriver, run_on_app_loop
from tests.support.clocks import ManualClock
from tui.connection import ConnectionInfo
from tui.pages.table import TablePage
from tui.registry import GAME_UIS
from tui.render.lines import words_of
from tui.render.strips import strip_of
from tui.render.terminal_caps import TerminalCaps
from tui.viewer import PageViewer

LONGEST_NAMES = ("Bartholomew1", "渡辺さくら子", "WWWWWWWWWWWW", "Zoë 🎲 Müller", "Konstantinos", "Wilhelmina77")


def table_view(match, seat=0, names=LONGEST_NAMES, earlier=(), **changes):
    """`earlier` holds the events before the latest move, for the log."""
    names = names[: match.seats]
    told = filter(None, (match.game.narrate(event, names) for event in (*earlier, *match.events)))
    prompt = None if seat is None else match.prompt(seat)
    auto_pass = prompt is not None and prompt.wait == "window" and len(match.legal_actions(seat)) == 1
    prompt = None if auto_pass else prompt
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
        "auto_pass": auto_pass,
        "result": match.result,
        "log": tuple(Entry(serial, "event", text) for serial, text in enumerate(told)),
    }
    if match.result:
        games = sorted(GAMES, key=lambda name: name != match.game.name)
        fields |= {"group": GroupView(), "next_seals": tuple((name, "0" * 64) for name in games)}
    return TableView(**{**fields, **changes})


DECKS = {name: game.builtin_deck() for name, game in GAMES.items()}


class RecordingSession:
    """A real session, but for its moves, which are only noted: the table of a prepared view is in no lobby."""

    def __init__(self, session, actions):
        self._session, self._actions = session, actions

    def __getattr__(self, name):
        return getattr(self._session, name)

    def act(self, prompt_id, action):
        self._actions.append(action)


@cache
def _store():
    """Guests in an empty lobby write nothing, so one store serves every scene."""

    async def open_store():
        return SqliteStore(Path(folder.name))

    folder = TemporaryDirectory()
    store = run_on_app_loop(open_store())
    atexit.register(lambda: (run_on_app_loop(store.close()), folder.cleanup()))
    return store


class TableScene(AppDriver):
    """The app, shown a prepared view. Actions go to `sent`, and `show` moves the table on."""

    def __init__(self, view, size=(80, 24), caps=None):
        self.clock, self.sent = ManualClock(), []
        lobby = Lobby(LobbyContext(GAMES, DECKS, self.clock, _store()))
        person = lobby.people.guest("secret", "ada")

        def open_session(viewer):
            session = lobby.enter(person, viewer)
            session.save_setting("named", True)
            return RecordingSession(session, self.sent)

        connection = ConnectionInfo(print, caps or TerminalCaps(), "ssh -t play.example.org")
        self.viewer = PageViewer(open_session, connection, GAME_UIS)
        super().__init__(self.viewer.navigator, size)
        self.show(view)

    def show(self, view):
        self.viewer.show_table(view)
        assert isinstance(self.navigator.base, TablePage)
        return self


class PlacedProps(NamedTuple):
    """What one of a game's panels was given, and the size that the stylesheet gave it."""

    panel: type
    props: object
    size: tuple[int, int]

    @property
    def lines(self):
        return self.panel.draw(self.props, *self.size)

    @property
    def text(self):
        return "\n".join(map(words_of, self.lines))


_scenes = {}


def game_panels(presenter, scene, size=(80, 24)):
    """The game's own panels on its real screen, by name, as they would be for this scene."""
    table = scene.table
    large = GAME_UIS[table.game].screen.is_large(Size(*size), len(table.seats))
    props = asdict(presenter.props(replace(scene, large=large)))
    key = table.game, len(table.seats), size, tuple(map(bool, props.values()))
    if key not in _scenes or not _scenes[key][0].is_open:
        driver = TableScene(table, size).paint()
        driver.app.screen.show_table(presenter.props(replace(scene, large=large)))
        regions = {one: region for one, region in driver.panels().items() if table.game in type(one).__module__}
        _scenes[key] = driver, regions
    regions = _scenes[key][1]
    names = {panel: type(panel).__name__.removesuffix("Panel").lower() for panel in regions}
    return {name: PlacedProps(type(one), props[name], regions[one].size) for one, name in names.items() if props[name]}


def assert_tiled(driver):
    """Every panel lies within the window, and no two share a cell."""
    regions = list(driver.panels().values())
    assert all(driver.size.region.contains_region(region) for region in regions), regions
    assert not any(a.overlaps(b) for a, b in combinations(regions, 2))


def _cells(strips):
    """Each character with its colours. A space has only a background."""

    def cell(char, style):
        colour, background = (style.bgcolor, style.color) if style.reverse else (style.color, style.bgcolor)
        foreground = () if char == " " else (colour.get_truecolor(), bool(style.bold))
        return char, background.get_truecolor(), *foreground

    return [[cell(char, segment.style) for segment in strip for char in segment.text] for strip in strips]


def compositor_cells(driver):
    """The screen as Textual's own compositor draws it."""
    app = driver.paint().app
    with app._context():
        return _cells(app.screen._compositor.render_strips())


def differ_cells(driver):
    return _cells(map(strip_of, driver.rows()))


def assert_matches_snapshot(text, test_file, name):
    path = Path(test_file).parent / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
