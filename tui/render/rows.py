"""Lines of inked text as rows of terminal cells."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from rich.segment import Segment
from textual.strip import Strip

from engine.text_width import char_width
from tui.render.ansi import AnsiStyle, ansi_style, default_style
from tui.render.lines import BLANK, Line
from tui.render.terminal_caps import PLAIN_GLYPHS, TerminalCaps

_TO_ASCII = str.maketrans(PLAIN_GLYPHS)
_STEADY = frozenset(PLAIN_GLYPHS) | {chr(code) for code in range(0x20, 0x7F)}
"""One cell wide on every terminal."""


class Row(Strip):
    """A strip that knows its cells. The cell after a wide character is empty."""

    __slots__ = ("cells", "pens", "steady")

    def __init__(self, cells: Sequence[str], pens: Sequence[AnsiStyle], steady: bool) -> None:
        self.cells = cells
        self.pens = pens
        self.steady = steady

    def __getattr__(self, name: str) -> Any:
        """A strip's segments and its seven caches are made only if Textual asks, which it seldom does."""
        runs = groupby(zip(self.cells, self.pens, strict=True), key=lambda cell: cell[1])
        super().__init__([Segment("".join(cell for cell, _ in run), pen.style) for pen, run in runs], len(self.cells))
        return object.__getattribute__(self, name)

    __hash__ = object.__hash__


def rows_of(
    draw: Callable[[Any, int, int], Sequence[Line]], props: Hashable, width: int, height: int, caps: TerminalCaps
) -> tuple[Row, ...]:
    lines = draw(props, width, height)
    return tuple([row_of(line, width, caps) for line in (*lines[:height], *[BLANK] * (height - len(lines)))])


@lru_cache(maxsize=8192)
def row_of(line: Line, width: int, caps: TerminalCaps) -> Row:
    depth = caps.depth
    text = "".join([words for words, _ in line])
    pens: list[AnsiStyle] = []
    if not _STEADY.issuperset(text):
        return _awkward_row(line, width, caps)
    for words, style in line:
        pens += [ansi_style(style, depth)] * len(words)
    pens += [default_style(depth)] * (width - len(pens))
    text = text.translate(_TO_ASCII) if caps.ascii else text
    return Row(text[:width].ljust(width), tuple(pens[:width]), steady=True)


def _awkward_row(line: Line, width: int, caps: TerminalCaps) -> Row:
    """The slow way, for text that may hold anything. No control character gets past here."""
    cells: list[str] = []
    pens: list[AnsiStyle] = []
    for words, style in line:
        for letter in words:
            if letter not in _STEADY and unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
                letter = "?"
            size = char_width(letter)
            if caps.ascii:
                cells += _in_ascii(letter) * size
            elif size:
                cells += (letter, "")[:size]
            elif cells:
                cells[-1 if cells[-1] else -2] += letter
            pens += [ansi_style(style, caps.depth)] * size
    if len(cells) > width and not cells[width]:
        cells[width - 1] = " "
    spare = width - len(cells)
    return Row((*cells[:width], *" " * spare), (*pens[:width], *[default_style(caps.depth)] * spare), steady=caps.ascii)


def _in_ascii(letter: str) -> str:
    bare = PLAIN_GLYPHS.get(letter) or unicodedata.normalize("NFD", letter)[0]
    return bare if bare.isascii() else "?"


def is_steady(cell: str) -> bool:
    return cell in _STEADY
