"""A person in plain mode. With a PTY the typing is echoed here, and with none the client's terminal does that."""

from collections import deque
from collections.abc import Callable
from functools import partial

from engine.lobby.clock import ResettableTimer
from engine.lobby.sanitize import sanitize
from engine.rate_limit import TokenBucket
from server.handlers.channel import ClientChannel
from server.handlers.interactive import InteractiveHandler, SessionConfig
from server.handlers.line_reader import LineReader
from server.terminal.input_parser import Input, Key, Paste
from server.terminal.input_throttle import KEYS_PER_SECOND, InputThrottle
from tui.render.lines import width_of
from tui.text_mode import TextFrontend

_LINES_AT_ONCE = 300
_RETRY_SECONDS = 0.01


class TextHandler(InteractiveHandler):
    def __init__(self, channel: ClientChannel, arrival: SessionConfig) -> None:
        super().__init__(channel, arrival, plain=True)
        self._longest = arrival.limits.paste_bytes
        self._lines = LineReader(self._longest)
        self._allowance = TokenBucket(self.navigator.clock.now, KEYS_PER_SECOND, _LINES_AT_ONCE)
        self._unheard: deque[Callable[[], None]] = deque()
        self._retry = ResettableTimer(self.navigator.clock)
        self._typed = ""
        self._missed = False
        self._typist = InputThrottle(self.navigator.clock, self._longest, self._take)
        self._talk = TextFrontend(self.navigator, self._say, self.failed)

    def received(self, data: bytes) -> None:
        if self.channel.client.pty:
            self._typist.feed(data)
            return
        for line in self._lines.feed(data):
            if len(self._unheard) >= _LINES_AT_ONCE or not self._allowance.take():
                self._say("That is too many lines at once. The rest were dropped.")
                return
            if line is None:
                self._say(f"A line takes at most {self._longest:,} bytes.")
            else:
                self._unheard.append(partial(self._talk.hear, sanitize(line.decode(errors="replace"))))
                self._hear_on()

    def input_ended(self) -> None:
        self._unheard += self._talk.catch_up, super().input_ended
        self._hear_on()

    def drained(self) -> None:
        if self._missed:
            self._missed = False
            self._say("Your connection fell behind, and some lines were left out.")
            self._talk.hear("look")

    def closed(self) -> None:
        self._typist.stop()
        self._retry.clear()
        self._unheard.clear()
        self._talk.stop()
        super().closed()

    def _hear_on(self) -> None:
        """Lines from a pipe come all at once, and each is meant for the page that the one before leads to."""
        while self._unheard and not self.navigator.is_waiting_for_the_disk:
            self._unheard.popleft()()
        if self._unheard:
            self._retry.ensure(_RETRY_SECONDS, self._hear_on)

    def _say(self, text: str) -> None:
        if self.channel.congested:
            self._missed = True
            return
        self.channel.write_line("\n" * bool(self._typed) + text)
        self._echo(self._typed)

    def _echo(self, text: str) -> None:
        if not self.channel.congested:
            self.channel.write(text.encode())

    def _take(self, given: Input) -> None:
        match given:
            case Key("ctrl+c" | "ctrl+d"):
                self.navigator.quit()
            case Key("enter"):
                line, self._typed = self._typed, ""
                self._echo("\r\n")
                self._talk.hear(line)
            case Key("backspace"):
                self._echo("\b \b" * width_of(self._typed[-1:]))
                self._typed = self._typed[:-1]
            case Key(_, str(text)) | Paste(text):
                if not self._typed:
                    self._talk.began_typing()
                text = (text if len(text) == 1 and text.isprintable() else sanitize(text))[
                    : self._longest - len(self._typed)
                ]
                self._typed += text
                self._echo(text)
