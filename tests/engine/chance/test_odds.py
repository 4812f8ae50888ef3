from itertools import combinations_with_replacement

import pytest

from engine.chance import fresh_odds, parse_pattern
from engine.chance.odds import all_shapes, exact, shape_of
from engine.game import Refused
from tests.engine.chance import brute_force

TABLE = {
    "12345": ("8.87%", "19.68%", "31.08%", "41.68%"),
    "11122": ("1.73%", "6.16%", "13.10%", "21.50%"),
    "11111": ("0.27%", "1.33%", "3.72%", "7.66%"),
    "JJJJJ": ("1.26%", "4.57%", "9.93%", "16.80%"),
    "11JJJ": ("5.63%", "14.30%", "24.40%", "34.50%"),
    "1234J": ("25.00%", "44.82%", "60.75%", "72.47%"),
}


@pytest.mark.parametrize("pattern", TABLE)
def test_the_exact_odds_of_a_fresh_card_in_two_to_five_rolls(pattern):
    assert tuple(f"{fresh_odds(pattern, rolls):.2%}" for rolls in (2, 3, 4, 5)) == TABLE[pattern]


def test_every_shape_of_position_agrees_with_brute_force_to_the_last_digit():
    examples = {
        shape_of(faces): "".join(str(face or "J") for face in faces)
        for dice in range(1, 6)
        for faces in combinations_with_replacement(range(7), dice)
    }
    assert len(examples) == len(all_shapes()) == 44
    for shape, needs in examples.items():
        for throws in range(6):
            assert exact(shape, throws) == brute_force.odds(needs, throws), (needs, throws)


def test_five_of_one_number_is_five_dice_that_each_must_hit():
    assert fresh_odds("66666", 4) == pytest.approx((1 - (5 / 6) ** 4) ** 5)


@pytest.mark.parametrize("typed", ["11jjj", " 1 1 J J J ", "1-1-J-J-J", "1, 1, joker, Joker, JOKER", "１１ＪＪＪ"])
def test_a_pattern_may_be_typed_loosely(typed):
    assert parse_pattern(typed) == (1, 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("typed", "fault"), [("", "has 0"), ("1234", "has 4"), ("123456", "has 6"), ("12347", "'7'"), ("1234X", "'X'")]
)
def test_a_bad_pattern_gets_a_message_that_shows_a_good_one(typed, fault):
    with pytest.raises(Refused, match=f"such as 11JJJ.*{fault}"):
        fresh_odds(typed, 3)


@pytest.mark.parametrize("rolls", [-1, 0, 1, 6])
def test_the_roll_range_is_between_2_and_5(rolls):
    with pytest.raises(Refused, match="2 to 5 rolls"):
        fresh_odds("11JJJ", rolls)
