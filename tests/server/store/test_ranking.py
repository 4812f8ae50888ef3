"""Which ratings are ranked, and what farming earns."""

import shutil
from itertools import combinations
from pathlib import Path

import pytest

from engine.lobby.views import Notice
from tests.bench import farming
from tests.support.store_builders import end, finished, ignore, register, sql, standing

CLUB = ("ada", "lin", "kim", "raj")


@pytest.mark.parametrize(("scheme", "most"), list(zip(farming.SCHEMES, (0, 30, 50, 130), strict=True)))
async def test_thirty_farmed_wins_earn_little_and_no_rank(scheme, most, store):
    gain, ranked = await farming.earned(store, scheme)
    assert gain <= most and not ranked


async def test_a_club_of_four_newcomers_is_ranked_after_ten_games_each(store):
    register(store, *CLUB)
    for number in range(10):
        assert store.leaderboard("chance", 10) == []
        await end(store, finished(str(number), *CLUB))
    assert [(row.name, row.provisional) for row in store.leaderboard("chance", 10)] == [(name, False) for name in CLUB]
    assert not standing(store, "id-ada").provisional


async def test_old_ratings_stay_as_they_are_and_only_well_founded_ones_are_ranked(open_store, folder):
    folder.mkdir()
    shutil.copy(Path(__file__).parents[2] / "fixtures/version1/lastcall.db", folder)
    names = ("bea", "cy", "dot", "eve")
    duels = [(*pair, "lost") for pair in combinations(names, 2) for _ in range(4)]
    duels += [("farmer", f"fresh{number}", "walked out") for number in range(12)]
    for serial, (winner, loser, outcome) in enumerate(duels, 100):
        sql(folder, "INSERT INTO matches VALUES (?, ?, 'chance', 0, 0, '[]', '[]', '{}', '')", serial, serial)
        lines = "INSERT INTO history VALUES (?, ?, 0, 1, 'won', 9), (?, ?, 1, 2, ?, -9)"
        sql(folder, lines, winner, serial, loser, serial, outcome)
    for name, rating in (*zip(names, (1100, 1050, 950, 900), strict=True), ("farmer", 1496)):
        sql(folder, "INSERT INTO accounts VALUES (?, ?, ?, '{}', '{}')", name, name, name)
        sql(folder, "INSERT INTO careers VALUES (?, 'chance', 12, 6, 12, 6, 25, 5, ?)", name, rating)
    store = open_store()
    assert [row.rating for row in store.leaderboard("chance", 10)] == [1100, 1050, 950, 900]
    assert (standing(store, "farmer").rating, standing(store, "farmer").provisional) == (1496, True)


async def test_a_person_keeps_their_latest_twenty_notices_and_they_follow_a_merge(store):
    register(store, "ada", "laptop")
    notices = [Notice(number, f"News {number}.") for number in range(25)]
    for notice in (*notices, notices[-1]):
        store.add_notice("id-laptop", notice, ignore)
    store.link_key("key-laptop", "id-ada", ignore)
    store.drop_notices("id-ada", notices[:7])
    await store.flush()
    assert store.notices("id-ada") == notices[7:]
