import pytest

from engine.game import Refused
from engine.lobby.records import match_loader
from engine.lobby.store import Unavailable
from engine.lobby.tables.time_control import DAY


async def restarted_game(harness, moves=12):
    ada, lin = await harness.table("ada", "lin")
    await harness.play(ada, lin, until=lambda: ada.view.moves >= moves)
    before = ada.view
    await harness.restart()
    return harness.lobby.tables[before.code], before


async def test_a_table_is_listed_and_held_without_its_match(harness):
    table, before = await restarted_game(harness)
    await harness.wait(DAY)
    (listing,) = harness.lobby.listings()
    assert (listing.players, listing.status, listing.free_seats) == (("ada", "lin"), "paused", 0)
    with pytest.raises(Refused, match="has started"):
        harness.arrive("kim").join(table.code)
    assert table.live_match is None and table.stored_match.moves_by_people == 10
    assert harness.arrive("ada").view.position == before.position


async def test_a_long_match_is_loaded_in_slices_and_shown_only_when_whole(harness, monkeypatch):
    monkeypatch.setattr(match_loader, "SLICE", 5)
    _, before = await restarted_game(harness, moves=30)
    ada, kim, slices = harness.arrive("ada"), harness.arrive("kim"), 0
    kim.watch(before.code)
    while ada.view is None:
        assert ada.is_match_starting and kim.view is None and harness.clock.fire_next(0)
        slices += 1
    assert slices >= 30 / 5
    assert (ada.view.position, kim.view.moves) == (before.position, before.moves)


async def test_walking_out_while_the_match_loads_counts(harness, monkeypatch):
    monkeypatch.setattr(match_loader, "SLICE", 5)
    table, _ = await restarted_game(harness)
    harness.arrive("ada").leave()
    await harness.wait()
    assert table.live_match.move_queue.record.walked_out == (0,)


@pytest.mark.parametrize("manner", ["closed", "abandoned"])
async def test_a_match_that_nobody_loads_still_ends_and_its_listeners_hear(harness, manner):
    table, before = await restarted_game(harness)
    heard = []
    table.match_listeners.append(heard.append)
    if manner == "closed":
        harness.lobby.close_table(table)
    await harness.wait(7 * DAY + 1)
    assert [(record.ending.manner, len(record.moves)) for record in heard] == [(manner, before.moves)]
    assert (harness.lobby.tables, len(harness.lobby.people), harness.clock.running) == ({}, 0, 0)


async def test_a_full_room_evicts_a_match_that_is_not_loaded(open_harness):
    harness = open_harness(tables=1)
    table, _ = await restarted_game(harness)
    await harness.wait(200)
    harness.arrive("kim").create("chance")
    await harness.wait()
    assert table.code not in harness.lobby.tables and harness.history("ada")[0].outcome == "unfinished"


async def test_a_read_that_fails_for_a_while_is_tried_again(harness):
    _, before = await restarted_game(harness)

    def fail(code):
        del harness.store.read_match
        raise Unavailable("Not now.")

    harness.store.read_match = fail
    ada = harness.arrive("ada")
    assert ada.view is None
    await harness.wait(5)
    assert ada.view.position == before.position
