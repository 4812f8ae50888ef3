"""The review's costliest decisions, and trying one again."""

import pytest

from engine.chance.actions import NoBet, Pass
from engine.lobby.records.record import RecordedPlayer
from tests.support.matches import play_match
from tests.support.ui import old_record

SEATS = (RecordedPlayer("ada", "account"), RecordedPlayer("Rook", "bot", "easy"))


def passing(match, seat):
    return next((action for action in match.legal_actions(seat) if seat == 0 and action in (Pass(), NoBet())), None)


async def in_the_review(harness, record, size=(80, 24)):
    ada = await harness.regular("ada", size=size)
    await harness.remembers(record, ada)
    await ada.does("h", "enter", "v")
    return ada


async def test_a_bet_that_was_passed_up_is_listed_and_can_be_tried_again_from_that_seat(harness):
    ada = await in_the_review(harness, play_match(seats=SEATS, options={"cards": 2}, choose=passing))
    mistake = next(one for one in ada.navigator.page.reviewed.mistakes_of(0) if one.played_text == "make no bet")
    better = mistake.comparison.better.action
    assert f"Better to bet $1,000 on {better.on.title()}." in ada.move_to(mistake.label).text()
    assert mistake.cost_text in ada.line_with(mistake.label)
    assert f"try move {mistake.move}" in await ada.does("enter")
    assert (ada.navigator.page.table.seat, ada.navigator.page.table.moves) == (0, mistake.move - 1)
    assert f"The same as in the game. It costs {mistake.cost_text}." in await ada.does("enter")
    ada.press("t", better.on[0]).type("1000")
    assert f"Best move! That is {mistake.cost_text} better than in the game." in await ada.does("enter")
    watching = await ada.does("w")
    assert f"move {mistake.move} of" in watching and "Estimated chance to win: ada" in watching
    assert "Your costliest decisions" in await ada.does("escape")
    assert ada.highlighted == mistake.label
    assert "Rook's" in await ada.does("n")


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_enter_alone_tries_every_mistake_again_and_comes_back(harness, game):
    ada = await in_the_review(harness, old_record(game), size=(40, 18))
    review = ada.navigator.page
    mistakes = review.reviewed.mistakes_of(0)
    assert mistakes
    for mistake in mistakes:
        await ada.move_to(mistake.label).does("enter")
        await ada.enters_until("in the game")
        await ada.does("enter")
        assert ada.navigator.page is review


async def test_a_long_move_is_listed_with_the_better_one_too(harness):
    ada = await in_the_review(harness, old_record("stand"), size=(80, 50))
    mistakes = ada.navigator.page.reviewed.mistakes_of(0)
    assert max(len(mistake.label) for mistake in mistakes) > 40
    assert ada.text().count("→ ") == len(mistakes)


async def test_plain_mode_reads_the_mistakes_out_and_judges_another_try(harness):
    ada = await harness.listener("ada")
    await ada.types("ada")
    record = await harness.remembers(old_record("stand"), ada)
    await ada.types("history")
    assert "Estimated chance to win: ada" in await ada.types("1")
    heard = await ada.types("review")
    assert "Your costliest decisions" in heard and "2. Move " in heard and "points" in heard and "Better to " in heard
    mistake = ada.navigator.page.reviewed.mistakes_of(0)[0]
    assert record.moves[mistake.move - 1].seat == 0
    assert "Can you do better?" in await ada.types("2")
    ada.navigator.page.send(mistake.comparison.better.action)
    assert "Best move! That is about" in await ada.types("look")


async def test_a_review_that_cannot_be_run_says_why_and_one_that_is_closed_is_withdrawn(harness):
    context = harness.lobby.context
    context.run_job = lambda job, done, failed: failed("The server is too busy.")
    ada = await in_the_review(harness, old_record("chance"))
    assert "The server is too busy." in ada.text()
    context.run_job = lambda job, done, failed: harness.clock.later(99, lambda: done(job()))
    assert "Working it out" in await ada.does("enter", "v")
    await ada.does("escape")
    await harness.settle(1)  # The lobby is shown the new result.
    assert harness.clock.running == 0
