"""Every position of some seeded games, drawn for every seat and for a spectator."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.stand import LAST_STAND, Arranging, Card
from tests.support.screens import TableScene, assert_tiled, game_panels, table_view
from tests.tui.stand.moments import size_name
from tests.tui.stand.positions import NAMES, random_game
from tui.presenter import AnimationFrame, Scene
from tui.render.lines import line_width, width_of
from tui.render.terminal_caps import PLAIN_GLYPHS
from tui.stand import STAND_UI
from tui.stand.wording import HINT_WIDTH, QUESTION_WIDTH

MEDIUM, LARGE = (80, 24), (120, 40)
KNOWN = {*PLAIN_GLYPHS, *map(chr, range(0x20, 0x7F)), *"".join(NAMES), "\n"}
GAMES = ((4, 3, MEDIUM), (4, 3, LARGE), (3, 2, (40, 18)), (2, 1, MEDIUM), (2, 5, (240, 76)), (3, 6, (45, 30)))
GAMES += ((2, 7, MEDIUM), (2, 7, LARGE), (2, 8, MEDIUM), (2, 8, LARGE))


def presenter():
    return STAND_UI.presenter(lambda action: None)


def scenes(viewer, before, table):
    """The frames of the move, and then the page with each of its choices highlighted."""
    animation = viewer.animation(table)
    for frame in range(len(animation.beats) if animation else 0):
        yield Scene(table, playback=AnimationFrame(table.events, before, frame))
    for choice in viewer.question(table).choices or (None,):
        yield Scene(table, choice)


@pytest.mark.parametrize(("seats", "seed", "size"), GAMES)
def test_every_panel_fits_and_has_ascii_for_its_glyphs(seats, seed, size):
    panels = set()
    for seat in (*range(seats), None):
        viewer = presenter()
        for before, table in pairwise(table_view(match, seat, NAMES) for match in random_game(seats, seed)):
            for scene in scenes(viewer, before, table):
                panels.update(game_panels(viewer, scene, size).values())
    for panel in panels:
        lines, text = panel.lines, panel.text
        assert len(lines) <= panel.size[1], text
        assert max(map(line_width, lines)) <= panel.size[0], text
        assert "…" not in text or size[0] < 80, text
        assert set(text) <= KNOWN, text


@pytest.mark.parametrize(("seats", "seed"), [(4, 3), (3, 2), (2, 1), (2, 7), (2, 8)])
def test_every_question_and_hint_fits_its_row_and_every_position_can_be_read_out(seats, seed):
    for seat in (*range(seats), None):
        viewer = presenter()
        for match in random_game(seats, seed):
            table = table_view(match, seat, NAMES)
            question = viewer.question(table)
            assert 0 < width_of(question.text) <= (QUESTION_WIDTH if question.choices else 2 * QUESTION_WIDTH)
            assert width_of(question.note) <= HINT_WIDTH
            keys = [one.key for one in (*question.choices, *question.extras) if one.key]
            assert len(set(keys)) == len(keys)
            for choice in question.choices:
                assert 0 < width_of(choice.explain()) <= HINT_WIDTH, choice.explain()
            if question.choices:
                assert not question.choices[question.default].why_not
                assert all(sentence.endswith((".", "!")) for sentence in viewer.brief(table))
            if seat is None and not isinstance(table.position.phase, Arranging):
                told = " ".join(viewer.describe(table))
                assert all(card in told for player in table.position.players for card in sum(player.board, ()))


@pytest.mark.parametrize("size", [(40, 24), (45, 30), (80, 18), (80, 23), (120, 40), (200, 55)], ids=size_name)
@pytest.mark.parametrize("seats", [2, 4])
def test_no_move_causes_a_layout_not_even_the_last(seats, size):
    game = random_game(seats, seats - 1)
    scene = TableScene(table_view(game[0], 0, NAMES), size)
    regions, layouts = scene.panels(), scene.app.screen.layout_count
    assert_tiled(scene)
    for match in (*game[1:-1:7], game[-1]):
        assert scene.show(table_view(match, 0, NAMES)).panels() == regions
    assert scene.app.screen.layout_count == layouts


def test_a_hidden_card_changes_nothing_that_anyone_else_is_shown():
    def shown(match, seat):
        viewer, table = presenter(), table_view(match, seat, NAMES)
        question = viewer.question(table)
        panels = [game_panels(viewer, Scene(table), size) for size in (MEDIUM, LARGE)]
        return panels, viewer.describe(table), question.text, [choice.explain() for choice in question.choices]

    changed = 0
    for match in random_game(4, 3):
        for owner, secret in enumerate(match.state.secrets):
            others = [card for card in match.state.table.players[owner].unseen if card not in secret.drawn]
            if secret.drawn and others and not match.state.table.players[owner].out:
                swapped = replace(secret, drawn=(others[0], *secret.drawn[1:]))
                twin = replace(match, state=match.state.with_secret(owner, swapped))
                assert shown(twin, owner) != shown(match, owner)
                assert all(shown(twin, seat) == shown(match, seat) for seat in {0, 1, 2, 3, None} - {owner})
                changed += 1
    assert changed > 20


def test_no_card_is_shown_to_a_spectator_while_the_boards_are_arranged():
    for match in random_game(4, 3):
        table = table_view(match, None, NAMES)
        if isinstance(table.position.phase, Arranging):
            game_panels(presenter(), Scene(table_view(match, 0, NAMES)))
            text = " ".join(panel.text for panel in game_panels(presenter(), Scene(table)).values())
            assert not [card for card in Card if card.split()[0] in text + " ".join(presenter().describe(table))]


@pytest.mark.parametrize(("seats", "seed"), [(4, 3), (3, 2), (2, 1)])
def test_no_animation_outlasts_the_wait_of_the_bots(seats, seed):
    for match in random_game(seats, seed)[:-1]:
        if animation := presenter().animation(table_view(match, None, NAMES)):
            assert sum(animation.beats) <= LAST_STAND.dwell(match.events), match.events


def test_viewers_share_every_panel_but_their_own_board_and_hand():
    match = random_game(4, 3)[40]
    player, watcher = (game_panels(presenter(), Scene(table_view(match, seat, NAMES)), LARGE) for seat in (3, None))
    assert [name for name in player if player[name] != watcher[name]] == ["columns", "hand"]
    own = set(player["columns"].props.boards) - set(watcher["columns"].props.boards)
    assert [one.board.seat for one in own] == [3]
