"""`table new` and `table start`, over real SSH."""

import asyncio
import json

import pytest

from tests.support.bot_clients import BotClient
from tests.support.ssh_client import new_key, run_command, server_process


async def run(server, command, key=None):
    done = await run_command(server.port, command, key)
    return done.exit_status, done.stdout, done.stderr


async def new_table(server, arguments, key=None):
    status, output, errors = await run(server, f"table new {arguments} --json", key)
    assert status == 0, errors
    return json.loads(output)


@pytest.mark.parametrize("arguments", ["chance", "stand --private --clock=relaxed"])
async def test_two_programs_play_a_game_with_no_person(server, arguments):
    maker = new_key()
    code = (await new_table(server, arguments, maker))["code"]
    assert await run(server, f"table start {code}", maker) == (1, "", f"Nobody is at table {code} yet.\n")
    programs = [await BotClient.start(server, f"join {code} --name {name}") for name in ("Robo", "Tin")]
    for program in programs:
        await program.next("hello")
    for stranger, reason in ((new_key(), "Only the key that made"), (None, "known by an SSH key")):
        status, _, errors = await run(server, f"table start {code}", stranger)
        assert status == 1 and reason in errors
    status, output, _ = await run(server, f"table start {code.lower()} --json", maker)
    assert (status, sorted(json.loads(output)["players"])) == (0, ["Robo", "Tin"])
    first, second = await asyncio.gather(*(program.play_out() for program in programs))
    assert first == second and len(first["result"]["places"]) == 2
    for program in programs:
        program.connection.abort()


async def test_the_invitation_is_printed_and_a_caller_with_no_key_is_told_who_starts(server):
    _, output, _ = await run(server, "table new stand --clock none")
    (table,) = server.lobby.tables.values()
    assert f"join {table.code}\n" in output and f"watch {table.code}\n" in output
    assert "first person to sit down starts it" in output and not table.time_control.timed
    assert (await new_table(server, "chance"))["start"] is None


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("table", "Usage: table new"),
        ("table new", "Usage: table new"),
        ("table new chance --clock", "Usage: table new"),
        ("table start ABCD --private", "Usage: table new"),
        ("table new chess", "no game called"),
        ("table new chance --clock sundial", "no clock called"),
        ("table start ABCD", "no table with the code"),
    ],
)
async def test_a_mistake_is_named_and_makes_no_table(server, command, reason):
    status, _, errors = await run(server, command, new_key())
    assert (status, server.lobby.tables) == (1, {}) and reason in errors


async def test_a_table_that_was_printed_outlasts_a_kill_and_so_does_its_maker(tmp_path):
    maker = new_key()
    async with server_process(tmp_path) as (_, port):
        code = json.loads((await run_command(port, "table new stand --private --json", maker)).stdout)["code"]
    async with server_process(tmp_path) as (_, port):
        assert "Nobody is at table" in (await run_command(port, f"table start {code}", maker)).stderr
