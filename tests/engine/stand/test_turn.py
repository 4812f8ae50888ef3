from engine.game import Result
from engine.stand import (
    PASS,
    AddOneDie,
    AddTwoDice,
    Assign,
    Assigning,
    Card,
    CardWindow,
    Discard,
    Discarding,
    ExtraTurn,
    LoseOneDie,
    LoseTwoDice,
    MoveOneCard,
    Over,
    Reroll,
    Rerolling,
    Revive,
)
from tests.engine.stand.positions import ADA, KIM, LIN, PLAIN, RAJ, ScriptedGame, player

FIVE = [Card.NOPE, Card.NOPE, Card.LOSE_ONE_DIE, Card.LOSE_ONE_DIE, Card.LOSE_TWO_DICE]


def test_take_turns_in_clockwise_order():
    game = ScriptedGame(player(), player(), player(), starter=LIN)
    order = []
    for _ in range(4):
        order.append(game.table.active)
        game.aim(*game.table.opponents[:1] * 3)
    assert order == [LIN, KIM, ADA, LIN]


def test_roll_three_dice():
    game = ScriptedGame(player(), player(), dice=[1, 5, 6])
    assert (game.faces, game.phase, game.awaited) == ([1, 5, 6], Rerolling(), (ADA,))


def test_roll_a_1_5_and_6_then_reroll_two_of_them_and_end_up_with_a_1_2_and_4():
    game = ScriptedGame(player(), player(), player(), dice=[1, 5, 6, 2, 4])
    assert game.play(ADA, Reroll((1, 2))).faces == [1, 2, 4]
    assert game.log[-1] == "ada rerolls 5 6 and gets 2 4."


def test_any_number_of_the_dice_may_be_rerolled():
    game = ScriptedGame(player(), player())
    assert sorted(len(reroll.dice) for reroll in game.legal(ADA)) == [0, 1, 1, 1, 2, 2, 2, 3]


def test_the_dice_are_rerolled_only_once():
    game = ScriptedGame(player(), player(), player())
    assert game.refusal(ADA, Reroll((0, 0))) == "Each die can be rerolled only once."
    assert game.refusal(ADA, Reroll((3,))) == "There is no such die."
    assert game.play(ADA, Reroll((0,))).refusal(ADA, Reroll((1,))) == "Aim your dice first."


def test_even_an_unused_free_reroll_is_gone_once_the_dice_are_assigned():
    game = ScriptedGame(player(hand=[Card.NO_ODDS]), player(), dice=[1, 2, 3]).aim()
    assert game.refusal(ADA, Reroll((0,))) == "Play a card or pass."


def test_the_dice_can_be_split_up_however_you_want():
    game = ScriptedGame(player(), player(), player(), player(), dice=[1, 2, 4])
    assert len(game.play(ADA, Reroll()).legal(ADA)) == 3**3
    game.aim(LIN, RAJ, LIN)
    assert [game.heights(seat) for seat in (LIN, KIM, RAJ)] == [[2, 3, 3, 2, 3, 3], [3] * 6, [3, 2, 3, 3, 3, 3]]


def test_each_die_goes_on_the_column_of_another_player_who_is_still_in():
    game = ScriptedGame(player(), player(), player(), player({})).play(ADA, Reroll())
    for target in (ADA, RAJ, 9, -1):
        assert game.refusal(ADA, Assign((LIN, KIM, target))) == "Aim each die at an opponent who is still in."
    assert game.refusal(ADA, Assign((LIN, KIM))) == "Name one target for each die: 3 in all."
    assert game.phase == Assigning()


def test_with_one_opponent_the_dice_assign_themselves():
    game = ScriptedGame(player(), player(), dice=[1, 2, 3]).play(ADA, Reroll())
    assert "ada aims 1 2 3 at lin." in game.log


def test_a_die_may_attack_an_empty_column_and_takes_nothing():
    game = ScriptedGame(player(), player({6: [PLAIN]}), player(), dice=[1, 2, 3]).aim(LIN, LIN, LIN)
    assert game.hand(LIN) == []
    assert "ada's dice take nothing." in game.log


def test_each_player_picks_up_the_top_card_of_each_column_attacked():
    lin = player({1: [Card.NOPE, Card.REVIVE], 2: [Card.REORDER, Card.NO_ODDS]})
    kim = player({4: [Card.NO_EVENS, Card.EXTRA_TURN]})
    game = ScriptedGame(player(), lin, kim, dice=[1, 2, 4]).aim(LIN, LIN, KIM)
    assert (game.hand(LIN), game.board(LIN)) == ([Card.REVIVE, Card.NO_ODDS], {1: [Card.NOPE], 2: [Card.REORDER]})
    assert (game.hand(KIM), game.board(KIM)) == ([Card.EXTRA_TURN], {4: [Card.NO_EVENS]})


def test_if_a_column_was_attacked_by_two_dice_pick_up_two_cards():
    game = ScriptedGame(player(), player({3: [Card.NOPE, Card.REVIVE, Card.REORDER]}), dice=[3, 3, 5]).aim()
    assert (game.hand(LIN), game.board(LIN)) == ([Card.REORDER, Card.REVIVE], {3: [Card.NOPE]})


def test_dice_take_cards_only_as_far_as_there_are_any():
    game = ScriptedGame(player(), player({3: [Card.REORDER], 4: [PLAIN]}), dice=[3, 3, 3]).aim()
    assert (game.hand(LIN), game.board(LIN)) == ([Card.REORDER], {4: [PLAIN]})


def test_a_card_picked_up_comes_too_late_for_the_turn_that_took_it():
    game = ScriptedGame(player(), player({1: [PLAIN, Card.NO_ODDS]}), dice=[1, 2, 3]).aim()
    assert (game.table.turn, game.hand(LIN)) == (2, [Card.NO_ODDS])


def test_to_end_your_turn_with_more_than_four_cards_discard_until_you_have_four():
    game = ScriptedGame(player(hand=[*FIVE, Card.NOPE]), player()).aim()
    assert game.phase == Discarding(2)
    assert game.refusal(ADA, Discard((Card.NOPE,))) == "Discard exactly 2, to keep 4."
    assert game.refusal(ADA, Discard((Card.NOPE, Card.REVIVE))) == "You hold no REVIVE."
    assert game.refusal(ADA, Discard((Card.LOSE_TWO_DICE,) * 2)) == "You do not hold that many of LOSE TWO DICE."
    game.play(ADA, Discard((Card.LOSE_TWO_DICE, Card.NOPE)))
    assert (len(game.hand(ADA)), game.discards(ADA), game.table.active) == (4, [Card.LOSE_TWO_DICE, Card.NOPE], LIN)


def test_every_different_discard_is_listed_once():
    game = ScriptedGame(player(hand=FIVE), player()).aim()
    assert sorted(discard.cards for discard in game.legal(ADA)) == [(card,) for card in sorted(set(FIVE))]


def test_a_hand_of_one_title_is_cut_to_four_without_a_question():
    game = ScriptedGame(player(hand=[Card.NOPE] * 6), player()).aim()
    assert (game.hand(ADA), game.table.active) == ([Card.NOPE] * 4, LIN)


def test_you_can_hold_any_number_of_cards_until_the_end_of_your_own_turn():
    game = ScriptedGame(player(), player(), player(hand=FIVE), dice=[1, 2, 3]).aim(KIM, KIM, KIM)
    assert (len(game.hand(KIM)), game.table.active) == (8, LIN)


def test_the_max_number_of_dice_is_six():
    game = ScriptedGame(player(hand=[Card.ADD_TWO_DICE] * 2), player())
    assert len(game.play(ADA, AddTwoDice()).play(ADA, AddTwoDice()).faces) == 6


def test_the_dice_are_held_to_six_only_after_summing():
    game = ScriptedGame(player(hand=[Card.ADD_TWO_DICE] * 2), player(hand=[Card.LOSE_ONE_DIE]))
    assert len(game.play(ADA, AddTwoDice()).play(ADA, AddTwoDice()).play(LIN, LoseOneDie()).faces) == 6


def test_the_dice_are_held_to_none_only_after_summing():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player(hand=[Card.LOSE_TWO_DICE] * 2))
    game.play(LIN, LoseTwoDice()).play(LIN, LoseTwoDice()).play(ADA, AddOneDie())
    assert "ada has no dice to roll." in game.log


def test_with_no_dice_steps_2_and_3_are_skipped_but_not_step_4():
    game = ScriptedGame(player(hand=[Card.MOVE_ONE_CARD]), player(hand=[Card.LOSE_TWO_DICE, Card.LOSE_ONE_DIE]))
    game.play(LIN, LoseTwoDice()).play(LIN, LoseOneDie())
    assert (game.table.step, game.phase, game.faces) == (4, CardWindow((ADA,)), [])


def test_added_dice_last_for_one_turn():
    game = ScriptedGame(player(hand=[Card.ADD_TWO_DICE]), player()).play(ADA, AddTwoDice()).aim()
    assert (game.table.active, len(game.faces)) == (LIN, 3)


def test_if_you_run_out_of_cards_on_the_board_you_are_out_and_cannot_play_cards():
    lin = player({1: [Card.MOVE_ONE_CARD]}, hand=[Card.LOSE_ONE_DIE, Card.NOPE])
    game = ScriptedGame(player(), lin, player(hand=[Card.ADD_ONE_DIE]), dice=[1, 2, 3]).aim(LIN, KIM, KIM)
    assert "ada clears lin's board. lin is out." in game.log
    assert (game.table.active, game.awaited) == (KIM, (KIM,))
    assert game.refusal(LIN, LoseOneDie()) == "You are out of the game."
    assert game.play(KIM, AddOneDie()).phase == Rerolling()


def test_a_revive_in_hand_does_not_save_an_empty_board():
    lin = player({1: [PLAIN]}, hand=[Card.REVIVE], discards=[Card.NOPE])
    game = ScriptedGame(player(), lin, dice=[1, 2, 3]).aim()
    assert game.refusal(LIN, Revive(Card.NOPE, 1)) == "The game is over."


def test_the_last_one_with_cards_on_their_board_wins():
    game = ScriptedGame(player({6: [PLAIN]}), player({1: [PLAIN], 2: [PLAIN]}), dice=[1, 2, 3]).aim()
    assert (game.phase, game.awaited) == (Over(ADA), ())
    assert game.match.result == Result((ADA,), (1, 2), "Every other board is empty.")
    assert game.log[-1] == "ada is the last one standing and wins."


def test_a_win_waits_for_no_discard_and_no_extra_turn():
    game = ScriptedGame(player(hand=[Card.EXTRA_TURN, *FIVE]), player({1: [PLAIN]}), dice=[1, 2, 3])
    assert game.play(ADA, ExtraTurn()).aim().phase == Over(ADA)


def test_places_follow_the_order_of_going_out_and_are_shared_within_a_turn():
    lin, kim, raj = player({1: [PLAIN]}), player({2: [PLAIN]}), player({6: [PLAIN]})
    game = ScriptedGame(player(), lin, kim, raj, dice=[1, 2, 3, 1, 2, 3, 6, 1, 2])
    assert game.aim(LIN, KIM, RAJ).aim().aim().match.result.places == (1, 3, 3, 2)


def test_only_the_awaited_player_may_act():
    game = ScriptedGame(player(), player(hand=[Card.MOVE_ONE_CARD]))
    for action in (Reroll(), PASS, MoveOneCard(LIN, 1, 2)):
        assert game.refusal(LIN, action) == "The table is not waiting for you."
    assert game.legal(LIN) == ()
