import doctest

import pytest

from engine.game import Refused
from engine.stand import Ability, Card, Place, TurnBegan, board_of, prepare, scripted

ONE_CARD = Place(Ability.TWINS, board_of({1: [Card.NOPE]}))
OUT = Place(Ability.TELEPORT, board_of({}))


def test_the_example_in_the_module_runs():
    results = doctest.testmod(scripted)
    assert results.attempted and not results.failed


def test_a_prepared_game_begins_with_the_starters_turn_and_goes_on_to_fair_dice():
    one, events = prepare([ONE_CARD, ONE_CARD], starter=1, dice=[6])
    assert events[0] == TurnBegan(1, 1, extra=False)
    rolls = {prepare([ONE_CARD] * 2, dice=[6], seed=bytes([n]) * 32)[0].table.dice for n in range(5)}
    assert {dice[0].face for dice in (*rolls, one.table.dice)} == {6}
    assert len(rolls) > 1


def test_seven_cards_are_unseen_unless_others_are_given():
    place = Place(Ability.ALTERNATE_REALITY, board_of({1: [Card.ADD_TWO_DICE]}), drawn=(Card.NOPE,))
    unseen = prepare([place, ONE_CARD])[0].table.players[0].unseen
    assert len(unseen) == 7
    assert Card.NOPE in unseen and Card.ADD_TWO_DICE not in unseen


@pytest.mark.parametrize(
    ("places", "how", "cause"),
    [
        ([ONE_CARD], {}, "2 to 4 players"),
        ([ONE_CARD, OUT], {}, "at least one opponent"),
        ([OUT, ONE_CARD, ONE_CARD], {}, "The starter"),
        ([ONE_CARD, ONE_CARD], {"arranging": True}, "six columns of three"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(places, how, cause):
    with pytest.raises(Refused, match=cause):
        prepare(places, **how)


def test_a_board_has_no_seventh_column():
    with pytest.raises(Refused, match="1 to 6"):
        board_of({7: [Card.NOPE]})
