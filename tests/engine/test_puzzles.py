import pickle

import pytest

from engine.game import Refused
from engine.lobby.daily import day_seed
from engine.puzzles import daily_puzzles
from engine.registry import GAMES
from tests.engine.puzzle_proofs import check_day


@pytest.mark.parametrize("day", [0, 1, 2])
def test_each_position_of_a_day_has_one_clearly_best_answer_that_is_not_the_default(day):
    """tests/bench/daily_year.py does this for a year."""
    puzzles = daily_puzzles(list(GAMES.values()), day_seed(b"a year", day))
    check_day(pickle.loads(pickle.dumps(puzzles)))


def test_a_room_with_too_few_kinds_of_puzzle_says_so():
    with pytest.raises(Refused, match="have no daily five"):
        daily_puzzles([GAMES["chance"]], b"seed")
