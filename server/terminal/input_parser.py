"""A client's untrusted bytes, read as keys, clicks and pastes.

Textual's own parser raises on some sequences and buffers others without limit. This one knows only what the
screens use, drops the rest, and holds a bounded amount whatever comes.
"""

import codecs
import re
from typing import NamedTuple

from server.terminal.key_names import Key as Key
from server.terminal.key_names import key_of_character, key_of_sequence, with_alt
from tui.line_editor import NOT_ESCAPE

MOST_PER_READ = 512
"""Keys and sequences taken from one read. Nobody types more, so the rest is dropped unread."""

_AMBIGUOUS = 0.08
"""How long to wait for more after what may be a whole key: Esc, or Alt with a key that also begins sequences."""
_UNFINISHED = 1.0
_BURST = 8
_PASTE_END = "\x1b[201~"

_CSI = r"(?:\x1b\[|\x9b)"
_TOKEN = re.compile(
    r"(?P<text>[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f\x9b]+)"
    r"|\x1b\[M(?P<old_mouse>[\s\S]{3})"
    rf"|(?P<alt>\x1b(?=\x1b[\[O]))?(?:{_CSI}(?P<numbers>\d+(?=\$)|[0-?]*[ -/]*(?=[@-Z\\-~]))|\x1bO(?P<ss3>[\d;]*))"
    r"(?!(?<=\x1b\[)M)(?P<final>[$@-~])"
    rf"|(?P<unfinished>(?:\x1b?\x1b(?:\[M[\s\S]{{0,2}}|\[\[|\[[ -?]*|O[\d;]*)?|\x1b[\]P_^X#%(-+]|\x9b[ -?]*)\Z)"
    r"|(?P<string>\x1b[\]P_^X])"
    rf"|\x1b?{_CSI}(?:\[[A-E]|[ -?]*[@-~]?)"
    r"|\x1b[#%(-+][0-9@-Z]"
    r"|\x1b(?P<with_alt>[^\x03\x1b])"
    r"|\x00+"  # Some clients pad a return with it.
    r"|(?P<control>[\s\S])"
)
_MOUSE = re.compile(r"<(\d{1,3});(\d{1,5});(\d{1,5})")
_POSITION = re.compile(r"(\d{1,5});(\d{1,5})")
_STRING_END = re.compile(r"[\x03\x07\x18\x1a\x9c]|\x1b\\")
_MAY_BE_A_KEY = re.compile(r"\x1b\x1b?[\[O\]P_^X#%(-+]?")
_LATE_SEQUENCE = re.compile(
    r"\x1b+(?:\[(?:\Z|\[?[A-FHZ]|[<?>][\d;]|\d[\d;:]*(?:[A-Z~$^@mu]|\Z)|<\Z)|O(?:[A-DFHP-S]|[\d;]+[A-Z]))"
    r"|\x1b\]\d+;|\x1bP[\d>!]*[$+|]"
)
"""What is surely a sequence, even if its end came only after its start had been given up on."""
_LINE_BREAK = re.compile(r"\r\n?")


class Click(NamedTuple):
    x: int
    y: int


class Wheel(NamedTuple):
    down: bool
    x: int = 0
    y: int = 0


class Paste(NamedTuple):
    text: str


class CursorReport(NamedTuple):
    """The terminal's answer when it is asked where its cursor is. Both count from 1."""

    row: int
    column: int


Input = Key | Click | Wheel | Paste | CursorReport


class InputParser:
    """Turns a terminal's bytes into input events, however the network has split them."""

    def __init__(self, paste_limit: int) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._paste_limit = paste_limit
        self._held = ""
        self._pasted: str | None = None
        self._in_string = False
        self._after = ""
        """The return that the last read ended in, or the start of a sequence that timed out. More may follow."""

    @property
    def timeout(self) -> float | None:
        """If nothing more comes in this many seconds, call `time_out`."""
        if self._pasted is not None or self._in_string:
            return _UNFINISHED
        return None if not self._held else _AMBIGUOUS if _MAY_BE_A_KEY.fullmatch(self._held) else _UNFINISHED

    def time_out(self) -> list[Input]:
        pasted = self._pasted
        self._after = held = self._held if pasted is None and not self._in_string else ""
        self._held, self._pasted, self._in_string = "", None, False
        if pasted:
            return [self._paste(pasted)]
        return [Key("escape") for _ in held] if held in ("\x1b", "\x1b\x1b") else []

    def feed(self, data: bytes) -> list[Input]:
        if data == b"\x03":  # Ctrl+C is the way out, even of a paste or a sequence that never ends.
            self.time_out()
            self._after = ""
            return [Key("ctrl+c")]
        text = self._decode(data)
        found: list[Input] = []
        if self._after == "\r" and text[:1] == "\n":
            text = text[1:]
        elif self._after[:1] == "\x1b" and _LATE_SEQUENCE.match(self._after + text[:32]):
            text = self._after + text
            if self._after == "\x1b":
                found.append(Key(NOT_ESCAPE))
        text, self._held, self._after = self._held + text, "", "\r" if text.endswith("\r") else ""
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
                found += filter(None, [key_of_character(token[0])])
            case "with_alt":
                found += filter(None, [with_alt(key_of_character(token["with_alt"]))])
            case "final":
                self._read_sequence(token, found)

    def _read_sequence(self, token: re.Match[str], found: list[Input]) -> None:
        numbers, final = token["numbers"] or token["ss3"] or "", token["final"]
        if numbers == "200" and final == "~":
            self._pasted = ""
        elif mouse := _MOUSE.fullmatch(numbers):
            found += _mouse(*map(int, mouse.groups())) if final == "M" else ()
        elif final == "R" and (position := _POSITION.fullmatch(numbers)):
            if int(position[1]) > 1:  # Row 1 is how xterm says F3 with a modifier.
                found.append(CursorReport(int(position[1]), int(position[2])))
        elif key := key_of_sequence(numbers, final, ss3=token["ss3"] is not None):
            found.append((token["alt"] and with_alt(key)) or key)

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
            found += filter(None, map(key_of_character, text[:MOST_PER_READ]))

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
    x, y = column - 1, row - 1
    return [Click(x, y)] if button == 0 else [Wheel(button == 65, x, y)] if button in (64, 65) else []
