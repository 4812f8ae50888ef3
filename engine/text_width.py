"""How many terminal cells text takes, and where it may be cut."""

from collections.abc import Iterator
from functools import lru_cache

import regex
from wcwidth import wcwidth

# wcwidth gives these the width that they have alone. They come in pairs, and a pair takes two cells.
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_SKIN_TONES = range(0x1F3FB, 0x1F400)
# wcwidth gives these none. The C library, and so most terminals, give each a cell.
_SPACING_MARK = regex.compile(r"\p{Mc}")
_GRAPHEME = regex.compile(r"\X")


@lru_cache(maxsize=4096)
def char_width(char: str) -> int:
    """0, 1 or 2."""
    code = ord(char)
    if code in _FLAG_LETTERS or is_spacing_mark(char):
        return 1
    return 0 if code in _SKIN_TONES else max(wcwidth(char), 0)


def is_spacing_mark(char: str) -> bool:
    """A sign that belongs to a letter and is written beside it, as many vowels are in the scripts of India."""
    return char >= "\u0903" and bool(_SPACING_MARK.match(char))


def graphemes(text: str) -> Iterator[str]:
    """What a reader takes for single characters: each letter with its marks."""
    return (found[0] for found in _GRAPHEME.finditer(text))


def whole_graphemes(text: str, most: int) -> str:
    """The start of the text, in at most this many code points, with no grapheme cut."""
    if text.isascii() or most >= len(text):
        return text[: max(most, 0)]
    return text[: max((found.start() for found in _GRAPHEME.finditer(text, 0, max(most + 1, 0))), default=0)]


def width_of(text: str) -> int:
    return len(text) if text.isascii() else _measure(text)


@lru_cache(maxsize=2048)
def _measure(text: str) -> int:
    return sum(map(char_width, text))
