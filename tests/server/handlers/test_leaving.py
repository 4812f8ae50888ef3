"""Every way out gives the terminal back, and frees the name and the seat for their owner."""

import re
import signal

import pytest

from server.app import CLOSING
from server.limits import Limits
from tests.support.scenarios import arrive, deal, drawn, host, last_words, list_keys, navigator_of, session_of
from tests.support.ssh_client import new_key, open_terminal, server_process, until


def hot_keys(room, name):
    question = navigator_of(room, name).page.question()
    return [choice.key for choice in (*question.choices, *question.extras) if len(choice.key) == 1]


async def assert_ctrl_c_quits_after(keys, terminal):
    terminal.send(keys + "\x03")
    assert await terminal.ends() == 0, keys
    assert last_words(terminal)


async def test_ctrl_c_quits_from_the_lobby_and_every_screen_that_it_opens(room, tmp_path):
    list_keys(tmp_path, "admins", key := new_key())
    ada = await arrive(room, "ada", key=key)
    keys = hot_keys(room, "ada")
    assert len(keys) > 8
    await assert_ctrl_c_quits_after("", ada)
    for hot_key in keys:
        await assert_ctrl_c_quits_after(hot_key, await arrive(room, "ada", key=key))
        await room.store.flush()
        for table in list(room.lobby.tables.values()):
            room.lobby.close_table(table)
        await until(lambda: not room.lobby.tables)


@pytest.mark.parametrize("stage", ["waiting", "playing", "finished"])
async def test_ctrl_c_quits_from_a_table_and_every_screen_that_it_opens(room, stage):
    _, table = await host(room, "lin")
    key, command = new_key(), f"{'watch' if stage == 'finished' else 'join'} {table.code}"
    ada = await arrive(room, "ada", command, key=key)
    if stage != "waiting":
        await deal(table)
    if stage == "finished":
        room.lobby.close_table(table)
    await until(lambda: table.status == stage)
    keys = hot_keys(room, "ada")
    assert len(keys) > 2
    await assert_ctrl_c_quits_after("", ada)
    for hot_key in keys:
        await assert_ctrl_c_quits_after(hot_key, await arrive(room, "ada", command, key=key))


@pytest.mark.parametrize(
    "options",
    [{}, {"command": "learn chance"}, {"command": "learn stand"}, {"size": (20, 5)}],
    ids=["welcome", "one lesson", "the other lesson", "too small"],
)
async def test_ctrl_c_quits_from_the_other_screens(room, options):
    await assert_ctrl_c_quits_after("", await drawn(await room.visit(**options)))


@pytest.mark.parametrize("unfinished", ["\x1b", "\x1b[", "\x1b[M", "\x1b]", "\x1b[200~half a paste", b"\xe2\x82"])
async def test_ctrl_c_quits_in_the_middle_of_anything(room, unfinished):
    ada = await arrive(room, "ada")
    ada.send(unfinished)
    await assert_ctrl_c_quits_after("", ada)


async def test_the_terminal_is_restored_after_q(room):
    ada = await arrive(room, "ada")
    ada.send("q")
    assert await ada.ends() == 0
    assert last_words(ada)


async def test_the_terminal_is_restored_when_the_input_ends(room):
    ada = await arrive(room, "ada")
    ada.channel.write_eof()
    assert await ada.ends() == 0
    assert last_words(ada)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
async def test_the_terminal_is_restored_when_the_server_stops(tmp_path, ending):
    async with server_process(tmp_path) as (server, port):
        ada = await open_terminal(port, "play stand")
        await ada.sees("Enter")
        server.send_signal(ending)
        assert (await ada.ends(), await server.wait()) == (1, 0)
        ada.drop()
    assert last_words(ada).startswith(CLOSING)


async def test_a_closed_window_frees_a_guests_name(room):
    (await arrive(room, "ada")).drop()
    await until(lambda: not room.lobby.sessions)
    await drawn(await room.visit(name="ada"))
    assert [visit.person.name for visit in room.lobby.sessions] == ["ada"]


@pytest.mark.parametrize("key", [new_key(), None], ids=["by key", "by a guest's secret"])
async def test_a_ghost_holds_neither_the_name_nor_the_seat_against_their_owner(room, key):
    lin, table = await host(room, "lin")
    ghost = await arrive(room, "ada", f"join {table.code}", key=key)
    await deal(table)
    ghost.channel.pause_reading()
    command = None if key else re.search(r"rejoin \w+", ghost.raw)[0]

    ada = await drawn(await room.visit(command, key=key, name="somebody"))

    assert sorted(visit.person.name for visit in room.lobby.sessions) == ["ada", "lin"]
    assert session_of(room, "ada").chair is table.chairs[1] and table.chairs[1].present
    ghost.channel.resume_reading()
    assert await ghost.ends() == 1
    assert last_words(ghost)
    await ada.says("back again")
    await lin.sees("back again")
    assert table.chairs[1].present


async def test_a_link_that_dies_silently_is_found_and_its_person_goes(open_room):
    room = await open_room(limits=Limits(keepalive_seconds=0.5))
    ada = await drawn(await room.visit())
    ada.connection._transport.pause_reading()
    await until(lambda: not room.lobby.sessions and not room.listener.connections)
    assert (len(room.lobby.people), room.listener.counters.timeouts) == (0, 1)
