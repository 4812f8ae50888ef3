"""Rows packed into two bytes a cell, so that joining and comparing them takes no loop in Python.

Each distinct character and style gets a number. Only rows of single-width characters are packed, which is nearly all.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from sys import byteorder

from tui.render.ansi import AnsiStyle, ansi_style, default_style
from tui.render.lines import Line, Span
from tui.render.memo import memoized
from tui.render.rows import SINGLE_WIDTH, TO_ASCII, Row, row_of
from tui.render.terminal_caps import TerminalCaps

CELL_BYTES = 2

AnyRow = bytes | Row

_MOST_CELLS = 256**CELL_BYTES
_numbers: dict[tuple[str, AnsiStyle], bytes] = {}
_cells: list[tuple[str, AnsiStyle]] = []


class _NotPackable(Exception):
    """A character may not be one cell wide, or the numbers have run out."""


def pack_lines(lines: Sequence[Line], width: int, height: int, caps: TerminalCaps) -> tuple[AnyRow, ...]:
    """Padded or cut to this size."""
    pack_span, blank, size = _span_packer(caps), blank_row(width, caps), width * CELL_BYTES
    rows: list[AnyRow] = [blank] * height
    for y, line in enumerate(lines[:height]):
        try:
            row = b"".join(map(pack_span, line))
            rows[y] = row if len(row) == size else (row + blank)[:size]
        except _NotPackable:
            rows[y] = pack(row_of(line, width, caps))
    return tuple(rows)


def blank_row(width: int, caps: TerminalCaps) -> bytes:
    return _number(" ", default_style(caps.depth)) * width


def pack(row: Row) -> AnyRow:
    """The row itself if it cannot be packed."""
    try:
        return b"".join(map(_number, row.cells, row.styles))
    except _NotPackable:
        return row


def unpack(row: AnyRow) -> Row:
    if isinstance(row, Row):
        return row
    cells = [_cells[number] for number in memoryview(row).cast("H")]
    return Row(tuple([char for char, _ in cells]), tuple([style for _, style in cells]))


@cache
def _span_packer(caps: TerminalCaps) -> Callable[[Span], bytes]:
    return memoized(partial(_pack_span, caps), 8192)


def _pack_span(caps: TerminalCaps, span: Span) -> bytes:
    text, style = span[0].translate(TO_ASCII) if caps.ascii else span[0], ansi_style(span[1], caps.depth)
    return b"".join([_numbers.get((char, style)) or _number(char, style) for char in text])


def _number(char: str, style: AnsiStyle) -> bytes:
    """Spaces that look the same get the same number, so that a change which cannot be seen is never sent."""
    if number := _numbers.get((char, style)):
        return number
    if char == " " and style.of_space is not style:
        number = _number(char, style.of_space)
    elif char in SINGLE_WIDTH and len(_cells) < _MOST_CELLS:
        number = len(_cells).to_bytes(CELL_BYTES, byteorder)
        _cells.append((char, style))
    else:
        raise _NotPackable
    _numbers[char, style] = number
    return number
