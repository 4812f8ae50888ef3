import asyncio
import csv
import json
from collections import Counter

import pytest

from tests.support.bot_clients import BotClient
from tests.support.ssh_client import TIMEOUT, connect, new_key, run_command, server_process


async def new(port, key, flags):
    return json.loads((await run_command(port, f"tournament new {flags} --json", key)).stdout)["code"]


async def shown_once(port, code, condition):
    async with asyncio.timeout(4 * TIMEOUT), await connect(port) as connection:
        while not condition(shown := json.loads((await connection.run(f"tournament show {code} --json")).stdout)):
            await asyncio.sleep(0.2)
    return shown


class Program:
    """Joins for one game after another, as a shell loop would, until it is refused."""

    def __init__(self, name):
        self.name, self.key, self.matches = name, new_key(), []

    async def play(self, port, code, stops=lambda program, prompt: False):
        while True:
            async with await connect(port, self.key) as connection:
                process = await connection.create_process(f"bot join {code} --name {self.name}", encoding=None)
                client = BotClient(connection, process)
                async for line in process.stdout:
                    message = json.loads(line or "{}")
                    if message.get("type") == "prompt":
                        if stops(self, message):
                            return "stopped"
                        client.answer(message)
                    elif message.get("type") == "over":
                        self.matches.append(message["match"])
                if (ended := await process.wait()).exit_status:
                    return ended.stderr.decode()


async def test_nine_entrants_with_a_drop_out_and_a_kill_in_mid_round_have_every_game_counted_once(tmp_path):
    organiser, programs = new_key(), [Program(f"Robo{letter}") for letter in "ABCDEFGH"]
    async with server_process(tmp_path, "--pace", "instant") as (process, port):
        code = await new(port, organiser, "chance --rounds 2 --programs --clock none")
        person = await connect(port, new_key(), "zoe")
        zoe = await person.create_process(f"plain join {code}")
        # RoboA stops answering, so the kill finds its table in play and the other two finished.
        holds_up = asyncio.Event()

        def stops(program, prompt):
            if program is programs[0] and prompt["prompt"] > 5:
                holds_up.set()
            return program is programs[0] and holds_up.is_set()

        playing = [asyncio.create_task(program.play(port, code, stops)) for program in programs]
        await shown_once(port, code, lambda shown: len(shown["standings"]) == 9)
        assert (await run_command(port, f"tournament start {code}", organiser)).exit_status == 0
        await shown_once(port, code, lambda shown: shown["tables"])
        for line, answer in (("leave", "Walk out"), ("walk out", "Drop out"), ("drop out", "Play again")):
            zoe.stdin.write(f"{line}\n")
            await asyncio.wait_for(zoe.stdout.readuntil(answer), TIMEOUT)
        await asyncio.wait_for(holds_up.wait(), TIMEOUT)
        before = await shown_once(port, code, lambda shown: len(shown["tables"]) == 1)
        assert (before["status"], before["round"]) == ("playing", 1)
        process.kill()
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        person.abort()

    async with server_process(tmp_path, "--pace", "instant") as (_, port):
        assert await shown_once(port, code, lambda shown: shown["tables"]) == before
        farewells = await asyncio.wait_for(asyncio.gather(*(one.play(port, code) for one in programs)), 4 * TIMEOUT)
        assert set(farewells) == {"That tournament is over.\n"}
        final = await shown_once(port, code, lambda shown: True)
        assert (final["status"], final["round"]) == ("finished", 2)
        expected = Counter()
        for match in {match for program in programs for match in program.matches}:
            record = json.loads((await run_command(port, f"record {match}")).stdout)
            names, places = [seat["name"] for seat in record["seats"]], record["ending"]["result"]["places"]
            places = [9 if name == "zoe" else place for name, place in zip(names, places, strict=True)]
            for name, own in zip(names, places, strict=True):
                beaten = sum(other > own for other in places) + (places.count(own) - 1) / 2
                expected.update({(name, "points"): 12 * beaten / (len(names) - 1), (name, "games"): 1})
        counted = {(one["name"], field): one[field] for one in final["standings"] for field in ("points", "games")}
        assert counted == expected
        assert sorted(one["games"] for one in final["standings"]) == [1] + [2] * 8


async def test_the_csv_has_no_formula_and_the_text_has_every_name(server):
    code = await new(server.port, new_key(), "stand --rounds=2 --programs --private --clock relaxed --at 2h")
    clients = [await BotClient.start(server, f"join {code} --name {name}") for name in ("-2-A1", "Robo")]
    shown = await shown_once(server.port, code, lambda shown: len(shown["standings"]) == 2)
    assert [shown[field] for field in ("status", "round", "private", "clock")] == ["waiting", 0, True, "relaxed"]
    table = (await run_command(server.port, f"tournament show {code} --csv")).stdout
    assert sorted(row["name"] for row in csv.DictReader(table.splitlines())) == ["'-2-A1", "Robo"]
    text = (await run_command(server.port, f"tournament show {code.lower()}")).stdout
    assert all(words in text for words in ("-2-A1", "Robo", "a relaxed clock", " UTC"))
    for client in clients:
        client.connection.abort()


async def test_a_program_without_a_key_is_the_same_entrant_next_time_and_hears_of_a_cancellation(server):
    key = new_key()
    code = await new(server.port, key, "chance --rounds 1 --programs")
    first = await BotClient.start(server, f"join {code} --name Robo")
    await shown_once(server.port, code, lambda shown: shown["standings"])
    second = await BotClient.start(server, f"join {code} --name Robo")
    assert await first.status() == 1
    assert len((await shown_once(server.port, code, lambda shown: True))["standings"]) == 1
    assert (await run_command(server.port, f"tournament cancel {code}", key)).exit_status == 0
    ended = await second.process.wait(timeout=TIMEOUT)
    assert (ended.exit_status, ended.stdout, ended.stderr) == (1, b"", b"The tournament is off.\n")


@pytest.mark.parametrize(
    ("command", "has_key", "reason"),
    [
        ("tournament new chance --rounds 2", False, "needs an SSH key"),
        ("tournament new chance", True, "how many rounds"),
        ("tournament new chance --rounds ²", True, "how many rounds"),
        ("tournament new chance --rounds 0", True, "1 to 20 rounds"),
        ("tournament new chess --rounds 2", True, "no game called"),
        ("tournament new chance --rounds 2 --at soon", True, "not a time"),
        ("tournament new chance --rounds 2 --at 2001-01-01T10:00", True, "next 30 days"),
        ("tournament new chance --rounds 2 --fast", True, "Usage"),
        ("tournament show CODE --json --csv", False, "Usage"),
        ("tournament show ZZZZZ", False, "no tournament"),
        ("tournament start CODE", True, "Only the organiser"),
        ("bot join CODE --name Robo", True, "people only"),
        ("bot join CODE", False, "by name"),
    ],
)
async def test_a_bad_command_is_refused_with_its_cause(server, command, has_key, reason):
    code = await new(server.port, new_key(), "chance --rounds 1")
    done = await run_command(server.port, command.replace("CODE", code), new_key() if has_key else None)
    assert (done.exit_status, done.stdout) == (1, "")
    assert reason in done.stderr
