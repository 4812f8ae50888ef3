"""What commit 39e979c stored, and the program that it shipped, with today's server."""

import json
import shutil
import sys

import pytest

from engine.lobby.records.verify import verify
from engine.registry import GAMES
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.key_files import host_keys
from tests.fixtures.make_release import FIXTURE, key_of
from tests.support.scenarios import failures, log_in, session_of
from tests.support.ssh_client import run_command, until
from tests.support.stock_clients import ClientCommand, client_command

CONTENTS = json.loads((FIXTURE / "contents.json").read_text())
NAMES = ("ada", "lin")


@pytest.fixture
async def upgraded(start_server, tmp_path):
    shutil.copytree(FIXTURE / "data", tmp_path / "data")
    return await start_server()


async def test_the_accounts_ratings_finished_matches_and_ban_are_all_there(upgraded):
    for name in NAMES:
        history = json.loads((await run_command(upgraded.port, "history --json", key_of(name))).stdout)
        stored = CONTENTS["history"][name]
        assert [{field: one[field] for field in stored[0]} for one in history] == stored

        await log_in(upgraded, name, key=key_of(name))
        session = session_of(upgraded, name)
        for match in stored:
            verify(GAMES, session.account.record(match["id"]))
        stats = {one.game: one for one in session.account.stats()}
        assert [(one["game"], 1000 + one["rating_change"]) for one in stored] == [
            (game, stats[game].standing.rating) for game in ("stand", "chance")
        ]

    with pytest.raises(asyncssh.PermissionDenied):
        await run_command(upgraded.port, "help", key_of("pest"))
    assert upgraded.router.refusal_reason("127.0.0.1", key_of("pest").get_fingerprint()).endswith("Reason: spam")


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_a_live_match_is_played_to_its_end_verified_and_rated(upgraded, game, caplog):
    code = CONTENTS["live"][game]
    terminals = [await log_in(upgraded, name, f"join {code}", key=key_of(name)) for name in NAMES]
    queue = session_of(upgraded, "ada").table.live_match.move_queue
    assert queue.match.moves > 5

    while queue.result is None:
        match = queue.match
        seat = match.awaited[0]
        session_of(upgraded, NAMES[seat]).act(match.prompt(seat).id, match.prompt(seat).default)
        await until(lambda match=match: queue.match is not match)

    for terminal in terminals:
        await terminal.sees("Game over")
    latest = session_of(upgraded, "ada").account.history(1)[0]
    record = session_of(upgraded, "ada").account.record(latest.id)
    verify(GAMES, record)
    assert record.game == game and latest.rating_change is not None
    assert failures(caplog) == []


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_the_sample_program_of_that_release_still_plays(server, game, tmp_path):
    host_key = host_keys(tmp_path / "keys")[0]
    ssh = client_command("ssh", server.port, tmp_path / "home", host_key=host_key, command=f"bot play {game}")

    status, output, errors = await ClientCommand(
        [sys.executable, "-I", str(FIXTURE / "bot.py.txt"), *ssh.argv[1:]], ssh.env
    ).run()

    assert (status, "Game over" in output) == (0, True), errors
