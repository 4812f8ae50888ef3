"""Turning what the panels hold into the fewest bytes that bring a terminal up to date."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, compress, count
from operator import is_not, ne
from typing import NamedTuple

from textual.geometry import Offset, Region

from tui.render.ansi import AnsiStyle, default_style, transition
from tui.render.block import Block, Frame
from tui.render.rows import Row, blank_grapheme, grapheme_end, is_single_width
from tui.render.terminal_caps import TerminalCaps

_SHORT_GAP = 3
"""Fewer unchanged cells than a cursor move has bytes are simply written again."""

_SHOW_CURSOR, _HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"

Viewport = tuple[int, int, TerminalCaps]


class AnsiRun(NamedTuple):
    """Output that positions the cursor itself, and expects `first_style` to be selected."""

    first_style: AnsiStyle
    text: str
    last_style: AnsiStyle


class Patch(NamedTuple):
    """The output for one row, from `column` on."""

    column: int
    first_style: AnsiStyle
    text: str
    last_style: AnsiStyle


class TerminalDiffer:
    """Remembers what one terminal shows, and gives the output that turns that into the next frame."""

    __slots__ = ("_caret", "_shown", "_style", "_viewport")

    def __init__(self) -> None:
        self._viewport: Viewport | None = None
        self._shown: Frame | None = None
        self._style: AnsiStyle | None = None
        self._caret: Offset | None = None

    def reset(self) -> None:
        """The next frame repaints everything."""
        self._viewport = self._shown = self._style = None

    def update(self, frame: Frame, viewport: Viewport, caret: Offset | None = None) -> str:
        """The terminal's own cursor is shown at `caret`, where input methods compose, and is otherwise hidden."""
        before = self._shown if viewport == self._viewport else None
        self._viewport, self._shown = viewport, frame
        text = ""
        if before != frame:
            text, self._style = _difference(before, frame, viewport, self._style)
        if caret is None and self._caret is None:
            return text
        was, self._caret = self._caret, caret
        if caret is None:
            return _HIDE_CURSOR + text
        if text or caret != was:
            text += f"\x1b[{caret.y + 1};{caret.x + 1}H"
        return text + _SHOW_CURSOR if was is None else text


@lru_cache(maxsize=256)
def _difference(
    before: Frame | None, after: Frame, viewport: Viewport, style: AnsiStyle | None
) -> tuple[str, AnsiStyle | None]:
    """The codes, and the style that they leave selected. Viewers who come from the same frame share them."""
    regions = tuple([block.region for block in after])
    if before is not None and regions == tuple([block.region for block in before]) and _are_apart(regions):
        runs = [_redraw(old, new) for old, new in zip(before, after, strict=True) if old is not new]
    else:
        was = [None] * viewport[1] if before is None else flatten(before, *viewport)
        runs = [_run(was, flatten(after, *viewport), 0, 0)]
    out: list[str] = []
    for run in filter(None, runs):
        out += transition(style, run.first_style), run.text
        style = run.last_style
    return "".join(out), style


@lru_cache(maxsize=1024)
def _redraw(old: Block, new: Block) -> AnsiRun | None:
    return _run(old.rows, new.rows, new.region.x, new.region.y)


def _run(before: Sequence[Row | None], after: Sequence[Row], left: int, top: int) -> AnsiRun | None:
    out: list[str] = []
    first = style = None
    for line, (old, new) in enumerate(zip(before, after, strict=True), top + 1):
        if old is not new and (one := patch(old, new, left)):
            out.append(f"\x1b[{line};{one.column + 1}H{transition(style, one.first_style) if style else ''}{one.text}")
            first, style = first or one.first_style, one.last_style
    return AnsiRun(first, "".join(out), style) if first and style else None


@lru_cache(maxsize=8192)
def patch(old: Row | None, new: Row, left: int) -> Patch | None:
    """What turns one row into another, where the row starts in column `left`."""
    cells, styles = new.cells, new.styles
    changed = list(range(len(cells))) if old is None else _changed_cells(old, new)
    if not changed:
        return None
    at = changed[0]
    style = styles[at]
    out: list[str] = []
    single_width = new.single_width
    for x in changed:
        if x != at:
            if x - at <= _SHORT_GAP and single_width and styles[at:x].count(style) == x - at:
                out += cells[at:x]
            else:
                out.append(f"\x1b[{x - at}C")
        cell, wanted = cells[x], styles[x]
        if wanted is not style and (cell != " " or wanted.blank != style.blank):
            out.append(transition(style, wanted))
            style = wanted
        at = x + 1
        out.append(cell if single_width or not cell or is_single_width(cell) else _grapheme(cells, x, left))
    return Patch(left + changed[0], styles[changed[0]], "".join(out), style)


def _grapheme(cells: Sequence[str], x: int, left: int) -> str:
    """The terminal may take it for wider or narrower, so the cursor is put right, and no old cell is left in it."""
    end = grapheme_end(cells, x)
    is_uncertain = end > x + 1 and (len(cells[x]) > 1 or cells[x] > "\uffff")
    erase = f"\x1b[{end - x}X" if is_uncertain else ""
    return f"{erase}{cells[x]}\x1b[{left + end + 1}G" if end < len(cells) else erase + cells[x]


def _changed_cells(old: Row, new: Row) -> list[int]:
    was, cells, had, styles = old.cells, new.cells, old.styles, new.styles
    changed = [] if was == cells else list(compress(count(), map(ne, was, cells)))
    if had != styles:
        restyled = compress(count(), map(is_not, had, styles))
        changed = sorted({*changed, *[x for x in restyled if cells[x] != " " or had[x].blank != styles[x].blank]})
    if not changed or (old.single_width and new.single_width):
        return changed
    # Writing over half of a wide character wipes its other half, so such a row is written whole.
    return list(range(len(new.cells)))


def flatten(frame: Frame, width: int, height: int, caps: TerminalCaps) -> list[Row]:
    pieces: list[list[tuple[int, Row]]] = [[] for _ in range(height)]
    for block in frame:
        for y, row in enumerate(block.rows, block.region.y):
            pieces[y].append((block.region.x, row))
    return [_joined(tuple(row), width, caps) for row in pieces]


@lru_cache(maxsize=1024)
def _joined(pieces: tuple[tuple[int, Row], ...], width: int, caps: TerminalCaps) -> Row:
    cells, styles = [" "] * width, [default_style(caps.depth)] * width
    for left, row in pieces:
        right = left + len(row.cells)
        for edge in (left, right):
            if edge < width and not cells[edge]:
                blank_grapheme(cells, edge)
        cells[left:right], styles[left:right] = row.cells, row.styles
    single_width = all(row.single_width for _, row in pieces)
    return Row("".join(cells) if single_width else tuple(cells), tuple(styles), single_width)


@lru_cache(maxsize=256)
def _are_apart(regions: tuple[Region, ...]) -> bool:
    return not any(a.overlaps(b) for a, b in combinations(regions, 2))
