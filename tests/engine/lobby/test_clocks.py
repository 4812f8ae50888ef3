"""Clocks, stand-ins and pauses."""

import pytest

from engine.chance import Bid, Pass
from tests.support.lobby import asked_first
from tests.support.stored_tables import live_tables

WEEK = 7 * 24 * 3600


async def last_move(harness, viewer):
    code = viewer.view.code
    return next(record.moves[-1] for saved, record in live_tables(harness.store) if saved.code == code)


async def test_a_decision_gets_30_seconds_and_then_the_safe_default(harness):
    first, second = asked_first(*await harness.table("ada", "lin"))
    assert first.view.prompt.default == Pass()
    assert (first.view.deadline, second.view.deadline, second.view.allowed) == (30, 30, 30)
    await harness.wait(29.9)
    assert first.view.moves == 0
    await harness.wait(0.2)
    move = await last_move(harness, first)
    assert (first.view.moves, move.action, move.by) == (1, {"type": "pass"}, "clock")


async def test_the_auction_gives_8_seconds_from_each_bid_and_a_pass_does_not_wind_them_back(harness):
    first, second, third = asked_first(*await harness.table("ada", "lin", "kim"))
    first.act(first.view.prompt.id, Bid(200))
    await harness.wait(5)
    second.answer()
    await harness.wait()
    assert third.view.deadline == 8
    third.act(third.view.prompt.id, Bid(300))
    await harness.wait()
    assert first.view.deadline == second.view.deadline == 13


async def test_arranging_gets_60_seconds_and_a_card_window_8(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    assert ada.view.deadline == lin.view.deadline == 60
    await harness.play(ada, lin, until=lambda: ada.view.prompt and ada.view.prompt.wait == "window")
    assert (ada.view.deadline, ada.view.allowed) == (harness.clock.now() + 8, 8)


async def test_someone_alone_with_bots_has_no_clock_even_when_watched(harness):
    (ada,) = await harness.table("ada", bots=2)
    harness.arrive("kim").watch(None)
    await harness.wait(1)
    before = ada.view
    await harness.wait(WEEK)
    assert ada.view == before
    assert before.prompt is not None and before.deadline is None


async def test_a_bot_stands_in_after_three_timeouts_in_a_row(harness):
    ada, lin = await harness.table("ada", "lin")
    await harness.play(ada, until=lambda: ada.presence["lin"] == "stand-in")
    ((_, record),) = live_tables(harness.store)
    assert [move.by for move in record.moves if move.seat == 1 and move.by != "bot"] == ["clock"] * 3
    assert lin.view.prompt is None
    assert "A bot stands in for lin." in [entry.text for entry in ada.view.log]


async def test_a_move_of_ones_own_wipes_out_earlier_timeouts(harness):
    ada, lin = await harness.table("ada", "lin", cards=20)
    for answers in (False, False, True, False, False):
        await harness.play(ada, until=lambda: lin.view.prompt and not ada.view.prompt)
        if answers:
            lin.answer()
        await harness.wait(0 if answers else lin.view.deadline - harness.clock.now())
    assert ada.presence["lin"] == "here"


async def test_clocks_that_run_out_together_each_count(harness):
    viewers = await harness.table("ada", "lin", "kim", game="stand")
    harness.clock.advance(60)
    await harness.wait()
    assert [viewer.seat_state.timeouts for viewer in viewers] == [1, 1, 1]


async def test_someone_who_was_stood_in_for_takes_the_seat_back(harness):
    ada, lin = await harness.table("ada", "lin")
    await harness.play(ada, until=lambda: ada.presence["lin"] == "stand-in")
    assert lin.take_back_seat()
    await harness.play(ada, until=lambda: lin.view.prompt)
    assert ada.presence["lin"] == "here" and lin.view.deadline is not None


async def test_a_bot_stands_in_30_seconds_after_a_disconnection_until_the_same_key_returns(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.end()
    await harness.wait(29)
    assert (ada.presence["lin"], ada.view.awaited) == ("away", (0, 1))
    await harness.wait(1)
    assert (ada.presence["lin"], ada.view.awaited, ada.view.deadline) == ("stand-in", (0,), None)
    lin = harness.arrive("lin")
    assert (lin.view.seat, ada.presence["lin"], ada.view.deadline) == (1, "here", 90)


async def test_a_short_drop_costs_nothing_and_buys_no_time(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.end()
    await harness.wait(20)
    lin = harness.arrive("lin")
    await harness.wait(20)
    assert (ada.presence["lin"], lin.view.deadline) == ("here", 60)


async def test_a_game_with_only_bots_left_pauses_until_someone_is_back(harness):
    (ada,) = await harness.table("ada", bots=2)
    kim = harness.arrive("kim")
    kim.watch(ada.view.code)
    ada.answer()
    ada.end()
    await harness.wait(WEEK - 1)
    assert (kim.view.status, kim.view.moves) == ("paused", ada.view.moves + 1)
    assert "Only bots are left" in kim.view.pause
    await harness.play(harness.arrive("ada"))
    assert kim.view.status == "finished"


async def test_a_game_pauses_when_everybody_has_timed_out(harness):
    ada, lin = await harness.table("ada", "lin", cards=20)
    while harness.clock.fire_next():
        await harness.wait()
        if "stand-in" in ada.presence.values() and (awake := [p for p in (ada, lin) if p.view.prompt]):
            assert awake[0].view.deadline is not None
    assert (ada.view.status, set(ada.presence.values())) == ("paused", {"stand-in"})


@pytest.mark.parametrize(("guest", "kept"), [(True, 3600), (False, WEEK)])
async def test_a_deserted_game_is_kept_an_hour_for_a_lone_guest_and_otherwise_a_week(guest, kept, harness):
    ada = harness.arrive("ada", guest=guest)
    ada.play_bots("stand", ["easy"])
    await harness.wait()
    ada.end()
    await harness.wait(kept - 1)
    assert list(harness.lobby.tables) == [ada.view.code]
    await harness.wait(1)
    assert (harness.lobby.tables, len(harness.lobby.people), harness.clock.running) == ({}, 0, 0)
    assert harness.events[-1][1]["manner"] == "abandoned"


async def test_someone_who_is_knocked_out_is_not_stood_in_for_and_puts_nobody_on_the_clock(harness):
    viewers = await harness.table("ada", "lin", game="stand", bots=2)
    live_match = viewers[0].table.live_match
    await harness.play(*viewers, until=lambda: live_match.is_out(0) or live_match.is_out(1))
    out, still_in = viewers if live_match.is_out(0) else viewers[::-1]
    out.end()
    await harness.wait(3600)
    assert still_in.presence[out.person.name] == "away"
    assert still_in.view.prompt is not None and still_in.view.deadline is None


async def test_bots_leave_people_time_to_follow_at_the_normal_pace(open_harness):
    harness = open_harness(pace=1)
    (ada,) = await harness.table("ada", bots=3, cards=2)
    moved_at = {}
    ada.on_view = lambda view: moved_at.setdefault(view.moves, harness.clock.now())
    await harness.play(ada)
    bots = [number for number, move in enumerate(ada.finished_record().moves, 1) if move.by == "bot" and number > 1]
    gaps = sorted(moved_at[number] - moved_at[number - 1] for number in bots)
    assert gaps[0] > 0.1 and gaps[len(gaps) // 4] > 0.34  # Only the end of a long wait is hurried.
