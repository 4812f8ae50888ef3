"""Putting people where a test needs them, and reading what their terminals were left with."""

import asyncio
import re

from engine.lobby.player_session import PlayerSession
from tests.support.clocks import ManualClock
from tests.support.ssh_client import until

MAIN_SCREEN = "\x1b[?1049l"


class ShortWaitClock(ManualClock):
    """The server's shortest pauses pass by themselves. Anything that a person could notice waits for the test."""

    def later(self, seconds, call):
        if seconds < 0.05:
            return asyncio.get_running_loop().call_soon(call)
        return super().later(seconds, call)


def session_of(server, name):
    """Makes requests as this person, over the connection that they have."""
    return PlayerSession(server.lobby, server.lobby.people.named(name).session)


def navigator_of(server, name):
    return session_of(server, name).subscriber.viewer.navigator


async def first_frame(terminal):
    await terminal.wait(lambda: "\x1b]2;" in terminal.raw, "a whole frame")
    return terminal


async def log_in(server, name, command=None, **options):
    """With no command, in the lobby and past the question of a name."""
    terminal = await first_frame(await server.open_terminal(command, name=name, **options))
    navigator = navigator_of(server, name)
    await until(lambda: not (navigator.session.table and navigator.session.table.is_starting))
    if navigator.page is not navigator.base and command is None:
        terminal.send("\r")
        await until(lambda: navigator.page is navigator.base)
    return terminal


async def host_table(server, name, game="chance", *, private=False, **options):
    """Someone at a new table, and the table."""
    terminal = await log_in(server, name, **options)
    session_of(server, name).create(game, private=private)
    return terminal, session_of(server, name).table


async def start_match(table):
    table.start()
    await until(lambda: table.live_match)


def chat_in(server):
    return [entry.text for entry in server.lobby.directory.view().chat]


def failures(caplog):
    lines = [(record.levelname, record.getMessage()) for record in caplog.records]
    return [line for level, line in lines if level != "INFO" or "traceback=" in line]


def exit_message(terminal):
    """What follows the screens, once every mode that they changed has been put back."""
    first, last = {}, {}
    for mode, state in re.findall(r"\x1b\[\?(\d+)([hl])", terminal.raw):
        first.setdefault(mode, state)
        last[mode] = state
    assert first.keys() >= {"1049", "25", "2004", "1000"}
    assert [mode for mode in first if first[mode] == last[mode]] == []
    screens, _, words = terminal.raw.rpartition(MAIN_SCREEN)
    assert re.findall(r"\x1b\[[\d;]*m", screens)[-1] == "\x1b[0m"
    assert words.endswith("\r\n") and "\x1b" not in words and "\n" not in words.replace("\r\n", "")
    return words.replace("\r\n", "\n").strip()


def write_key_list(tmp_path, name, *keys):
    """Write `admins` or `allowed`."""
    (tmp_path / "keys").mkdir(exist_ok=True)
    (tmp_path / "keys" / name).write_bytes(b"".join(key.export_public_key() for key in keys))


CLIENTS = {
    "true": {"term": "xterm-256color", "env": {"COLORTERM": "truecolor"}},
    "256": {"term": "xterm-256color"},
    "16": {"term": "xterm"},
    "none": {"term": "xterm-256color", "env": {"NO_COLOR": "1"}},
}


def depths_sent(terminal):
    found = set()
    for codes in re.findall(r"\x1b\[([\d;]*)m", terminal.raw):
        for code in re.findall(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+", codes):
            if ";" in code:
                found.add("true" if code[3] == "2" else "256")
            elif 30 <= int(code) <= 47 or int(code) >= 90:
                found.add("16")
    return found or {"none"}
