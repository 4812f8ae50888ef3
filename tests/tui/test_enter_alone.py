"""Enter alone, with the coach, wins its share. The same measure over more games is in docs/bots.md."""

import pytest

from tests.bench.measure_enter import wins


@pytest.mark.parametrize("game", ["chance", "stand"])
def test_enter_alone_wins_more_with_the_coach_than_without(game):
    games = 50
    assert wins(game, "coach", games) >= max(0.1 * games, wins(game, "no-coach", games) + 1)
