"""Which names are allowed, and which count as the same."""

import re
import unicodedata

import regex
from precis_i18n import get_profile

from engine.game import Refused
from engine.lobby.sanitize import sanitize
from engine.text_width import width_of

MAX_WIDTH = 12
"""In terminal cells, of which a wide character takes two. The screens leave this much room."""

BOT_NAMES = ("Rook", "Domino", "Pip", "Maven", "Jinx", "Tally", "Clover", "Gambit")

_NICKNAME = get_profile("NicknameCasePreserved")
_PUNCTUATION = " -_.'་・׳"
"""With what parts or changes syllables in Tibetan, Japanese and Hebrew."""
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_DOUBLED_MARK = regex.compile(r"(\p{M})\p{M}*\1")
# NFKC takes the Thai and Lao vowel AM apart, and phones type a curly apostrophe.
_AS_WRITTEN = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3", "’": "'"}
_SAME_IN_ANY_PYTHON = regex.compile(r"(?V1)[[\p{Lo}\p{Emoji_Presentation}]&&\p{Decomposition_Type=None}]")
"""Of the characters that are newer than Python, those whose key will not change once it knows them."""
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z\s\-_.'2-9]+|[A-Z]")
_LOOKALIKES = str.maketrans("авеёкмнорстухѕіјһԁьαβεζηικμνορτυχıłøđ01i5", "abeekmhopctyxsljhdbabezhlkmnoptyxllodolls")


def _skeleton(name: str) -> str:
    letters = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name).casefold())
    bare = (letter for letter in letters if letter not in _PUNCTUATION and not "\u0300" <= letter <= "\u036f")
    return "".join(bare).translate(_LOOKALIKES)


_OFFICIAL_WORDS = {_skeleton(word) for word in ("bot", "you", "mod", "host", "house", "banker", "dealer", "root")}
_OFFICIAL_PARTS = tuple(map(_skeleton, ("admin", "system", "server", "moderator", "lastcall", "standin", "operator")))
_RESERVED = _OFFICIAL_WORDS | {_skeleton(name) for name in (*BOT_NAMES, "nobody", "everyone")}


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or look-alike letters. It is stored."""
    return _skeleton(name)


def proper_name(typed: str) -> str:
    """The name as it is shown, or `Refused` with the reason."""
    too_long = f"A name takes at most {MAX_WIDTH} letters (a wide one counts as two)."
    if len(typed) > 8 * MAX_WIDTH:
        raise Refused(too_long)
    if not typed.strip():
        raise Refused("A name needs at least one letter.")
    name = re.sub(" +", " ", unicodedata.normalize("NFKC", typed)).strip(" ")
    for normalized, written in _AS_WRITTEN.items():
        name = name.replace(normalized, written)
    # PRECIS knows only Python's Unicode. Which invisible characters a script needs is for `sanitize` to say.
    known = "".join("字" if _is_new(letter) else letter for letter in _INVISIBLE.sub("", name))
    try:
        _NICKNAME.enforce(known)
    except UnicodeError:
        raise Refused("A name cannot hold control or invisible characters.") from None
    if sanitize(name) != name or _DOUBLED_MARK.search(known):
        raise Refused("A name cannot hold control or invisible characters.")
    if not all(_fits_a_name(letter) for letter in known):
        raise Refused("A name may hold letters, digits, emoji, spaces and - _ . '")
    if width_of(name) > MAX_WIDTH:
        raise Refused(too_long)
    key = name_key(name)
    if not key:
        raise Refused("A name needs at least one letter.")
    # A digit may stand for a letter, as in b0t, or only follow the word, as in bot1.
    spellings = (name, name.lower(), re.sub(r"\d+", " ", name))
    words = {_skeleton(word) for spelling in spellings for word in _WORD.findall(spelling)}
    if key in _RESERVED or words & _OFFICIAL_WORDS or any(part in key for part in _OFFICIAL_PARTS):
        raise Refused("That name could pass for a bot or for the house. Please pick another.")
    return name


def _is_new(letter: str) -> bool:
    return unicodedata.category(letter) == "Cn" and bool(_SAME_IN_ANY_PYTHON.match(letter))


def _fits_a_name(letter: str) -> bool:
    category = unicodedata.category(letter)
    is_emoji = category == "So" and unicodedata.east_asian_width(letter) == "W" and letter != "🤖"
    return letter in _PUNCTUATION or category[0] in "LMN" or is_emoji
