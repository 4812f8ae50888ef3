"""A frame whose inside has a colour of its own: the card's red, or the tray's green."""

from collections.abc import Sequence
from functools import lru_cache

from tui.render.lines import BLANK, Line, centre
from tui.render.shapes import rule
from tui.render.theme import TextStyle


@lru_cache(maxsize=1024)
def frame_edge(width: int, style: TextStyle, left: Line = (), right: Line = ()) -> Line:
    """The top or the bottom of a frame of this width, between its corners."""
    return rule(width - 2, left, right, style)


def filled_frame(top: Line, body: Sequence[Line], foot: Line, width: int, height: int, style: TextStyle) -> list[Line]:
    """The body is centred both ways."""
    spare = height - 2 - len(body)
    rows = [*[BLANK] * (spare // 2), *body, *[BLANK] * (spare - spare // 2)]
    return [
        (("╭", style), *top, ("╮", style)),
        *[_framed_row(row, width, style) for row in rows],
        (("╰", style), *foot, ("╯", style)),
    ]


@lru_cache(maxsize=1024)
def _framed_row(row: Line, width: int, style: TextStyle) -> Line:
    return ("│", style), *centre(row, width - 2, style), ("│", style)


def in_a_row(blocks: Sequence[Sequence[Line]], between: int, style: TextStyle) -> list[Line]:
    spacer = (" " * between, style)
    return [tuple([span for line in row for span in (spacer, *line)][1:]) for row in zip(*blocks, strict=True)]
