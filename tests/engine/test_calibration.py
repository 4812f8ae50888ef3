"""A small run of tests/bench/calibration.py."""

from math import log

import pytest

from tests.bench.calibration import SHARPNESS, games, log_loss


@pytest.mark.parametrize("name", SHARPNESS)
def test_the_chances_to_win_say_more_than_an_even_split_does(name):
    played = list(games(name, 45, "test"))
    even = sum(len(views) * log(len(won)) for views, won in played) / sum(len(views) for views, _ in played)
    assert log_loss(name, played, SHARPNESS[name]) < 0.9 * even
