"""A fault ends one visit or one table at most."""

import pytest

from engine.chance import LAST_CHANCE, Bid
from engine.registry import GAMES
from tests.engine.lobby.saloon import asked_first
from tests.server.store.doings import holding_the_write_lock, sql, until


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
async def saloon(open_saloon, chance):
    return open_saloon(games={**GAMES, "chance": chance})


def events(saloon):
    return {event for event, _ in saloon.failures()}


@pytest.mark.parametrize("method", ["apply", "view", "narrate", "prompt", "dwell", "legal_actions"])
async def test_a_table_that_fails_is_set_aside_and_the_others_play_on(method, saloon, chance):
    ada, lin = await saloon.table("ada", "lin")
    kim, raj = await saloon.table("kim", "raj", game="stand")
    chance.broken.add(method)
    await saloon.wait(30)
    ((event, fields),) = saloon.failures()
    assert (event, fields["error"]) == ("table_failed", "ZeroDivisionError: a bug")
    assert fields["traceback"].startswith(__name__)
    for patron in (ada, lin):
        assert patron.hall is not None and patron.own_tables() == ()
        assert "Something went wrong at that table" in patron.notices[-1]
    await saloon.play(kim, raj)
    assert sql(saloon.folder, "SELECT count(set_aside), count(*) FROM tables") == [(1, 1)]
    assert saloon.history("ada") == []


async def test_a_table_that_was_set_aside_can_be_put_back_once_the_fault_is_mended(saloon, chance):
    ada, _ = await saloon.table("ada", "lin")
    match_id = ada.view.match_id
    chance.broken.add("view")
    await saloon.wait(30)
    assert events(saloon) == {"table_failed"}
    chance.broken.clear()
    sql(saloon.folder, "UPDATE tables SET set_aside = NULL WHERE match_id = ?", match_id)
    await saloon.restart()
    view = saloon.arrive("ada").view
    assert (view.match_id, view.moves) == (match_id, 1)


async def test_news_for_the_whole_room_gets_past_a_table_that_fails(saloon, chance):
    await saloon.table("ada", "lin")
    await saloon.table("eve", "zoe")
    kim, _ = await saloon.table("kim", "raj", game="stand")
    chance.broken.add("view")
    saloon.lobby.announce("Closing at ten")
    assert kim.heard == ["Closing at ten"]
    chance.broken.clear()
    await saloon.table("ann", "bea")
    chance.broken.add("view")
    zed, _ = await saloon.table("zed", "yan", game="stand")
    with holding_the_write_lock(saloon.folder):
        kim.answer()
        await until(lambda: saloon.store.failing)
        assert zed.view.status == "paused"
    await saloon.wait()
    assert (zed.view.status, events(saloon)) == ("playing", {"table_failed"})


async def test_a_move_that_trips_the_rules_is_refused_and_cannot_void_the_match(saloon):
    first, second = asked_first(*await saloon.table("ada", "lin", cards=1))
    first.act(first.view.prompt.id, Bid(None))
    assert (events(saloon), first.refusals) == ({"move_failed"}, ["That move cannot be played. Please choose another."])
    await saloon.play(first, second)
    assert len(saloon.history("ada")) == 1


async def test_a_bot_that_fails_plays_the_safe_default(saloon, chance):
    chance.broken.add("choose")
    (ada,) = await saloon.table("ada", bots=1, cards=1)
    await saloon.play(ada)
    assert (events(saloon), ada.finished_record().ending.manner) == ({"bot_failed"}, "played")


async def test_a_viewer_that_fails_is_dismissed_alone_and_keeps_its_seat(saloon):
    ada, lin, kim = await saloon.table("ada", "lin", "kim", game="stand")
    lin.on_view = fail
    ada.answer()
    await saloon.wait()
    assert events(saloon) == {"viewer_failed"}
    assert (ada.dismissal, kim.dismissal, kim.view.moves, kim.presence["lin"]) == (None, None, 1, "away")
    assert "something went wrong" in lin.dismissal


@pytest.mark.parametrize(("table", "event"), [("tables", "UPDATE"), ("moves", "INSERT"), ("matches", "INSERT")])
async def test_a_write_that_can_never_succeed_closes_its_table_instead_of_hanging_it(table, event, saloon):
    ada, lin = await saloon.table("ada", "lin", cards=1, start=False)
    when = "WHEN new.set_aside IS NULL" * (table == "tables")
    sql(saloon.folder, f"CREATE TRIGGER no BEFORE {event} ON {table} {when} BEGIN SELECT RAISE(ABORT, 'no'); END")
    ada.start()
    await saloon.play(ada, lin, until=lambda: ada.hall)
    assert "Something went wrong at that table" in lin.notices[-1]
    assert (saloon.lobby.tables, saloon.store.live_tables()) == ({}, [])


@pytest.mark.parametrize("method", ["start", "narrate", "view"])
async def test_a_match_that_cannot_be_brought_back_leaves_nobody_seated_at_it(method, saloon, chance):
    await saloon.table("ada", "lin")
    await saloon.table("kim", "raj", game="stand")
    chance.broken.add(method)
    await saloon.restart()
    await saloon.wait()
    saloon.failures()
    assert sorted(person.name for person in saloon.lobby.people) == ["kim", "raj"]
    assert [sheet.game for sheet, _ in saloon.store.live_tables()] == ["stand"]
