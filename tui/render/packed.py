"""Rows packed into two bytes a cell, so that joining and comparing them takes no loop in Python.

Each distinct character and style gets a number. Only rows of single-width characters are packed, which is nearly all.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache, partial

from tui.render.ansi import AnsiStyle, ansi_style, default_style
from tui.render.lines import Line, Span
from tui.render.memo import Memo, memoized
from tui.render.rows import SINGLE_WIDTH, TO_ASCII, Row, row_of
from tui.render.terminal_caps import TerminalCaps

CELL_BYTES = 2

AnyRow = bytes | Row

_ENCODING = "utf-16-le" if sys.byteorder == "little" else "utf-16-be"
_MOST_CELLS = 0xD800
"""From here on, a number would not be a character of two bytes."""

_chars: list[str] = []
_styles: list[AnsiStyle] = []
"""Both by a cell's number."""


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


@cache
def blank_row(width: int, caps: TerminalCaps) -> bytes:
    return _pack_text(" " * width, default_style(caps.depth))


def pack(row: Row) -> AnyRow:
    """The row itself if it cannot be packed."""
    try:
        return b"".join(map(_pack_text, row.cells, row.styles)) if SINGLE_WIDTH.issuperset(row.cells) else row
    except _NotPackable:
        return row


def unpack(row: AnyRow) -> Row:
    if isinstance(row, Row):
        return row
    numbers = memoryview(row).cast("H").tolist()
    return Row(tuple(map(_chars.__getitem__, numbers)), tuple(map(_styles.__getitem__, numbers)))


@cache
def _span_packer(caps: TerminalCaps) -> Callable[[Span], bytes]:
    return memoized(partial(_pack_span, caps), 8192)


def _pack_span(caps: TerminalCaps, span: Span) -> bytes:
    text, style = span
    return _pack_text(text.translate(TO_ASCII) if caps.ascii else text, ansi_style(style, caps.depth))


def _pack_text(text: str, style: AnsiStyle) -> bytes:
    return text.translate(_numbers_in(style)).encode(_ENCODING)


@cache
def _numbers_in(style: AnsiStyle) -> Memo[int, int]:
    """By code point."""
    return Memo(partial(_new_number, style), _MOST_CELLS)


def _new_number(style: AnsiStyle, code_point: int) -> int:
    """Spaces that look the same get the same number, so that a change which cannot be seen is never sent."""
    char = chr(code_point)
    if char == " " and style.of_space is not style:
        return _numbers_in(style.of_space)[code_point]
    if char not in SINGLE_WIDTH or len(_chars) >= _MOST_CELLS:
        raise _NotPackable
    _chars.append(char)
    _styles.append(style)
    return len(_chars) - 1
