import pytest
from msgspec.structs import replace

from engine.lobby.records.record import replay
from engine.registry import GAMES
from tests.support.matches import saved_table_of
from tests.support.store_builders import begin, ignore, played, sql
from tests.support.stored_tables import live_tables


@pytest.mark.parametrize("game", GAMES)
async def test_a_live_match_comes_back_after_a_restart_as_it_was(game, store, open_store):
    record = played(game, moves=40)
    saved = begin(store, record, private=True)
    store.walk_out(record.id, (1,), ignore)
    await store.close()
    ((saved_back, record_back),) = live_tables(open_store())
    assert (saved_back, record_back) == (saved, replace(record, walked_out=(1,)))
    *_, match = replay(GAMES[game], record_back)
    assert match.moves == 40


async def test_a_waiting_table_is_kept_as_last_saved_until_it_is_dropped(store):
    first, second = saved_table_of(played(moves=0), "AAAA"), saved_table_of(played("stand", moves=0), "BBBB")
    for saved in (first, second, replace(first, coach=True)):
        store.save_table(saved)
    await store.flush()
    assert live_tables(store) == [(replace(first, coach=True), None), (second, None)]
    store.drop_table("AAAA")
    await store.flush()
    assert live_tables(store) == [(second, None)]


async def test_saving_a_table_in_play_keeps_its_match(store):
    record = played(moves=5)
    saved = replace(begin(store, record), coach=False)
    store.save_table(saved)
    await store.flush()
    assert live_tables(store) == [(saved, record)]


async def test_an_ended_match_leaves_no_table_and_no_moves_and_keeps_its_unseen_last_move(store, folder):
    record = played()
    store.save_table(saved_table_of(record))
    store.end_match(begin(store, record, moves=-1), record, ignore)
    await store.flush()
    assert live_tables(store) == []
    assert sql(folder, "SELECT count(*) FROM moves") == [(0,)]
    assert store.record(record.id, None) == record


async def test_ending_a_match_again_leaves_the_rematch_at_its_table_alone(store):
    first, rematch = played(), played(seed=2, moves=3)
    store.end_match(begin(store, first), first, ignore)
    saved = begin(store, rematch)
    store.end_match(saved_table_of(first), first, ignore)
    await store.flush()
    assert live_tables(store) == [(saved, rematch)]


async def test_a_table_set_aside_keeps_all_that_was_stored_and_frees_its_code(store, folder):
    begin(store, played(moves=5))
    store.set_aside("K7PM", "Move 3 breaks the rules.")
    store.drop_table("K7PM")
    saved = begin(store, played(seed=2, moves=3))
    await store.flush()
    assert live_tables(store) == [(saved, played(seed=2, moves=3))]
    kept = "SELECT set_aside, count(*) FROM tables JOIN moves USING (match_id) WHERE match_id = 'chance-1'"
    assert sql(folder, kept) == [("Move 3 breaks the rules.", 5)]


async def test_a_match_opened_over_a_live_one_does_not_destroy_it(store, folder):
    begin(store, played(moves=5))
    saved = begin(store, played(seed=2, moves=3))
    await store.flush()
    assert live_tables(store) == [(saved, played(seed=2, moves=3))]
    assert sql(folder, "SELECT count(*) FROM moves WHERE match_id = 'chance-1'") == [(5,)]
