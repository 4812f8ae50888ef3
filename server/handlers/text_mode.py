"""A person in plain mode. With a PTY the typing is echoed here, and with none the client's terminal does that."""

from collections import deque
from collections.abc import Callable
from functools import partial

from engine.game import Refused
from engine.lobby.clock import ResettableTimer
from engine.lobby.sanitize import sanitize
from engine.rate_limit import TokenBucket
from server.handlers.channel import ClientChannel
from server.handlers.interactive import InteractiveHandler, SessionConfig
from server.handlers.line_reader import LineReader
from server.terminal.input_parser import Input, Key, Paste
from server.terminal.input_throttle import KEYS_PER_SECOND, InputThrottle
from server.terminal.line_echo import LineEcho
from tui.line_editor import EDITING_KEYS, LineEditor
from tui.question import Field
from tui.text_mode import TextFrontend

_LINES_AT_ONCE = 300
_RETRY_SECONDS = 0.01
_USUAL_WIDTH = 80


class TextHandler(InteractiveHandler):
    """Runs plain mode on a channel: lines of text in, lines of text out."""

    def __init__(self, channel: ClientChannel, config: SessionConfig) -> None:
        super().__init__(channel, config, plain=True)
        self._longest = config.limits.paste_bytes
        self._lines = LineReader(self._longest)
        self._rate_limit = TokenBucket(self.navigator.clock.now, KEYS_PER_SECOND, _LINES_AT_ONCE)
        self._pending: deque[Callable[[], None]] = deque()
        self._retry = ResettableTimer(self.navigator.clock)
        self._editor = LineEditor(Field("", str, self._longest))
        self._line_echo = LineEcho((channel.client.pty and channel.client.pty.width) or _USUAL_WIDTH)
        self._dropped_output = False
        self._throttle = InputThrottle(self.navigator.clock, self._longest, self._handle_input)
        self._frontend = TextFrontend(self.navigator, self._print, self.failed)

    def received(self, data: bytes) -> None:
        if self.channel.client.pty:
            self._throttle.feed(data)
            return
        for line in self._lines.feed(data):
            if len(self._pending) >= _LINES_AT_ONCE or not self._rate_limit.take():
                self._print("That is too many lines at once. The rest were dropped.")
                return
            if line is None:
                self._print(f"A line takes at most {self._longest:,} bytes.")
            else:
                self._pending.append(partial(self._frontend.handle_line, sanitize(line.decode(errors="replace"))))
                self._run_pending()

    def input_ended(self) -> None:
        self._pending += self._frontend.flush, super().input_ended
        self._run_pending()

    def resized(self, width: int, height: int) -> None:
        self._line_echo.width = width or _USUAL_WIDTH

    def drained(self) -> None:
        if self._dropped_output:
            self._dropped_output = False
            self._print("Your connection fell behind, and some lines were left out.")
            self._frontend.handle_line("look")

    def closed(self) -> None:
        self._throttle.stop()
        self._retry.clear()
        self._pending.clear()
        self._frontend.stop()
        super().closed()

    def _run_pending(self) -> None:
        """Lines from a pipe come all at once, and each is meant for the page that the one before leads to."""
        while self._pending and not self.navigator.is_waiting_for_the_disk:
            self._pending.popleft()()
        if self._pending:
            self._retry.ensure(_RETRY_SECONDS, self._run_pending)

    def _print(self, text: str) -> None:
        if self.channel.congested:
            self._dropped_output = True
            return
        self.channel.write_line(f"\n{text}" if self._editor.text else text)
        self._line_echo.reset()
        self._echo_line()

    def _echo_line(self) -> None:
        if not self.channel.congested and (text := self._line_echo.update(self._editor.text, self._editor.caret)):
            self.channel.write(text.encode())

    def _handle_input(self, event: Input) -> None:
        editor = self._editor
        match event:
            case Key(name) if name == "ctrl+c" or (name == "ctrl+d" and not editor.text):
                self.navigator.quit()
            case Key("enter"):
                self._editor = LineEditor(editor.field)
                self._line_echo.reset()
                if not self.channel.congested:
                    self.channel.write(b"\r\n")
                self._frontend.handle_line(editor.text)
            case Key("escape"):
                self._editor = LineEditor(editor.field)
            case Key(name) if name in EDITING_KEYS:
                editor.edit(name)
            case Key(_, str(text)) | Paste(text):
                if not editor.text:
                    self._frontend.began_typing()
                try:
                    editor.insert(text)
                except Refused as refusal:
                    self._print(str(refusal))
        self._echo_line()
