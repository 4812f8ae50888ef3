"""Cards, and the patterns that are printed on them."""

import re
import unicodedata

from engine.chance.money import Dollars
from engine.game import Refused, Value

DICE = 5
FACES = range(1, 7)
JOKER = 0
ROLL_LIMITS = range(2, 6)

_SEPARATORS = re.compile(r"[\s,;/|+_.'\"\-\u2010-\u2015\u2212]")
_SYMBOLS = {"J": JOKER} | {str(face): face for face in FACES}


class Card(Value, frozen=True):
    """Five faces to match, a limit of rolls and a payoff."""

    faces: tuple[int, ...]
    """Five of them, each 1 to 6 or `JOKER`."""
    rolls: int
    payoff: Dollars

    @classmethod
    def of(cls, pattern: str, rolls: int, payoff: Dollars) -> "Card":
        return cls(parse_pattern(pattern), rolls, payoff)

    @property
    def pattern(self) -> str:
        return "".join("J" if face == JOKER else str(face) for face in self.faces)


class Deck(Value, frozen=True):
    cards: tuple[Card, ...]


def parse_pattern(text: str) -> tuple[int, ...]:
    """The faces of a pattern as people type one: `11JJJ`, `1 1 j j j`, `1-2-3-4-5`, `6, 6, 6, joker, joker`."""
    symbols = _SEPARATORS.sub("", unicodedata.normalize("NFKC", text).upper().replace("JOKER", "J"))
    bad_symbol = next((symbol for symbol in symbols if symbol not in _SYMBOLS), None)
    if bad_symbol is None and len(symbols) == DICE:
        return tuple(_SYMBOLS[symbol] for symbol in symbols)
    fault = f"has {len(symbols)}" if bad_symbol is None else f"has {bad_symbol!r} in it"
    raise Refused(f"A pattern is five symbols, each 1 to 6 or J, such as 11JJJ; this one {fault}.")
