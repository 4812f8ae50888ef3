"""Every position of some seeded games, drawn for every seat and for a spectator."""

from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from engine.stand import LAST_STAND, Arranging, Card
from tests.support.screens import table_view
from tests.tui.stand.positions import NAMES, random_game
from tui.presenter import AnimationFrame, Scene
from tui.render.lines import line_width, width_of, words_of
from tui.render.pane import Box
from tui.render.terminal_caps import PLAIN_GLYPHS
from tui.stand import STAND_UI
from tui.stand.wording import HINT_WIDTH, QUESTION_WIDTH

SMALLEST, RICH = Box(0, 1, 80, 19), Box(0, 1, 120, 31)
AREAS = (SMALLEST, RICH, Box(0, 1, 100, 25), Box(0, 1, 114, 35), Box(0, 1, 80, 45), Box(40, 9, 160, 49))
KNOWN = {*PLAIN_GLYPHS, *map(chr, range(0x20, 0x7F)), *"".join(NAMES), "\n"}
GAMES = ((4, 3, SMALLEST), (4, 3, RICH), (3, 2, AREAS[2]), (2, 1, SMALLEST), (2, 5, AREAS[5]), (2, 6, AREAS[4]))


def presenter():
    return STAND_UI.presenter(lambda action: None)


def scenes(viewer, before, table):
    """The frames of the move, and then the page with each of its choices highlighted."""
    animation = viewer.animation(table)
    for frame in range(len(animation.beats) if animation else 0):
        yield Scene(table, moment=AnimationFrame(table.events, before, frame))
    for choice in viewer.question(table).choices or (None,):
        yield Scene(table, choice)


@pytest.mark.parametrize(("seats", "seed", "area"), GAMES)
def test_every_panel_fits_and_has_ascii_for_its_glyphs(seats, seed, area):
    panes = set()
    for seat in (*range(seats), None):
        viewer = presenter()
        for before, table in pairwise(table_view(match, seat, NAMES) for match in random_game(seats, seed)):
            for scene in scenes(viewer, before, table):
                panes.update(viewer.panes(scene, area)[0])
    for pane in panes:
        lines = pane.draw(pane.props, pane.box.width, pane.box.height)
        text = "\n".join(map(words_of, lines))
        assert len(lines) <= pane.box.height, text
        assert max(map(line_width, lines)) <= pane.box.width, text
        assert "…" not in text
        assert set(text) <= KNOWN, text


@pytest.mark.parametrize(("seats", "seed"), [(4, 3), (3, 2), (2, 1)])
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


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_panels_share_no_cell_and_leave_three_rows_for_the_log(seats, area):
    game = random_game(seats, seats - 1)
    for match in (game[0], game[len(game) // 2], game[-1]):
        panes, log = presenter().panes(Scene(table_view(match, 0, NAMES)), area)
        boxes = [*[pane.box for pane in panes], log]
        assert log.height >= 3
        for box in boxes:
            assert area.holds(box.x, box.y) and area.holds(box.x + box.width - 1, box.y + box.height - 1)
        for a, b in combinations(boxes, 2):
            assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y


def test_a_hidden_card_changes_nothing_that_anyone_else_is_shown():
    def shown(match, seat):
        viewer, table = presenter(), table_view(match, seat, NAMES)
        question = viewer.question(table)
        panes = [viewer.panes(Scene(table), area)[0] for area in (SMALLEST, RICH)]
        return panes, viewer.describe(table), question.text, [choice.explain() for choice in question.choices]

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
            presenter().panes(Scene(table_view(match, 0, NAMES)), SMALLEST)
            panes = presenter().panes(Scene(table), SMALLEST)[0]
            text = " ".join(words_of(line) for pane in panes for line in pane.draw(pane.props, *pane.box[2:]))
            assert not [card for card in Card if card.split()[0] in text + " ".join(presenter().describe(table))]


@pytest.mark.parametrize(("seats", "seed"), [(4, 3), (3, 2), (2, 1)])
def test_no_animation_outlasts_the_wait_of_the_bots(seats, seed):
    for match in random_game(seats, seed)[:-1]:
        if animation := presenter().animation(table_view(match, None, NAMES)):
            assert sum(animation.beats) <= LAST_STAND.dwell(match.events), match.events


def test_viewers_share_every_panel_but_their_own_board_and_hand():
    match = random_game(4, 3)[40]
    player, watcher = (presenter().panes(Scene(table_view(match, seat, NAMES)), RICH)[0] for seat in (3, None))
    assert [pane.name for pane in player if pane not in watcher] == ["columns-3", "hand"]
