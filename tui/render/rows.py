"""Lines of styled text as rows of terminal cells."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from engine.game import Value
from engine.text_width import char_width, is_spacing_mark
from tui.render.ansi import AnsiStyle, ansi_style, default_style
from tui.render.lines import Line
from tui.render.terminal_caps import PLAIN_GLYPHS, TerminalCaps

TO_ASCII = str.maketrans(PLAIN_GLYPHS)
SINGLE_WIDTH = frozenset(PLAIN_GLYPHS) | {chr(code) for code in range(0x20, 0x7F)}
"""One cell wide on every terminal that is sent them as they are."""
_UNSAFE = regex.compile(r"(?V1)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}--[\u180e\u200c\u200d]]")


class Row(Value, frozen=True):
    """A grapheme is held by its first cell, and any others of it are empty."""

    cells: tuple[str, ...]
    styles: tuple[AnsiStyle, ...]


@lru_cache(maxsize=2048)
def row_of(line: Line, width: int, caps: TerminalCaps) -> Row:
    """For text that may hold anything. No control character gets past here."""
    cells: list[str] = []
    styles: list[AnsiStyle] = []
    only_ascii = caps.ascii and not caps.wide_ambiguous
    overhang = 0  # Cells that the layout did not allow for. They are taken out of the next padding.
    for words, style in line:
        words = _UNSAFE.sub("?", words.translate(TO_ASCII) if caps.ascii else words)
        for char in words:
            size = char_width(char)
            if caps.wide_ambiguous and size == 1 and unicodedata.east_asian_width(char) == "A":
                size, overhang = 2, overhang + 1
            elif overhang and char in " -=" and cells[-1] == char:
                overhang -= 1
                continue
            if only_ascii:
                cells += _in_ascii(char) * size
            elif size and not (cells and is_spacing_mark(char)):
                cells += (char, "")[:size]
            elif cells:
                cells[grapheme_start(cells, len(cells) - 1)] += char
                cells += [""] * size
            styles += [ansi_style(style, caps.depth)] * size
    if len(cells) > width and not cells[width]:
        blank_grapheme(cells, width)
    spare = width - len(cells)
    return Row((*cells[:width], *" " * spare), (*styles[:width], *[default_style(caps.depth)] * spare))


def grapheme_start(cells: Sequence[str], x: int) -> int:
    while not cells[x]:
        x -= 1
    return x


def grapheme_end(cells: Sequence[str], x: int) -> int:
    x += 1
    while x < len(cells) and not cells[x]:
        x += 1
    return x


def blank_grapheme(cells: list[str], x: int) -> None:
    """For one that an edge would cut."""
    start, end = grapheme_start(cells, x), grapheme_end(cells, x)
    cells[start:end] = " " * (end - start)


def _in_ascii(char: str) -> str:
    bare = PLAIN_GLYPHS.get(char) or unicodedata.normalize("NFD", char)[0]
    return bare if bare.isascii() else "?"
