"""Seeded property tests: arbitrary bytes, as a command and as typing, against a live server."""

import asyncio
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.game import Refused
from engine.lobby.tables.time_control import TimeControl
from server.app import Server, ServerConfig
from server.handlers.commands import USAGE, parse_command
from server.limits import Limits
from tests.support import random_input
from tests.support.scenarios import exit_message, failures, first_frame, write_key_list
from tests.support.ssh_client import new_key, open_terminal

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

# Ends any sequence or paste that the noise left open, so that the Ctrl+C is read as a key, after all the rest.
LAST_KEYS = b"\x18" * 3 + b"\x1b[201~\x03"


@contextmanager
def live_server(folder):
    """Hypothesis calls plain functions, so the loop runs only while an example does."""

    async def start_server():
        limits = Limits(input_bytes_per_second=10**9, code_guesses_per_minute=10**6)
        server = Server(ServerConfig(folder / "data", folder / "keys", time_control=TimeControl(pace=0), limits=limits))
        await server.open()
        return server

    with asyncio.Runner() as runner:
        server = runner.run(start_server())
        try:
            yield server, runner.run
        finally:
            runner.run(server.close())


@settings(seeded, max_examples=500)
@given(random_input.commands)
def test_any_command_is_read_as_a_known_request_or_refused_in_one_short_line(command):
    try:
        assert parse_command(command).verb in ("", *USAGE)
    except Refused as refusal:
        assert str(refusal).isprintable() and len(str(refusal)) < 120


def test_any_command_even_an_admins_gets_an_answer_and_breaks_nothing(tmp_path, caplog):
    write_key_list(tmp_path, "admins", key := new_key())

    async def send(command):
        terminal = await open_terminal(server.port, command, key, term=None)
        terminal.channel.write_eof()
        assert await terminal.ends() in (0, 1)
        terminal.drop()
        assert terminal.raw or terminal.errors or command.split()[0] in ("bot", "turns", "export")
        assert "\x1b" not in terminal.raw + terminal.errors and terminal.errors.count("\n") <= 1
        assert failures(caplog) == []

    with live_server(tmp_path) as (server, run):
        settings(seeded, max_examples=120)(given(random_input.commands)(lambda command: run(send(command))))()


@pytest.mark.parametrize("command", [None, "play chance", "play stand", "learn chance", "learn stand", "plain"])
def test_any_typing_breaks_nothing_and_ctrl_c_still_ends_the_session_cleanly(tmp_path, caplog, command):
    async def type_in(pieces):
        terminal = await open_terminal(server.port, command)
        if command != "plain":
            await first_frame(terminal)
        for piece in (*pieces, LAST_KEYS):
            terminal.send(piece)
        status = await terminal.ends()
        terminal.drop()
        assert (status, failures(caplog)) == (0, [])
        assert command == "plain" or exit_message(terminal)

    typing = st.lists(st.one_of(random_input.keys, random_input.keys, random_input.fragments), min_size=20, max_size=60)
    with live_server(tmp_path) as (server, run):
        settings(seeded, max_examples=12)(given(typing)(lambda pieces: run(type_in(pieces))))()
