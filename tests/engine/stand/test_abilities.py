import pytest

from engine.stand import (
    PASS,
    Ability,
    AbilityOffer,
    AddOneDie,
    AddTwoDice,
    AlternateReality,
    Assign,
    Assigning,
    Card,
    CardWindow,
    Die,
    Discarding,
    ExtraTurn,
    GarageSale,
    NoOdds,
    Reroll,
    RerollOneDie,
    Swap,
    Teleport,
    Twins,
)
from tests.engine.stand.positions import ADA, KIM, LIN, ScriptedGame, player

A, B, C = Card.LOSE_ONE_DIE, Card.LOSE_TWO_DICE, Card.ADD_ONE_DIE
"""Three cards that can be told apart, and that the roller cannot play in step 4."""

DOUBLES = [3, 3, 5]


def twins(**cards):
    return player(ability=Ability.TWINS, **cards)


@pytest.mark.parametrize(("dice", "offered"), [([3, 5, 3], True), ([3, 3, 3], True), ([3, 4, 5], False)])
def test_if_you_roll_doubles_and_assign_the_dice_you_can_use_the_ability(dice, offered):
    game = ScriptedGame(twins(), player(), player(), dice=dice).play(ADA, Reroll())
    assert game.refusal(ADA, Twins()) == "Aim your dice first."
    assert (game.aim(LIN, KIM, KIM).phase == AbilityOffer()) is offered


@pytest.mark.parametrize(("dice", "offered"), [([3, 4, 5, 4], True), ([3, 3, 5, 4], False)])
def test_it_is_the_dice_you_end_up_with_that_must_be_doubles(dice, offered):
    game = ScriptedGame(twins(), player(), dice=dice).play(ADA, Reroll((0,)))
    assert (game.phase == AbilityOffer()) is offered


def test_with_alternate_reality_and_two_3s_you_pick_up_an_unused_card_before_anyone_plays_cards():
    game = ScriptedGame(player(aside=[Card.NO_EVENS]), player(hand=[Card.NO_ODDS]), dice=DOUBLES).aim()
    assert game.refusal(LIN, NoOdds()) == "The table is not waiting for you."
    game.play(ADA, AlternateReality())
    assert (game.hand(ADA), game.phase) == ([Card.NO_EVENS], CardWindow((ADA, LIN)))


def test_the_ability_is_optional():
    game = ScriptedGame(twins(), player(), dice=DOUBLES).aim().play(ADA, PASS)
    assert (game.table.active, len(game.hand(LIN))) == (LIN, 3)


def test_the_ability_can_only_be_used_once_a_turn():
    game = ScriptedGame(player(aside=[A, B]), player(hand=[Card.REROLL_ONE_DIE]), dice=[*DOUBLES, 1, 3]).aim()
    game.play(ADA, AlternateReality()).play(LIN, RerollOneDie(2))
    assert (game.table.active, len(game.hand(ADA))) == (LIN, 1)


@pytest.mark.parametrize("first", [[3, 4, 5], DOUBLES])
def test_an_unused_ability_is_offered_when_a_reroll_by_card_shows_doubles(first):
    game = ScriptedGame(twins(), player(hand=[Card.REROLL_ONE_DIE]), dice=[*first, 3]).aim().pass_while(AbilityOffer)
    assert game.play(LIN, RerollOneDie(2)).phase == AbilityOffer()


def test_a_declined_ability_is_not_offered_again_after_any_other_card():
    game = ScriptedGame(twins(), player(hand=[Card.NO_ODDS]), dice=DOUBLES).aim().play(ADA, PASS)
    assert game.play(LIN, NoOdds()).table.turn == 2


def test_an_extra_turn_brings_the_ability_back():
    game = ScriptedGame(twins(hand=[Card.EXTRA_TURN]), player(), dice=[*DOUBLES, 1, 2, *DOUBLES]).play(ADA, ExtraTurn())
    assert game.aim().play(ADA, Twins()).aim().phase == AbilityOffer()


def test_an_ability_is_not_a_card_and_cannot_be_noped():
    game = ScriptedGame(twins(), player(hand=[Card.NOPE]), dice=[*DOUBLES, 1, 2]).aim().play(ADA, Twins())
    assert (game.table.turn, game.heights(LIN)) == (2, [2, 2, 1, 3, 2, 3])


def test_only_your_own_ability_can_be_used():
    game = ScriptedGame(twins(), player(), dice=DOUBLES).aim()
    assert game.refusal(ADA, Teleport(1, 0, 2)) == "TELEPORT is not your ability."


def test_alternate_reality_can_draw_each_of_your_own_unused_cards():
    games = [ScriptedGame(player(aside=[A, B, C]), player(aside=[Card.NOPE]), dice=[*DOUBLES, n]) for n in (1, 2, 3)]
    assert [game.aim().play(ADA, AlternateReality()).hand(ADA) for game in games] == [[C], [A], [B]]


def test_alternate_reality_never_draws_the_same_card_twice():
    game = ScriptedGame(player(drawn=[A], aside=[B]), player(), dice=[*DOUBLES, 1]).aim()
    assert game.play(ADA, AlternateReality()).hand(ADA) == [A, B]


def test_alternate_reality_is_not_offered_once_the_unused_pile_is_empty():
    assert ScriptedGame(player(drawn=[A], aside=[]), player(), dice=DOUBLES).aim().table.turn == 2


def test_a_card_from_alternate_reality_counts_towards_the_card_limit():
    game = ScriptedGame(player(hand=[A] * 4, aside=[B]), player(), dice=DOUBLES).aim()
    assert game.play(ADA, AlternateReality()).phase == Discarding(1)


def test_its_twins_rolls_two_additional_dice_once_to_be_assigned():
    game = ScriptedGame(twins(), player(), player(), dice=[*DOUBLES, 6, 6]).aim(LIN, LIN, LIN).play(ADA, Twins())
    assert (game.phase, game.table.dice[3:]) == (Assigning(), (Die(6), Die(6)))
    assert game.refusal(ADA, Reroll((3,))) == "Aim your dice first."
    game.play(ADA, Assign((KIM, LIN)))
    assert (game.heights(LIN), game.heights(KIM)) == ([3, 3, 1, 3, 2, 2], [3, 3, 3, 3, 3, 2])


def test_its_twins_adds_one_die_to_five():
    game = ScriptedGame(twins(hand=[Card.ADD_TWO_DICE]), player(), dice=[1, 1, 2, 3, 4, 5, 6]).play(ADA, AddTwoDice())
    assert game.aim().play(ADA, Twins()).heights(LIN) == [1, 2, 2, 2, 2, 3]


def test_its_twins_is_not_offered_with_six_dice():
    game = ScriptedGame(twins(hand=[Card.ADD_TWO_DICE, Card.ADD_ONE_DIE]), player(), dice=[1, 1, 2, 2, 3, 3])
    assert game.play(ADA, AddTwoDice()).play(ADA, AddOneDie()).aim().table.turn == 2


def garage_sale(board, hand):
    return ScriptedGame(player(board, hand=hand, ability=Ability.GARAGE_SALE), player(), dice=DOUBLES).aim()


def test_garage_sale_swaps_a_card_from_your_hand_with_any_card_from_your_board():
    game = garage_sale({1: [B, Card.NOPE]}, hand=[A]).play(ADA, GarageSale((Swap(A, column=1, row=0),)))
    assert (game.board(ADA), game.hand(ADA), game.discards(ADA)) == ({1: [A, Card.NOPE]}, [B], [])


def test_two_swaps_on_the_garage_sale_example_board():
    example = {
        1: [Card.LOSE_ONE_DIE, Card.NOPE, Card.REVIVE],
        2: [Card.REROLL_ONE_DIE, Card.NOPE, Card.ONE_REMOVES_TWO],
        3: [Card.REROLL_ONE_DIE, Card.REORDER, Card.NOPE],
        4: [Card.LOSE_ONE_DIE, Card.ADD_ONE_DIE, Card.ADD_TWO_DICE],
        5: [Card.REROLL_ONE_DIE, Card.REVIVE, Card.ONE_REMOVES_TWO],
        6: [Card.REROLL_ALL_DICE, Card.LOSE_TWO_DICE, Card.ADD_ONE_DIE],
    }
    game = garage_sale(example, hand=[Card.NO_ODDS, Card.NO_EVENS])
    game.play(ADA, GarageSale((Swap(Card.NO_ODDS, 2, 2), Swap(Card.NO_EVENS, 6, 0))))
    assert game.hand(ADA) == [Card.ONE_REMOVES_TWO, Card.REROLL_ALL_DICE]
    assert game.board(ADA) == example | {2: [*example[2][:2], Card.NO_ODDS], 6: [Card.NO_EVENS, *example[6][1:]]}
    assert game.phase == CardWindow((ADA,))


def test_garage_sale_is_up_to_two_swaps_made_together():
    game = garage_sale({1: [C, C, C]}, hand=[A, A, B])
    first, second, third = Swap(A, 1, 0), Swap(A, 1, 1), Swap(B, 1, 2)
    assert game.refusal(ADA, GarageSale((first, second, third))) == "A garage sale is one swap or two."
    assert game.refusal(ADA, GarageSale(())) == "A garage sale is one swap or two."
    assert game.refusal(ADA, GarageSale((first, first))) == "Choose two different places on your board."
    assert game.refusal(ADA, GarageSale((first, Swap(C, 1, 1)))) == "You hold no ADD ONE DIE."
    assert game.refusal(ADA, GarageSale((Swap(A, 1, 3),))) == "Column 1 has no card there."


def test_garage_sale_is_not_offered_to_an_empty_hand():
    assert garage_sale({1: [A]}, hand=[]).table.turn == 2


@pytest.mark.parametrize(
    ("move", "board"),
    [
        (Teleport(column=1, row=0, to=4), {1: [B], 4: [C, A]}),
        (Teleport(column=1, row=0, to=1), {1: [B, A], 4: [C]}),
        (Teleport(column=4, row=0, to=6), {1: [A, B], 6: [C]}),
    ],
)
def test_teleport_moves_any_card_on_your_board_to_the_top_of_any_column(move, board):
    game = ScriptedGame(player({1: [A, B], 4: [C]}, ability=Ability.TELEPORT), player(), dice=DOUBLES).aim()
    assert move in game.legal(ADA)
    assert game.play(ADA, move).board(ADA) == board


def test_teleport_must_move_a_card():
    game = ScriptedGame(player({1: [A, B]}, ability=Ability.TELEPORT), player(), dice=DOUBLES).aim()
    assert game.refusal(ADA, Teleport(1, 1, 1)) == "That would leave the board as it is."
    assert game.refusal(ADA, Teleport(2, 0, 1)) == "Column 2 has no card there."
