"""A coloured mat with a border, and laying one drawing over another."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from tui.render import theme
from tui.render.lines import BLANK, Line, Span, cut, fit, gap, line_width, span_width, width_of
from tui.render.memo import memoized
from tui.stand.styles import Mat, on_mat

FRAMED_FROM = 20
"""A narrower mat has no border, and its title starts in its first cell."""


def border_width(width: int) -> int:
    return 1 if width >= FRAMED_FROM else 0


def edge_room(width: int) -> int:
    """How many cells of words an edge holds."""
    return width - 4 if border_width(width) else width


@lru_cache(maxsize=2048)
def mat_edge(mat: Mat, left: Line, right: Line, width: int, *, is_top: bool) -> Line:
    if not border_width(width):
        return coloured(fit((*left, gap(width - line_width(left) - line_width(right)), *right), width), mat)
    first, stroke, last = list(mat.border[:3] if is_top else mat.border[3:6])
    head, tail = ((gap(1), *words, gap(1)) if words else () for words in (left, right))
    between = stroke * (width - 2 - line_width(head) - line_width(tail)), theme.RULE
    return coloured(((first, theme.RULE), *fit((*head, between, *tail), width - 2), (last, theme.RULE)), mat)


@lru_cache(maxsize=2048)
def mat_row(mat: Mat, line: Line, width: int) -> Line:
    """A row between the edges."""
    side: Line = ((mat.border[-1], theme.RULE),) if border_width(width) else ()
    return coloured((*side, *fit(line, width - 2 * len(side)), *side), mat)


def mat_rows(mat: Mat, lines: Sequence[Line], width: int, rows: int) -> list[Line]:
    return [mat_row(mat, line, width) for line in [*lines, *[BLANK] * rows][:rows]]


def coloured(line: Line, mat: Mat) -> Line:
    return tuple(filter(None, map(_colourer(mat), line)))


@cache
def _colourer(mat: Mat) -> Callable[[Span], Span | None]:
    """Equal spans come out as one object, which later steps then find in their caches at once."""
    return memoized(lambda span: (span[0], on_mat(span[1], mat)) if span[0] else None, 4096)


def first_that_fits(room: int, *lines: Line) -> Line:
    for line in lines:
        if line_width(line) <= room:
            return line
    return BLANK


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
    for span, size in zip(line, map(span_width, line), strict=True):
        if start <= at and at + size <= end:
            spans.append(span)
        elif start < at + size and at < end:
            (text, style), first, last = span, max(start - at, 0), min(end - at, size)
            rest = text[len(cut(text, first)) :]
            kept = cut(rest if width_of(rest) == size - first else " " + rest[1:], last - first)
            spans.append((kept + " " * (last - first - width_of(kept)), style))
        at += size
    return spans
