"""Lucky words: what may go into a record, and what of it reaches the dice. Stored records depend on these rules."""

import re
import unicodedata
from hashlib import sha256

from engine.game import Refused

MAX_WORDS = 64

_LOOK_ALIKES = ((" ", ""), ("i", "1"), ("l", "1"), ("o", "0"), ("m", "rn"), ("w", "vv"))

# What the first release took out of words. Unlike `sanitize`, this must never change.
_DROPPED_BY_METHOD_1 = re.compile(
    "[\u034f\u115f-\u11ff\u17b4\u17b5\u180b-\u180f\u20e3\u2800\u3164\ud7b0-\ud7ff\ufe00-\ufe0f\uffa0"
    "\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff"
    # Unassigned in every Python that it ran on. Any other unassigned character may be newer than this Python.
    "\u2065\ufdd0-\ufdef\ufff0-\ufff8\ufffe\uffff\U0001fffe\U0001ffff\U0002fffe\U0002ffff\U00033480-\U0010ffff]"
)
_MARKS_IN_METHOD_1 = 2
_LONGEST_IN_METHOD_1 = 3 * MAX_WORDS
"""The limit was on what was typed, and normalising makes up to three characters of one."""


def read_words(typed: str) -> str:
    """The small letters a to z and the digits in what was typed. Among these, any change can be seen."""
    if len(typed) > MAX_WORDS:
        raise Refused(f"Lucky words take at most {MAX_WORDS} characters.")
    kept = re.sub(r"[^a-z0-9\s]", "", unicodedata.normalize("NFKD", typed).casefold())
    words = " ".join(kept.split())[:MAX_WORDS].rstrip()
    if not words:
        raise Refused("Lucky words need some digits, or letters from a to z.")
    return words


def could_be_typed(words: str, dice_method: int) -> bool:
    """Whether an honest server can have recorded these words."""
    if words != " ".join(words.split()):
        return False
    if dice_method != 1:
        return len(words) <= MAX_WORDS and re.fullmatch("[a-z0-9 ]*", words) is not None
    if len(words) > (MAX_WORDS if words.isascii() else _LONGEST_IN_METHOD_1) or _DROPPED_BY_METHOD_1.search(words):
        return False
    marks = _MARKS_IN_METHOD_1
    for letter in words:
        category = unicodedata.category(letter)
        marks = marks + 1 if category[0] == "M" else _MARKS_IN_METHOD_1 if letter == " " else 0
        if marks > _MARKS_IN_METHOD_1 or (category[0] == "C" and category != "Cn"):
            return False
    return True


def folded(words: str) -> str:
    """One spelling for all that a reader could mistake for each other, so that swapping them changes no die."""
    for written, counted in _LOOK_ALIKES:
        words = words.replace(written, counted)
    return words


def fingerprint(words: str) -> str:
    """Stands for the words on other people's screens, so that they cannot be changed later or used as chat."""
    return sha256(folded(words).encode()).hexdigest()[:16]
