"""One caller's tables, games and keys must not cost the others."""

from contextlib import suppress

import pytest

from engine.game import Refused
from engine.lobby.store import Sanction
from tests.support.store_builders import ignore, sql

CLUB = "192.0.2.7"


async def flood(harness, keys, origin, *, drop=False):
    """Each key starts three games and steps out of them. Returns how many were allowed."""
    started = 0
    for number in range(keys):
        viewer = harness.arrive(f"flood{number}", origin=origin)
        for _ in range(3):
            with suppress(Refused):
                viewer.play_bots("stand", ["easy"])
                started += 1
            await harness.written()
            if not drop:
                viewer.go_to_lobby()
        viewer.end()
    return started


async def paused_match(harness, name, *, origin=None, guest=False, moves=1):
    viewer = harness.arrive(name, origin=origin, guest=guest)
    viewer.play_bots("chance", ["easy"])
    await harness.wait()
    for _ in range(moves):
        await harness.play(viewer, until=lambda: viewer.view.prompt)
        viewer.answer()
        await harness.written()
    viewer.end()
    return viewer.view.code


async def test_one_address_holds_no_more_than_its_share_and_its_own_untouched_tables_make_way(open_harness):
    harness = open_harness(tables=125, tables_per_address=20)
    assert await flood(harness, 42, CLUB) == 20
    await harness.wait(60)
    harness.arrive("ada", origin=CLUB).create("chance")
    await harness.wait()
    assert len(harness.lobby.tables) == 20


async def test_an_address_at_its_limit_is_told_so_and_that_outlasts_a_restart(open_harness):
    harness = open_harness(tables_per_address=2)
    for name in ("ada", "lin"):
        await paused_match(harness, name, origin=CLUB)
    await harness.restart()
    with pytest.raises(Refused, match="Too many tables are open from your address"):
        harness.arrive("kim", origin=CLUB).create("chance")
    harness.arrive("raj").create("chance")


async def test_a_clubs_paused_games_that_are_well_under_way_never_keep_it_from_new_ones(open_harness):
    harness = open_harness(tables_per_address=2)
    for name in ("ada", "lin", "kim", "raj"):
        await paused_match(harness, name, origin=CLUB, moves=10)
    assert len(harness.lobby.tables) == 4


@pytest.mark.parametrize("drop", [False, True])
async def test_a_flood_that_fills_the_room_costs_nobody_else_a_game(drop, open_harness):
    harness = open_harness(tables=20)
    paused = await paused_match(harness, "ada", origin="127.0.0.1")
    await harness.wait(3600)
    dropped = await paused_match(harness, "kim", origin="127.0.0.1", guest=True, moves=0)
    assert await flood(harness, 30, "127.0.0.1", drop=drop) >= 18
    await harness.wait(179)
    with suppress(Refused):
        harness.arrive("lin").create("chance")
    await harness.wait()
    assert {paused, dropped} <= set(harness.lobby.tables)
    await harness.wait(1)
    harness.arrive("raj").create("chance")
    await harness.wait()
    assert paused in harness.lobby.tables


async def test_the_heaviest_users_untouched_tables_go_first(open_harness):
    harness = open_harness(tables=4)
    light = await paused_match(harness, "kim", guest=True, moves=0)
    await flood(harness, 1, CLUB)
    await harness.wait(600)
    harness.arrive("lin").create("chance")
    await harness.wait()
    assert light in harness.lobby.tables and len(harness.lobby.tables) == 4


async def test_a_dropped_link_has_its_grace_period_even_if_that_keeps_the_room_full(open_harness):
    harness = open_harness(tables=1)
    await paused_match(harness, "ada")
    await harness.wait(179)
    with pytest.raises(Refused, match="Every table is in use"):
        harness.arrive("lin").create("chance")
    await harness.wait(1)
    harness.arrive("lin").create("chance")
    await harness.wait()
    assert "Nobody came back" in harness.arrive("ada").account.take_notices()[0].text


@pytest.mark.parametrize(("reconnects", "allowed"), [(False, 12), (True, 64)])
async def test_starting_and_walking_out_in_a_loop_is_slowed_and_stores_nothing(reconnects, allowed, harness):
    started = 0
    for number in range(100):
        guest = harness.arrive(f"guest{number if reconnects else ''}", guest=True, origin=CLUB)
        with suppress(Refused):
            guest.play_bots("chance", ["easy"])
            started += 1
        guest.leave()
        await harness.written()
    assert started == allowed
    assert [sql(harness.folder, f"SELECT * FROM {table}") for table in ("matches", "tables", "careers")] == [[]] * 3


async def test_games_that_are_played_to_their_end_are_never_slowed(open_harness):
    harness = open_harness(starts_per_minute=1, tables_per_address=1)
    for _ in range(4):
        (ada,) = await harness.table("ada", cards=1)
        await harness.play(ada)
        ada.leave()
    assert len(harness.history("ada")) == 4 and harness.clock.now() < 60


@pytest.mark.parametrize("kind", ["mute", "ban"])
async def test_a_sanction_on_one_key_holds_for_every_key_of_the_account(kind, harness):
    code = harness.arrive("ada").account.link_code()
    await harness.wait()
    harness.lobby.sanctions.impose(Sanction(kind, "key-ada", None), ignore)
    harness.lobby.people.link("new-key", code)
    for _ in range(2):
        assert harness.lobby.sanctions.against(kind, "new-key", "")
        assert not harness.lobby.sanctions.against(kind, "key-lin", "")
        await harness.restart()
    if kind == "mute":
        with pytest.raises(Refused, match="muted"):
            harness.arrive("ada", key="new-key").say("hello")
