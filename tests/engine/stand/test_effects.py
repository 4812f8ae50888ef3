import pytest

from engine.stand import (
    PASS,
    AddOneDie,
    AddTwoDice,
    Assign,
    Assigning,
    Card,
    CombineTwo,
    Die,
    Discard,
    Discarding,
    ExtraTurn,
    LoseOneDie,
    LoseTwoDice,
    MoveOneCard,
    NoEvens,
    NoOdds,
    OneRemovesTwo,
    Reorder,
    RerollAllDice,
    RerollOneDie,
    Revive,
)
from tests.engine.stand.positions import ADA, KIM, LIN, PLAIN, ScriptedGame, player

A, B, C = Card.NO_ODDS, Card.REVIVE, Card.EXTRA_TURN
"""Three cards that can be told apart on a board."""


def test_add_one_die_starts_the_turn_with_four():
    assert len(ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player()).play(ADA, AddOneDie()).faces) == 4


def test_add_two_dice_starts_the_turn_with_five():
    assert len(ScriptedGame(player(hand=[Card.ADD_TWO_DICE]), player()).play(ADA, AddTwoDice()).faces) == 5


def test_lose_one_die_starts_the_turn_with_two():
    assert len(ScriptedGame(player(), player(hand=[Card.LOSE_ONE_DIE])).play(LIN, LoseOneDie()).faces) == 2


def test_lose_two_dice_starts_the_turn_with_one():
    assert len(ScriptedGame(player(), player(hand=[Card.LOSE_TWO_DICE])).play(LIN, LoseTwoDice()).faces) == 1


STEP_4 = {
    Card.REROLL_ONE_DIE,
    Card.REROLL_ALL_DICE,
    Card.ONE_REMOVES_TWO,
    Card.NO_ODDS,
    Card.NO_EVENS,
    Card.MOVE_ONE_CARD,
    Card.COMBINE_TWO,
    Card.REORDER,
}


@pytest.mark.parametrize(
    ("step", "seat", "playable"),
    [
        (1, ADA, {Card.ADD_ONE_DIE, Card.ADD_TWO_DICE, Card.REVIVE, Card.EXTRA_TURN}),
        (1, LIN, {Card.LOSE_ONE_DIE, Card.LOSE_TWO_DICE}),
        (4, ADA, STEP_4 | {Card.REVIVE, Card.EXTRA_TURN}),
        (4, LIN, STEP_4),
    ],
)
def test_each_card_has_its_step_and_its_player(step, seat, playable):
    everything = player({1: [A, B], 2: [C]}, hand=Card, discards=[A])
    game = ScriptedGame(everything, everything, dice=[1, 2, 3])
    if step == 4:
        game.aim()
    assert {action.card for action in game.legal(seat) if action != PASS} == playable


def test_a_card_out_of_its_time_is_refused_with_the_time_for_it():
    hand = [Card.ADD_ONE_DIE, Card.LOSE_ONE_DIE, Card.NO_ODDS, Card.EXTRA_TURN]
    game = ScriptedGame(player(hand=hand), player(hand=hand))
    assert game.refusal(LIN, AddOneDie()) == "Play it on your own turn, before you roll."
    assert game.refusal(ADA, LoseOneDie()) == "Play it on an opponent's turn, before they roll."
    assert game.refusal(ADA, NoOdds()) == "Play it once the dice are aimed."
    assert game.refusal(LIN, ExtraTurn()) == "Play it on your own turn."
    assert game.refusal(ADA, AddTwoDice()) == "You hold no ADD TWO DICE."


def test_revive_puts_a_card_from_your_discard_pile_onto_one_of_your_columns():
    game = ScriptedGame(player({2: [C]}, hand=[Card.REVIVE], discards=[Card.NOPE, A]), player()).play(ADA, Revive(A, 2))
    assert (game.board(ADA), game.discards(ADA)) == ({2: [C, A]}, [Card.NOPE, Card.REVIVE])


def test_revive_also_works_in_step_4_and_onto_an_empty_column():
    game = ScriptedGame(player({2: [C]}, hand=[Card.REVIVE], discards=[A]), player()).aim().play(ADA, Revive(A, 6))
    assert game.board(ADA) == {2: [C], 6: [A]}


def test_revive_takes_only_a_non_revive_card_from_your_own_pile():
    game = ScriptedGame(player(hand=[Card.REVIVE], discards=[Card.REVIVE, A]), player(discards=[C]))
    assert game.refusal(ADA, Revive(Card.REVIVE, 1)) == "A REVIVE cannot bring back a REVIVE."
    assert game.refusal(ADA, Revive(C, 1)) == "There is no EXTRA TURN among your discards."
    assert game.refusal(ADA, Revive(A, 7)) == "The columns are numbered 1 to 6."


@pytest.mark.parametrize("step", [1, 4])
def test_extra_turn_gives_a_whole_fresh_turn_after_this_one(step):
    ada = player(hand=[Card.EXTRA_TURN, Card.ADD_ONE_DIE])
    game = ScriptedGame(ada, player(), dice=[1, 2, 3, 4, 1, 2, 3]).play(ADA, AddOneDie())
    if step == 1:
        game.play(ADA, ExtraTurn()).aim()
    else:
        game.aim().play(ADA, ExtraTurn())
    assert (game.table.active, game.table.turn, game.faces) == (ADA, 2, [1, 2, 3])
    assert "Turn 2: ada goes again." in game.log
    assert game.aim().table.active == LIN


def test_two_extra_turns_are_both_taken():
    game = ScriptedGame(player(hand=[Card.EXTRA_TURN] * 2), player()).play(ADA, ExtraTurn()).play(ADA, ExtraTurn())
    assert [game.aim().table.active for _ in range(3)] == [ADA, ADA, LIN]


def test_the_card_limit_applies_before_an_extra_turn():
    ada = player(hand=[Card.EXTRA_TURN, Card.LOSE_ONE_DIE, *[Card.NOPE] * 4])
    game = ScriptedGame(ada, player()).play(ADA, ExtraTurn()).aim()
    assert game.phase == Discarding(1)
    assert game.play(ADA, Discard((Card.NOPE,))).table.active == ADA


def test_if_someone_uses_reroll_one_die_against_you_you_can_attack_anyone_with_it():
    game = ScriptedGame(player(), player(hand=[Card.REROLL_ONE_DIE]), player(), dice=[1, 2, 3, 6]).aim(LIN, LIN, LIN)
    game.play(LIN, RerollOneDie(1))
    assert (game.phase, game.awaited) == (Assigning(), (ADA,))
    assert game.table.dice == (Die(1, LIN), Die(6), Die(3, LIN))
    assert game.legal(ADA) == (Assign((LIN,)), Assign((KIM,)))
    game.play(ADA, Assign((KIM,)))
    assert (game.heights(LIN), game.heights(KIM)) == ([2, 3, 2, 3, 3, 3], [3, 3, 3, 3, 3, 2])


def test_you_can_use_reroll_one_die_on_your_own_miss():
    game = ScriptedGame(player(hand=[Card.REROLL_ONE_DIE]), player({6: [A, B]}), dice=[1, 2, 3, 6]).aim()
    assert game.refusal(ADA, RerollOneDie(3)) == "There is no such die."
    assert game.play(ADA, RerollOneDie(0)).hand(LIN) == [B]


def test_reroll_all_dice_throws_every_die_again_to_be_assigned_again():
    game = ScriptedGame(player(), player(hand=[Card.REROLL_ALL_DICE]), player(), dice=[1, 2, 3, 4, 5, 6]).aim(
        LIN, LIN, LIN
    )
    assert game.play(LIN, RerollAllDice()).table.dice == (Die(4), Die(5), Die(6))
    game.play(ADA, Assign((KIM, LIN, KIM)))
    assert (game.heights(LIN), game.heights(KIM)) == ([3, 3, 3, 3, 2, 3], [3, 3, 3, 2, 3, 2])


def test_one_removes_two_makes_an_assigned_die_remove_two_cards():
    game = ScriptedGame(player(hand=[Card.ONE_REMOVES_TWO]), player({2: [A, B, C]}), dice=[1, 2, 3]).aim()
    game.play(ADA, OneRemovesTwo(1))
    assert (game.hand(LIN), game.board(LIN)) == ([C, B], {2: [A]})


def test_a_bystander_can_play_one_removes_two():
    game = ScriptedGame(player(), player(), player(hand=[Card.ONE_REMOVES_TWO]), dice=[2, 2, 3]).aim(LIN, LIN, LIN)
    assert game.play(KIM, OneRemovesTwo(0)).heights(LIN) == [3, 0, 2, 3, 3, 3]


def test_a_die_takes_at_most_one_one_removes_two():
    game = ScriptedGame(player(hand=[Card.ONE_REMOVES_TWO] * 2), player()).aim().play(ADA, OneRemovesTwo(0))
    assert game.refusal(ADA, OneRemovesTwo(0)) == "That die takes two already."
    assert game.legal(ADA) == (PASS, OneRemovesTwo(1), OneRemovesTwo(2))


def test_a_die_rerolled_after_one_removes_two_will_still_remove_two_cards():
    game = ScriptedGame(
        player(hand=[Card.ONE_REMOVES_TWO]), player(hand=[Card.REROLL_ONE_DIE]), dice=[1, 2, 3, 6]
    ).aim()
    game.play(ADA, OneRemovesTwo(0)).play(LIN, RerollOneDie(0))
    assert game.heights(LIN) == [3, 2, 2, 3, 3, 1]


def test_one_removes_two_also_outlasts_reroll_all_dice():
    ada, lin = player(hand=[Card.ONE_REMOVES_TWO]), player(hand=[Card.REROLL_ALL_DICE])
    game = ScriptedGame(ada, lin, dice=[1, 2, 3, 4, 5, 6]).aim().play(ADA, OneRemovesTwo(1)).play(LIN, RerollAllDice())
    assert game.heights(LIN) == [3, 3, 3, 2, 1, 2]


def test_with_no_odds_the_odd_numbered_dice_do_not_count():
    game = ScriptedGame(player(), player(hand=[Card.NO_ODDS]), dice=[1, 2, 5]).aim().play(LIN, NoOdds())
    assert game.heights(LIN) == [3, 2, 3, 3, 3, 3]


def test_with_no_evens_the_even_numbered_dice_do_not_count():
    game = ScriptedGame(player(), player(hand=[Card.NO_EVENS]), dice=[1, 2, 6]).aim().play(LIN, NoEvens())
    assert game.heights(LIN) == [2, 3, 3, 3, 3, 3]


def test_no_odds_covers_every_board_for_this_turn_only():
    game = ScriptedGame(player(), player(hand=[Card.NO_ODDS]), player(), dice=[1, 3, 5, 1, 3, 5]).aim(LIN, KIM, KIM)
    assert game.play(LIN, NoOdds()).heights(KIM) == [3] * 6
    assert game.aim(KIM, KIM, KIM).heights(KIM) == [2, 3, 2, 3, 2, 3]


def test_no_odds_goes_by_how_the_dice_end_the_turn():
    game = ScriptedGame(player(hand=[Card.REROLL_ONE_DIE] * 2), player(hand=[Card.NO_ODDS]), dice=[1, 2, 3, 4, 5]).aim()
    game.play(LIN, NoOdds()).play(ADA, RerollOneDie(0)).play(ADA, RerollOneDie(1))
    assert game.heights(LIN) == [3, 3, 3, 2, 3, 3]


def test_no_odds_and_no_evens_together_stop_every_die_even_one_that_removes_two():
    game = ScriptedGame(player(hand=[Card.ONE_REMOVES_TWO]), player(hand=[Card.NO_ODDS, Card.NO_EVENS])).aim()
    assert game.play(ADA, OneRemovesTwo(0)).play(LIN, NoOdds()).play(LIN, NoEvens()).hand(LIN) == []


def test_move_one_card_gets_the_last_card_of_an_attacked_column_out_of_the_way():
    game = ScriptedGame(player(), player({2: [A]}, hand=[Card.MOVE_ONE_CARD]), dice=[2, 5, 6]).aim()
    game.play(LIN, MoveOneCard(LIN, 2, 3))
    assert (game.board(LIN), game.hand(LIN)) == ({3: [A]}, [])


def test_dice_stay_on_their_columns_when_cards_move():
    game = ScriptedGame(player(), player({2: [A, B], 3: [C]}, hand=[Card.MOVE_ONE_CARD]), dice=[2, 5, 6]).aim()
    game.play(LIN, MoveOneCard(LIN, 2, 3))
    assert (game.board(LIN), game.hand(LIN)) == ({3: [C, B]}, [A])


def test_move_one_card_can_push_an_opponents_card_under_a_die():
    game = ScriptedGame(player(hand=[Card.MOVE_ONE_CARD]), player({3: [A, B]}), dice=[2, 5, 6]).aim()
    assert game.play(ADA, MoveOneCard(LIN, 3, 2)).hand(LIN) == [B]


def test_move_one_card_goes_one_column_left_or_right_with_no_wrap():
    game = ScriptedGame(player({1: [A], 6: [B]}, hand=[Card.MOVE_ONE_CARD]), player(), player({})).aim()
    for column, to in [(1, 6), (6, 1), (1, 3), (1, 1)]:
        assert game.refusal(ADA, MoveOneCard(ADA, column, to)) == "The card can only go to the column next to it."
    for column, to in [(1, 0), (6, 7)]:
        assert game.refusal(ADA, MoveOneCard(ADA, column, to)) == "The columns are numbered 1 to 6."
    assert game.refusal(ADA, MoveOneCard(ADA, 2, 1)) == "Column 2 is empty."
    assert game.refusal(ADA, MoveOneCard(KIM, 1, 2)) == "Choose the board of a player who is still in."


def test_combine_two_puts_a_whole_column_on_top_of_another():
    game = ScriptedGame(player(), player({1: [A, B], 5: [C]}, hand=[Card.COMBINE_TWO]), dice=[1, 2, 3]).aim()
    assert game.play(LIN, CombineTwo(LIN, 1, 5)).board(LIN) == {5: [C, A, B]}


def test_combine_two_needs_two_columns_that_hold_cards():
    game = ScriptedGame(player(hand=[Card.COMBINE_TWO]), player({1: [A], 5: [C]})).aim()
    for column, to in [(1, 2), (2, 1), (1, 1)]:
        assert game.refusal(ADA, CombineTwo(LIN, column, to)) == "Choose two different columns that both hold cards."


def test_combine_two_works_on_an_opponents_board():
    game = ScriptedGame(player(hand=[Card.COMBINE_TWO]), player({1: [A], 5: [C]}), dice=[1, 1, 3]).aim()
    assert game.play(ADA, CombineTwo(LIN, 5, 1)).match.result.winners == (ADA,)


def test_there_is_no_limit_to_how_many_cards_can_be_in_a_column():
    ada = player({1: [PLAIN] * 12, 2: [PLAIN] * 12}, hand=[Card.COMBINE_TWO])
    assert ScriptedGame(ada, player()).aim().play(ADA, CombineTwo(ADA, 1, 2)).heights(ADA) == [0, 24, 0, 0, 0, 0]


@pytest.mark.parametrize("seat", [ADA, LIN])
def test_reorder_puts_one_column_of_any_board_in_any_order(seat):
    hand = [Card.REORDER]
    game = ScriptedGame(player(hand=hand), player({1: [A, B, C]}, hand=hand), dice=[1, 2, 3]).aim()
    game.play(seat, Reorder(LIN, 1, (C, A, B))).land()
    assert (game.board(LIN), game.hand(LIN)[-1]) == ({1: [C, A]}, B)


def test_reorder_must_change_the_order_and_nothing_else():
    game = ScriptedGame(player({1: [A, B]}, hand=[Card.REORDER]), player()).aim()
    assert game.refusal(ADA, Reorder(ADA, 1, (A, B))) == "The column is in that order already."
    assert game.refusal(ADA, Reorder(ADA, 1, (A, C))) == "Those are not the cards of column 1."


def test_a_tall_column_may_be_reordered_in_ways_that_are_not_listed():
    column = list(Card)[:7]
    game = ScriptedGame(player({1: column}, hand=[Card.REORDER]), player()).aim()
    reverse = Reorder(ADA, 1, tuple(column[::-1]))
    assert reverse not in game.legal(ADA)
    assert game.play(ADA, reverse).board(ADA) == {1: column[::-1]}
