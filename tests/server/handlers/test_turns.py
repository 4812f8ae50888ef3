"""`turns`, and starting up with games in the store: over real SSH."""

import asyncio
import json
import time
from datetime import datetime

from server.app import Server, ServerConfig
from tests.support.scenarios import host_table, log_in, session_of, start_match
from tests.support.ssh_client import new_key, run_command


async def slow_game(server):
    key = new_key()
    _, table = await host_table(server, "ada", key=key)
    session_of(server, "ada").hosting().set_clock("slow")
    await log_in(server, "lin", f"join {table.code}")
    await start_match(table)
    if not table.deadline_of(table.seats[0].person):
        lin = session_of(server, "lin")
        prompt = table.live_match.move_queue.match.prompt(1)
        lin.act(prompt.id, prompt.default)
        await server.store.flush()
    return key, table.code


async def test_turns_lists_what_awaits_a_key_without_loading_it(start_server):
    server = await start_server()
    key, code = await slow_game(server)
    await server.close()
    server = await start_server()
    (turn,) = json.loads((await run_command(server.port, "turns --json", key=key)).stdout)
    assert turn == {"code": code, "game": "chance", "deadline": turn["deadline"]}
    assert 23.9 < (datetime.fromisoformat(turn["deadline"]).timestamp() - time.time()) / 3600 <= 24
    (line,) = (await run_command(server.port, "turns", key=key)).stdout.splitlines()
    assert line.startswith(f"{code}  chance") and line.endswith("24 h left")
    assert server.lobby.tables[code].live_match is None


async def test_turns_prints_nothing_when_nothing_awaits_and_needs_a_key(server):
    answers = [await run_command(server.port, line, key=new_key()) for line in ("turns", "turns --json")]
    assert [(answer.exit_status, answer.stdout) for answer in answers] == [(0, ""), (0, "[]\n")]
    assert (await run_command(server.port, "turns")).exit_status == 1


async def test_whoever_calls_before_the_tables_are_back_waits_for_them(start_server, tmp_path):
    server = await start_server()
    key, code = await slow_game(server)
    await server.close()
    server = Server(ServerConfig(tmp_path / "data", tmp_path / "keys"))
    try:
        await server.listen()
        _, early = await asyncio.open_connection("127.0.0.1", server.port)
        asking = asyncio.create_task(run_command(server.port, "turns", key=key))
        assert server.listener.connections == 0
        await server.restore()
        assert (await asking).stdout.startswith(code)
        early.close()
    finally:
        await server.close()
