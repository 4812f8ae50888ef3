"""Which windows are worth a question, and what the coach plays in them."""

import pytest

from engine.match import Match
from engine.stand import (
    LAST_STAND,
    NOPE,
    PASS,
    Ability,
    AddOneDie,
    Assign,
    CardWindow,
    CombineTwo,
    ExtraTurn,
    MoveOneCard,
    NopeWindow,
    OneRemovesTwo,
    Reroll,
    pickups,
    preview,
)
from engine.stand.coach import suggest
from engine.stand.scripted import Place, board_of, prepare
from tests.tui.stand import positions as at
from tests.tui.stand.moments import rolled, under_fire
from tests.tui.stand.positions import crowded, duel, random_game


def is_asked(match, seat=0):
    assert seat in match.awaited
    return LAST_STAND.has_real_choice(match.view(seat), seat)


def bystander(*hand):
    """Seat 1 has aimed everything at seat 2."""
    return rolled(starter=1, dice=(1, 2, 4), hand=hand).play(1, Reroll()).play(1, Assign((2, 2, 2)))


def windows():
    for seats, seed in ((4, 3), (3, 2), (2, 1)):
        for match in random_game(seats, seed):
            if isinstance(match.state.table.phase, CardWindow | NopeWindow):
                yield from ((match, seat) for seat in match.awaited)


@pytest.mark.parametrize(
    ("card", "dice", "asked"),
    [
        (at.NO_ODDS, (2, 4, 6), False),
        (at.NO_ODDS, (2, 3, 5), False),
        (at.NO_ODDS, (1, 4, 6), True),
        (at.NO_EVENS, (1, 3, 5), False),
        (at.NO_EVENS, (1, 2, 5), True),
        (at.TWO, (1, 3, 4), False),
        (at.REORDER, (1, 2, 4), False),
        (at.MOVE, (4, 5, 6), False),
        (at.MOVE, (2, 5, 6), True),
        (at.REROLL_1, (4, 5, 6), False),
        (at.REROLL_1, (1, 5, 6), True),
    ],
)
def test_on_anothers_turn_a_card_is_a_real_choice_if_it_can_save_one(card, dice, asked):
    match = duel({1: [at.NOPE, at.MOVE], 2: [at.ADD_1]}, {3: [at.NOPE]}, hand=(card,), starter=1, dice=dice)
    assert is_asked(match.play(1, Reroll())) == asked


def test_a_bystander_is_asked_only_about_a_knock_out():
    assert not is_asked(bystander(at.TWO, at.MOVE, at.COMBINE, at.REORDER, at.NO_EVENS, at.REROLL_ALL))
    nearly_out = rolled(starter=1, dice=(5, 1, 2), hand=(at.TWO,)).play(1, Reroll()).play(1, Assign((3, 2, 2)))
    assert is_asked(nearly_out) and suggest(nearly_out.view(0)).action == OneRemovesTwo(0)


def test_a_nope_is_a_real_choice_against_a_card_that_costs_you_or_stops_yours():
    assert is_asked(under_fire().play(3, OneRemovesTwo(2)))
    assert not is_asked(bystander(at.NOPE).play(3, OneRemovesTwo(0)))
    stopped = crowded().play(0, AddOneDie()).play(1, NOPE)
    assert is_asked(stopped) and suggest(stopped.view(0)).action == NOPE
    assert not is_asked(stopped.play(2, NOPE)) and suggest(stopped.play(2, NOPE).view(0)) is None


def three_seats(mine, rivals, *, hand, rollers_hand=()):
    """Seat 1 is about to roll at seats 0 and 2, which have so many cards."""
    boards = [board_of({1: [at.REORDER] * (count - 1), 2: [at.MOVE]}) for count in (mine, 5, rivals)]
    places = [Place(Ability.TWINS, *held) for held in zip(boards, (hand, rollers_hand, ()), strict=True)]
    return Match(LAST_STAND, 3, *prepare(places, starter=1, dice=(4, 5, 6)))


@pytest.mark.parametrize(
    ("mine", "rivals", "asked"), [(9, 6, True), (8, 6, False), (6, 6, False), (3, 6, False), (2, 6, True)]
)
def test_only_someone_far_ahead_or_nearly_out_is_asked_about_holding_back_the_roller(mine, rivals, asked):
    assert is_asked(three_seats(mine, rivals, hand=(at.LOSE_1,))) == asked
    for play in (AddOneDie(), ExtraTurn()):
        match = three_seats(mine, rivals, hand=(at.NOPE,), rollers_hand=(play.card,))
        assert is_asked(match.play(1, play)) == asked


def test_in_a_duel_you_are_always_asked_about_taking_a_die():
    assert is_asked(duel({1: [at.MOVE] * 5}, {3: [at.REORDER] * 9}, hand=(at.LOSE_1,), starter=1))


@pytest.mark.parametrize(("owner", "asked"), [(0, True), (1, False)])
def test_a_nope_of_combine_two_is_offered_only_to_the_owner_of_the_board(owner, asked):
    match = three_seats(6, 6, hand=(at.NOPE,), rollers_hand=(at.COMBINE,))
    match = match.play(1, Reroll()).play(1, Assign((2, 2, 2)))
    assert is_asked(match.play(1, CombineTwo(owner, 2, 1))) == asked


def test_on_your_own_turn_you_may_always_rebuild_a_board():
    assert is_asked(rolled(dice=(1, 2, 4), hand=(at.REORDER,)).play(0, Reroll()).play(0, Assign((2, 2, 2))))


def test_no_play_that_would_save_a_card_is_ever_passed_over():
    def lost(view, seat):
        return sum(len(pickup.cards) for pickup in pickups(view) if pickup.seat == seat)

    skipped = [(match, seat) for match, seat in windows() if not is_asked(match, seat)]
    assert len(skipped) > 100
    for match, seat in skipped:
        view = match.view(seat)
        least = min(lost(preview(view, action), seat) for action in match.legal_actions(seat))
        assert least == lost(preview(view, PASS), seat)


def test_the_public_answer_is_yes_whenever_the_players_own_is():
    answers = {(is_asked(match, seat), LAST_STAND.has_real_choice(match.view(None), seat)) for match, seat in windows()}
    assert answers == {(True, True), (False, True), (False, False)}


def test_the_coach_suggests_only_legal_plays_in_windows_that_are_asked():
    suggested = [(match, seat, one) for match, seat in windows() if (one := suggest(match.view(seat)))]
    assert len(suggested) > 50
    for match, seat, suggestion in suggested:
        assert is_asked(match, seat) and suggestion.action in match.legal_actions(seat)


def test_the_coach_prefers_a_sure_saving_to_a_reroll():
    suggestion = suggest(under_fire(hand=(at.REROLL_1, at.MOVE)).view(0))
    assert (suggestion.action, suggestion.why) == (MoveOneCard(0, 2, 1), "It saves 1 card.")
