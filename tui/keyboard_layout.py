"""Hot keys on keyboards that are not American."""

import unicodedata

from engine.game import Refused

_LETTER_KEYS = "qwertyuiopasdfghjklzxcvbnm"
_DIGIT_KEYS = "1234567890"


def _keys(typed: str, keys: str = _LETTER_KEYS) -> dict[str, str]:
    """A space stands for a key that sends no one character."""
    return {character: key for character, key in zip(typed, keys, strict=True) if character != " "}


_LAYOUTS = (
    _keys("йцукенгшщзфывапролдячсмить") | {"і": "s", "ў": "o"},  # Russian, with Ukrainian and Belarusian.
    _keys(";ςερτυθιοπασδφγηξκλζχψωβνμ"),
    _keys("/'קראטוןםפשדגכעיחלךזסבהנמצ"),
    # Arabic, with Persian.
    _keys("ضصثقفغعهخحشسيبلاتنمئءؤر ىة") | {"ی": "d", "ظ": "z", "ط": "x", "ز": "c", "ذ": "b", "د": "n", "؟": "?"},
    _keys("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ") | _keys("ㅃㅉㄸㄲㅆㅒㅖ", "qwertop"),
    _keys("ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท") | _keys("ๅ/-ภถุึคตจฦ", f"{_DIGIT_KEYS}?"),
    _keys("&é\"'(-è_çà", _DIGIT_KEYS),  # AZERTY.
)
_SHARED = ";/'-_"
"""An American keyboard has these too, within a slip of Enter or the digits. They tell nothing of the layout."""
_LAYOUT_OF = {character: layout for layout in _LAYOUTS for character in layout if character not in _SHARED}


class KeyboardLayout:
    """Guesses one person's layout from what they type, and gives the American key in the same place."""

    def __init__(self) -> None:
        self._layout: dict[str, str] = {}

    def notice(self, character: str) -> None:
        """Of text, where a Latin letter or a sign may come from any keyboard."""
        if character > "\u036f":
            self._layout = _LAYOUT_OF.get(character.lower(), self._layout)

    def key_for(self, character: str) -> str:
        """A character that is no key at all is `Refused`, with a hint."""
        lower = character.lower()
        self._layout = _LAYOUT_OF.get(lower, self._layout)
        if key := self._layout.get(lower):
            return key
        if character.isdecimal() and (digit := unicodedata.decimal(character, None)) is not None:
            return str(digit)
        if "\uff01" <= character <= "\uff5e":  # Full width.
            return unicodedata.normalize("NFKC", character)
        if not character.isascii() or character in ";/'":
            raise Refused("Not a key here. Try a Latin layout.")
        return character
