"""A client's untrusted bytes, read as keys, clicks and pastes.

Textual's own parser raises on some sequences and buffers others without limit. This one knows only what the
screens use, drops the rest, and holds a bounded amount whatever comes.
"""

import codecs
import re
from typing import NamedTuple

MOST_PER_READ = 512
"""Keys and sequences taken from one read. Nobody types more, so the rest is dropped unread."""

_LONE_ESCAPE = 0.08
_UNFINISHED = 1.0
_BURST = 8
_PASTE_END = "\x1b[201~"

_TOKEN = re.compile(
    r"(?P<text>[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+)"
    r"|\x1b\[M(?P<old_mouse>[\s\S]{3})"
    r"|(?P<unfinished>\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[ -?]*|O)?\Z)"
    r"|\x1b\[\[[A-E]"
    r"|\x1b(?:\[(?P<numbers>[ -?]*)|O)(?P<final>[@-~])"
    r"|(?P<string>\x1b[\]P_^X])"
    r"|\x1b\[[ -?]*"
    r"|\x1b[ -~]"
    r"|\x00+"  # Some clients pad a return with it.
    r"|(?P<control>[\s\S])"
)
_MOUSE = re.compile(r"<(\d{1,3});(\d{1,5});(\d{1,5})")
_STRING_END = re.compile(r"[\x03\x07\x18\x1a]|\x1b\\")
_LATE_ARROW = re.compile(r"[\[O][A-D]")
_LINE_BREAK = re.compile(r"\r\n?")
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab", "M": "enter"}
_TILDES = {"1": "home", "3": "delete", "4": "end", "5": "pageup", "6": "pagedown", "7": "home", "8": "end"}
_NAMES = {"\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
_PRINTABLE_NAMES = {" ": "space", "+": "plus", "-": "minus"}


class Key(NamedTuple):
    name: str
    character: str | None = None


class Click(NamedTuple):
    x: int
    y: int


class Wheel(NamedTuple):
    down: bool


class Paste(NamedTuple):
    text: str


Input = Key | Click | Wheel | Paste


class InputParser:
    """Turns a terminal's bytes into input events, however the network has split them."""

    def __init__(self, paste_limit: int) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._paste_limit = paste_limit
        self._held = ""
        self._pasted: str | None = None
        self._in_string = False
        self._after = ""
        """The return or lone escape that the last read ended in, either of which the next may continue."""

    @property
    def timeout(self) -> float | None:
        """If nothing more comes in this many seconds, call `time_out`."""
        if self._pasted is not None or self._in_string:
            return _UNFINISHED
        return None if not self._held else _LONE_ESCAPE if self._held == "\x1b" else _UNFINISHED

    def time_out(self) -> list[Input]:
        held, pasted = self._held, self._pasted
        lone_escape = held == "\x1b" and pasted is None and not self._in_string
        self._held, self._pasted, self._in_string = "", None, False
        self._after = held if lone_escape else ""
        return [Key("escape")] if lone_escape else [self._paste(pasted)] if pasted else []

    def feed(self, data: bytes) -> list[Input]:
        if data == b"\x03":  # Ctrl+C is the way out, even of a paste or a sequence that never ends.
            self.time_out()
            return [Key("ctrl+c")]
        text = self._decode(data)
        if self._after == "\r" and text[:1] == "\n":
            text = text[1:]
        elif self._after == "\x1b" and _LATE_ARROW.match(text):
            text = "\x1b" + text
        text, self._held, self._after = self._held + text, "", "\r" if text.endswith("\r") else ""
        found: list[Input] = []
        at = 0
        for _ in range(MOST_PER_READ):
            if at >= len(text) or len(found) >= MOST_PER_READ:
                break
            if self._pasted is not None:
                at = self._read_paste(self._pasted, text, at, found)
            elif self._in_string:
                end = _STRING_END.search(text, at)
                self._in_string, at = end is None, end.end() if end else len(text)
                self._held = "\x1b" if end is None and text.endswith("\x1b") else ""
            elif token := _TOKEN.match(text, at):
                at = token.end()
                self._read(token, found)
        return found[:MOST_PER_READ]

    def _read(self, token: re.Match[str], found: list[Input]) -> None:
        match token.lastgroup:
            case "text":
                self._read_text(token[0], found)
            case "unfinished":
                # Of an endless sequence only the start is kept, which is too long to mean anything.
                self._held = token[0][:32]
            case "string":
                self._in_string = True
            case "old_mouse":
                button, x, y = (ord(letter) - 32 for letter in token["old_mouse"])
                found += _mouse(button, x, y) if 0 < x < 96 and 0 < y < 96 else ()
            case "control":
                found.append(Key(_NAMES.get(token[0]) or f"ctrl+{chr(ord(token[0]) + 96)}"))
            case "final":
                numbers, final = token["numbers"] or "", token["final"]
                if numbers == "200" and final == "~":
                    self._pasted = ""
                elif mouse := _MOUSE.fullmatch(numbers):
                    found += _mouse(*map(int, mouse.groups())) if final == "M" else ()
                elif len(numbers) < 6 and (
                    name := _TILDES.get(numbers.partition(";")[0]) if final == "~" else _FINALS.get(final)
                ):
                    found.append(Key(name))

    def _read_text(self, text: str, found: list[Input]) -> None:
        """Where a terminal does not bracket its pastes, several lines or a long run in one read give them away."""
        text = _LINE_BREAK.sub("\n", text[: self._paste_limit])
        lines = [line for line in text.split("\n") if line.strip()]
        if len(lines) > 1 and max(map(len, lines)) > 1:
            found.append(self._paste(text))
        elif len(lines) == 1 and len(lines[0]) >= _BURST and len(set(lines[0])) > 1:
            found.append(self._paste(text.rstrip("\n")))
            if text.endswith("\n"):
                found.append(Key("enter"))
        else:
            for letter in text[:MOST_PER_READ]:
                if letter in _NAMES:
                    found.append(Key(_NAMES[letter]))
                elif letter.isprintable():
                    found.append(Key(_PRINTABLE_NAMES.get(letter, letter), letter))

    def _read_paste(self, so_far: str, text: str, at: int, found: list[Input]) -> int:
        end = text.find(_PASTE_END, at)
        if end >= 0:
            found.append(self._paste(so_far + text[at : min(end, at + self._paste_limit)]))
            self._pasted = None
            return end + len(_PASTE_END)
        self._held = next((_PASTE_END[:n] for n in range(5, 0, -1) if text.endswith(_PASTE_END[:n], at)), "")
        self._pasted = so_far + text[at : min(len(text) - len(self._held), at + self._paste_limit - len(so_far))]
        return len(text)

    def _paste(self, text: str) -> Paste:
        return Paste(text.encode()[: self._paste_limit].decode(errors="ignore"))


def _mouse(button: int, column: int, row: int) -> list[Input]:
    return [Click(column - 1, row - 1)] if button == 0 else [Wheel(button == 65)] if button in (64, 65) else []
