"""A coloured mat with a border, and laying one drawing over another."""

from collections.abc import Sequence

from tui.render import theme
from tui.render.lines import BLANK, Line, Span, cut, fit, gap, line_width, width_of
from tui.stand.styles import Mat, on_mat

FRAMED_FROM = 20
"""A narrower mat has no border, and its title starts in its first cell."""


def border_width(width: int) -> int:
    return 1 if width >= FRAMED_FROM else 0


def edge_room(width: int) -> int:
    """How many cells of words an edge holds."""
    return width - 4 if border_width(width) else width


def edge(left: Line, right: Line, width: int, corners: str) -> Line:
    """`corners` holds the left corner, the stroke and the right corner."""
    if not border_width(width):
        return fit((*left, gap(width - line_width(left) - line_width(right)), *right), width)
    head, tail = ((gap(1), *words, gap(1)) if words else () for words in (left, right))
    stroke = corners[1] * (width - 2 - line_width(head) - line_width(tail))
    return (corners[0], theme.RULE), *fit((*head, (stroke, theme.RULE), *tail), width - 2), (corners[2], theme.RULE)


def draw_mat(mat: Mat, top: Line, body: Sequence[Line], foot: Line | None, width: int, height: int) -> list[Line]:
    """The sides are whichever go with the top's corners."""
    rows, side = height - 1 - (foot is not None), "║" if top[0][0] == "╔" else "│"
    bar: Line = ((side, theme.RULE),) if border_width(width) else ()
    middle = [(*bar, *fit(row, width - 2 * len(bar)), *bar) for row in [*body, *[BLANK] * rows][:rows]]
    return [coloured(line, mat) for line in (top, *middle, *([] if foot is None else [foot]))]


def coloured(line: Line, mat: Mat) -> Line:
    return tuple([(text, on_mat(style, mat)) for text, style in line if text])


def first_that_fits(room: int, *lines: Line) -> Line:
    return next((line for line in lines if line_width(line) <= room), BLANK)


def laid_over(lines: Sequence[Line], patch: Sequence[Line], x: int, y: int) -> list[Line]:
    covered = list(lines)
    for row, over in enumerate(patch, y):
        if 0 <= row < len(covered):
            under = covered[row]
            covered[row] = (*_cells(under, 0, x), *over, *_cells(under, x + line_width(over), line_width(under)))
    return covered


def _cells(line: Line, start: int, end: int) -> list[Span]:
    """Half of a wide character becomes a space."""
    spans, at = [], 0
    for text, style in line:
        size = width_of(text)
        first, last = max(start - at, 0), min(end - at, size)
        if first < last:
            rest = text[len(cut(text, first)) :]
            kept = cut(rest if width_of(rest) == size - first else " " + rest[1:], last - first)
            spans.append((kept + " " * (last - first - width_of(kept)), style))
        at += size
    return spans
