"""Turning what the panels hold into the fewest bytes that bring a terminal up to date."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations

from textual.geometry import Offset, Region, Size

from tui.render.ansi import AnsiStyle, transition
from tui.render.block import Block, Frame
from tui.render.memo import memoized
from tui.render.packed import CELL_BYTES, AnyRow, blank_row, pack, unpack
from tui.render.rows import SINGLE_WIDTH, Row, blank_grapheme, grapheme_end
from tui.render.terminal_caps import TerminalCaps

_GAP = bytes(4 * CELL_BYTES + 1)
"""Fewer unchanged cells than a cursor move has bytes are simply written again."""
_ONE_IF_SET = bytes([0, *[1] * 255])

_SHOW_CURSOR, _HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"

Viewport = tuple[Size, TerminalCaps]

AnsiRun = tuple[AnsiStyle, str, AnsiStyle]
"""The style that some output expects to be selected, that output, and the style that it leaves selected."""


class TerminalDiffer:
    """Remembers what one terminal shows, and gives the output that turns that into the next frame."""

    __slots__ = ("_caret", "_is_tiled", "_shown", "_style", "_viewport")

    def __init__(self) -> None:
        self._viewport: Viewport | None = None
        self._shown: Frame | None = None
        self._style: AnsiStyle | None = None
        self._is_tiled = False
        """No two of the blocks that are shown overlap."""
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
            text, self._style, self._is_tiled = _difference(before, frame, viewport, self._style, self._is_tiled)
        if caret is None and self._caret is None:
            return text
        was, self._caret = self._caret, caret
        if caret is None:
            return _HIDE_CURSOR + text
        if text or caret != was:
            text += f"\x1b[{caret.y + 1};{caret.x + 1}H"
        return text + _SHOW_CURSOR if was is None else text


@lru_cache(maxsize=32)
def _difference(
    before: Frame | None, after: Frame, viewport: Viewport, style: AnsiStyle | None, is_tiled: bool
) -> tuple[str, AnsiStyle | None, bool]:
    """The codes, and the state that they leave. Viewers who come from the same frame share them."""
    runs = _redrawn_in_place(before, after) if before and is_tiled and len(before) == len(after) else None
    if runs is None:
        was = [None] * viewport[0].height if before is None else flatten(before, *viewport)
        runs, is_tiled = [_run(was, flatten(after, *viewport), 0, 0)], _are_apart(tuple([one.region for one in after]))
    text = ""
    for first, codes, last in filter(None, runs):
        text += transition(style, first) + codes
        style = last
    return text, style, is_tiled


def _redrawn_in_place(before: Frame, after: Frame) -> list[AnsiRun | None] | None:
    """None if a block has moved."""
    runs = []
    for old, new in zip(before, after, strict=True):
        if old is not new:
            if old.region != new.region:
                return None
            runs.append(_redraw(old, new))
    return runs


@lru_cache(maxsize=512)
def _redraw(old: Block, new: Block) -> AnsiRun | None:
    left, top, _, _ = new.region
    return _run(old.rows, new.rows, left, top)


def _run(before: Sequence[AnyRow | None], after: Sequence[AnyRow], left: int, top: int) -> AnsiRun | None:
    """What turns some rows into others. It positions the cursor itself."""
    pieces: list[tuple[str, AnsiRun]] = []
    for line, (old, new) in enumerate(zip(before, after, strict=True), top + 1):
        if old == new:
            continue
        # Writing over half of a wide character wipes its other half, so a row that has one is written whole.
        if type(old) is not bytes or type(new) is not bytes:
            pieces.append((f"\x1b[{line};{left + 1}H", written(unpack(new), left)))
            continue
        changed = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new)).translate(_ONE_IF_SET) + _GAP
        at = 0
        while (found := changed.find(1, at * CELL_BYTES)) >= 0:
            start, end = found // CELL_BYTES, -(-changed.find(_GAP, found) // CELL_BYTES)
            move = f"\x1b[{start - at}C" if at else f"\x1b[{line};{left + start + 1}H"
            pieces.append((move, _written_cells(new[start * CELL_BYTES : end * CELL_BYTES])))
            at = end
    if not pieces:
        return None
    text = ""
    style = first = pieces[0][1][0]
    for move, (wanted, codes, last) in pieces:
        text += move + codes if wanted is style else move + transition(style, wanted) + codes
        style = last
    return first, text, style


def written(row: Row, left: int = 0) -> AnsiRun:
    """All of a row that starts in column `left`. Spaces take the style of a neighbour where they look the same."""
    cells, styles = row.cells, row.styles
    out: list[str] = []
    first = style = _style_from(row, 0)
    for x, cell in enumerate(cells):
        if (wanted := styles[x]) is not style and (cell != " " or wanted.of_space is not style.of_space):
            wanted = _style_from(row, x)
            out.append(transition(style, wanted))
            style = wanted
        out.append(cell if not cell or cell in SINGLE_WIDTH else _grapheme(cells, x, left))
    return first, "".join(out), style


_written_cells: Callable[[bytes], AnsiRun] = memoized(lambda cells: written(unpack(cells)), 16384)


def _style_from(row: Row, x: int) -> AnsiStyle:
    """That of the next character, if the spaces up to it can be written in that too."""
    own = row.styles[x]
    while row.cells[x] == " " and x + 1 < len(row.cells) and row.styles[x + 1].of_space is own.of_space:
        x += 1
    return row.styles[x]


def _grapheme(cells: Sequence[str], x: int, left: int) -> str:
    """The terminal may take it for wider or narrower, so the cursor is put right, and no old cell is left in it."""
    end = grapheme_end(cells, x)
    is_uncertain = end > x + 1 and (len(cells[x]) > 1 or cells[x] > "\uffff")
    erase = f"\x1b[{end - x}X" if is_uncertain else ""
    return f"{erase}{cells[x]}\x1b[{left + end + 1}G" if end < len(cells) else erase + cells[x]


def flatten(frame: Frame, size: Size, caps: TerminalCaps) -> list[AnyRow]:
    rows: list[AnyRow] = [blank_row(size.width, caps)] * size.height
    for block in frame:
        left, top, _, _ = block.region
        for y, row in enumerate(block.rows, top):
            rows[y] = _laid_over(rows[y], row, left)
    return rows


def _laid_over(under: AnyRow, over: AnyRow, left: int) -> AnyRow:
    if isinstance(under, bytes) and isinstance(over, bytes):
        return under[: left * CELL_BYTES] + over + under[left * CELL_BYTES + len(over) :]
    under, over = unpack(under), unpack(over)
    cells, right = list(under.cells), left + len(over.cells)
    for edge in (left, right):
        if edge < len(cells) and not cells[edge]:
            blank_grapheme(cells, edge)
    cells[left:right] = over.cells
    return pack(Row(tuple(cells), under.styles[:left] + over.styles + under.styles[right:]))


@lru_cache(maxsize=256)
def _are_apart(regions: tuple[Region, ...]) -> bool:
    return not any(a.overlaps(b) for a, b in combinations(regions, 2))
