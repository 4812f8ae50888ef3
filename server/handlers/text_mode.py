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
from tui.connection import PaintPriority
from tui.line_editor import EDITING_KEYS, CancelledLine, LineEditor
from tui.navigator import Navigator
from tui.question import Field
from tui.render.scheduler import FrameScheduler
from tui.text_mode import TextFrontend

_LINES_AT_ONCE = 300
_RETRY_SECONDS = 0.01
_SLICE_SECONDS = 0.01
"""After this much work, a pipe's other lines wait for the loop's next turn."""
_USUAL_WIDTH = 80


class TextHandler(InteractiveHandler):
    """Runs plain mode on a channel: lines of text in, lines of text out."""

    def __init__(self, channel: ClientChannel, config: SessionConfig, scheduler: FrameScheduler) -> None:
        super().__init__(channel, config, plain=True)
        self._longest = config.limits.paste_bytes
        self._lines = LineReader(self._longest)
        self._rate_limit = TokenBucket(self.navigator.clock.now, KEYS_PER_SECOND, _LINES_AT_ONCE)
        self._pending: deque[Callable[[], None]] = deque()
        self._retry = ResettableTimer(self.navigator.clock)
        self._scheduler = scheduler
        self._worked = 0.0
        self._receipts = 0
        if config.ssh:
            self.navigator.link.connect(channel.request_receipt)
        self._terminal = PlainTerminal(channel, self.navigator, scheduler, self._longest, self.failed)
        self._frontend, self._print = self._terminal.frontend, self._terminal.print
        self._throttle = InputThrottle(self.navigator.clock, self._longest, self._terminal.handle_input)

    def received(self, data: bytes) -> None:
        if self.channel.client.pty:
            self._throttle.feed(data)
            return
        lines = self._lines.feed(data)
        # A pipe's lines come together, or before anything can have been read.
        is_script = len(lines) > 1 or not self._receipts
        for line in lines:
            if len(self._pending) >= _LINES_AT_ONCE or not self._rate_limit.take():
                self._print("That is too many lines at once. The rest were dropped.")
                return
            if line is None:
                self._print(f"A line takes at most {self._longest:,} bytes.")
            else:
                text = sanitize(line.decode(errors="replace"))
                self._pending.append(partial(self._frontend.handle_line, text, is_script=is_script))
                self._run_pending()

    def receipt_came(self) -> None:
        self._receipts += 1
        self._throttle.after_input(partial(self.navigator.link.confirm, self._receipts))

    def input_ended(self) -> None:
        self._pending += self._frontend.flush, super().input_ended
        self._run_pending()

    def resized(self, width: int, height: int) -> None:
        self._terminal.resized(width)

    def drained(self) -> None:
        self._terminal.drained()

    def closed(self) -> None:
        self._throttle.stop()
        self._retry.clear()
        self._scheduler.withdraw(self._resume)
        self._pending.clear()
        self._terminal.stop()
        super().closed()

    def _run_pending(self) -> None:
        """Lines from a pipe come all at once, and each is meant for the page that the one before leads to."""
        now = self.navigator.clock.now
        while self._pending and self._worked < _SLICE_SECONDS and not self._is_page_due():
            began = now()
            self._pending.popleft()()
            self._worked += now() - began
        if self._pending:
            self._retry.ensure(_RETRY_SECONDS if self._is_page_due() else 0, self._ask_for_a_turn)

    def _ask_for_a_turn(self) -> None:
        self._scheduler.request(self._resume, PaintPriority.PLAYER)

    def _is_page_due(self) -> bool:
        return self.navigator.is_waiting_for_the_disk or self.navigator.page.is_loading

    def _resume(self) -> None:
        self._worked = 0.0
        self._run_pending()


class PlainTerminal:
    """Plain mode's output on a channel, and with a PTY the line that is being typed."""

    def __init__(
        self,
        channel: ClientChannel,
        navigator: Navigator,
        scheduler: FrameScheduler,
        longest: int,
        failed: Callable[[Exception], object],
    ) -> None:
        self.channel = channel
        self.navigator = navigator
        self.commands: dict[str, Callable[[], object]] = {}
        """Whole lines that are the connection's to answer, and not a page's."""
        self._editor = LineEditor(Field("", str, longest))
        self._cancelled = CancelledLine(navigator.clock.now)
        self._line_echo = LineEcho((channel.client.pty and channel.client.pty.width) or _USUAL_WIDTH)
        self._dropped_output = False
        self.frontend = TextFrontend(navigator, scheduler, self.print, failed)

    def resized(self, width: int) -> None:
        self._line_echo.width = width or _USUAL_WIDTH

    def drained(self) -> None:
        if self._dropped_output:
            self._dropped_output = False
            self.print("Your connection fell behind, and some lines were left out.")
            self.frontend.handle_line("look")

    def stop(self) -> None:
        self.commands.clear()
        self.frontend.stop()

    def print(self, text: str) -> None:
        if self.channel.congested:
            self._dropped_output = True
            return
        self.channel.write_line(f"\n{text}" if self._editor.text else text)
        self._line_echo.reset()
        self._echo_line()

    def _echo_line(self) -> None:
        if not self.channel.congested and (text := self._line_echo.update(self._editor.text, self._editor.caret)):
            self.channel.write(text.encode())

    def handle_input(self, event: Input) -> None:
        editor = self._editor
        match event:
            case Key(name) if restored := self._cancelled.restored_by(name):
                self._editor = restored
            case Key(name) if name == "ctrl+c" or (name == "ctrl+d" and not editor.text):
                self.navigator.quit()
            case Key("enter"):
                self._editor = LineEditor(editor.field)
                self._line_echo.reset()
                if not self.channel.congested:
                    self.channel.write(b"\r\n")
                if command := self.commands.get(editor.text.strip().lower()):
                    command()
                else:
                    self.frontend.handle_line(editor.text)
            case Key("escape"):
                self._cancelled.keep(editor)
                self._editor = LineEditor(editor.field)
            case Key(name) if name in EDITING_KEYS:
                editor.edit(name)
            case Key(_, str(text)) | Paste(text):
                if not editor.text:
                    self.frontend.began_typing()
                self.navigator.report_activity(typing=True)
                try:
                    editor.insert(text)
                except Refused as refusal:
                    self.print(str(refusal))
        self._echo_line()
