"""The OpenSSH, PuTTY and Dropbear clients, playing on the whole server."""

import asyncio
import os
import pty
import termios
import tty
from contextlib import asynccontextmanager

import pytest

from server.ssh.key_files import host_keys
from tests.support.scenarios import exit_message
from tests.support.ssh_client import Terminal, until
from tests.support.stock_clients import CLIENTS, KEY_TYPES, ClientCommand, client_command, key_of, require_program


class Window(Terminal):
    """A terminal with a client program in it."""

    def __init__(self, keyboard):
        super().__init__((80, 24))
        self._keyboard = keyboard

    def send(self, keys):
        os.write(self._keyboard, keys.encode())

    async def show(self, process):
        while data := await process.stdout.read(65536):
            self.data_received(data, None)
        self.errors = (await process.stderr.read()).decode(errors="replace")
        self.status = await process.wait()
        self.connection_lost(None)


@asynccontextmanager
async def window(server, folder, client, **how):
    (host_key,) = host_keys(folder / "keys")
    command = client_command(client, server.port, folder / "home", host_key=host_key, terminal=True, **how)
    keyboard, terminal = pty.openpty()
    tty.setraw(terminal)
    termios.tcsetwinsize(terminal, (24, 80))
    process = await command.start(stdin=terminal)
    shown = Window(keyboard)
    showing = asyncio.create_task(shown.show(process))
    try:
        yield shown
    finally:
        if process.returncode is None:
            process.kill()
        await showing
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.parametrize("kind", [None, *KEY_TYPES])
@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_plays_with_any_key_or_none(server, tmp_path, client, kind):
    keys = [key_of(kind)] if kind else []
    async with window(server, tmp_path, client, keys=keys, command="play stand") as ada:
        await ada.sees("Enter confirm")
        (session,) = server.lobby.sessions
        move_queue = session.table.live_match.move_queue
        assert session.person.key == (keys[0].get_fingerprint() if keys else None)
        asked = session.viewer.navigator.base.table.prompt.id

        ada.send("\r")
        await until(lambda: (prompt := session.viewer.navigator.base.table.prompt) and prompt.id != asked)
        await ada.chat("good game")
        await until(lambda: session.table.messages.among_players)
        ada.send("\x03")

        assert await ada.ends() == 0
        assert move_queue.match.moves and exit_message(ada)
        assert "assword" not in ada.errors


async def test_openssh_plays_a_whole_game_with_enter_alone_from_the_first_screen(server, tmp_path):
    async with window(server, tmp_path, "ssh", keys=[key_of("ssh-ed25519")]) as ada:
        await ada.sees("Your name")
        ada.send("\r")
        await ada.enters_until("Game over")
        (table,) = server.lobby.tables.values()
        assert table.live_match.move_queue.record.ending.manner == "played"
        ada.send("\x03")
        assert await ada.ends() == 0


@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_passes_on_a_refusal_and_its_status(server, tmp_path, client):
    (host_key,) = host_keys(tmp_path / "keys")
    status, output, errors = await client_command(client, server.port, tmp_path / "home", host_key=host_key).run()
    assert (status, output) == (1, "")
    assert "This needs a terminal" in errors


async def test_ssh_audit_finds_no_failing_line_in_the_whole_server(server):
    audit = ClientCommand(
        [require_program("ssh-audit"), "--no-colors", "--port", str(server.port), "127.0.0.1"], dict(os.environ)
    )
    _, report, _ = await audit.run()
    assert server.fingerprint in report
    assert "[fail]" not in report
