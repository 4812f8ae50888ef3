"""The screens in this very terminal, with a room of one's own and no server."""

import asyncio
import getpass
import os
import select
import signal
import sys
import tempfile
import termios
import tty
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from engine.game import Refused
from engine.lobby.clock import Timing
from engine.lobby.lobby import Lobby
from server.calls.plain import PlainCall
from server.calls.screens import ScreenCall, running_apps
from server.calls.seated import Arrival
from server.clock import LoopClock
from server.link import Caller, Listener, Pty
from server.room import Plan, build_house
from server.store import SqliteStore
from server.thinking import Worker
from tui.screen.frames import Frames
from tui.usher import Usher


class TerminalLink:
    congested = False

    def __init__(self) -> None:
        pty = Pty(os.environ.get("TERM", ""), *os.get_terminal_size())
        self.caller = Caller(None, _user(), "127.0.0.1", None, pty, os.environ)
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def write(self, data: bytes) -> None:
        """A signal cuts a write short, and a resize comes as one, often in the middle of a frame."""
        left = memoryview(b"" if self.closed.done() else data)
        with suppress(OSError):  # The window has been closed.
            while left:
                try:
                    left = left[os.write(sys.stdout.fileno(), left) :]
                except BlockingIOError:
                    select.select([], [sys.stdout], [])

    def say(self, text: str, *, error: bool = False) -> None:
        self.write(f"{text}\n".replace("\n", "\r\n").encode())

    def close(self, status: int = 0) -> None:
        if not self.closed.done():
            self.closed.set_result(status)

    def dismiss(self, reason: str) -> None:
        self.close(1)

    def stir(self) -> None:
        pass


async def play_here(
    errand: Callable[[Usher], object], timing: Timing, decks: Mapping[str, object], *, plain: bool
) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("This needs a terminal.")
    if not plain and os.environ.get("TERM") == "dumb":
        raise Refused("This needs a terminal that can draw. For lines of text, add --plain.")
    with tempfile.TemporaryDirectory(prefix="lastcall-") as folder:
        plan, clock = Plan(Path(folder), Path(folder), timing=timing, decks=decks), LoopClock()
        store, worker, link = SqliteStore(plan.data_dir), Worker(clock), TerminalLink()
        lobby = Lobby(build_house(plan, store, clock, worker))
        try:
            person = lobby.people.guest("local", link.caller.username)
            arrival = Arrival(lobby, plan.limits, person, errand)
            return await _attend(link, PlainCall(link, arrival) if plain else ScreenCall(link, arrival, Frames()))
        finally:
            lobby.stop()
            worker.close()
            await asyncio.gather(store.close(), *running_apps)


async def _attend(link: TerminalLink, call: Listener) -> int:
    loop, keyboard = asyncio.get_running_loop(), sys.stdin.fileno()

    def read() -> None:
        try:
            data = os.read(keyboard, 65536)
        except OSError:
            data = b""
        call.received(data) if data else call.input_ended()

    modes = termios.tcgetattr(keyboard)
    tty.setraw(keyboard)
    loop.add_reader(keyboard, read)
    loop.add_signal_handler(signal.SIGWINCH, lambda: call.resized(*os.get_terminal_size()))
    for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        loop.add_signal_handler(ending, call.input_ended)
    try:
        return await link.closed
    finally:
        loop.remove_reader(keyboard)
        call.hung_up()
        with suppress(termios.error):
            termios.tcsetattr(keyboard, termios.TCSAFLUSH, modes)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""
