"""Every way out gives the terminal back, and frees the name and the seat for their owner."""

import re
import signal

import pytest

from server.app import CLOSING
from server.limits import Limits
from tests.support.scenarios import (
    exit_message,
    first_frame,
    host_table,
    log_in,
    navigator_of,
    session_of,
    start_match,
    write_key_list,
)
from tests.support.ssh_client import new_key, open_terminal, server_process, until


def hot_keys(server, name):
    question = navigator_of(server, name).page.question()
    return [choice.key for choice in (*question.choices, *question.extras) if len(choice.key) == 1]


async def assert_ctrl_c_quits_after(keys, terminal):
    terminal.send(keys + "\x03")
    assert await terminal.ends() == 0, keys
    assert exit_message(terminal)


async def test_ctrl_c_quits_from_the_lobby_and_every_screen_that_it_opens(server, tmp_path):
    write_key_list(tmp_path, "admins", key := new_key())
    ada = await log_in(server, "ada", key=key)
    keys = hot_keys(server, "ada")
    assert len(keys) > 8
    await assert_ctrl_c_quits_after("", ada)
    for hot_key in keys:
        await assert_ctrl_c_quits_after(hot_key, await log_in(server, "ada", key=key))
        await server.store.flush()
        for table in list(server.lobby.tables.values()):
            server.lobby.close_table(table)
        await until(lambda: not server.lobby.tables)


@pytest.mark.parametrize("stage", ["waiting", "playing", "finished"])
async def test_ctrl_c_quits_from_a_table_and_every_screen_that_it_opens(server, stage):
    _, table = await host_table(server, "lin")
    key, command = new_key(), f"{'watch' if stage == 'finished' else 'join'} {table.code}"
    ada = await log_in(server, "ada", command, key=key)
    if stage != "waiting":
        await start_match(table)
    if stage == "finished":
        server.lobby.close_table(table)
    await until(lambda: table.status == stage)
    keys = hot_keys(server, "ada")
    assert len(keys) > 2
    await assert_ctrl_c_quits_after("", ada)
    for hot_key in keys:
        await assert_ctrl_c_quits_after(hot_key, await log_in(server, "ada", command, key=key))


@pytest.mark.parametrize(
    "options",
    [{}, {"command": "learn chance"}, {"command": "learn stand"}, {"size": (20, 5)}],
    ids=["welcome", "one lesson", "the other lesson", "too small"],
)
async def test_ctrl_c_quits_from_the_other_screens(server, options):
    await assert_ctrl_c_quits_after("", await first_frame(await server.open_terminal(**options)))


@pytest.mark.parametrize("unfinished", ["\x1b", "\x1b[", "\x1b[M", "\x1b]", "\x1b[200~half a paste", b"\xe2\x82"])
async def test_ctrl_c_quits_in_the_middle_of_anything(server, unfinished):
    ada = await log_in(server, "ada")
    ada.send(unfinished)
    await assert_ctrl_c_quits_after("", ada)


async def test_the_terminal_is_restored_after_q(server):
    ada = await log_in(server, "ada")
    ada.send("q")
    assert await ada.ends() == 0
    assert exit_message(ada)


async def test_the_terminal_is_restored_when_the_input_ends(server):
    ada = await log_in(server, "ada")
    ada.channel.write_eof()
    assert await ada.ends() == 0
    assert exit_message(ada)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
async def test_the_terminal_is_restored_when_the_server_stops(tmp_path, ending):
    async with server_process(tmp_path) as (process, port):
        ada = await open_terminal(port, "play stand")
        await ada.sees("Enter")
        process.send_signal(ending)
        assert (await ada.ends(), await process.wait()) == (1, 0)
        ada.drop()
    assert exit_message(ada).startswith(CLOSING)


async def test_a_closed_window_frees_a_guests_name(server):
    (await log_in(server, "ada")).drop()
    await until(lambda: not server.lobby.sessions)
    await first_frame(await server.open_terminal(name="ada"))
    assert [session.person.name for session in server.lobby.sessions] == ["ada"]


@pytest.mark.parametrize("key", [new_key(), None], ids=["by key", "by a guest's secret"])
async def test_a_ghost_holds_neither_the_name_nor_the_seat_against_their_owner(server, key):
    lin, table = await host_table(server, "lin")
    ghost = await log_in(server, "ada", f"join {table.code}", key=key)
    await start_match(table)
    ghost.channel.pause_reading()
    command = None if key else re.search(r"rejoin \w+", ghost.raw)[0]

    ada = await first_frame(await server.open_terminal(command, key=key, name="somebody"))

    assert sorted(session.person.name for session in server.lobby.sessions) == ["ada", "lin"]
    assert session_of(server, "ada").seat_state is table.seats[1] and table.seats[1].present
    ghost.channel.resume_reading()
    assert await ghost.ends() == 1
    assert exit_message(ghost)
    await ada.chat("back again")
    await lin.sees("back again")
    assert table.seats[1].present


async def test_a_connection_that_dies_silently_is_found_and_its_person_goes(start_server):
    server = await start_server(limits=Limits(keepalive_seconds=0.5))
    ada = await first_frame(await server.open_terminal())
    ada.connection._transport.pause_reading()
    await until(lambda: not server.lobby.sessions and not server.listener.connections)
    assert (len(server.lobby.people), server.listener.counters.timeouts) == (0, 1)
