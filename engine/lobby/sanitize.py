"""What people type, made safe to show to anyone."""

import unicodedata

_MARKS_PER_LETTER = 2
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
# Terminals disagree on how wide these make their neighbours, or draw them as nothing.
_UNRELIABLE_WIDTH = (
    range(0x34F, 0x350),
    range(0x115F, 0x1200),
    range(0x17B4, 0x17B6),
    range(0x180B, 0x1810),
    range(0x20E3, 0x20E4),
    range(0x2800, 0x2801),
    range(0x3164, 0x3165),
    range(0xD7B0, 0xD800),
    range(0xFE00, 0xFE10),
    range(0xFFA0, 0xFFA1),
    range(0x1F3FB, 0x1F400),
    range(0xE0100, 0xE01F0),
)


def sanitize(text: str) -> str:
    """One line with no control, direction override, invisible character or tower of accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept: list[str] = []
    marks = _MARKS_PER_LETTER
    for letter in unicodedata.normalize("NFC", text):
        code, category = ord(letter), unicodedata.category(letter)
        if letter.isspace():
            kept.append(" ")
            marks = _MARKS_PER_LETTER
        elif category[0] == "C" or any(code in block for block in _UNRELIABLE_WIDTH):
            continue
        elif category[0] == "M":
            marks += 1
            if marks <= _MARKS_PER_LETTER:
                kept.append(letter)
        else:
            kept.append(chr(code - _FLAG_LETTERS[0] + ord("A")) if code in _FLAG_LETTERS else letter)
            marks = 0
    return " ".join("".join(kept).split())


def quoted(text: str) -> str:
    """A stranger's words, short enough to repeat in an error message."""
    shown = sanitize(text[:200])
    return f'"{shown}"' if len(shown) <= 24 else f'"{shown[:21]}..."'
