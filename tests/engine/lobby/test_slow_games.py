from random import Random

import pytest

from engine.chance import NoBet, SideBet
from engine.chance.orders import Order
from engine.game import Refused
from engine.lobby.tables.time_control import DAY, named_clock
from engine.lobby.uptime import HEARTBEAT
from engine.stand import AddOneDie, Card, CardWindow, NopeWindow
from engine.stand.real_choice import has_real_choice
from tests.bench.measure_visits import count_visits
from tests.support.slow_games import HOUR, deal_a_secret_card, let_pass, slow_table, turns, visit


def awaited_first(harness, *names):
    return sorted(names, key=lambda name: not turns(harness, name))


async def test_being_away_costs_neither_the_seat_nor_the_rating(harness):
    code = await slow_table(harness, "ada", "lin")
    first, second = awaited_first(harness, "ada", "lin")
    await let_pass(harness, 23 * HOUR)
    assert (turns(harness, first), turns(harness, second)) == ({code: HOUR}, {})
    viewer = await visit(harness, first, code)
    assert (viewer.view.rated, viewer.view.status, viewer.presence[second]) == (True, "playing", "away")
    viewer.answer()
    await harness.wait()
    assert (turns(harness, first), turns(harness, second)) == ({}, {code: DAY})


async def test_whoever_is_away_at_the_end_has_not_walked_out_and_is_told_the_result(harness):
    await count_visits(harness, "chance", 2, plans=True, cards=1)
    assert {harness.history(name)[0].outcome for name in ("ada", "lin")} == {"won", "lost"}
    assert sum(len(harness.arrive(name).account.take_notices()) for name in ("ada", "lin")) == 1


async def test_bots_move_with_nobody_there(harness):
    code = await slow_table(harness, "ada", "lin", bots=2)
    table = harness.lobby.tables[code]
    for _ in range(6):
        viewer = await visit(harness, awaited_first(harness, "ada", "lin")[0], code)
        viewer.answer()
        viewer.end()
        await harness.wait(1)
        assert set(table.live_match.move_queue.match.awaited) <= {0, 1}


async def test_after_three_missed_deadlines_a_bot_stands_in_even_across_restarts(harness):
    code = await slow_table(harness, "ada", "lin")
    days = 0
    while not harness.lobby.tables[code].seats[1].stand_in:
        ada = await visit(harness, "ada", code)
        await harness.play(ada, until=lambda: not ada.view.prompt)  # noqa: B023
        await harness.restart()
        await let_pass(harness, DAY + 1)
        days += 1
    lin = harness.arrive("lin")
    told = [notice.text.partition(". ")[2] for notice in lin.account.take_notices()]
    assert (days, told[0], told[2]) == (
        3,
        "2 more in a row, and a bot stands in.",
        "A bot stands in for now.",
    )
    lin.join(code)
    await harness.wait()
    assert lin.presence["lin"] == "here"


async def test_a_game_that_everyone_has_given_up_ends_and_leaves_no_timer(harness):
    code = await slow_table(harness, "ada", "lin")
    await let_pass(harness, 7 * DAY)
    assert harness.lobby.tables[code].status == "paused"
    await let_pass(harness, 7 * DAY)
    assert (harness.lobby.tables, harness.clock.running) == ({}, 0)


@pytest.mark.parametrize("is_killed", [False, True])
async def test_downtime_is_given_back(harness, is_killed):
    code = await slow_table(harness, "ada", "lin")
    first, _ = awaited_first(harness, "ada", "lin")
    for hours in (5, 10):
        await let_pass(harness, 5 * HOUR + 30)
        left = turns(harness, first)[code]
        if is_killed:
            harness.lobby.context.uptime._heartbeat.clear()  # So nothing is written on the way out.
        await harness.restart()
        assert left <= turns(harness, first)[code] <= left + HEARTBEAT * is_killed < DAY - (hours - 1) * HOUR
    stored = turns(harness, first)
    assert harness.lobby.tables[code].live_match is None
    await visit(harness, first, code)
    assert turns(harness, first) == stored


async def test_a_crash_between_a_move_and_its_deadlines_is_mended(harness):
    code = await slow_table(harness, "ada", "lin")
    first, second = awaited_first(harness, "ada", "lin")
    viewer = await visit(harness, first, code)
    harness.store.save_seats = lambda *_: None
    viewer.answer()
    await harness.wait()
    await harness.restart()
    await harness.wait()
    assert (turns(harness, first), turns(harness, second)) == ({}, {code: DAY})


async def test_ten_slow_games_go_beside_the_live_ones(open_harness):
    harness = open_harness(tables=3, starts_per_minute=100)
    codes = [await slow_table(harness, "ada", f"pal{'abcdefghij'[number] * 3}") for number in range(10)]
    ada = harness.arrive("ada")
    assert ada.view is None
    for _ in range(3):
        ada.create("chance")
    with pytest.raises(Refused, match="ada has no room for another slow game"):
        ada.hosting().set_clock("slow")
    await harness.wait(600)
    with pytest.raises(Refused, match="Every table is in use"):
        for name in ("kim", "eve", "zed"):
            harness.arrive(name).create("chance")
    assert all(harness.lobby.tables[code].status == "playing" for code in codes)


async def test_quick_match_passes_over_a_slow_table(harness):
    (ada,) = await harness.table("ada", start=False)
    ada.hosting().set_clock("slow")
    lin = harness.arrive("lin")
    lin.quick_match("chance")
    assert lin.view.code != ada.view.code


async def test_one_visit_each_plays_a_whole_turn_even_across_a_restart(harness):
    code = await slow_table(harness, "ada", "lin")
    for name, limit in (("ada", 900), ("lin", 400)):
        await harness.restart()
        viewer = await visit(harness, name, code)
        viewer.give_order(Order(1, limit, True, SideBet("yes", 200), "roll and name"))
        await harness.wait()
    view = viewer.view.position
    assert (view.turn, viewer.view.order) == (2, None)
    assert view.players[1].cash in (4800, 5200) and view.players[0].cash != 5000


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Order(1, 0, True, SideBet("no", 99_900)), "A side bet is from"),
        (Order(1, 0, True, NoBet()), "required"),
        (Order(2, 0, True), "nothing more to do"),
    ],
)
async def test_a_plan_that_could_not_be_played_is_refused(harness, order, reason):
    viewer = await visit(harness, "ada", await slow_table(harness, "ada", "lin"))
    with pytest.raises(Refused, match=reason):
        viewer.give_order(order)


async def test_who_a_window_waits_for_follows_from_what_everybody_can_see(harness):
    code = await slow_table(harness, "ada", "lin", "kim", game="stand")
    viewers, rng = [await visit(harness, name, code) for name in ("ada", "lin", "kim")], Random(1)
    game, seen = harness.lobby.game("stand"), set()

    def check(view):
        if isinstance(view.position.phase, CardWindow | NopeWindow) and view.seat in view.awaited:
            public = harness.lobby.tables[code].live_match.move_queue.match.view(None)
            assert (view.prompt is not None) == has_real_choice(public, view.seat)
            seen.add((view.prompt is not None, has_real_choice(view.position, view.seat)))

    for viewer in viewers:
        viewer.on_view = check
    while not viewers[0].view.result:
        asked = next(viewer for viewer in viewers if viewer.view.prompt)  # Without any time passing.
        asked.act(asked.view.prompt.id, game.choose("normal", asked.view.position, asked.view.legal, rng))
        await harness.wait()
    assert seen >= {(True, True), (False, False)}


async def test_a_window_looks_the_same_whether_or_not_a_secret_card_fits_it(open_harness, monkeypatch):
    watched = []
    for cards in ((Card.NOPE, Card.REORDER), (Card.REORDER, Card.NOPE)):
        harness, seen = open_harness(), []
        deal_a_secret_card(monkeypatch, *cards)
        code = await slow_table(harness, "ada", "lin", game="stand")
        ada = await visit(harness, "ada", code)
        ada.on_view = lambda view: seen.append((harness.clock.now(), view))  # noqa: B023
        ada.act(ada.view.prompt.id, AddOneDie())
        await harness.wait()
        await let_pass(harness, 5 * HOUR)
        assert turns(harness, "lin") == {code: 19 * HOUR}
        (await visit(harness, "lin", code)).answer()
        await harness.wait()
        watched.append(list(seen))
    assert watched[0] == watched[1] and len(watched[0]) >= 3


async def test_a_slow_table_made_in_advance_starts_with_its_players_away(harness):
    seating, slow = harness.lobby.seating, named_clock("slow", harness.lobby.context.time_control)
    table = seating.reserve_table(harness.lobby.game("stand"), "maker", "", private=True, time_control=slow)
    for name in ("ada", "lin"):
        (await visit(harness, name, table.code)).end()
        await let_pass(harness, 2 * DAY)
    seating.start_as_maker("maker", table.code, "")
    await harness.wait()
    assert table.rated and turns(harness, "ada") == turns(harness, "lin") == {table.code: DAY}
