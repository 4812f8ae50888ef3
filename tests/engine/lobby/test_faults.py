"""A fault ends one session or one table at most."""

import pytest

from engine.chance import LAST_CHANCE, Bid
from engine.registry import GAMES
from tests.support.lobby import asked_first
from tests.support.store_builders import holding_the_write_lock, sql, until
from tests.support.stored_tables import live_tables


class Faulty:
    """Last Chance, with the methods named in `broken` raising."""

    def __init__(self):
        self.broken = set()

    def __getattr__(self, name):
        return fail if name in self.broken else getattr(LAST_CHANCE, name)


def fail(*_):
    raise ZeroDivisionError("a bug")


@pytest.fixture
def chance():
    return Faulty()


@pytest.fixture
async def harness(open_harness, chance):
    return open_harness(games={**GAMES, "chance": chance})


def events(harness):
    return {event for event, _ in harness.failures()}


@pytest.mark.parametrize("method", ["apply", "view", "narrate", "prompt", "dwell", "legal_actions"])
async def test_a_table_that_fails_is_set_aside_and_the_others_play_on(method, harness, chance):
    ada, lin = await harness.table("ada", "lin")
    kim, raj = await harness.table("kim", "raj", game="stand")
    chance.broken.add(method)
    await harness.wait(30)
    ((event, fields),) = harness.failures()
    assert (event, fields["error"]) == ("table_failed", "ZeroDivisionError: a bug")
    assert fields["traceback"].startswith(__name__)
    for viewer in (ada, lin):
        assert viewer.lobby_view is not None and viewer.own_tables() == ()
        assert "Something went wrong at that table" in viewer.notices[-1]
    await harness.play(kim, raj)
    assert sql(harness.folder, "SELECT count(set_aside), count(match_id) FROM tables") == [(1, 1)]
    assert harness.history("ada") == []


async def test_a_table_that_was_set_aside_can_be_put_back_once_the_fault_is_mended(harness, chance):
    ada, _ = await harness.table("ada", "lin")
    match_id = ada.view.match_id
    chance.broken.add("view")
    await harness.wait(30)
    assert events(harness) == {"table_failed"}
    chance.broken.clear()
    sql(harness.folder, "UPDATE tables SET set_aside = NULL WHERE match_id = ?", match_id)
    await harness.restart()
    view = harness.arrive("ada").view
    assert (view.match_id, view.moves) == (match_id, 1)


async def test_news_for_the_whole_room_gets_past_a_table_that_fails(harness, chance):
    await harness.table("ada", "lin")
    await harness.table("eve", "zoe")
    kim, _ = await harness.table("kim", "raj", game="stand")
    chance.broken.add("view")
    harness.lobby.announce("Closing at ten")
    assert kim.heard == ["Closing at ten"]
    chance.broken.clear()
    await harness.table("ann", "bea")
    chance.broken.add("view")
    zed, _ = await harness.table("zed", "yan", game="stand")
    with holding_the_write_lock(harness.folder):
        kim.answer()
        await until(lambda: harness.store.failing)
        assert zed.view.status == "paused"
    await harness.wait()
    assert (zed.view.status, events(harness)) == ("playing", {"table_failed"})


async def test_a_move_that_trips_the_rules_is_refused_and_cannot_void_the_match(harness):
    first, second = asked_first(*await harness.table("ada", "lin", cards=1))
    first.act(first.view.prompt.id, Bid(None))
    assert (events(harness), first.refusals) == (
        {"move_failed"},
        ["That move cannot be played. Please choose another."],
    )
    await harness.play(first, second)
    assert len(harness.history("ada")) == 1


async def test_a_bot_that_fails_plays_the_safe_default(harness, chance):
    chance.broken.add("choose")
    (ada,) = await harness.table("ada", bots=1, cards=1)
    await harness.play(ada)
    assert (events(harness), ada.finished_record().ending.manner) == ({"bot_failed"}, "played")


async def test_a_viewer_that_fails_is_dismissed_alone_and_keeps_its_seat(harness):
    ada, lin, kim = await harness.table("ada", "lin", "kim", game="stand")
    lin.on_view = fail
    ada.answer()
    await harness.wait()
    assert events(harness) == {"viewer_failed"}
    assert (ada.dismissal, kim.dismissal, kim.view.moves, kim.presence["lin"]) == (None, None, 1, "away")
    assert "something went wrong" in lin.dismissal


@pytest.mark.parametrize(("table", "event"), [("tables", "UPDATE"), ("moves", "INSERT"), ("matches", "INSERT")])
async def test_a_write_that_can_never_succeed_closes_its_table_instead_of_hanging_it(table, event, harness):
    ada, lin = await harness.table("ada", "lin", cards=1, start=False)
    when = "WHEN new.set_aside IS NULL" if table == "tables" else ""
    sql(harness.folder, f"CREATE TRIGGER no BEFORE {event} ON {table} {when} BEGIN SELECT RAISE(ABORT, 'no'); END")
    ada.start()
    await harness.play(ada, lin, until=lambda: ada.lobby_view)
    assert "Something went wrong at that table" in lin.notices[-1]
    assert (harness.lobby.tables, live_tables(harness.store)) == ({}, [])


@pytest.mark.parametrize("method", ["start", "narrate", "view"])
async def test_a_match_that_cannot_be_brought_back_leaves_nobody_seated_at_it(method, harness, chance):
    await harness.table("ada", "lin")
    await harness.table("kim", "raj", game="stand")
    chance.broken.add(method)
    await harness.restart()
    ada = harness.arrive("ada")
    await harness.wait()
    harness.failures()
    assert ada.view is None and ada.notices[-1].startswith("Something went wrong at that table")
    ada.end()
    assert sorted(person.name for person in harness.lobby.people) == ["kim", "raj"]
    assert [saved.game for saved, _ in live_tables(harness.store)] == ["stand"]
