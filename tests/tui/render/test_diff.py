"""Frames are differences, and shared. Whatever a terminal has been sent must add up to that viewer's own screen."""

import secrets
from random import Random

import pyte
import pytest

from engine.chance import Betting, Bid, Pass, SideBet
from engine.stand import Arrange
from server.terminal.input_parser import Key
from tests.support.screens import compositor_cells, differ_cells
from tests.support.ui import UiHarness, code_in
from tui.connection import PaintPriority
from tui.render.terminal_caps import TerminalCaps

KEYS = ("enter",) * 6 + ("right", "right", "left", "up", "down", "tab", "escape", "?", "t", "x")


@pytest.fixture
async def open_harness(tmp_path, monkeypatch):
    harnesses = []

    def open_harness(**options):
        rng = Random(3)
        monkeypatch.setattr(secrets, "choice", rng.choice)
        monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
        harnesses.append(UiHarness(tmp_path / str(len(harnesses)), **options))
        return harnesses[-1]

    yield open_harness
    for harness in harnesses:
        await harness.close()


def cells(screen):
    """What the eye sees: a space has only a background, or a foreground if it is reversed."""

    def seen(cell):
        hidden = cell.data == " " and not cell.reverse and not cell.underscore
        return cell._replace(fg="", bold=False) if hidden else cell

    return [[seen(screen.buffer[y][x]) for x in range(screen.columns)] for y in range(screen.lines)]


class Viewer:
    """A terminal that is sent one person's frames."""

    def __init__(self, member, caps):
        self.member = member
        member.navigator.caps = caps
        member.paint().app.action_repaint()
        member.output = self.sent = ""
        self.screen = pyte.Screen(*member.size)
        self._stream = pyte.Stream(self.screen)
        self._stream.feed("\x1b[?7l")

    @property
    def view(self):
        return getattr(self.member.app.screen, "view", self)

    def paint(self):
        frame, self.member.output = self.member.paint().output, ""
        self.sent += frame
        self._stream.feed(frame)
        return frame

    def press(self, key):
        self.member.send_input(Key(key, key if len(key) == 1 else None))

    def fresh(self):
        """From the viewer's own page, past every view and difference that is kept."""
        self.member.app.screen._can_share = False
        screen = pyte.Screen(*self.member.size)
        pyte.Stream(screen).feed("\x1b[?7l" + self.member.ansi().replace("\n", "\r\n"))
        return screen


async def seat(harness, game, names):
    host = await harness.regular(names[0])
    host.session.create(game)
    await harness.settle()
    code = code_in(host.text())
    members = [host, *[await harness.regular(name, f"join {code}") for name in names[1:]]]
    host.session.start()
    await harness.settle()
    return code, members


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_many_differences_add_up_to_a_fresh_full_paint(open_harness, game):
    harness, rng = open_harness(pace=1.0), Random(game)
    code, players = await seat(harness, game, ["ada", "渡辺さくら子", "Zoë 🎲"])
    fans = [await harness.regular(f"fan{name}", f"watch {code}") for name in "ABC"]
    fans.append(await harness.regular("wide", f"watch {code}", size=(120, 40)))
    looks = [
        TerminalCaps(),
        TerminalCaps("16", True),
        TerminalCaps("true"),
        TerminalCaps(),
        TerminalCaps(),
        TerminalCaps("none"),
        TerminalCaps(),
    ]
    viewers = [Viewer(member, caps) for member, caps in zip(players + fans, looks, strict=True)]
    shared = 0

    for step in range(300):
        awaited = [viewer for viewer in viewers if viewer.member.navigator.is_awaited]
        (rng.choice(awaited if awaited and step % 4 else viewers)).press(rng.choice(KEYS))
        if step % 50 == 25:
            rng.choice(players + fans).session.say("六の目が出た! 🎲 é")
        await harness.settle(rng.choice((0.05, 0.2, 0.6)))
        for viewer in viewers:
            if rng.random() < 0.9:  # The rest fall behind by a frame.
                viewer.paint()
        shared += viewers[3].view is viewers[4].view
        if step % 5 == 0:
            viewer = viewers[step // 5 % len(viewers)]
            viewer.paint()
            assert compositor_cells(viewer.member) == differ_cells(viewer.member)
            assert cells(viewer.screen) == cells(viewer.fresh()), "\n".join(viewer.screen.display)

    assert harness.lobby.context.moves_played > 20
    assert shared > 30


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_a_frame_made_only_because_time_has_passed_leaves_nothing_for_a_full_one_to_add(open_harness, game):
    harness = open_harness(pace=1.0)
    code, players = await seat(harness, game, ["ada", "lin"])
    viewers = [Viewer(member, TerminalCaps()) for member in (*players, await harness.regular("kim", f"watch {code}"))]
    timed = 0

    for step in range(250):
        for viewer in viewers if step % 8 == 0 else ():
            if viewer.member.navigator.is_awaited:
                viewer.press("enter")
        await harness.settle(0.15)
        for viewer in viewers:
            if (wanted := viewer.member.app._wanted) is not None:
                viewer.paint()
            if wanted is PaintPriority.TIME:
                timed += 1
                viewer.member.app.screen._can_share = False
                assert viewer.paint() == ""

    assert timed > 30


async def test_a_spectator_who_looks_through_the_boards_changes_nobody_elses_screen(open_harness):
    harness = open_harness()
    code, players = await seat(harness, "stand", ["ada", "lin"])
    for player in players:
        await player.does("enter")
    kim, max_ = [Viewer(await harness.regular(name, f"watch {code}"), TerminalCaps()) for name in ("kim", "max")]
    for viewer in (kim, max_, kim, max_):
        viewer.paint()
    assert kim.view is max_.view

    kim.press("tab")

    assert kim.paint() and kim.paint() == ""
    assert max_.paint() == ""
    assert kim.screen.display != max_.screen.display


def bet(table, variant):
    return SideBet(*[("yes", 700), ("no", 100)][variant])


def arrangement(table, variant):
    board = table.prompt.default.board
    return Arrange(board[::-1] if variant else board)


@pytest.mark.parametrize(("game", "secret"), [("chance", bet), ("stand", arrangement)])
async def test_a_secret_painted_for_one_seat_changes_no_byte_that_the_others_are_sent(open_harness, game, secret):
    async def sent_when(variant):
        harness = open_harness()
        code, members = await seat(harness, game, ["ada", "lin", "kim"])
        members += [await harness.regular(name, f"watch {code}") for name in ("max", "noa")]
        viewers, match = (
            [Viewer(member, TerminalCaps()) for member in members],
            harness.lobby.tables[code].live_match.move_queue,
        )

        async def act(seat, action):
            members[seat].session.act(match.match.prompt(seat).id, action)
            await harness.settle()
            for viewer in viewers * 2:  # The keeper of the secret first, so that the caches hold it.
                viewer.paint()

        while game == "chance" and not isinstance(match.match.view(0).phase, Betting):
            speaker = match.match.awaited[0]
            await act(speaker, Bid(100) if speaker == 2 else Pass())
        await act(0, secret(members[0].navigator.base.table, variant))
        assert match.match.awaited
        return [viewer.sent for viewer in viewers]

    (hers, *others), (hers_otherwise, *others_otherwise) = await sent_when(0), await sent_when(1)

    assert hers != hers_otherwise
    assert others == others_otherwise


async def test_a_spectator_who_looks_through_the_boards_is_still_there_after_a_roll(open_harness):
    harness = open_harness(pace=1.0)
    code, players = await seat(harness, "stand", ["ada", "lin"])
    for player in players:
        await player.does("enter")
    await harness.settle(10)
    max_, kim = [Viewer(await harness.regular(name, f"watch {code}"), TerminalCaps()) for name in ("max", "kim")]
    kim.press("tab")
    held_back = False

    for step in range(60):
        for player in players if step % 10 == 0 else ():
            await player.does("enter")
        await harness.settle(0.4)
        held_back |= kim.member.navigator.base.suspense() is not None
        max_.paint()
        kim.paint()
        assert kim.screen.display == kim.fresh().display

    assert held_back
