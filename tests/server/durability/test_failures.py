"""What happens to games in play when the server stops, its disk fails, or its data is damaged or restored."""

import asyncio
import json
import resource
import sys

import pytest

from server.store import back_up
from tests.support.scenarios import exit_message
from tests.support.ssh_client import TIMEOUT, connect, new_key, open_terminal, run_command, server_process
from tests.support.store_builders import sql


class Program:
    """Plays Last Chance against a bot, a move at a time. With no company it has no clock."""

    def __init__(self, name):
        self.key, self.name = new_key(), name
        self.last = {}

    async def sit(self, port):
        self.connection = await connect(port, self.key)
        self.process = await self.connection.create_process(f"bot play chance --name {self.name}")
        return await self.receive("prompt")

    async def receive(self, *kinds):
        async with asyncio.timeout(TIMEOUT):
            while True:
                message = json.loads(await self.process.stdout.readline())
                self.last[message["type"]] = message
                if message["type"] in kinds:
                    return message

    def answer(self):
        prompt = self.last["prompt"]
        self.process.stdin.write(json.dumps({"prompt": prompt["prompt"], "action": prompt["default"]}) + "\n")

    async def moves(self, count):
        for _ in range(count):
            self.answer()
            asked = await self.receive("prompt")
        return asked

    async def finishes(self):
        self.answer()
        while (await self.receive("prompt", "over"))["type"] == "prompt":
            self.answer()
        self.connection.close()
        return self.last["over"]["match"]


async def refusal_to_serve(folder):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "server", "serve", "--port", "0"),
        *("--data-dir", folder / "data", "--keys-dir", folder / "keys"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        printed, _ = await asyncio.wait_for(process.communicate(), TIMEOUT)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 1
    (line,) = printed.decode().splitlines()
    return line


async def test_sigterm_tells_players_spectators_and_programs_and_the_games_go_on_afterwards(tmp_path, start_server):
    key, program = new_key(), Program("Robo")
    async with server_process(tmp_path, "--pace", "instant") as (process, port):
        ada = await open_terminal(port, "play stand", key)
        code = (await ada.sees(r"table (\w{4})\b"))[1]
        kim = await open_terminal(port, f"watch {code}", name="kim")
        await kim.sees(f"table {code}")
        await program.sit(port)
        asked = await program.moves(2)
        assert "Another Last Call server is using" in await refusal_to_serve(tmp_path)
        process.terminate()
        for terminal in (ada, kim):
            await terminal.ends()
            assert "The server is stopping" in exit_message(terminal)
        assert "The server is stopping" in (await program.receive("bye"))["message"]
        assert await asyncio.wait_for(process.wait(), TIMEOUT) == 0
    server = await start_server()
    assert await program.sit(server.port) == asked
    await (await server.open_terminal(key=key)).sees(f"table {code}")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process")
async def test_a_disk_that_takes_no_more_pauses_the_tables_with_a_message_until_it_does(tmp_path):
    program = Program("Robo")
    async with server_process(tmp_path, "--pace", "instant") as (process, port):
        await program.sit(port)
        kim = await open_terminal(port, "watch", name="kim")
        await kim.sees("1 watching")
        before, limits = program.last["update"], resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        program.answer()
        await kim.sees("The server cannot save")
        paused = await program.receive("update")
        assert (paused["status"], paused["view"]) == ("paused", before["view"])
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)
        while program.last["update"]["view"] == before["view"]:
            await program.receive("update")
        await program.receive("prompt")
        match_id = await program.finishes()
        await kim.sees("Game over")
        assert (await run_command(port, f"record {match_id}")).exit_status == 0


async def test_a_damaged_match_is_set_aside_and_the_server_opens_with_the_rest(start_server, tmp_path):
    server, unlucky, lucky = await start_server(), Program("Una"), Program("Luke")
    for program in (unlucky, lucky):
        await program.sit(server.port)
        asked = await program.moves(2)
    await server.close()
    ((match_id,),) = sql(
        tmp_path / "data", "SELECT match_id FROM tables WHERE code = ?", unlucky.last["hello"]["table"]
    )
    sql(tmp_path / "data", "UPDATE moves SET move = replace(move, 'seat', 'meat') WHERE match_id = ?", match_id)

    server = await start_server()
    watcher = await server.open_terminal(f"watch {unlucky.last['hello']['table']}")
    await watcher.sees("Something went wrong at that table")
    listed = json.loads((await run_command(server.port, "tables --json")).stdout)
    assert [table["code"] for table in listed] == [lucky.last["hello"]["table"]]
    assert await lucky.sit(server.port) == asked
    await lucky.finishes()
    assert sql(tmp_path / "data", "SELECT set_aside FROM tables") == [("Move 1 is damaged.",)]


async def test_a_database_from_a_newer_version_is_refused_in_one_line(start_server, tmp_path):
    await (await start_server()).close()
    sql(tmp_path / "data", "PRAGMA user_version = 99")
    assert "is from a newer Last Call" in await refusal_to_serve(tmp_path)


async def test_a_backup_taken_during_a_game_is_restored_and_played_on(start_server, tmp_path):
    server, program = await start_server(), Program("Robo")
    await program.sit(server.port)
    asked = await program.moves(2)
    await asyncio.to_thread(back_up, tmp_path / "data", tmp_path / "monday.db")
    match_id = await program.finishes()
    await server.close()

    (tmp_path / "data").rename(tmp_path / "lost")
    (tmp_path / "data").mkdir()
    (tmp_path / "monday.db").rename(tmp_path / "data" / "lastcall.db")
    server = await start_server()
    assert await program.sit(server.port) == asked
    assert await program.finishes() == match_id
