"""Auto-pass, the speed setting, and how long people wait for bots."""

import pytest

from engine.lobby.tables import table
from engine.match import Match
from engine.stand import LAST_STAND, Ability, Card, Reroll
from engine.stand.scripted import Place, board_of, prepare
from tests.bench.measure_waiting import measure
from tests.engine.lobby.test_secrets import Steady


async def lin_under_fire(harness, monkeypatch, *, auto_pass="on", **cards):
    """ada has thrown even dice at lin, who holds these cards. Returns lin, and what ada sees from then on."""
    board = board_of({column: [Card.REORDER, Card.NOPE] for column in range(1, 7)})
    places = [Place(Ability.TWINS, board), Place(Ability.ALTERNATE_REALITY, board, **cards)]
    monkeypatch.setattr(table, "set_up", lambda *_: Match(LAST_STAND, 2, *prepare(places, dice=(2, 4, 6, 1, 2, 3))))
    ada, lin = await harness.table("ada", "lin", game="stand")
    lin.save_setting("auto_pass", auto_pass)
    seen = []
    ada.on_view = lambda view: seen.append((harness.clock.now(), view))
    ada.act(ada.view.prompt.id, Reroll())
    await harness.wait()
    return lin, seen


async def test_a_card_that_everyone_knows_to_be_no_help_is_passed_as_soon_as_the_move_is_shown(
    open_harness, monkeypatch
):
    harness = open_harness(pace=1)
    lin, _ = await lin_under_fire(harness, monkeypatch, hand=(Card.REORDER,))
    assert lin.view.auto_pass and lin.view.prompt is None
    await harness.wait(LAST_STAND.dwell(lin.view.events))
    assert lin.view.position.active == 1


async def test_with_auto_pass_off_every_window_is_asked(open_harness, monkeypatch):
    lin, _ = await lin_under_fire(open_harness(), monkeypatch, auto_pass="off", hand=(Card.REORDER,))
    assert lin.view.prompt and len(lin.view.legal) > 1


async def test_turning_auto_pass_off_reopens_the_window_that_is_being_passed(open_harness, monkeypatch):
    harness = open_harness(pace=1)
    lin, _ = await lin_under_fire(harness, monkeypatch, hand=(Card.REORDER,))
    lin.save_setting("auto_pass", "off")
    await harness.wait(5)
    assert lin.view.prompt and lin.view.position.active == 0


async def test_the_wait_does_not_tell_a_secret_card_that_helps_from_one_that_does_not(open_harness, monkeypatch):
    cards, seen, asked = (Card.NO_EVENS, Card.NO_ODDS, Card.ADD_ONE_DIE), [], []
    for drawn in cards:
        harness = open_harness(pace=1, rng=Steady())
        aside = tuple(card for card in cards if card is not drawn)
        lin, views = await lin_under_fire(harness, monkeypatch, drawn=(drawn,), aside=aside)
        asked.append(lin.view.prompt is not None)
        await harness.wait(1.6)
        if asked[-1]:
            lin.answer()
        await harness.wait(0.1)
        seen.append(views)
    assert asked == [True, False, False]
    assert seen[0] == seen[1] == seen[2] and seen[0][-1][1].position.active == 1


async def test_against_bots_questions_are_real_and_waits_are_short():
    tally = await measure("stand", 3)
    assert (
        tally.real / tally.prompts >= 0.9
        and tally.saving / tally.prompts >= 0.75
        and tally.waiting_share <= 0.35
        and max(tally.waits) <= 8
    )


async def test_no_wait_in_last_chance_is_long_either():
    assert 4 < max((await measure("chance", 1)).waits) <= 8


async def test_the_speed_setting_scales_the_waits_of_someone_alone_with_bots():
    waits = [max((await measure("chance", 1, speed=speed)).waits) for speed in ("instant", "fast", "slow")]
    assert waits[0] == 0 and 2 < waits[1] <= 4 and 8 < waits[2] <= 16


@pytest.mark.parametrize(("names", "factor"), [(("ada",), 0), (("ada", "lin"), 1)])
async def test_in_company_nobodys_speed_rules(open_harness, names, factor):
    harness = open_harness(pace=1)
    ada, *others = await harness.table(*names, bots=1)
    for viewer in (ada, *others):
        viewer.save_setting("speed", "instant")
    await harness.play(ada, *others, until=lambda: ada.view.moves >= 2)
    assert ada.view.pace_factor == factor
