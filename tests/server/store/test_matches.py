import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.views import HistoryEntry, LeaderboardRow, PlayerStats
from tests.support.matches import saved_table_of
from tests.support.store_builders import (
    account,
    begin,
    end,
    finished,
    ignore,
    played,
    register,
    settle_ratings,
    sql,
    standing,
)
from tests.support.stored_tables import live_tables


async def test_each_person_gets_a_line_of_history(store):
    record = finished("one", "ada", "Rook", "kim", "lin", kinds={"Rook": "bot", "kim": "guest"}, walked_out=(3,))
    assert await end(store, record) == {3: -53}
    shared = ("one", "chance", 1_800_000_000, ("ada", "Rook", "kim", "lin"), ("ada",))
    assert store.history("id-ada", 10) == [HistoryEntry(*shared, 0, 1, "won", None)]
    assert store.history("id-kim", 10) == [HistoryEntry(*shared, 2, 3, "lost", None)]
    assert store.history("id-lin", 10) == [HistoryEntry(*shared, 3, 4, "walked out", -53)]


async def test_history_is_paged_from_the_latest(store):
    for match_id in "caebd":
        await end(store, finished(match_id, "ada", "lin"))
    pages = [[line.id for line in store.history("id-ada", 2, offset)] for offset in (0, 2, 4, 6, 10**30)]
    assert pages == [["d", "b"], ["e", "a"], ["c"], [], []]
    assert store.history("id-ada", -1) == store.history("id-kim", 5) == []


async def test_a_private_match_is_given_only_to_those_who_sat_at_it(store):
    record = finished("secret", "ada", "lin")
    await end(store, record, private=True)
    await end(store, finished("open", "kim", "raj"))
    assert [store.record("secret", person) for person in ("id-lin", "id-kim", None)] == [record, None, None]


async def test_a_live_match_is_given_to_nobody(store):
    begin(store, played(moves=5))
    await store.flush()
    assert store.record("chance-1", "id-ada") is None


async def test_a_match_is_rated_once_however_often_it_is_ended(store, open_store):
    register(store, "ada", "lin")
    record, heard = finished("one", "ada", "lin"), []
    store.end_match(saved_table_of(record), record, heard.append)
    store.end_match(saved_table_of(record), record, heard.append)
    await store.close()
    store = open_store()
    assert [*heard, await end(store, record)] == [{0: 11, 1: -11}] * 3
    assert standing(store, "id-ada") == LeaderboardRow("ada", 1011, 1, 1, provisional=True)


async def test_an_ending_that_fails_at_its_last_step_leaves_no_trace(store, folder):
    record = played()
    saved = begin(store, record, moves=5)
    await store.flush()
    sql(folder, "CREATE TRIGGER jam BEFORE DELETE ON tables BEGIN SELECT raise(ABORT, 'jammed'); END")
    store.end_match(saved, record, ignore)
    await store.flush()
    assert (store.player_stats("id-ada"), store.history("id-ada", 5), store.record(record.id, None)) == ([], [], None)
    assert len(live_tables(store)) == 1


async def test_each_rating_builds_on_the_last_even_within_one_commit(store, open_store, tmp_path):
    one_by_one, heard = open_store(tmp_path / "other"), []
    records = [finished(str(number), *(("ada", "lin") if number % 3 else ("lin", "ada"))) for number in range(30)]
    for record in records:
        store.end_match(saved_table_of(record), record, heard.append)
    await store.flush()
    assert heard == [await end(one_by_one, record) for record in records]
    assert standing(store, "id-ada") == standing(one_by_one, "id-ada")
    assert sum(line.rating_change for line in store.history("id-ada", 30)) == standing(store, "id-ada").rating - 1000


async def test_each_game_has_its_own_stats_and_unrated_matches_leave_the_standing_alone(store):
    register(store, "ada", "lin")
    await end(store, finished("rated", "lin", "ada"))
    assert await end(store, finished("friendly", "ada", "lin", rated=False)) == {}
    assert await end(store, finished("bots", "ada", "Rook", game="stand", kinds={"Rook": "bot"})) == {}
    assert store.player_stats("id-ada") == [
        PlayerStats("chance", 2, 1, LeaderboardRow("ada", 989, 1, 0, provisional=True)),
        PlayerStats("stand", 1, 1, None),
    ]
    assert store.leaderboard("stand", 10) == []


async def test_a_match_of_bots_alone_is_kept(store):
    record = finished("bots", "Rook", "Wren", kinds={"Rook": "bot", "Wren": "bot"})
    assert await end(store, record) == {}
    assert store.record("bots", None) == record


async def test_the_leaderboard_shows_the_name_of_today_and_history_the_name_of_then(store, folder):
    register(store, "ada", "lin")
    store.save_account(replace(account("ada"), name="Countess", name_key="countess"), None, ignore)
    await end(store, finished("one", "ada", "lin"))
    settle_ratings(folder)
    assert store.leaderboard("chance", 1)[0].name == "Countess"
    assert store.history("id-ada", 1)[0].players == ("ada", "lin")


async def test_a_lookup_that_is_not_unicode_is_refused(store):
    with pytest.raises(Refused):
        store.record("\udcff", None)


async def test_no_read_does_more_work_in_a_store_of_a_thousand_matches_than_of_fifty(store, folder):
    async def steps_after(numbers):
        for number in numbers:
            register(store, f"p{number}")
            record = finished(f"m{number}", "ada", f"p{number}")
            store.end_match(saved_table_of(record, private=True), record, ignore)
        await store.flush()
        settle_ratings(folder)
        steps = []
        store._data_dir.reading.set_progress_handler(lambda: steps.append(1), 1)
        found = [store.history("id-ada", 20), store.record("m7", "id-ada"), store.leaderboard("chance", 20)]
        found += [store.player_stats("id-ada"), store.account_of_key("key-p7"), store.account_named("p7")]
        assert all(found) and store.keys_of("id-p7") and not live_tables(store)
        store._data_dir.reading.set_progress_handler(None, 0)
        return len(steps)

    register(store, "ada")
    small = await steps_after(range(50))
    assert await steps_after(range(50, 1000)) <= small * 1.1
