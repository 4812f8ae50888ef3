"""What people type, made safe to show to anyone.

Characters are told apart by `regex`, whose Unicode tables are newer than Python's.
"""

import unicodedata

import regex

_FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}

_NEEDED_INVISIBLES = (
    # Joiners are part of the spelling in these scripts. A selector picks the form of a Han or Mongolian letter.
    r"(?<=[[\p{L}\p{M}]&&[\p{scx=Arabic}\p{scx=Syriac}\p{Nko}\p{Mongolian}\P{InSC=Other}]--\p{scx=Latin}--\p{DI}])"
    r"[\u200c\u200d]"
    r"|(?<=\p{Han})[\ufe00-\ufe02\U000e0100-\U000e01ef]"
    r"|(?<=[\p{L}&&\p{Mongolian}])[\u180b-\u180f]"
)
# A code point that is set aside for emoji is one, however new.
_UNSEEN = r"[\p{C}\p{DI}--\p{Extended_Pictographic}]"
_DRAWN_BLANK = r"[\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
_UNRELIABLE_WIDTH = r"[\u20e3\p{Emoji_Modifier}]"
_DROPPED = regex.compile(rf"(?V1)({_NEEDED_INVISIBLES})|{_UNSEEN}|{_DRAWN_BLANK}|{_UNRELIABLE_WIDTH}")
_LINE_BREAKS = regex.compile(r"[\r\n]+|[\s\x1c-\x1f]")

_JAMO_ENDING = r"[\p{hst=V}\p{hst=T}]"
_LONE_JAMO = regex.compile(rf"(?<![\p{{hst=L}}\p{{hst=LV}}\p{{hst=LVT}}\p{{hst=V}}\p{{hst=T}}]){_JAMO_ENDING}+")
_STANDALONE_JAMO = {ord(unicodedata.normalize("NFKD", chr(code))): code for code in range(0x3131, 0x318F)}

_ATTACHED = rf"[\p{{M}}\p{{DI}}{_JAMO_ENDING}]"
_LEADING_MARKS = regex.compile(rf"(?V1)(?<![^ ]){_ATTACHED}+")
_MARK_RUN = regex.compile(rf"(?V1){_ATTACHED}{{3,}}")
_ACCENT = regex.compile(r"[\p{Inherited}--\p{scx=Arabic}--\p{DI}]", regex.V1)
_MOST_ACCENTS = 2
_MOST_MARKS = 7
"""A Myanmar or Tibetan syllable can need this many different ones."""


def sanitize(text: str) -> str:
    """One line with no control, direction override, needless invisible character or tower of accents."""
    return " ".join(sanitize_keeping_spaces(text).split())


def sanitize_keeping_spaces(text: str) -> str:
    """For a line that is still being typed. Any kind of space, and any run of line breaks, becomes a plain space."""
    if text.isascii() and text.isprintable():
        return text
    text = _DROPPED.sub(r"\1", _LINE_BREAKS.sub(" ", text))
    text = unicodedata.normalize("NFC", text).translate(_FLAG_LETTERS)
    text = _LONE_JAMO.sub(lambda jamo: jamo[0].translate(_STANDALONE_JAMO), text)
    return _MARK_RUN.sub(lambda run: _limited(run[0]), _LEADING_MARKS.sub("", text))


def _limited(marks: str) -> str:
    kept, accents = "", 0
    for mark in marks:
        accents += bool(_ACCENT.match(mark))
        if accents > _MOST_ACCENTS or kept.count(mark) == _MOST_ACCENTS or len(kept) == _MOST_MARKS:
            break
        kept += mark
    return kept


def quoted(text: str) -> str:
    """A stranger's words, short enough to repeat in an error message."""
    shown = sanitize(text[:200])
    return f'"{shown}"' if len(shown) <= 24 else f'"{shown[:21]}..."'
