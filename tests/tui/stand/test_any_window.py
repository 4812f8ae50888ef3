"""At any size from 40 by 18, what a decision needs is on the screen and can be tapped."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.lobby.views import Entry
from engine.stand import COLUMNS, Arranging, NopeWindow, Over
from tests.support.screens import TableScene, assert_tiled, table_view
from tests.tui.stand.moments import MOMENTS, SIZES, size_name
from tests.tui.stand.positions import NAMES, random_game
from tui.render.lines import line_width, words_of
from tui.stand.panels.columns import board_regions
from tui.stand.questions.click_targets import InHand, InPile, InTray, OnBoard

CHAT = (Entry(10**6, "chat", "hello", "Al"),)


def any_size(rng):
    """Mostly small, where room is short."""
    return rng.randint(40, rng.choice((50, 85, 125, 210))), rng.randint(18, rng.choice((20, 26, 40, 60)))


def targets_in(panel):
    size = panel.region.size
    return {panel.target_at(panel.props, size, x, y) for y in range(size.height) for x in range(size.width)}


def text_in(scene, region):
    return "\n".join("".join(row.cells[region.x : region.right]) for row in scene.rows()[region.y : region.bottom])


def assert_nothing_is_cut(screen):
    for panel in (screen.columns, screen.dice, screen.hand):
        width, height = panel.region.size
        lines = type(panel).draw(panel.props, width, height)
        assert len(lines) <= height and max(map(line_width, lines)) <= width, "\n".join(map(words_of, lines))


@pytest.mark.parametrize("seed", range(6))
def test_every_board_column_die_and_card_in_hand_is_shown_at_any_size(seed):
    rng, seats = Random(seed), (4, 4, 4, 4, 3, 2)[seed]
    game = [one for one in random_game(seats, seats - 1) if not isinstance(one.state.table.phase, Arranging | Over)]
    seat = None if seed == 3 else seed % seats
    scene = TableScene(table_view(game[0], seat, NAMES))
    for _ in range(25):
        match = rng.choice(game)
        view, scene.size = match.view(seat), any_size(rng)
        scene.show(table_view(match, seat, NAMES, chat=CHAT)).clock.advance(30)
        screen, page = scene.paint().app.screen, scene.text()
        assert_tiled(scene)
        assert_nothing_is_cut(screen)
        assert "<Al> hello" in page, page

        columns = screen.columns
        any_card = replace(columns.props, click_scope="card")
        for board, region in zip(any_card.boards, board_regions(any_card, *columns.region.size), strict=True):
            player, shown = view.players[board.board.seat], text_in(scene, region.translate(columns.region.offset))
            title, *rows = shown.splitlines()
            assert NAMES[board.board.seat][:2] in title, page
            if not player.out:
                assert str(board.board.header.left) in title, page
                assert all(str(column) in "".join(rows) for column in COLUMNS), page
                cells = [(x, y) for y in region.line_range for x in region.column_range]
                found = {columns.target_at(any_card, columns.region.size, *cell) for cell in cells}
                for stack in board.board.stacks:
                    assert OnBoard(board.board.seat, stack.column, len(stack.cards) - 1) in found, page
        if view.dice and view.step in (2, 3, 4) and not isinstance(view.phase, NopeWindow):
            assert targets_in(screen.dice) >= {InTray(die) for die in range(len(view.dice))}, page
        if seat is not None and len(view.hand) <= 6:
            assert {one.card for one in targets_in(screen.hand) if one} == set(view.hand), page


@pytest.mark.parametrize("size", SIZES, ids=size_name)
@pytest.mark.parametrize("moment", ["arranging", "browsing", "garage-sale", "discarding"])
def test_the_highlighted_card_shows_its_title_and_can_be_tapped(moment, size):
    scene = MOMENTS[moment](size)
    for _ in scene.cursor.question.choices:
        screen, target = scene.press("right").paint().app.screen, scene.cursor.choice.click_target
        assert_nothing_is_cut(screen)
        if isinstance(target, InHand | InPile | OnBoard):
            panel = screen.hand if isinstance(target, InHand) else screen.columns
            title = scene.cursor.choice.label.removeprefix("Keep ").removeprefix("Drop ")
            assert target in targets_in(panel), scene.text()
            assert all(word in text_in(scene, panel.region) for word in title.split()), scene.text()
