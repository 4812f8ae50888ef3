"""Turning what the panels hold into the fewest bytes that bring a terminal up to date."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tui.render.ansi import AnsiStyle, default_style, transition
from tui.render.block import Drawing, Picture
from tui.render.pane import Box
from tui.render.rows import Row, is_steady
from tui.render.terminal_caps import TerminalCaps

_SHORT_GAP = 3
"""Fewer unchanged cells than a cursor move has bytes are simply written again."""

Placed = tuple[Box, Sequence[Row]]
Canvas = tuple[int, int, TerminalCaps]


class AnsiRun(NamedTuple):
    """Codes that move the cursor themselves, and expect a pen to be in hand."""

    first_pen: AnsiStyle
    text: str
    last_pen: AnsiStyle


class Patch(NamedTuple):
    column: int
    first_pen: AnsiStyle
    text: str
    last_pen: AnsiStyle


class TerminalDiffer:
    """Remembers what one terminal shows."""

    __slots__ = ("_canvas", "_pen", "_shown")

    def __init__(self) -> None:
        self._canvas: Canvas | None = None
        self._shown: Picture | None = None
        self._pen: AnsiStyle | None = None

    def forget(self) -> None:
        """The next frame repaints everything."""
        self._canvas = self._shown = self._pen = None

    def frame(self, picture: Picture, canvas: Canvas) -> str:
        before = self._shown if canvas == self._canvas else None
        self._canvas, self._shown = canvas, picture
        if before == picture:
            return ""
        text, self._pen = _frame(before, picture, canvas, self._pen)
        return text


@lru_cache(maxsize=256)
def _frame(
    before: Picture | None, after: Picture, canvas: Canvas, pen: AnsiStyle | None
) -> tuple[str, AnsiStyle | None]:
    """The codes, and the pen that they leave in hand. Viewers who come from the same picture share them."""
    boxes = tuple([drawing.box for drawing in after])
    if before is not None and boxes == tuple([drawing.box for drawing in before]) and _are_apart(boxes):
        strokes = [_redraw(old, new) for old, new in zip(before, after, strict=True) if old is not new]
    else:
        was = [None] * canvas[1] if before is None else _whole(before, canvas)
        strokes = [_stroke(was, _whole(after, canvas), 0, 0)]
    out: list[str] = []
    for stroke in filter(None, strokes):
        out += transition(pen, stroke.first_pen), stroke.text
        pen = stroke.last_pen
    return "".join(out), pen


@lru_cache(maxsize=1024)
def _redraw(old: Drawing, new: Drawing) -> AnsiRun | None:
    return _stroke(old.rows, new.rows, new.box.x, new.box.y)


def _stroke(before: Sequence[Row | None], after: Sequence[Row], left: int, top: int) -> AnsiRun | None:
    out: list[str] = []
    first = pen = None
    for line, (old, new) in enumerate(zip(before, after, strict=True), top + 1):
        if old is not new and (one := patch(old, new, left)):
            out.append(f"\x1b[{line};{one.column + 1}H{transition(pen, one.first_pen) if pen else ''}{one.text}")
            first, pen = first or one.first_pen, one.last_pen
    return AnsiRun(first, "".join(out), pen) if first and pen else None


def _whole(picture: Picture, canvas: Canvas) -> list[Row]:
    return flatten([(drawing.box, drawing.rows) for drawing in picture], *canvas)


@lru_cache(maxsize=8192)
def patch(old: Row | None, new: Row, left: int) -> Patch | None:
    """What turns one row into another, where the row starts in column `left`."""
    cells, pens = new.cells, new.pens
    changed = list(range(len(cells))) if old is None else _changed_cells(old, new)
    if not changed:
        return None
    at = changed[0]
    pen = pens[at]
    out: list[str] = []
    steady = new.steady
    for x in changed:
        if x != at:
            if x - at <= _SHORT_GAP and steady and pens[at:x].count(pen) == x - at:
                out += cells[at:x]
            else:
                out.append(f"\x1b[{x - at}C")
        cell, wanted = cells[x], pens[x]
        if wanted is not pen and (cell != " " or wanted.blank != pen.blank):
            out.append(transition(pen, wanted))
            pen = wanted
        out.append(cell)
        at = x + 1
        if not steady and not is_steady(cell) and at < len(cells) and cells[at]:
            out.append(f"\x1b[{left + at + 1}G")  # The terminal may take that character for wider or narrower.
    return Patch(left + changed[0], pens[changed[0]], "".join(out), pen)


def _changed_cells(old: Row, new: Row) -> list[int]:
    if old.cells == new.cells and old.pens == new.pens:
        return []
    changed = [
        x
        for x, (was, cell, had, pen) in enumerate(zip(old.cells, new.cells, old.pens, new.pens, strict=True))
        if was != cell or (had is not pen and (cell != " " or had.blank != pen.blank))
    ]
    if not changed or (old.steady and new.steady):
        return changed
    # Writing over half of a wide character wipes its other half, so such a row is written whole.
    return list(range(len(new.cells)))


def flatten(placed: Sequence[Placed], width: int, height: int, caps: TerminalCaps) -> list[Row]:
    pieces: list[list[tuple[int, Row]]] = [[] for _ in range(height)]
    for box, rows in placed:
        for y, row in enumerate(rows, box.y):
            pieces[y].append((box.x, row))
    return [_joined(tuple(row), width, caps) for row in pieces]


@lru_cache(maxsize=1024)
def _joined(pieces: tuple[tuple[int, Row], ...], width: int, caps: TerminalCaps) -> Row:
    cells, pens = [" "] * width, [default_style(caps.depth)] * width
    for left, row in pieces:
        right = left + len(row.cells)
        if not cells[left]:
            cells[left - 1] = " "
        if right < width and not cells[right]:
            cells[right] = " "
        cells[left:right], pens[left:right] = row.cells, row.pens
    steady = all(row.steady for _, row in pieces)
    return Row("".join(cells) if steady else tuple(cells), tuple(pens), steady)


@lru_cache(maxsize=256)
def _are_apart(boxes: tuple[Box, ...]) -> bool:
    return not any(
        a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height
        for index, a in enumerate(boxes)
        for b in boxes[:index]
    )
