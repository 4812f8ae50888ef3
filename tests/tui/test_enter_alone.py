"""Enter alone, with the coach, wins its share. The same measure over more games is in docs/bots.md."""

import pytest

from tests.bench.measure_enter import wins


@pytest.mark.parametrize(("game", "games"), [("chance", 150), ("stand", 70)])
def test_enter_alone_with_the_coach_wins_one_game_in_ten_at_least(game, games):
    assert wins(game, "coach", games) >= games / 10
