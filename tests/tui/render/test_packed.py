"""Packed rows, and the output for the cells that differ between two."""

from random import Random

import pyte
import pytest
from textual.geometry import Region, Size

from tests.tui.render.test_diff import cells
from tui.render import packed, theme
from tui.render.block import Block
from tui.render.diff import TerminalDiffer
from tui.render.memo import memoized
from tui.render.packed import pack_lines, unpack
from tui.render.terminal_caps import TerminalCaps
from tui.render.theme import TextStyle

SIZE = Size(24, 2)
STYLES = (theme.TEXT, theme.STRONG, theme.BAR, theme.BAR_TITLE, theme.FOCUS, theme.CARET, theme.BAD)


def output(differ, lines, caps):
    return differ.update((Block(Region(0, 0, *SIZE), pack_lines(lines, *SIZE, caps)),), (SIZE, caps))


def shown(text):
    screen = pyte.Screen(*SIZE)
    pyte.Stream(screen).feed("\x1b[?7l" + text)
    return cells(screen)


@pytest.mark.parametrize("depth", ["true", "256", "16", "none"])
def test_any_run_of_differences_leaves_what_a_full_paint_would(depth):
    rng, caps, differ, sent = Random(depth), TerminalCaps(depth), TerminalDiffer(), ""
    lines = [[(" ", theme.TEXT)] * 26 for _ in range(2)]

    for _ in range(80):
        for _ in range(rng.randrange(6)):
            rng.choice(lines)[rng.randrange(26)] = rng.choices("ab ─六", (9, 9, 9, 9, 1))[0], rng.choice(STYLES)
        frame = [tuple(line) for line in lines]
        sent += output(differ, frame, caps)

        assert shown(sent) == shown(output(TerminalDiffer(), frame, caps))


def test_only_the_cells_that_differ_are_sent_and_a_space_that_looks_the_same_is_not():
    differ, caps = TerminalDiffer(), TerminalCaps()
    output(differ, [(("bid 100 and then  2", theme.TEXT),)], caps)

    text = output(differ, [(("bid 300 and then", theme.TEXT), ("  ", theme.GOLD), ("4", theme.TEXT))], caps)

    assert text == "\x1b[1;5H3\x1b[13C4"


def test_a_row_is_still_drawn_when_the_numbers_have_run_out(monkeypatch):
    pack_lines([()], 4, 1, TerminalCaps())
    monkeypatch.setattr(packed, "_MOST_CELLS", 0)

    (row,) = pack_lines([(("new", TextStyle("#123456")),)], 4, 1, TerminalCaps())

    assert not isinstance(row, bytes)
    assert unpack(row).cells == ("n", "e", "w", " ")


def test_a_memo_works_each_value_out_once_until_it_is_full():
    asked = []
    doubled = memoized(lambda number: asked.append(number) or 2 * number, 2)

    assert [doubled(number) for number in (1, 2, 1, 3, 1)] == [2, 4, 2, 6, 2]
    assert asked == [1, 2, 3, 1]
