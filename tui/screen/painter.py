"""Turning what the panels hold into the fewest bytes that bring a terminal up to date."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tui.kit.look import Look
from tui.kit.pane import Box
from tui.screen.panel import Panel
from tui.screen.pens import Pen, change, paper
from tui.screen.rows import Row, is_steady

_SHORT_GAP = 3
"""Fewer unchanged cells than a cursor move has bytes are simply written again."""

Placed = tuple[Box, Sequence[Row]]


class Patch(NamedTuple):
    column: int
    first_pen: Pen
    text: str
    last_pen: Pen


class Painter:
    """Remembers what one terminal shows."""

    __slots__ = ("_apart", "_boxes", "_canvas", "_pen", "_shown")

    def __init__(self) -> None:
        self._canvas: tuple[int, int, Look] | None = None
        self._boxes: list[Box] = []
        self._apart = True
        self._shown: list[list[Row]] = []
        self._pen: Pen | None = None

    def forget(self) -> None:
        """The next frame repaints everything."""
        self._canvas = self._pen = None

    def frame(self, panels: Sequence[Panel], width: int, height: int, look: Look) -> str:
        boxes = [panel.box for panel in panels]
        out: list[str] = []
        if self._apart and self._boxes == boxes and self._canvas == (width, height, look):
            for panel, shown in zip(panels, self._shown, strict=True):
                for y in panel.take_changed_lines():
                    row = panel.render_line(y)
                    self._write(out, panel.box.y + y, patch(shown[y], row, panel.box.x))
                    shown[y] = row
            return "".join(out)
        before: Sequence[Row | None] = [None] * height
        if self._canvas == (width, height, look):
            before = flatten(list(zip(self._boxes, self._shown, strict=True)), width, height, look)
        self._canvas, self._boxes, self._apart = (width, height, look), boxes, _are_apart(boxes)
        self._shown = [[panel.render_line(y) for y in range(panel.box.height)] for panel in panels]
        for panel in panels:
            panel.take_changed_lines()
        after = flatten(list(zip(boxes, self._shown, strict=True)), width, height, look)
        for y, (old, new) in enumerate(zip(before, after, strict=True)):
            self._write(out, y, patch(old, new, 0))
        return "".join(out)

    def _write(self, out: list[str], y: int, patch: Patch | None) -> None:
        if patch:
            out.append(f"\x1b[{y + 1};{patch.column + 1}H{change(self._pen, patch.first_pen)}{patch.text}")
            self._pen = patch.last_pen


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
            out.append(change(pen, wanted))
            pen = wanted
        out.append(cell)
        at = x + 1
        if not steady and not is_steady(cell) and at < len(cells) and cells[at]:
            out.append(f"\x1b[{left + at + 1}G")  # The terminal may take that character for wider or narrower.
    return Patch(left + changed[0], pens[changed[0]], "".join(out), pen)


def _changed_cells(old: Row, new: Row) -> list[int]:
    changed = [
        x
        for x, (was, cell, had, pen) in enumerate(zip(old.cells, new.cells, old.pens, new.pens, strict=True))
        if was != cell or (had is not pen and (cell != " " or had.blank != pen.blank))
    ]
    if not changed or (old.steady and new.steady):
        return changed
    # Writing over half of a wide character wipes its other half, so such a row is written whole.
    return list(range(len(new.cells)))


def flatten(placed: Sequence[Placed], width: int, height: int, look: Look) -> list[Row]:
    pieces: list[list[tuple[int, Row]]] = [[] for _ in range(height)]
    for box, rows in placed:
        for y, row in enumerate(rows, box.y):
            pieces[y].append((box.x, row))
    return [_joined(tuple(row), width, look) for row in pieces]


@lru_cache(maxsize=1024)
def _joined(pieces: tuple[tuple[int, Row], ...], width: int, look: Look) -> Row:
    cells, pens = [" "] * width, [paper(look.depth)] * width
    for left, row in pieces:
        right = left + len(row.cells)
        if not cells[left]:
            cells[left - 1] = " "
        if right < width and not cells[right]:
            cells[right] = " "
        cells[left:right], pens[left:right] = row.cells, row.pens
    steady = all(row.steady for _, row in pieces)
    return Row("".join(cells) if steady else tuple(cells), tuple(pens), steady)


def _are_apart(boxes: Sequence[Box]) -> bool:
    return not any(
        a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height
        for index, a in enumerate(boxes)
        for b in boxes[:index]
    )
