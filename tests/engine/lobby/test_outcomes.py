"""What a match does to history and ratings, through restarts too."""

import pytest

from engine.game import Refused
from engine.lobby.tables.live_match import DISK_FAILING
from engine.registry import GAMES
from tests.support.lobby import asked_first
from tests.support.store_builders import holding_the_write_lock, sql, until


def outcomes(harness, *names):
    return [[played.outcome for played in harness.history(name)] for name in names]


@pytest.mark.parametrize("game", GAMES)
async def test_every_move_is_committed_before_anyone_is_shown_it(game, harness):
    ada, lin = await harness.table("ada", "lin", game=game, start=False)
    shown = []

    def look_at_the_disk(view):
        table = "matches" if view.result else "moves"
        shown.append((view.moves, sql(harness.folder, f"SELECT count(*) FROM {table}")[0][0], view.result))

    lin.on_view = look_at_the_disk
    ada.start()
    await harness.play(ada, lin)
    assert {moves for moves, _, _ in shown} == set(range(lin.view.moves + 1))
    assert all(stored == 1 if result else stored >= moves for moves, stored, result in shown)


async def test_a_failing_disk_stops_the_clocks_and_shows_nothing_until_it_works_again(harness):
    first, second = asked_first(*await harness.table("ada", "lin"))
    kim, _ = asked_first(*await harness.table("kim", "raj"))
    with holding_the_write_lock(harness.folder):
        first.answer()
        await until(lambda: harness.store.failing)
        kim.answer()
        with pytest.raises(Refused, match="cannot save"):
            harness.arrive("zoe").create("chance")
        harness.clock.advance(3600)
        assert kim.refusals == [DISK_FAILING]
        for view in (second.view, kim.view):
            assert (view.status, view.pause, view.moves, view.deadline) == ("paused", DISK_FAILING, 0, None)
    await harness.wait()
    assert (second.view.status, second.view.moves) == ("playing", 1)
    assert (kim.view.status, kim.view.moves, kim.view.deadline) == ("playing", 0, 3630)


async def test_a_rated_game_changes_each_rating_once_and_the_table_shows_by_how_much(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    await harness.play(ada, lin)
    changes = [seat.rating_change for seat in ada.view.seats]
    await harness.restart()
    await harness.wait(30 * 24 * 3600)
    assert sorted(changes) == [-11, 11]
    assert [harness.rating(name) - 1000 for name in ("ada", "lin")] == changes
    assert harness.lobby.tables == {}


@pytest.mark.parametrize(
    ("rival", "why"),
    [
        ("a bot", "it takes two with SSH keys"),
        ("a guest", "it takes two with SSH keys"),
        ("coached", "the coach is on"),
        ("short", "it is shorter than standard"),
        ("away at the start", "lin is away"),
    ],
)
async def test_the_waiting_table_says_why_a_game_will_be_unrated(rival, why, harness):
    (ada,) = await harness.table("ada", cards=6 if rival == "short" else None, start=False)
    ada.hosting().set_coach(rival == "coached")
    if rival != "a bot":
        lin = harness.arrive("lin", guest=rival == "a guest")
        lin.join(ada.view.code)
    if rival == "away at the start":
        lin.end()
    assert ada.view.why_unrated == why
    ada.start()
    await harness.play(ada)
    assert (ada.view.rated, harness.rating("ada"), harness.rating("lin")) == (False, None, None)
    assert len(harness.history("ada")) == 1


async def test_walking_out_is_a_loss_and_there_is_no_way_back(harness):
    ada, lin = await harness.table("ada", "lin")
    await harness.play(ada, lin, until=lambda: lin.view.moves > 40)
    lin.leave()
    with pytest.raises(Refused, match="has started"):
        lin.join(ada.view.code)
    await harness.restart()
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    assert (lin.view, ada.presence["lin"], ada.view.status) == (None, "left", "playing")
    await harness.play(ada)
    assert outcomes(harness, "ada", "lin") == [["won"], ["walked out"]]
    assert harness.rating("lin") < 1000 < harness.rating("ada")


async def test_never_coming_back_is_walking_out(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.end()
    await harness.play(ada)
    assert outcomes(harness, "ada", "lin") == [["won"], ["walked out"]]


async def test_people_who_all_leave_as_the_match_opens_have_all_walked_out(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    ada.start()
    ada.leave()
    lin.leave()
    await harness.wait()
    assert (outcomes(harness, "ada", "lin"), harness.lobby.tables) == ([["walked out"]] * 2, {})


async def test_a_crash_just_after_the_last_person_walked_out_ends_the_match_at_the_restart(harness):
    ada, _ = await harness.table("ada", "lin")
    harness.store.walk_out(ada.view.match_id, (1, 0), lambda: None)
    await harness.restart()
    await harness.wait()
    assert (outcomes(harness, "ada", "lin"), harness.lobby.tables) == ([["walked out"]] * 2, {})


async def test_a_table_that_an_admin_closes_is_unfinished_and_unrated(harness):
    ada, _ = await harness.table("ada", "lin")
    harness.lobby.close_table(ada.table)
    await harness.wait()
    assert ada.view.result.reason == "An admin closed the table."
    assert (outcomes(harness, "ada", "lin"), harness.rating("ada")) == ([["unfinished"]] * 2, None)


@pytest.mark.parametrize("game", GAMES)
async def test_after_a_restart_a_game_waits_for_its_people_at_the_last_move_with_fresh_clocks(game, harness):
    ada, lin = await harness.table("ada", "lin", game=game, bots=1, private=True)
    await harness.play(ada, lin, until=lambda: ada.view.moves > 12 and ada.view.prompt)
    before = ada.view
    await harness.restart()
    await harness.wait(3600)
    ada = harness.arrive("ada")
    await harness.wait(89)
    assert ada.view.pause == "Waiting for lin to come back."
    lin = harness.arrive("lin")
    for field in ("code", "private", "seal", "moves", "position", "prompt", "seats", "rated"):
        assert getattr(ada.view, field) == getattr(before, field)
    assert (ada.view.status, ada.view.deadline) == ("playing", harness.clock.now() + ada.view.allowed)
    assert harness.lobby.listings() == []


async def test_after_a_restart_a_bot_stands_in_for_whoever_is_not_back_90_seconds_after_the_first(harness):
    await harness.table("ada", "lin")
    await harness.restart()
    ada = harness.arrive("ada")
    await harness.wait(90)
    assert (ada.view.status, ada.presence["lin"]) == ("playing", "stand-in")


async def test_playing_the_last_move_before_the_others_are_back_does_not_make_them_walk_out(open_harness):
    rehearsal = open_harness()
    viewers = await rehearsal.table("ada", "lin", game="stand")
    await rehearsal.play(*viewers)
    record = viewers[0].finished_record()
    assert record.moves[-1].by == "person"

    harness = open_harness()
    viewers = await harness.table("ada", "lin", game="stand")
    await harness.play(*viewers, until=lambda: viewers[0].view.moves == len(record.moves) - 1)
    await harness.restart()
    harness.arrive(record.seats[record.moves[-1].seat].name).answer()
    await harness.wait()
    assert sorted(outcomes(harness, "ada", "lin")) == [["lost"], ["won"]]


async def test_a_waiting_table_comes_back_with_its_seats_and_options_under_a_new_seal(harness):
    (ada,) = await harness.table("ada", bots=1, cards=3, start=False)
    harness.arrive("kim", guest=True).join(ada.view.code)
    ada.give_words("red sky")
    await harness.restart()
    kim = harness.arrive("kim", guest=True)
    assert (kim.view.code, kim.view.names, kim.view.options) == (ada.view.code, ada.view.names, ada.view.options)
    assert kim.view.seal != ada.view.seal and not kim.view.seats[0].gave_words
