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
from engine.lobby.lobby import Lobby
from engine.lobby.tables.time_control import TimeControl
from server.app import ServerConfig, build_context
from server.handlers.channel import ChannelHandler, ClientInfo, Pty
from server.handlers.interactive import SessionConfig
from server.handlers.text_mode import TextHandler
from server.handlers.tui import TuiHandler, running_apps
from server.runtime.clock import LoopClock
from server.store import SqliteStore
from server.workers.client import BotWorker, JobWorker
from tui.navigator import Navigator
from tui.render.scheduler import FrameScheduler


class TerminalChannel:
    """The process's own terminal, in the place of an SSH channel."""

    congested = False

    def __init__(self) -> None:
        pty = Pty(os.environ.get("TERM", ""), *os.get_terminal_size()) if _has_terminal() else None
        self.client = ClientInfo(None, _user(), "127.0.0.1", None, pty, os.environ)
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

    def write_line(self, text: str, *, error: bool = False) -> None:
        self.write(f"{text}\n".replace("\n", "\r\n" if self.client.pty else "\n").encode())

    def write_together(self, writes: Callable[[], object]) -> None:
        writes()

    def close(self, status: int = 0) -> None:
        if not self.closed.done():
            self.closed.set_result(status)

    def dismiss(self, reason: str) -> None:
        self.close(1)

    def request_receipt(self) -> None:
        pass

    def reset_idle_timer(self) -> None:
        pass


async def play_here(
    first_page: Callable[[Navigator], object], time_control: TimeControl, decks: Mapping[str, object], *, plain: bool
) -> int:
    if not (plain or _has_terminal()):
        raise Refused("This needs a terminal. For lines of text, add --plain.")
    if not plain and os.environ.get("TERM") == "dumb":
        raise Refused("This needs a terminal that can draw. For lines of text, add --plain.")
    with tempfile.TemporaryDirectory(prefix="lastcall-") as folder:
        config, clock = ServerConfig(Path(folder), Path(folder), time_control=time_control, decks=decks), LoopClock()
        store, worker, channel = SqliteStore(config.data_dir), BotWorker(clock), TerminalChannel()
        jobs = JobWorker(clock)
        lobby = Lobby(build_context(config, store, clock, worker, jobs))
        lobby.context.daily_secret = b""  # The store is new at each start, and the five must not be.
        try:
            person = lobby.people.guest("local", channel.client.username)
            session_config = SessionConfig(lobby, config.limits, person, first_page, config.game_uis)
            handler = (TextHandler if plain else TuiHandler)(channel, session_config, FrameScheduler())
            return await _run_terminal(channel, handler)
        finally:
            lobby.stop()
            worker.close()
            jobs.close()
            await asyncio.gather(store.close(), *running_apps)


async def _run_terminal(channel: TerminalChannel, handler: ChannelHandler) -> int:
    loop, stdin = asyncio.get_running_loop(), sys.stdin.fileno()

    def read() -> None:
        try:
            data = os.read(stdin, 65536)
        except OSError:
            data = b""
        if data:
            handler.received(data)
        else:
            loop.remove_reader(stdin)
            handler.input_ended()

    modes = termios.tcgetattr(stdin) if channel.client.pty else None
    if modes:
        tty.setraw(stdin)
        loop.add_signal_handler(signal.SIGWINCH, lambda: handler.resized(*os.get_terminal_size()))
    for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        loop.add_signal_handler(ending, handler.input_ended)
    try:
        try:
            loop.add_reader(stdin, read)
        except PermissionError:  # A file cannot be polled, and is always ready.
            read()
            handler.input_ended()
        return await channel.closed
    finally:
        loop.remove_reader(stdin)
        handler.closed()
        if modes:
            with suppress(termios.error):
                termios.tcsetattr(stdin, termios.TCSAFLUSH, modes)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""
