"""The log, the card texts and the review."""

from typing import get_args

import pytest

from engine.game import Step
from engine.stand import (
    ABILITY_TEXTS,
    CARD_TEXTS,
    LAST_STAND,
    NOPE,
    Ability,
    AddTwoDice,
    Card,
    Event,
    MoveOneCard,
    OneRemovesTwo,
    Resolved,
    TurnBegan,
)
from tests.engine.stand.positions import ADA, LIN, NAMES, PLAIN, ScriptedGame, player, random_game


def steps_of(number):
    moves = list(random_game(number))
    steps = [Step(None, None, moves[0][0].state, moves[0][0].events)]
    for match, seat, action in moves:
        after = match.play(seat, action)
        steps.append(Step(seat, action, after.state, after.events))
    return steps


def review_of(game):
    """A review needs only the first state, the last, and every event."""
    steps = [Step(None, None, game.first.state, game.first.events)]
    steps.append(Step(ADA, NOPE, game.match.state, tuple(game.events[len(game.first.events) :])))
    return LAST_STAND.review(steps, NAMES[: game.match.seats])


def test_a_turn_is_told_in_plain_sentences():
    ada, lin = (
        player(hand=[Card.ONE_REMOVES_TWO]),
        player({2: [Card.NOPE, Card.REORDER, Card.REVIVE], 3: [PLAIN]}, hand=[Card.MOVE_ONE_CARD]),
    )
    game = ScriptedGame(ada, lin, dice=[2, 3, 6]).aim().play(ADA, OneRemovesTwo(0)).play(LIN, MoveOneCard(LIN, 3, 4))
    assert game.log[:7] == [
        "Turn 1: ada is up.",
        "ada rolls 2 3 6.",
        "ada aims 2 3 6 at lin.",
        "ada plays ONE REMOVES TWO on the 2 aimed at lin.",
        "lin plays MOVE ONE CARD: column 3 onto 4.",
        "lin picks up REVIVE and REORDER from column 2.",
        "Turn 2: lin is up.",
    ]


def test_every_kind_of_event_is_a_sentence_except_a_card_that_nobody_opposed():
    events = {event for number in range(9) for step in steps_of(number) for event in step.events}
    assert set(map(type, events)) == set(get_args(Event))
    for event in events:
        line = LAST_STAND.narrate(event, NAMES)
        assert line == "" if isinstance(event, Resolved) and not event.nopes else line.endswith((".", "!"))


def test_bots_pause_for_what_happened_but_not_for_a_pass_and_never_for_long():
    assert LAST_STAND.dwell(()) == 0
    assert 0 < max(LAST_STAND.dwell(step.events) for step in steps_of(0)) <= 3.5


def test_every_card_and_ability_explains_itself_under_a_title_that_fits_a_column():
    assert (set(CARD_TEXTS), set(ABILITY_TEXTS)) == (set(Card), set(Ability))
    texts = [*CARD_TEXTS.values(), *ABILITY_TEXTS.values()]
    assert len({text.short for text in texts}) == len(texts)
    assert all(len(text.short) <= 11 and text.when and text.does.endswith(".") for text in texts)


@pytest.mark.parametrize("number", range(6))
def test_the_review_charts_each_board_turn_by_turn(number):
    steps = steps_of(number)
    final = steps[-1].state.table
    review = LAST_STAND.review(steps, NAMES[: len(final.players)])
    chart = list(zip(*review.series, strict=True))
    assert (len(chart), chart[0]) == (final.turn + 1, (18,) * len(final.players))
    assert chart[-1] == tuple(own.cards_left for own in final.players)
    for step in steps:
        if any(isinstance(event, TurnBegan) for event in step.events):
            assert chart[step.state.table.turn - 1] == tuple(own.cards_left for own in step.state.table.players)
    assert sum("knocked" in point for point in review.turning_points) == len(final.players) - 1


def test_the_review_names_the_turning_points():
    ada = player({6: [PLAIN]}, hand=[Card.ADD_TWO_DICE, Card.NOPE])
    game = ScriptedGame(ada, player({1: [PLAIN] * 5}, hand=[Card.NOPE]), dice=[1] * 5)
    review = review_of(game.play(ADA, AddTwoDice()).play(LIN, NOPE).play(ADA, NOPE).aim())
    assert review.series == ((1, 1), (5, 0))
    assert review.turning_points == (
        "Turn 1: ada took 5 cards, the heaviest blow of the game.",
        "Turn 1: ada's ADD TWO DICE survived 2 NOPEs.",
        "Turn 1: ada knocked lin out.",
        "Turn 1: ada went ahead on cards for good.",
    )


def test_a_match_left_during_arranging_has_a_flat_review():
    review = LAST_STAND.review(steps_of(0)[:2], NAMES[:2])
    assert (review.series, review.turning_points) == (((18,), (18,)), ())
