"""Lines of styled text as rows of terminal cells."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from rich.segment import Segment
from textual.strip import Strip

from engine.text_width import char_width
from tui.render.ansi import AnsiStyle, ansi_style, default_style
from tui.render.lines import Line
from tui.render.terminal_caps import PLAIN_GLYPHS, TerminalCaps

_TO_ASCII = str.maketrans(PLAIN_GLYPHS)
_SINGLE_WIDTH = frozenset(PLAIN_GLYPHS) | {chr(code) for code in range(0x20, 0x7F)}
"""One cell wide on every terminal."""


class Row(Strip):
    """A strip that knows its cells. The cell after a wide character is empty."""

    __slots__ = ("cells", "single_width", "styles")

    def __init__(self, cells: Sequence[str], styles: Sequence[AnsiStyle], single_width: bool) -> None:
        self.cells = cells
        self.styles = styles
        self.single_width = single_width

    def __getattr__(self, name: str) -> Any:
        """A strip's segments and its seven caches are made only if Textual asks, which it seldom does."""
        runs = groupby(zip(self.cells, self.styles, strict=True), key=lambda cell: cell[1])
        super().__init__(
            [Segment("".join(cell for cell, _ in run), ansi.rich_style) for ansi, run in runs], len(self.cells)
        )
        return object.__getattribute__(self, name)

    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = object.__hash__


@lru_cache(maxsize=8192)
def row_of(line: Line, width: int, caps: TerminalCaps) -> Row:
    depth = caps.depth
    text = "".join([words for words, _ in line])
    styles: list[AnsiStyle] = []
    if not _SINGLE_WIDTH.issuperset(text):
        return _unicode_row(line, width, caps)
    for words, style in line:
        styles += [ansi_style(style, depth)] * len(words)
    styles += [default_style(depth)] * (width - len(styles))
    text = text.translate(_TO_ASCII) if caps.ascii else text
    return Row(text[:width].ljust(width), tuple(styles[:width]), single_width=True)


def _unicode_row(line: Line, width: int, caps: TerminalCaps) -> Row:
    """The slow path, for text that may hold anything. No control character gets past here."""
    cells: list[str] = []
    styles: list[AnsiStyle] = []
    for words, style in line:
        for char in words:
            if char not in _SINGLE_WIDTH and unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
                char = "?"
            size = char_width(char)
            if caps.ascii:
                cells += _in_ascii(char) * size
            elif size:
                cells += (char, "")[:size]
            elif cells:
                cells[-1 if cells[-1] else -2] += char
            styles += [ansi_style(style, caps.depth)] * size
    if len(cells) > width and not cells[width]:
        cells[width - 1] = " "
    spare = width - len(cells)
    return Row(
        (*cells[:width], *" " * spare), (*styles[:width], *[default_style(caps.depth)] * spare), single_width=caps.ascii
    )


def _in_ascii(char: str) -> str:
    bare = PLAIN_GLYPHS.get(char) or unicodedata.normalize("NFD", char)[0]
    return bare if bare.isascii() else "?"


def is_single_width(cell: str) -> bool:
    return cell in _SINGLE_WIDTH
