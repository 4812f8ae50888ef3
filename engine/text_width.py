"""How many terminal cells text takes."""

from functools import lru_cache

from wcwidth import wcwidth

# wcwidth gives these the width that they have alone. They come in pairs, and a pair takes two cells.
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_SKIN_TONES = range(0x1F3FB, 0x1F400)


@lru_cache(maxsize=4096)
def char_width(char: str) -> int:
    """0, 1 or 2."""
    code = ord(char)
    if code in _FLAG_LETTERS:
        return 1
    return 0 if code in _SKIN_TONES else max(wcwidth(char), 0)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else _measure(text)


@lru_cache(maxsize=8192)
def _measure(text: str) -> int:
    return sum(map(char_width, text))
