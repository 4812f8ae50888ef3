"""The benchmark's probe reaches into the screens, so a change there could leave it measuring nothing."""

import pytest

from tests.bench.room import against, shapes
from tests.bench.room.clients import TIMEOUT
from tests.bench.room.results import Row
from tests.bench.room.spectators import game_shown_at
from tests.support.ssh_client import until


async def test_every_key_of_a_table_of_four_is_answered_by_a_marked_frame():
    stats = shapes.ClientStats()
    async with shapes.last_call("--pace", "instant") as server, shapes.playing(server.port, stats, 4, think=0.01):
        await until(lambda: len(stats.answers) >= 20)
        reading = await server.read()

    assert TIMEOUT not in stats.answers
    assert reading.news is not None
    assert reading.moves > 0


def test_the_games_first_frame_is_the_one_that_replaces_the_waiting_table():
    waiting = [(1, b"\x1b[2J"), (2, b"Invite a friend"), (3, b"\r\n2 watching"), (4, b"\x1b[2J")]

    assert game_shown_at(waiting) is None
    assert game_shown_at([*waiting, (5, b"Boards"), (6, b"Dice")]) == 5
    assert game_shown_at([(1, b"Boards"), (2, b"Dice")]) is None


def test_a_ratio_is_taken_within_each_round():
    def pair(*costs):
        return [Row("", "tables", 4, cpu_per_move_ms=cost) for cost in costs]

    ratios = against.ratios([pair(2, 1), pair(30, 10), pair(4, 8)])

    cells = [cell.strip() for cell in against.table(ratios, "v1").splitlines()[-1].split("|")[1:-1]]
    assert cells == ["tables", "all CPU for a move, ms", "4", "4.000", "8.000", "2.00", "0.50 to 3.00"]


def test_an_unknown_commit_is_refused_by_name():
    with pytest.raises(SystemExit, match="--against no-such-commit: "), against.exported("no-such-commit"):
        pass
