"""What a terminal shows of a line that is edited in plain mode."""

from random import Random

import pyte
import pytest

from server.terminal.line_echo import LineEcho
from tui.line_editor import EDITING_KEYS, LineEditor
from tui.question import Field


@pytest.mark.parametrize("seed", range(5))
def test_the_cursors_row_always_shows_the_text_on_each_side_of_the_caret(seed):
    rng, editor, echo, screen = Random(seed), LineEditor(Field("", str, 9999)), LineEcho(20), pyte.Screen(20, 5)
    stream = pyte.Stream(screen)
    for _ in range(300):
        if rng.random() < 0.5:
            editor.insert(rng.choice(["a", "b", "漢", "é", "one-two-three-four-five-six", "x y"]))
        else:
            editor.edit(rng.choice(EDITING_KEYS))
        output = echo.update(editor.text, editor.caret)
        stream.feed(output)
        cells = [screen.buffer[screen.cursor.y][x].data for x in range(20)]
        before, after = "".join(cells[: screen.cursor.x]), "".join(cells[screen.cursor.x :]).rstrip()
        assert "\x1b" not in output
        assert editor.text[: editor.caret].endswith(before) and editor.text[editor.caret :].startswith(after)


def test_typing_at_the_end_echoes_only_what_is_typed():
    echo = LineEcho(80)
    assert [echo.update("र", 1), echo.update("रा", 2), echo.update("", 0)] == ["र", "ा", "\b\b  \b\b"]
