"""What follows `ssh host`."""

import json
import re

import pytest

from server.handlers.commands import USAGE
from server.limits import Limits
from tests.support.scenarios import host_table, log_in, navigator_of, session_of, start_match
from tests.support.ssh_client import new_key, run_command, until
from tui.registry import GAME_UIS


async def refusal(server, command, **options):
    """The one line that a command is refused with."""
    terminal = await server.open_terminal(command, **options)
    assert await terminal.ends() == 1
    (line,) = (terminal.raw + terminal.errors).splitlines()
    assert line.isprintable()
    return line


def fill(table):
    while table.free_seats:
        table.occupancy.add_bot("easy")


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_play_goes_straight_into_a_game_against_bots(server, game):
    await log_in(server, "ada", f"PLAY {game.title()}")
    (table,) = server.lobby.tables.values()
    await until(lambda: table.live_match)
    assert table.game.name == game
    assert [chair.kind for chair in table.seats][:2] == ["guest", "bot"]


async def test_join_takes_a_seat_and_watch_takes_none(server):
    _, table = await host_table(server, "ada")
    await log_in(server, "lin", f"join {table.code.lower()}")
    await log_in(server, "kim", f"watch {table.code}")
    assert [chair.name for chair in table.seats] == ["ada", "lin"]
    assert list(table.spectators) == [session_of(server, "kim").subscriber]


async def test_watch_with_no_code_takes_the_game_being_played(server):
    await host_table(server, "ada")
    await log_in(server, "lin", "play chance")
    await log_in(server, "kim", "watch")
    assert session_of(server, "kim").table is session_of(server, "lin").table


async def test_tables_lists_the_public_tables_as_json_or_as_lines(server):
    assert (await run_command(server.port, "tables --json")).stdout == "[]\n"
    _, table = await host_table(server, "ada", "stand")
    await host_table(server, "lin", private=True)
    await log_in(server, "kim", f"watch {table.code}")
    await until(lambda: server.lobby.listings()[0].spectators)

    answer = await run_command(server.port, "tables --json")
    assert (answer.exit_status, answer.stderr) == (0, "")
    assert json.loads(answer.stdout) == [
        {"code": table.code, "game": "stand", "status": "waiting", "players": ["ada"], "spectators": 1}
    ]
    assert (await run_command(server.port, "tables")).stdout.split() == [
        table.code,
        "stand",
        "waiting",
        "1",
        "watching",
        "ada",
    ]


@pytest.mark.parametrize("game", GAME_UIS)
async def test_the_rules_print_whole_in_ascii_within_80_columns(server, game):
    answer = await run_command(server.port, f"rules {game}")
    assert answer.exit_status == 0 and answer.stdout.isascii()
    assert max(map(len, answer.stdout.splitlines())) < 80
    assert [topic.title for topic in GAME_UIS[game].rules if f"\n{topic.title}\n" not in answer.stdout] == []


@pytest.mark.parametrize("command", ["help", "--help", "help play", "play --help"])
async def test_help_lists_every_command_within_80_columns(server, command):
    answer = await run_command(server.port, command)
    assert answer.exit_status == 0
    assert re.findall(r"^  ([\w-]+)", answer.stdout, re.M) == list(USAGE)
    assert max(map(len, answer.stdout.splitlines())) < 80


async def test_printed_text_makes_no_staircase_in_a_terminal_and_has_no_returns_in_a_pipe(server):
    piped = (await run_command(server.port, "help")).stdout
    terminal = await server.open_terminal("help", size=(80, 40))
    assert await terminal.ends() == 0
    assert "\r" not in piped and terminal.text.strip() == piped.strip()


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("ls -la", 'Unknown command "ls"'),
        ("\x1b[2J" + "x" * 900, "Unknown command"),
        ("x" * 2000, "at most 1,024"),
        ("play", "chance or stand"),
        ("rules", "chance or stand"),
        ("play poker", "chance or stand"),
        ("rules poker", "chance or stand"),
        ("join", "join CODE"),
        ("join ZZZZ", 'no table with the code "ZZZZ"'),
        ("watch ZZZZ", 'no table with the code "ZZZZ"'),
        ("tables --xml", "tables [--json]"),
        ("rejoin WRONG", "wrong"),
        ("history", "SSH key"),
    ],
)
async def test_a_mistake_gets_one_clear_line_and_a_failing_status(server, command, says):
    assert says in await refusal(server, command)
    assert (len(server.lobby.sessions), len(server.lobby.people)) == (0, 0)


async def test_a_refusal_goes_to_stderr_where_there_is_no_terminal(server):
    answer = await run_command(server.port, "tables --jsno")
    assert (answer.exit_status, answer.stdout, answer.stderr.count("\n")) == (1, "", 1)


async def test_a_full_or_started_table_says_how_to_watch_it(server):
    _, table = await host_table(server, "ada")
    fill(table)
    assert re.search(
        f"is full.*{server.port} localhost watch {table.code}$", await refusal(server, f"join {table.code}")
    )
    await start_match(table)
    assert re.search(f"has started.* watch {table.code}$", await refusal(server, f"join {table.code}"))


@pytest.mark.parametrize(
    ("command", "term", "advice"),
    [
        (None, None, "localhost  ("),
        ("play chance", None, "localhost play chance"),
        ("join $(x)", None, "localhost join ..."),
        (None, "dumb", "localhost plain"),
        ("play stand", "dumb", "localhost plain play stand"),
    ],
)
async def test_a_missing_or_dumb_terminal_is_told_what_to_type(server, command, term, advice):
    assert f"ssh -t -p {server.port} {advice}" in await refusal(server, command, term=term)


@pytest.mark.parametrize("term", [None, "dumb"])
async def test_the_advice_to_go_plain_works(server, term):
    ada = await server.open_terminal("plain play stand", term=term)
    await ada.wait(lambda: "(default)" in ada.raw)
    ada.send("quit\n")
    assert await ada.ends() == 0
    assert "\x1b" not in ada.raw


@pytest.mark.parametrize("seats", [1, 2], ids=["with no seat to spare", "with one"])
async def test_no_mistake_takes_over_from_the_same_keys_live_window(start_server, seats):
    server = await start_server(limits=Limits(tables_per_person=seats, code_guesses_per_minute=100))
    (_, full), (_, started), (_, free) = [await host_table(server, name) for name in ("lin", "kim", "mei")]
    fill(full)
    await start_match(started)
    ada = await log_in(server, "ada", "play chance", key=(key := new_key()))
    navigator = navigator_of(server, "ada")

    slips = ["plya", "play", "play poker", "learn poker", "quick poker", "join ZZZZ", "watch ZZZZ", "rejoin ZZZZ"]
    slips += [f"join {full.code}", f"join {started.code}"]
    if seats == 1:
        slips += [f"join {free.code}", "play stand", "quick stand", "plain play stand"]
    for command in slips:
        await refusal(server, command, key=key)
        assert navigator_of(server, "ada") is navigator, command
    await refusal(server, "play chance", key=key, term=None)
    assert (await run_command(server.port, "tables", key)).exit_status == 0

    await ada.chat("still mine")
    await until(lambda: navigator.session.table.messages.among_players)


async def test_no_mistake_takes_over_from_the_same_keys_running_bot(server):
    await server.open_terminal("bot play chance --name hal", key=(key := new_key()), term=None)
    session = session_of(server, "hal")
    for command in ("bot join ZZZZ --name hal", "bot play poker --name hal"):
        await refusal(server, command, key=key, term=None)
        assert session_of(server, "hal").subscriber is session.subscriber


async def test_a_command_that_is_right_does_take_over_and_finds_the_same_seat(start_server):
    server = await start_server(limits=Limits(tables_per_person=1))
    window = await log_in(server, "ada", "play chance", key=(key := new_key()))
    table = session_of(server, "ada").table
    for command in ("play chance", f"join {table.code}", "quick"):
        earlier, window = window, await log_in(server, "ada", command, key=key)
        assert await earlier.ends() == 1
        assert session_of(server, "ada").seat_state is table.seats[0]
