from itertools import pairwise

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from engine.chance import LAST_CHANCE, Bid, NameJoker, NoBet, Pass, Roll, SideBet
from tests.support.screens import TableScene, assert_tiled
from tests.tui.chance.tables import (
    LARGE,
    SEATS,
    SMALLEST,
    RecordingPresenter,
    frames,
    panel_texts,
    panels,
    played,
    random_game,
    scripted_match,
    view_of,
)
from tui.chance.panels.dice import DicePanel
from tui.presenter import Scene
from tui.render.lines import line_width
from tui.render.terminal_caps import PLAIN_GLYPHS

SIZES = (SMALLEST, LARGE, (100, 30), (110, 44), (80, 54), (240, 76), (115, 38), (96, 27))
KNOWN = {*PLAIN_GLYPHS, *map(chr, range(0x20, 0x7F)), *"".join(seat.name for seat in SEATS)}


def scenes(seed):
    tables = [view_of(match, 0, coach=seed % 4 != 3) for match in random_game(seed)]
    for number, (before, after) in enumerate(pairwise(tables)):
        yield from frames(before, after)
        yield Scene(after, seconds_left=(None, 5, None, 3, None, 1)[number % 6])


@pytest.mark.parametrize(
    ("seed", "size"), [(seed, size) for seed in range(12) for size in (SIZES[seed % 2], SIZES[2 + seed % 6])]
)
def test_nothing_overflows_is_cut_off_or_uses_an_unknown_glyph(seed, size):
    for panel in {panel for scene in scenes(seed) for panel in panels(scene, size).values()}:
        lines, text = panel.lines, panel.text
        assert len(lines) <= panel.size[1], text
        assert max(map(line_width, lines)) <= panel.size[0], text
        assert "…" not in text.replace("deciding…", "").replace("opens…", ""), text
        assert set(text) - {"\n"} <= KNOWN, text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", [0, 3, 4])
def test_the_panels_share_no_cell_and_no_move_lays_them_out_again(seed, size):
    first, *later = [view_of(match, 0, coach=seed % 4 != 3) for match in random_game(seed)]
    scene = TableScene(first, size)
    regions, layouts = scene.panels(), scene.app.screen.layout_count
    assert_tiled(scene)
    assert scene.app.screen.messages.outer_size.height >= 4

    for table in later:
        assert scene.show(table).panels() == regions
    assert scene.app.screen.layout_count == layouts


def sold(pattern="12345", **more):
    return played(scripted_match(pattern, "66666", **more), (0, Bid(500)), (1, Pass()), (2, Pass()))


def ready(pattern="12345", **more):
    return played(sold(pattern, **more), (1, SideBet("yes", 300)), (2, NoBet()))


@pytest.mark.parametrize("size", [SMALLEST, LARGE])
@pytest.mark.parametrize("viewer", [None, 0, 2])
def test_a_sealed_bet_changes_nothing_that_anyone_else_is_shown(viewer, size):
    shown = set()
    for answer in (NoBet(), SideBet("yes", 100), SideBet("no", 1_000)):
        presenter, table = RecordingPresenter().presenter, view_of(sold().play(1, answer), viewer)
        question = presenter.question(table)
        shown.add((*panels(Scene(table), size).values(), *presenter.describe(table), question.text, question.note))
    assert len(shown) == 1


def test_a_bet_is_shown_to_its_owner_and_then_to_all():
    match = sold().play(1, SideBet("no", 700))
    assert "NO  $700" in panel_texts(Scene(view_of(match, 1)))["bids"]
    assert "sealed" in panel_texts(Scene(view_of(match, None)))["bids"]
    assert "NO  $700" in panel_texts(Scene(view_of(match.play(2, NoBet()), None)))["bids"]


@pytest.mark.parametrize("size", [SMALLEST, LARGE])
def test_an_open_bet_is_shown_to_all_while_others_decide(size):
    table = view_of(sold(open_bets=True).play(1, SideBet("no", 700)), 2)
    bids = panel_texts(Scene(table), size)["bids"]
    assert "NO  $700" in bids and "deciding" in bids and "sealed" not in bids
    assert f"Side bets so far: {SEATS[1].name} $700 on No." in RecordingPresenter().presenter.describe(table)


def test_only_the_chips_are_drawn_anew_for_each_viewer():
    players, watchers = (panels(Scene(view_of(ready(), seat))) for seat in (1, None))
    assert [name for name in players if players[name] != watchers[name]] == ["chips"]


@pytest.mark.parametrize(("seconds", "words"), [(5, "going once"), (3, "going twice"), (1, "last call")])
def test_the_auctioneer_counts_down(seconds, words):
    table = view_of(scripted_match("12345").play(0, Bid(500)))
    assert words in panel_texts(Scene(table, seconds_left=seconds))["bids"]
    assert "going" not in panel_texts(Scene(table))["bids"]


def test_with_no_clock_the_auctioneer_counts_the_passes_and_then_sells():
    once = played(scripted_match("12345", cash=(5_000,) * 4), (0, Bid(500)), (1, Pass()))
    twice = once.play(2, Pass())
    assert "going once" in panel_texts(Scene(view_of(once)))["bids"]
    assert "going twice" in panel_texts(Scene(view_of(twice)))["bids"]
    (gavel,) = frames(view_of(twice), view_of(twice.play(3, Pass())))
    assert "sold" in panel_texts(gavel)["dice"] and "to Alexandrina9 for $500" in panel_texts(gavel)["dice"]


def test_with_a_clock_the_auctioneer_goes_by_the_clock_alone():
    table = replace(view_of(played(scripted_match("12345"), (0, Bid(500)), (1, Pass()))), deadline=8.0)
    assert "going" not in panel_texts(Scene(table))["bids"]


@pytest.mark.parametrize("size", [SMALLEST, LARGE])
def test_tumbling_dice_give_nothing_away(size):
    first_frames = []
    for dice in ("12345", "66666", "12666"):
        before = ready(dice=dice)
        first_frames.append(panel_texts(next(frames(view_of(before), view_of(before.play(0, Roll())))), size))
    assert first_frames[0] == first_frames[1] == first_frames[2]


def test_a_made_card_is_shown_made_before_the_next_is_dealt():
    before = ready(dice="54321")
    after = view_of(before.play(0, Roll()))
    *_, verdict, deal = map(panel_texts, frames(view_of(before), after))
    assert "CARD 1 OF 2" in verdict["card"] and "✓ MADE" in verdict["card"]
    assert "wins $2,600" in verdict["dice"] and "won on Yes" in verdict["bids"]
    assert "CARD 2 OF 2" in deal["card"] and "PAYS" not in deal["card"]
    assert "made it  +$2,600" in panel_texts(Scene(after))["dice"]


@pytest.mark.parametrize("seed", range(6))
def test_no_animation_outlasts_the_wait_of_the_bots(seed):
    for match in random_game(seed)[:-1]:
        if animation := RecordingPresenter().presenter.animation(view_of(match)):
            assert sum(animation.beats) <= LAST_CHANCE.dwell(match.events)


@pytest.mark.parametrize("size", [SMALLEST, LARGE])
def test_a_click_on_a_free_die_points_at_its_number(size):
    table = view_of(ready("11JJJ", dice="41425").play(0, Roll()))
    tray = panels(Scene(table), size)["dice"]
    marks = next(text for text in tray.text.splitlines() if "free" in text)
    starts = [x for x in range(len(marks)) if marks.startswith(("free", "kept"), x)]
    under = [DicePanel().target_at(tray.props, Size(*tray.size), x, 2) for x in starts]
    assert under == [NameJoker(4), None, NameJoker(4), NameJoker(2), NameJoker(5)]


def test_the_coach_is_complete_in_the_smallest_window():
    def coach(match, seat=0):
        return " ".join(panel_texts(Scene(view_of(match, seat)))["coach"].split())

    opening = coach(scripted_match("11JJJ"))
    assert "14.3%" in opening and "A bid of $100 averages +$286 $1,000 on No averages +$714" in opening
    assert "Yes averages -$71" in coach(sold("11JJJ"), 1) and "No averages +$71" in coach(sold("11JJJ"), 1)
    assert "Best: joker 4" in coach(ready("11JJJ", dice="41425").play(0, Roll()))
    assert "LAST CHANCE: keep it" in coach(scripted_match("11JJJ", cash=(5_000, 900)).play(0, Bid(1_000)), 1)


def test_there_is_no_coach_unless_the_table_has_one():
    table = view_of(sold(), 1, coach=False)
    assert "coach" not in panel_texts(Scene(table))
    assert "%" not in " ".join(
        [*RecordingPresenter().presenter.describe(table), *RecordingPresenter().presenter.brief(table)]
    )
