import json
import re
import sys
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from engine.lobby.tables.live_match import TIMEOUTS_ALLOWED
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from engine.stand import Ability
from server.handlers.bot_api import LONGEST_LINE
from server.handlers.line_reader import LineReader
from server.limits import Limits
from server.ssh.key_files import host_keys
from tests.support.bot_clients import BotClient, TableHost
from tests.support.clocks import ManualClock
from tests.support.ssh_client import new_key, run_command, until
from tests.support.stock_clients import ClientCommand, client_command

ROOT = Path(__file__).parents[3]
TIMING = TimeControl(pace=0)


@pytest.fixture
async def start_bot():
    programs = []

    async def start_bot(*arguments, **options):
        programs.append(await BotClient.start(*arguments, **options))
        return programs[-1]

    yield start_bot
    for program in programs:
        program.connection.abort()


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def frozen_clock_server(start_server, clock):
    return await start_server(clock)


@pytest.fixture
async def duel(frozen_clock_server, start_bot):
    """A person and a program have begun Last Stand, and both have their boards to arrange."""
    host = TableHost(frozen_clock_server, "stand")
    program = await start_bot(frozen_clock_server, f"join {host.table.code} --name Robo")
    await program.next("hello")
    await host.start()
    return host, program, await program.next("prompt")


@pytest.mark.parametrize("game", GAMES)
async def test_the_sample_client_plays_to_the_end_through_openssh(game, server, tmp_path):
    command = f"bot play {game} --against easy,normal --name Sample"
    ssh = client_command(
        "ssh", server.port, tmp_path / "home", host_key=host_keys(tmp_path / "keys")[0], command=command
    )
    status, output, errors = await ClientCommand(
        [sys.executable, "-I", str(ROOT / "examples/bot.py"), *ssh.argv[1:]], ssh.env
    ).run()
    assert status == 0, errors
    assert re.fullmatch(
        rf"Playing {game} as Sample at table \w{{4}}\nGame over, won by .+\. .+\nMatch id: \w{{12}}\n", output
    )
    assert "Traceback" not in errors


@pytest.mark.parametrize("game", GAMES)
async def test_a_program_is_sent_every_move_as_its_own_seat_sees_it_and_never_the_seed(game, server, start_bot):
    program = await start_bot(server, f"play {game} --against normal,normal,easy")
    hello = await program.next("hello")
    table = server.lobby.tables[hello["table"]]
    over = await program.play_out()
    record = table.live_match.move_queue.record
    assert (await program.status(), over["match"]) == (0, record.id)
    assert over["result"] == json.loads(msgspec.json.encode(record.ending.result))
    assert record.seed not in json.dumps(program.received)
    assert not re.search(r'"(seed|luck|secrets|pile|sealed|draws)"', json.dumps(program.received))
    updates = [line for line in program.received if line["type"] == "update"]
    assert [line["moves"] for line in updates] == list(range(len(record.moves) + 1))
    assert {line["view"]["seat"] for line in program.received if "view" in line} == {0}
    assert {move.by for move in record.moves if move.seat == 0} <= {"person", "clock"}
    assert any(move.by == "person" for move in record.moves)
    assert_documented(program.received)


def assert_documented(lines):
    page = (ROOT / "docs/bot-protocol.md").read_text()
    samples = [json.loads(line) for line in re.findall(r'^\{"v": 1, "type".*', page.replace("…", ""), re.M)]
    fields = {sample["type"]: set(sample) for sample in samples}
    assert [line for line in lines if set(line) != fields[line["type"]] or line["v"] != 1] == []


async def test_a_card_that_another_seat_drew_in_secret_changes_no_line(duel):
    host, program, prompt = duel
    move_queue, lines = host.table.live_match.move_queue, []
    state = move_queue.match.state
    person = state.table.players[0]
    drawing = msgspec.structs.replace(person, ability=Ability.ALTERNATE_REALITY, unknown=1)
    for card in dict.fromkeys(person.unseen):
        secrets = (msgspec.structs.replace(state.secrets[0], drawn=(card,)), *state.secrets[1:])
        drawn = msgspec.structs.replace(state, table=state.table.with_player(0, drawing), secrets=secrets)
        move_queue.match = msgspec.structs.replace(move_queue.match, state=drawn, moves=move_queue.match.moves + 1)
        host.table.changed()
        assert host.view.position.hand == (card,)
        lines.append(await program.next("update") | {"moves": None})
    assert len(lines) > 1
    assert all(line == lines[0] for line in lines)
    assert lines[0]["view"]["draft"] == prompt["view"]["draft"]


async def test_a_program_at_a_persons_table_is_labelled_as_a_bot(server, start_bot):
    person = await server.open_terminal("quick chance")
    await until(lambda: server.lobby.tables)
    program = await start_bot(server, f"join {next(iter(server.lobby.tables)).lower()} --name Robo")
    update = await program.next("update")
    assert update["players"][:2] == [{"name": "ada", "bot": False}, {"name": "Robo", "bot": True}]
    await person.sees(r"Robo\b.*\bbot")


async def test_a_program_has_a_persons_clock_and_the_default_is_played_when_it_runs_out(duel, clock):
    host, program, prompt = duel
    assert prompt["seconds"] == TIMING.arranging == host.view.deadline - clock.now()
    await host.take_default()
    clock.advance(TIMING.arranging - 1)
    assert host.table.live_match.move_queue.is_idle
    assert host.view.awaited == (1,)
    clock.advance(1)
    update = await program.next("update", moves=2)
    assert update["view"]["players"][1]["board"] == prompt["default"]["board"]
    program.answer(prompt)
    assert (await program.next("error"))["message"] == "Too late: the game has moved on."
    assert host.view.moves == 2


async def test_a_silent_program_is_stood_in_for_and_an_empty_line_takes_its_seat_back(duel, clock):
    host, program, _ = duel
    chair, move_queue = host.table.seats[1], host.table.live_match.move_queue
    while not chair.stand_in:
        await (host.take_default() if host.view.prompt else until(lambda: move_queue.is_idle and clock.fire_next()))
        await until(lambda: move_queue.is_idle)
    await program.next("update", stand_in=True)
    assert sum(line["type"] == "prompt" for line in program.received) == TIMEOUTS_ALLOWED
    program.send(b"\n")
    await program.next("update", stand_in=False)
    assert host.view.seats[1].presence == "here"


WRONG_LINES = {
    b"hello": "Expected",
    b"[]": "Expected",
    b'{"prompt": ID}': "missing required field `action`",
    b'{"prompt": "ID", "action": {"type": "pass"}}': "Expected `int`",
    b'{"prompt": ID, "action": {"type": "\xff\xfe"}}': "Expected",
    b'{"prompt": ID, "action": {"type": "\\ud800"}}': "Expected",
    b'{"prompt": ID, "action": {"a": ' + b"[" * 1_900 + b"]" * 1_900 + b"}}": "Expected|not an action",
    b'{"v": 2, "prompt": ID, "action": DEFAULT}': "version 1",
    b'{"prompt": ID, "action": {"type": "\\u001b[2Jbid"}}': "not an action of Last Stand",
    b'{"prompt": ID, "action": {"type": "pass", "seat": 0}}': "unknown field `seat`",
    b'{"prompt": ID, "action": {"type": "nope"}}': ".",
    b'{"prompt": ID, "action": {"type": "arrange", "board": [["NOPE"]]}}': ".",
    b'{"prompt": 999, "action": DEFAULT}': "Too late",
    b'{"prompt": -1, "action": DEFAULT}': "Too late",
    b'{"prompt": ID, "action": DEFAULT}' + b" " * LONGEST_LINE: "at most 4,096 bytes",
    b"x" * 10 * LONGEST_LINE: "at most 4,096 bytes",
}


async def test_each_malformed_oversized_late_or_illegal_line_gets_one_error_and_changes_nothing(duel):
    host, program, prompt = duel
    before, view, received = host.table.live_match.move_queue.match, host.view, len(program.received)
    asked_again = 0
    for line, reason in WRONG_LINES.items():
        line = line.replace(b"ID", b"%d" % prompt["prompt"]).replace(b"DEFAULT", json.dumps(prompt["default"]).encode())
        program.send(line + b"\n")
        error = await program.next("error")
        assert re.search(reason, error["message"]), line[:80]
        assert error["message"].isprintable()
        if error["prompt"] == prompt["prompt"]:
            assert await program.next("prompt") == prompt
            asked_again += 1
        assert host.table.live_match.move_queue.match is before
        assert host.view is view
    program.answer(prompt)
    await program.next("update", moves=1)
    assert Counter(line["type"] for line in program.received[received:]) == {
        "error": len(WRONG_LINES),
        "prompt": asked_again,
        "update": 1,
    }
    assert asked_again in (4, 5)  # Python 3.13 can parse the deeply nested line, which is then a fifth wrong action.
    assert_documented(program.received)


async def test_an_answer_sent_twice_is_played_once(duel):
    host, program, prompt = duel
    program.answer(prompt)
    program.answer(prompt)
    await program.next("error")
    await until(lambda: host.view.moves and host.table.live_match.move_queue.is_idle)
    assert host.view.moves == 1


async def test_an_answer_refused_because_a_late_one_was_still_waiting_is_asked_for_again(
    duel, frozen_clock_server, monkeypatch
):
    host, program, prompt = duel
    store, held = frozen_clock_server.store, []
    add_move = store.add_move
    monkeypatch.setattr(store, "add_move", lambda *move: held.append(move))
    host.session.act(host.view.prompt.id, host.view.prompt.default)
    monkeypatch.undo()
    program.answer(prompt | {"prompt": 999})
    program.answer(prompt)
    assert (await program.next("error"))["prompt"] == prompt["prompt"]
    add_move(*held.pop())
    again = await program.next("prompt")
    assert (await program.next("error"))["prompt"] == 999
    program.answer(again)
    await program.next("update", moves=2)


async def test_a_program_that_keeps_giving_an_illegal_answer_is_sent_away_and_not_left_hanging(duel):
    _, program, line = duel
    while line["type"] == "prompt":
        program.answer(line, {"type": "nope"})
        line = await program.next("prompt", "bye")
    assert line["message"] == "Too many lines were refused."


async def test_a_flood_of_wrong_lines_ends_the_connection_and_not_the_persons_game(duel):
    host, program, _ = duel
    program.send(b"?\n" * 1_000)
    assert (await program.next("bye"))["message"] == "Too many lines were refused."
    assert await program.status() == 1
    assert sum(line["type"] == "error" for line in program.received) == 200 + 1
    await until(lambda: host.view.seats[1].presence == "left")
    assert host.view.status == "playing"


async def test_a_program_receives_announcements_and_is_told_when_the_server_stops(frozen_clock_server, duel):
    _, program, _ = duel
    frozen_clock_server.lobby.announce("Back in five.")
    assert (await program.next("notice"))["message"] == "Announcement: Back in five."
    await frozen_clock_server.listener.close("Closing time.")
    assert (await program.next("bye"))["message"] == "Closing time."
    assert await program.status() == 1
    assert_documented(program.received)


async def test_a_program_with_a_key_and_a_name_comes_back_to_its_seat_and_a_mistake_does_not_unseat_it(
    frozen_clock_server, start_bot
):
    key = new_key()
    first = await start_bot(frozen_clock_server, "play stand --name Robo", key)
    hello, prompt = await first.next("hello"), await first.next("prompt")
    for mistake in ("play stnad", f"play chance --against {','.join(['easy'] * 9)}"):
        assert (await run_command(frozen_clock_server.port, f"bot {mistake} --name Robo", key)).exit_status == 1
    assert frozen_clock_server.lobby.tables[hello["table"]].seats[0].present
    second = await start_bot(frozen_clock_server, "play stand --name Robo", key)
    assert (await second.next("hello"), await second.next("prompt")) == (hello, prompt)
    assert "somewhere else" in (await first.next("bye"))["message"]
    second.connection.abort()
    await until(lambda: not frozen_clock_server.lobby.sessions)
    third = await start_bot(frozen_clock_server, f"join {hello['table']} --name Robo", key)
    assert await third.next("prompt") == prompt


async def test_a_program_may_sit_at_no_more_tables_than_a_person(start_server, start_bot):
    server, key = await start_server(limits=Limits(tables_per_person=1)), new_key()
    await (await start_bot(server, "play stand --name Robo", key)).next("prompt")
    refusal = await run_command(server.port, "bot play chance --name Robo", key)
    assert (refusal.exit_status, refusal.stdout) == (1, "")
    assert "Finish or leave" in refusal.stderr


async def test_a_nameless_program_that_sends_nothing_is_greeted_and_leaves_no_table_behind(server):
    done = await run_command(server.port, "bot play chance", input="nonsense\n")
    kinds = [json.loads(line)["type"] for line in done.stdout.splitlines()]
    assert (done.exit_status, kinds[0], kinds[-1], kinds.count("error")) == (0, "hello", "bye", 1)
    await until(lambda: not server.lobby.tables and not len(server.lobby.people))


async def test_a_program_can_be_tried_by_hand_in_a_terminal(frozen_clock_server, start_bot):
    program = await start_bot(frozen_clock_server, "play stand", term_type="xterm")
    prompt = await program.next("prompt")
    program.send(json.dumps({"prompt": prompt["prompt"], "action": prompt["default"]}).encode() + b"\r")
    assert (await program.next("update", "error"))["moves"] == 1


async def test_wrong_commands_get_one_plain_line_and_take_no_seat(server):
    for command, reason in {
        "": "Usage: bot play GAME",
        "play chance --name": "Usage: bot play GAME",
        "join K7PM --against easy": "Usage: bot play GAME",
        "play poker": "no game called",
        "play chance --against genius": "easy, normal, expert",
        "play stand --against easy,easy,easy,easy": "1 to 3 opponents",
        "join K7PM": "no table",
    }.items():
        done = await run_command(server.port, f"bot {command}")
        assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert reason in done.stderr
    assert (server.lobby.tables, server.lobby.sessions, len(server.lobby.people)) == ({}, {}, 0)


@pytest.mark.parametrize("size", [1, 2, 3, 5, 100])
def test_lines_come_out_the_same_however_the_bytes_are_cut_up(size):
    data, lines = b"one\nfour\nfive!\n\nmuch too long\ntwo\nunfinished", LineReader(4)
    read = [line for at in range(0, len(data), size) for line in lines.feed(data[at : at + size])]
    assert read == [b"one", b"four", None, b"", None, b"two", None]
