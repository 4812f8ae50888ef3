import pytest
from msgspec.structs import replace

from engine.chance import BetSettled, JokerNamed, LastChance, LastChanceCalled, NameJoker, Settled, advise
from tests.tui.chance.tables import RecordingPresenter, view_of
from tui.chance import CHANCE_UI

LESSON = CHANCE_UI.lesson


def walk(stray=None):
    """The position before each move, with the move. `stray` picks among the other moves that a stage accepts."""
    match, steps = LESSON.match(), []
    for stage in LESSON.steps:
        for place, (seat, action) in enumerate(stage.moves):
            if stray is not None and place == 0 and stage.accepts:
                action = list(filter(stage.accepts, match.legal_actions(seat)))[stray]
            steps.append((match, seat, action))
            match = match.play(seat, action)
    return steps, match


@pytest.mark.parametrize("stray", [None, 0, -1])
def test_the_learner_wins_whichever_accepted_moves_they_make(stray):
    assert walk(stray)[1].result.winners == (0,)


def test_it_covers_jokers_side_bets_a_missed_card_and_last_chance():
    events = [event for match, seat, action in walk()[0] for event in match.play(seat, action).events]
    assert {JokerNamed, LastChanceCalled} <= set(map(type, events))
    assert [event.settlement.made for event in events if isinstance(event, Settled)] == [False, True, True]
    assert any(isinstance(event, BetSettled) and event.bet.seat == 0 and event.won for event in events)


def test_enter_alone_makes_each_of_the_learners_moves():
    for match, seat, action in walk()[0]:
        if seat == 0:
            viewer, table = RecordingPresenter(), view_of(match)
            table = replace(table, code="", prompt=replace(table.prompt, default=action))
            for _ in range(2 if action == LastChance() else 1):
                viewer.enter(table)
            assert viewer.sent == [action]


@pytest.mark.parametrize("stray", [None, 0, -1])
def test_the_coach_agrees_with_the_lesson(stray):
    advice = {type(action): (action, advise(match.view(0))) for match, seat, action in walk(stray)[0] if seat == 0}
    assert advice[LastChance][1].last_chance.spend
    assert advice[NameJoker][1].jokers[0].face == advice[NameJoker][0].face


def test_each_step_fits_its_box_and_opens_with_the_learners_only_move():
    for stage in LESSON.steps:
        assert len(stage.says) <= 180, stage.says
        assert all(seat != 0 for seat, _ in stage.moves[1:])
