"""`lastcall play` and `lastcall replay`, as processes on a real pseudo-terminal."""

import codecs
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager
from pathlib import Path

import pyte

from tests.support.ui import old_record

ROOT = Path(__file__).parents[3]
RECORD = str(ROOT / "tests" / "fixtures" / "version1" / "stand.json")
PATIENCE = 60


class Console:
    def __init__(self, arguments, term, stdin):
        self.near, self.far = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.raw = ""
        self.modes_before = termios.tcgetattr(self.far)
        self._stream = pyte.Stream(self.screen)
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self.set_size(80, 24)
        variables = {**os.environ, "TERM": term, "LC_ALL": "C.UTF-8", "LOGNAME": "ada"}
        command = [sys.executable, "-m", "server", *arguments]
        self.process = subprocess.Popen(
            command, stdin=stdin or self.far, stdout=self.far, stderr=self.far, cwd=ROOT, env=variables
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def set_size(self, width, height):
        fcntl.ioctl(self.near, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self, seconds=PATIENCE):
        if not select.select([self.near], [], [], seconds)[0]:
            return False
        text = self._decode(os.read(self.near, 65536))
        self.raw += text
        self._stream.feed(text)
        return True

    def does(self, keys, words):
        os.write(self.near, keys.encode())
        while words not in self.text:
            assert self.read(), f"never saw {words!r}:\n{self.text}"

    def ends(self):
        status = self.process.wait(PATIENCE)
        while self.read(0):
            pass
        assert termios.tcgetattr(self.far) == self.modes_before
        return status


@contextmanager
def lastcall(*arguments, term="xterm-256color", stdin=None):
    console = Console(arguments, term, stdin)
    try:
        yield console
    finally:
        console.process.kill()
        console.process.wait()
        os.close(console.near)
        os.close(console.far)


def test_a_game_is_played_to_its_end_and_the_terminal_is_given_back():
    with lastcall("play", "--pace", "instant") as console:
        console.does("", "Play Last Chance")
        console.does("n", "Which table")
        console.does("\r", "Add a bot")
        console.does("1\r", "◂ 1 ▸")
        console.does("s", "card 1 of 1")
        for _ in range(2000):
            if "Game over" in console.text:
                break
            os.write(console.near, b"\r")
            console.read(0.5)
        assert "Game over" in console.text
        console.does("\x03", "Thanks for playing")
        assert console.ends() == 0
        assert console.raw.rindex("\x1b[?1049l") > console.raw.rindex("\x1b[?1049h")


def test_play_with_a_game_deals_at_once_follows_the_window_and_ends_cleanly_on_a_signal():
    with lastcall("play", "stand") as console:
        console.does("", "ada (you)")
        console.set_size(60, 17)
        console.process.send_signal(signal.SIGWINCH)
        console.does("", "too small")
        console.process.terminate()
        console.does("", "Thanks for playing")
        assert console.ends() == 0


def test_a_record_is_replayed_and_closing_it_quits():
    with lastcall("replay", RECORD) as console:
        console.does("", f"move 0 of {len(old_record('stand').moves)}")
        console.does("l", "Game over")
        console.does("v", "over the game")
        console.does("q", "replay · move")
        console.does("q", "Thanks for playing")
        assert console.ends() == 0


def test_a_dumb_terminal_is_pointed_to_plain_mode_which_works_there():
    with lastcall("play", "chance", term="dumb") as console:
        assert console.ends() != 0
        assert "--plain" in console.raw
    with lastcall("play", "chance", "--plain", "--pace", "instant", term="dumb") as console:
        console.does("", "Your choice?")
        console.does("quit\r", "Thanks for playing")
        assert console.ends() == 0
        assert "\x1b" not in console.raw


def test_a_record_on_standard_input_is_replayed_with_the_terminals_keys():
    with open(RECORD) as record, lastcall("replay", "-", stdin=record) as console:
        console.does("", "move 0 of")
        console.does("l", "Game over")
        os.write(console.near, b"q")
        assert console.ends() == 0
