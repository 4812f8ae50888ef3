"""What the table shows of a turn as it happens, and of what the others' turns have cost."""

import pytest
from msgspec.structs import replace

from engine.stand import Reroll
from tests.support.screens import TableScene, table_view
from tests.tui.stand import positions as at
from tests.tui.stand.moments import MOMENTS, animating, under_fire
from tests.tui.stand.positions import NAMES, all_pass, duel, random_game
from tui.render.large_letters import large_letters
from tui.render.lines import words_of
from tui.render.terminal_caps import TerminalCaps
from tui.stand.animation import animation_of
from tui.stand.cost import CostTracker


def round_of_a_duel():
    """Seat 0 misses, and then loses two cards."""
    mine, theirs = {1: [at.REORDER], 2: [at.EXTRA], 6: [at.ADD_1]}, {6: [at.ADD_1]}
    own_turn = duel(mine, theirs, dice=(1, 2, 3, 1, 2, 5, 1, 2, 3))
    their_turn = own_turn.play(0, Reroll())
    return own_turn, their_turn, their_turn.play(1, Reroll())


def shown_in_turn(matches, size):
    scene = TableScene(table_view(matches[0], 0, NAMES), size).paint()
    for match in matches[1:]:
        scene.show(table_view(match, 0, NAMES)).clock.advance(30)
        scene.paint()
    return scene.text()


@pytest.mark.parametrize(
    ("size", "line"),
    [((80, 24), "Since your turn you lost EXTRA TURN and REORDER."), ((40, 18), "lost 2")],
)
def test_one_line_says_what_the_others_turns_cost(size, line):
    assert line in shown_in_turn(round_of_a_duel(), size)
    assert " lost " not in shown_in_turn(round_of_a_duel()[:2], size)


def test_copies_of_a_card_are_counted_and_not_named_twice():
    mine = {1: [at.NOPE], 2: [at.MOVE] * 3, 4: [at.REORDER] * 2}
    match = duel(mine, {3: [at.NOPE]}, starter=1, dice=(2, 2, 4))
    tracker = CostTracker()
    tracker.wordings(match.view(0))
    while match.state.table.active == 1:
        seat = match.awaited[0]
        match = match.play(seat, Reroll() if match.state.table.step == 2 else match.prompt(seat).default)
    assert tracker.wordings(match.view(0))[0] == "So far you lost REORDER and 2 copies of MOVE ONE CARD."


def test_the_cost_of_every_stretch_is_the_fall_in_the_viewers_cards():
    tracker, before, checked = CostTracker(), None, 0
    for view in (match.view(0) for match in random_game(4, 3)[4:-1]):
        said, left = tracker.wordings(view), view.players[0].cards_left
        if view.active != 0 and before is None:
            before = left
        elif view.active == 0 and before is not None:
            assert said[-1] == f"lost {before - left}"
            before, checked = None, checked + 1
    assert checked > 3


def test_someone_who_missed_the_start_of_a_stretch_is_told_where_the_count_begins():
    _, their_turn, after = round_of_a_duel()
    tracker = CostTracker()
    tracker.wordings(their_turn.view(0))
    assert tracker.wordings(after.view(0))[1] == "Since turn 2 you lost 2 cards."
    assert tracker.wordings(replace(their_turn.view(0), turn=1)) == ()


def test_a_lost_card_flies_down_from_its_column_towards_the_hand():
    def row_of_card(seconds):
        rows = animating(under_fire, seconds)((120, 40)).text().splitlines()
        return next(y for y, row in enumerate(rows) if "↑✦ONE REMOVES TWO" in row)

    assert row_of_card(0.1) < row_of_card(0.3)


@pytest.mark.parametrize("size", [(40, 18), (120, 40)])
@pytest.mark.parametrize(
    ("moment", "word"), [("nope-slam", "NOPE!"), ("knockout", "KNOCKOUT"), ("game-over", "YOU WIN!")]
)
def test_an_event_is_shown_in_large_letters_or_in_ascii_spaced_out(moment, word, size):
    text = MOMENTS[moment](size).text()
    assert all(words_of(row).rstrip() in text for row in large_letters(word, None))
    assert " ".join(word) in MOMENTS[moment](size, TerminalCaps("none", ascii=True)).text()


def test_with_few_colours_a_columns_height_shows_in_its_glyphs():
    rows = MOMENTS["under-fire"]((80, 24), TerminalCaps("16")).text().split("(you)")[1].splitlines()
    three_cards, two_cards = rows[4][2:14], rows[4][41:53]
    assert (three_cards, two_cards) == ("═" * 12, "─" * 12)


def test_a_bystander_is_sent_fewer_frames_than_the_one_who_is_hit():
    events = all_pass(under_fire()).events
    assert len(animation_of(events, 3).beats) < len(animation_of(events, 0).beats)
