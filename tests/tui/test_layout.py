"""The stylesheets, at many sizes."""

from random import Random

import pytest

from engine.match import Match
from engine.registry import GAMES
from tests.support.screens import DECKS, TableScene, assert_tiled, table_view

TABLES = [(name, seats) for name, game in GAMES.items() for seats in range(game.min_seats, game.max_seats + 1)]


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_table_fills_any_window_without_overlap_and_leaves_rows_for_the_log(name, seats):
    game, rng = GAMES[name], Random(seats)
    match = Match.start(game, game.options_type(), DECKS[name], seats, bytes(32))
    scene = TableScene(table_view(match, coach=game.has_coach and seats % 2 == 0))
    for height in range(24, 62):
        for width in (rng.randrange(80, 110), rng.randrange(110, 170)):
            scene.size = width, height
            assert_tiled(scene)
            assert scene.app.screen.log_panel.outer_size.height >= (3 if name == "chance" else 2), scene.size
