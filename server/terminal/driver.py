"""Textual's driver for one channel, and the modes that it puts the client's terminal in."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.driver import Driver

from server.terminal.input_parser import Click, CursorReport, Key, Paste, Wheel
from tui.render.terminal_caps import TerminalCaps

# The alternate screen, no cursor, no wrapping at the right edge, bracketed paste, and the old title kept.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[22;0t\x1b[0m\x1b[2J"
# Glyphs that a terminal may draw one cell wide or two, a request for the cursor's position, and the row wiped again.
_PROBE_GLYPHS, _PROBE_ROW = "─●", 2
_WIDTH_PROBE = f"\x1b[{_PROBE_ROW};1H{_PROBE_GLYPHS}\x1b[6n\x1b[2K"
MOUSE_ON, MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
LEAVE = f"\x1b[0m\x1b[2J\x1b[H{MOUSE_OFF}\x1b[?2004l\x1b[?7h\x1b[?25h\x1b]2;\x07\x1b[23;0t\x1b[?1049l"


class Display:
    """The client's terminal. It is taken over with the first frame, and given back exactly once."""

    def __init__(self, write: Callable[[bytes], object], *, probe_width: bool = False) -> None:
        self._write = write
        self._opening = ENTER + _WIDTH_PROBE if probe_width else ENTER
        self._entered = self._left = self._suspended = self._mouse = False
        self._title = ""

    def send_frame(self, text: str, title: str, bell: bool, mouse: bool) -> None:
        if title != self._title:
            self._title, text = title, f"{text}\x1b]2;{title}\x07"
        if mouse != self._mouse:
            self._mouse, text = mouse, text + (MOUSE_ON if mouse else MOUSE_OFF)
        self.write(text + "\a" if bell else text)

    def copy(self, text: str) -> None:
        self.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def write(self, text: str) -> None:
        if text and not (self._left or self._suspended):
            self._write((text if self._entered else self._opening + text).encode())
            self._entered = True

    def suspend(self) -> None:
        """Give the terminal back for now. The first frame after `resume` takes it over again."""
        if self._entered:
            self.write(LEAVE)
        self._suspended, self._entered, self._mouse, self._title = True, False, False, ""

    def resume(self) -> None:
        self._suspended = False

    def restore(self) -> None:
        if self._entered:
            self.write(LEAVE)
        self._left = True


class ChannelDriver(Driver):
    """Keeps Textual off the server's terminal. What it writes goes to the client's."""

    def __init__(self, display: Display, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._display = display

    def write(self, data: str) -> None:
        self._display.write(data)

    def start_application_mode(self) -> None:
        """The first frame does it, in the same write."""

    def disable_input(self) -> None:
        """Input comes from the channel's owner, who stops sending it."""

    def stop_application_mode(self) -> None:
        self._display.restore()


def probed_caps(caps: TerminalCaps, report: CursorReport) -> TerminalCaps:
    """What the answer to the probe shows. Past two cells a glyph, the terminal is not reading UTF-8 at all."""
    cells = report.column - 1
    if report.row != _PROBE_ROW or cells <= len(_PROBE_GLYPHS):
        return caps
    return replace(caps, ascii=True, wide_ambiguous=cells <= 2 * len(_PROBE_GLYPHS))


def as_event(event: Key | Paste | Click | Wheel) -> events.Event:
    match event:
        case Key(name, character):
            return events.Key(name, character)
        case Paste(text):
            return events.Paste(text)
        case Click(x, y):
            return events.MouseDown(None, x, y, 0, 0, 1, False, False, False)
        case Wheel(down, x, y):
            return (events.MouseScrollDown if down else events.MouseScrollUp)(None, x, y, 0, 0, 0, False, False, False)
