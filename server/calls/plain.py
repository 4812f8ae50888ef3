"""A person in plain mode. With a PTY the typing is echoed here, and with none the client's terminal does that."""

from engine.lobby.allowance import Allowance
from engine.lobby.plain import plain
from server.calls.lines import Lines
from server.calls.seated import Arrival, SeatedCall
from server.keyboard import Input, Key, Paste
from server.link import Link
from server.typist import KEYS_PER_SECOND, Typist
from tui.kit.lines import width_of
from tui.plain import PlainTalk

_LINES_AT_ONCE = 300


class PlainCall(SeatedCall):
    def __init__(self, link: Link, arrival: Arrival) -> None:
        super().__init__(link, arrival, plain=True)
        self._longest = arrival.limits.paste_bytes
        self._lines = Lines(self._longest)
        self._allowance = Allowance(self.usher.clock, 60 * KEYS_PER_SECOND, _LINES_AT_ONCE)
        self._typed = ""
        self._missed = False
        self._typist = Typist(self.usher.clock, self._longest, self._take)
        self._talk = PlainTalk(self.usher, self._say, self.failed)

    def received(self, data: bytes) -> None:
        if self.link.caller.pty:
            self._typist.feed(data)
            return
        for line in self._lines.feed(data):
            if not self._allowance.spend(""):
                self._say("That is too many lines at once. The rest were dropped.")
                return
            if line is None:
                self._say(f"A line takes at most {self._longest:,} bytes.")
            else:
                self._talk.hear(plain(line.decode(errors="replace")))

    def drained(self) -> None:
        if self._missed:
            self._missed = False
            self._say("Your connection fell behind, and some lines were left out.")
            self._talk.hear("look")

    def hung_up(self) -> None:
        self._typist.stop()
        self._talk.stop()
        super().hung_up()

    def _say(self, text: str) -> None:
        if self.link.congested:
            self._missed = True
            return
        self.link.say("\n" * bool(self._typed) + text)
        self._echo(self._typed)

    def _echo(self, text: str) -> None:
        if not self.link.congested:
            self.link.write(text.encode())

    def _take(self, given: Input) -> None:
        match given:
            case Key("ctrl+c" | "ctrl+d"):
                self.usher.quit()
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
                text = (text if len(text) == 1 and text.isprintable() else plain(text))[
                    : self._longest - len(self._typed)
                ]
                self._typed += text
                self._echo(text)
