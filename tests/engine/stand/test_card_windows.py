import pytest

from engine.game import LateAction, Prompt
from engine.stand import (
    NOPE,
    PASS,
    AddOneDie,
    AddTwoDice,
    Arrange,
    Card,
    CardWindow,
    ExtraTurn,
    LoseOneDie,
    MoveOneCard,
    NoOdds,
    NopeWindow,
    Reroll,
    Rerolling,
    RerollOneDie,
    Revive,
)
from tests.engine.stand.positions import ADA, KIM, LIN, PLAIN, ScriptedGame, player


def three_may_play():
    lose = player(hand=[Card.LOSE_ONE_DIE])
    return ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), lose, lose)


def test_a_window_is_open_to_everyone_and_closes_when_all_have_passed():
    game = three_may_play()
    assert game.awaited == (ADA, LIN, KIM)
    assert game.play(KIM, PASS).play(ADA, PASS).awaited == (LIN,)
    assert game.play(LIN, PASS).phase == Rerolling()


def test_a_card_opens_the_window_again_for_those_who_had_passed():
    game = three_may_play().play(ADA, PASS)
    assert game.refusal(ADA, AddOneDie()) == "The table is not waiting for you."
    assert game.play(LIN, LoseOneDie()).awaited == (ADA, KIM)


def test_passes_are_not_narrated():
    assert three_may_play().play(ADA, PASS).match.events == ()


def test_when_a_card_is_played_it_happens_right_away():
    game = ScriptedGame(player(hand=[Card.NO_EVENS]), player({2: [PLAIN]}, hand=[Card.MOVE_ONE_CARD])).aim()
    assert game.play(LIN, MoveOneCard(LIN, 2, 3)).board(LIN) == {3: [PLAIN]}
    assert game.phase == CardWindow((ADA,))


def test_a_nope_is_the_only_thing_that_can_stop_a_card():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player(hand=[Card.NOPE, Card.LOSE_ONE_DIE])).play(
        ADA, AddOneDie()
    )
    assert game.legal(LIN) == (PASS, NOPE)
    assert game.refusal(LIN, LoseOneDie()) == "Only a NOPE can answer a card."
    assert game.table.dice_due == 3
    assert game.play(LIN, PASS).table.dice_due == 4


def test_nope_cancels_the_effect_of_another_card_and_both_are_discarded():
    game = (
        ScriptedGame(player(hand=[Card.ADD_TWO_DICE]), player(hand=[Card.NOPE])).play(ADA, AddTwoDice()).play(LIN, NOPE)
    )
    assert len(game.faces) == 3
    assert (game.discards(ADA), game.discards(LIN)) == ([Card.ADD_TWO_DICE], [Card.NOPE])
    assert game.log[2:4] == ["lin says NOPE to ada's ADD TWO DICE.", "ada's ADD TWO DICE is cancelled."]


@pytest.mark.parametrize(("nopes", "dice"), [(1, 3), (2, 5), (3, 3), (4, 5), (5, 3), (6, 5)])
def test_a_nope_can_be_noped(nopes, dice):
    game = ScriptedGame(player(hand=[Card.ADD_TWO_DICE, *[Card.NOPE] * 3]), player(hand=[Card.NOPE] * 3))
    game.play(ADA, AddTwoDice())
    for seat in [LIN, ADA, LIN, ADA, LIN, ADA][:nopes]:
        game.play(seat, NOPE)
    assert len(game.pass_while(NopeWindow).faces) == dice


def test_a_third_player_can_join_a_chain_after_passing_on_the_card():
    nope = player(hand=[Card.NOPE])
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), nope, nope).play(ADA, AddOneDie())
    game.play(KIM, PASS).play(LIN, NOPE).play(KIM, NOPE)
    assert len(game.faces) == 4
    assert "ada's ADD ONE DIE stands after all." in game.log


def test_nobody_can_nope_their_own_card_or_their_own_nope():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE, Card.NOPE]), player(hand=[Card.NOPE] * 2)).play(ADA, AddOneDie())
    assert game.awaited == (LIN,)
    assert game.play(LIN, NOPE).awaited == (ADA,)


def test_a_nope_comes_right_after_the_card_or_not_at_all():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player(hand=[Card.NOPE, Card.LOSE_ONE_DIE]))
    assert game.unopposed(ADA, AddOneDie()).refusal(LIN, NOPE) == "There is no card to stop."


def test_a_noped_reroll_leaves_the_die_where_it_was():
    game = ScriptedGame(player(hand=[Card.NOPE]), player(hand=[Card.REROLL_ONE_DIE]), dice=[1, 2, 3, 6]).aim()
    assert game.play(LIN, RerollOneDie(0)).play(ADA, NOPE).heights(LIN) == [2, 2, 2, 3, 3, 3]


def test_a_noped_revive_leaves_the_card_among_the_discards():
    game = ScriptedGame(player(hand=[Card.REVIVE], discards=[Card.REORDER]), player(hand=[Card.NOPE]))
    assert game.play(ADA, Revive(Card.REORDER, 1)).play(LIN, NOPE).discards(ADA) == [Card.REORDER, Card.REVIVE]


def test_a_noped_extra_turn_is_not_taken():
    game = ScriptedGame(player(hand=[Card.EXTRA_TURN]), player(hand=[Card.NOPE]))
    assert game.play(ADA, ExtraTurn()).play(LIN, NOPE).aim().table.active == LIN


def test_a_player_whose_card_was_noped_may_try_another():
    lin = player({1: [PLAIN]}, hand=[Card.NO_ODDS, Card.MOVE_ONE_CARD])
    game = ScriptedGame(player(hand=[Card.NOPE]), lin, dice=[1, 3, 5]).aim()
    assert game.play(LIN, NoOdds()).play(ADA, NOPE).play(LIN, MoveOneCard(LIN, 1, 2)).board(LIN) == {2: [PLAIN]}


@pytest.mark.parametrize(
    "lin",
    [
        player(hand=[Card.NOPE, Card.ADD_ONE_DIE, Card.EXTRA_TURN]),
        player(hand=[Card.REVIVE], discards=[Card.NOPE]),
        player({1: [PLAIN] * 9}, hand=[Card.COMBINE_TWO, Card.REORDER]),
        player(drawn=[Card.NOPE], aside=[Card.ADD_ONE_DIE]),
    ],
)
def test_a_window_does_not_wait_for_a_player_who_is_known_to_have_nothing_to_play(lin):
    game = ScriptedGame(player({1: [PLAIN]}), lin)
    assert game.phase == Rerolling()
    assert game.play(ADA, Reroll()).table.turn == 2


def test_revive_with_nothing_to_bring_back_opens_no_window():
    assert ScriptedGame(player(hand=[Card.REVIVE], discards=[Card.REVIVE]), player()).phase == Rerolling()


def test_a_second_no_odds_opens_no_window():
    game = ScriptedGame(player(), player(hand=[Card.NO_ODDS] * 2)).aim()
    assert game.play(LIN, NoOdds()).table.turn == 2


def test_a_window_waits_for_an_unknown_card_that_might_fit_and_then_only_a_pass_is_legal():
    game = ScriptedGame(player(), player(drawn=[Card.REVIVE], aside=[Card.LOSE_ONE_DIE]))
    assert game.awaited == (LIN,)
    assert game.legal(LIN) == (game.match.prompt(LIN).default,) == (PASS,)


def test_a_card_waits_for_an_unknown_card_that_might_be_a_nope():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player(drawn=[Card.REVIVE], aside=[Card.NOPE]))
    assert game.play(ADA, AddOneDie()).legal(LIN) == (PASS,)
    assert game.refusal(LIN, NOPE) == "You hold no NOPE."


def test_of_two_cards_sent_together_the_first_to_arrive_goes_first_and_the_other_is_late():
    match = three_may_play().match
    asked = match.prompt(KIM).id
    match = match.answer(LIN, match.prompt(LIN).id, LoseOneDie())
    for action in (LoseOneDie(), PASS):
        with pytest.raises(LateAction):
            match.answer(KIM, asked, action)


def test_another_players_pass_does_not_make_a_card_late():
    match = three_may_play().match
    asked = match.prompt(KIM)
    match = match.play(LIN, PASS)
    assert match.prompt(KIM) == asked == Prompt(asked.id, "window", PASS)
    assert match.answer(KIM, asked.id, LoseOneDie()).state.table.dice_due == 2


def test_a_late_nope_never_cancels_the_nope_that_beat_it():
    nope = player(hand=[Card.NOPE])
    match = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), nope, nope).play(ADA, AddOneDie()).match
    asked = match.prompt(KIM).id
    with pytest.raises(LateAction):
        match.play(LIN, NOPE).answer(KIM, asked, NOPE)


def test_a_repeated_key_does_not_answer_the_same_question_of_an_extra_turn():
    match = ScriptedGame(player(hand=[Card.EXTRA_TURN]), player()).play(ADA, ExtraTurn()).match
    asked = match.prompt(ADA).id
    match = match.answer(ADA, asked, Reroll())
    assert (match.awaited, match.state.table.phase) == ((ADA,), Rerolling())
    with pytest.raises(LateAction):
        match.answer(ADA, asked, Reroll())


def test_another_players_arrangement_does_not_make_yours_late():
    match = ScriptedGame(player(), player(), arranging=True).match
    asked, board = match.prompt(LIN).id, Arrange(match.view(LIN).draft)
    assert match.play(ADA, board).answer(LIN, asked, board).state.table.turn == 1
