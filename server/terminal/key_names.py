"""Which key a character or an escape sequence stands for, in the encodings that terminals use."""

import re
from typing import NamedTuple

_SHIFT, _ALT, _CTRL = 1, 2, 4
_CAPS_LOCK, _NUM_LOCK = 64, 128
_RELEASED = "3"

_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
_PRINTABLE_NAMES = {"+": "plus", "-": "minus"}
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab"}
_TILDES = {"1": "home", "3": "delete", "4": "end", "5": "pageup", "6": "pagedown", "7": "home", "8": "end"}
_RXVT_TILDES = {"~": 0, "$": _SHIFT, "^": _CTRL, "@": _CTRL | _SHIFT}
_KEYPAD = dict(zip("MXjklmnopqrstuvwxy", "\r=*+,-./0123456789", strict=True))
_KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=", 57399))
_KITTY_KEYPAD_ARROWS = dict(enumerate(("left", "right", "up", "down", "pageup", "pagedown", "home", "end"), 57417))
_PRIVATE_USE = range(0xD800, 0xF900)
_BY_WORD = {"left": "ctrl+left", "right": "ctrl+right", "backspace": "ctrl+w", "delete": "ctrl+delete"}
_ALT_LETTERS = {"b": "left", "f": "right", "d": "delete"}
_PARAMETERS = re.compile(r"(\d{0,7})(?::(\d{0,7}))?(?::\d*)?(?:;(\d{0,3})(?::(\d))?(?:;(\d{0,7})[\d:]*)?)?")


class Key(NamedTuple):
    name: str
    character: str | None = None


def key_of_character(character: str) -> Key | None:
    if name := _CONTROLS.get(character):
        return Key(name)
    if character < " ":
        return Key(f"ctrl+{chr(ord(character) + 96)}")
    if "\x80" <= character <= "\x9f":
        return None
    return Key("space", " ") if character.isspace() else Key(_PRINTABLE_NAMES.get(character, character), character)


def with_alt(key: Key | None) -> Key | None:
    """Alt makes an editing key act on a word, as in a shell. With any other key it means nothing here."""
    name = key and _BY_WORD.get(_ALT_LETTERS.get(key.name, key.name))
    return Key(name) if name else None


def key_of_sequence(parameters: str, final: str, *, ss3: bool) -> Key | None:
    """For what follows `ESC [`, or `ESC O` if `ss3`."""
    if not (found := _PARAMETERS.fullmatch(parameters)):
        return None
    number, shifted, modifier, event, text = found.groups("")
    modifiers = max(int(modifier or (ss3 and number) or 1) - 1, 0) & ~_NUM_LOCK
    if event == _RELEASED:
        return None
    if ss3 and final in _KEYPAD:
        return key_of_character(_KEYPAD[final])
    if final == "u" and number:
        return _of_code_point(int(text or (modifiers & _SHIFT and shifted) or number), modifiers)
    if final == "~" and number == "27" and text:  # xterm's modifyOtherKeys.
        return _of_code_point(int(text), modifiers)
    if final in _RXVT_TILDES:
        return _modified(_TILDES.get(number), modifiers | _RXVT_TILDES[final])
    if final in "abcd" and not parameters:  # rxvt's arrows.
        return _modified(_FINALS[final.upper()], _CTRL if ss3 else _SHIFT)
    return _modified(_FINALS.get(final), modifiers)


def _modified(name: str | None, modifiers: int) -> Key | None:
    if name is None:
        return None
    return Key(_BY_WORD.get(name, name) if modifiers & ~(_SHIFT | _CAPS_LOCK) else name)


def _of_code_point(code: int, modifiers: int) -> Key | None:
    if code in _KITTY_KEYPAD_ARROWS:
        return _modified(_KITTY_KEYPAD_ARROWS[code], modifiers)
    if code not in _KITTY_KEYPAD and (code in _PRIVATE_USE or not 0 < code <= 0x10FFFF):
        return None
    character = _KITTY_KEYPAD.get(code) or chr(code)
    held = modifiers & ~(_SHIFT | _CAPS_LOCK)
    if held == _ALT or (held == _CTRL and character in "\x7f\x08"):
        return with_alt(key_of_character(character))
    if held == _CTRL and character.isascii() and (character.isalpha() or character in "[\r"):
        return key_of_character(chr(ord(character) & 0x1F))
    if held:
        return None
    if modifiers & _SHIFT and character == "\t":
        return Key("shift+tab")
    return key_of_character(character.upper()[0] if modifiers in (_SHIFT, _CAPS_LOCK) else character)
