import pytest

from engine.chance import DeclineJoker, NameJoker, Naming, Pass, Roll, Rolling
from tests.engine.chance.positions import ScriptedGame


def ada_rolls(card, dice):
    """The first throw is made. A second card keeps the game going."""
    return ScriptedGame(card, "66666 in 2 pays 4000", dice=dice).sell("ada", 500).bet().throw()


def test_each_die_that_matches_a_die_on_the_card_is_placed_on_it():
    assert ada_rolls("12345 in 3 pays 2700", dice="62465").on_card == ".2.45"


def test_one_die_covers_one_face():
    assert ada_rolls("11122 in 5 pays 2600", dice="12226").on_card == "1..22"


def test_the_roller_throws_only_the_dice_that_are_not_on_the_card():
    game = ada_rolls("12345 in 3 pays 2700", dice="62465 16").throw()
    assert [die.face for die in game.view().throw.dice] == [1, 6]
    assert game.on_card == "12.45"


@pytest.mark.parametrize("rolls", [2, 3, 4, 5])
def test_the_roll_range_is_the_maximum_number_of_rolls_this_turn(rolls):
    game = ada_rolls(f"11111 in {rolls} pays 4000", dice="66666" * 5)
    for used in range(1, rolls):
        assert (game.view().throws_used, game.view().throws_left) == (used, rolls - used)
        assert game.view().settlement is None
        game.throw()
    assert not game.view().settlement.made


def test_a_card_completed_on_the_last_roll_is_within_the_limit():
    assert ada_rolls("12345 in 2 pays 3000", dice="12346 5").throw().view().settlement.made


def test_an_impossible_card_can_come_in_one_roll():
    assert ada_rolls("11111 in 4 pays 4000", dice="11111").view().settlement.made


def test_the_roller_cannot_stop_early():
    game = ada_rolls("12345 in 3 pays 2700", dice="66666")
    assert game.legal("ada") == (Roll(),)
    assert game.refuses("ada", Pass(), "must throw")


def test_only_the_roller_rolls():
    assert ada_rolls("12345 in 3 pays 2700", dice="66666").refuses("lin", Roll(), "with the roller")


@pytest.mark.parametrize("face", range(1, 7))
def test_any_number_may_be_used_for_the_joker(face):
    assert ada_rolls("1234J in 3 pays 1800", dice=f"1234{face}").view().settlement.board.joker == face


def test_the_roller_names_the_joker_among_the_dice_just_thrown_that_are_still_free():
    game = ada_rolls("11JJJ in 3 pays 3100", dice="14462")
    assert game.legal("ada") == (NameJoker(2), NameJoker(4), NameJoker(6), DeclineJoker())
    assert game.refuses("ada", NameJoker(1), "2 or 4 or 6")
    assert game.refuses("ada", NameJoker(5), "one of the free dice")


def test_every_free_die_of_that_number_goes_onto_a_joker():
    assert ada_rolls("11JJJ in 3 pays 3100", dice="14462").play("ada", NameJoker(4)).on_card == "1.44."


def test_dice_go_onto_jokers_only_as_far_as_there_are_jokers():
    game = ada_rolls("123JJ in 3 pays 2500", dice="55556").play("ada", NameJoker(5))
    assert (game.on_card, game.view().throw.free) == ("...55", (5, 5, 6))


def test_once_a_joker_is_used_all_jokers_on_that_card_must_be_the_same_number():
    game = ada_rolls("JJJJJ in 3 pays 3900", dice="44123 664").play("ada", NameJoker(4)).throw()
    assert game.on_card == "444.."
    assert isinstance(game.view().phase, Rolling)


def test_the_joker_may_equal_a_printed_number():
    assert ada_rolls("11JJJ in 3 pays 3100", dice="11156").play("ada", NameJoker(1)).on_card == "111.."


def test_a_die_goes_to_a_printed_face_by_itself_before_it_can_be_a_joker():
    game = ada_rolls("JJ123 in 3 pays 2500", dice="11566")
    assert game.on_card == "..1.."
    assert game.play("ada", NameJoker(1)).on_card == "1.1.."


def test_a_card_without_jokers_asks_no_question():
    assert isinstance(ada_rolls("12345 in 3 pays 2700", dice="66666").view().phase, Rolling)


def test_ruling_the_roller_may_decline_and_wait_for_a_better_throw():
    game = ada_rolls("JJJJJ in 3 pays 3900", dice="12345 66612").play("ada", DeclineJoker())
    assert (game.on_card, game.view().board.joker) == (".....", None)
    assert game.throw().play("ada", NameJoker(6)).on_card == "666.."


def test_ruling_the_roller_may_not_decline_a_throw_that_finishes_the_card():
    game = ada_rolls("11JJJ in 3 pays 3100", dice="41414")
    assert game.view().settlement.made
    assert "ada makes the joker a 4: 5 of 5 dice are on the card." in game.log


def test_the_joker_is_answered_before_the_next_throw_and_by_the_roller_alone():
    game = ada_rolls("JJJJJ in 3 pays 3900", dice="12345")
    assert game.refuses("ada", Roll(), "First name the joker")
    assert game.refuses("lin", NameJoker(1), "the roller's to name")


def test_the_joker_may_be_named_after_the_last_throw_too():
    game = ada_rolls("JJJJJ in 2 pays 3900", dice="12345 33312").play("ada", DeclineJoker()).throw()
    assert isinstance(game.view().phase, Naming)
    assert not game.play("ada", NameJoker(3)).view().settlement.made


def test_the_clock_makes_the_best_joker_choice():
    assert ada_rolls("JJJJJ in 3 pays 3900", dice="25525").prompt("ada").default == NameJoker(5)
    assert ada_rolls("JJJJJ in 3 pays 3900", dice="12345").prompt("ada").default == DeclineJoker()


def test_the_dice_on_the_card_and_the_jokers_number_are_left_in_place_for_the_next_roller():
    game = ada_rolls("11JJJ in 2 pays 3100", dice="14462 66 14").play("ada", NameJoker(4)).throw()
    assert (game.on_card, game.view().board.needs) == ("1.44.", (1, 4))
    assert game.turn("lin", 500).player("lin").cards
