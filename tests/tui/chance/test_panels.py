from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from engine.chance import LAST_CHANCE, Bid, NameJoker, NoBet, Pass, Roll, SideBet
from tests.tui.chance.tables import (
    LARGE,
    SEATS,
    SMALLEST,
    RecordingPresenter,
    frames,
    panel_texts,
    played,
    random_game,
    scripted_match,
    view_of,
)
from tui.presenter import Scene
from tui.render.lines import line_width, words_of
from tui.render.pane import Box
from tui.render.terminal_caps import PLAIN_GLYPHS

AREAS = (SMALLEST, LARGE, Box(0, 1, 100, 25), Box(0, 1, 110, 35), Box(0, 1, 80, 45), Box(40, 9, 160, 50))
KNOWN = {*PLAIN_GLYPHS, *map(chr, range(0x20, 0x7F)), *"".join(seat.name for seat in SEATS)}


def scenes(seed):
    tables = [view_of(match, 0, coach=seed % 4 != 3) for match in random_game(seed)]
    for number, (before, after) in enumerate(pairwise(tables)):
        yield from frames(before, after)
        yield Scene(after, seconds_left=(None, 5, None, 3, None, 1)[number % 6])


@pytest.mark.parametrize(
    ("seed", "area"), [(seed, area) for seed in range(12) for area in (AREAS[seed % 2], AREAS[2 + seed % 4])]
)
def test_nothing_overflows_is_cut_off_or_uses_an_unknown_glyph(seed, area):
    presenter = RecordingPresenter().presenter
    for pane in {pane for scene in scenes(seed) for pane in presenter.panes(scene, area)[0]}:
        lines = pane.draw(pane.props, pane.box.width, pane.box.height)
        text = "\n".join(map(words_of, lines))
        assert len(lines) <= pane.box.height, text
        assert max(map(line_width, lines)) <= pane.box.width, text
        assert "…" not in text.replace("deciding…", "").replace("opens…", ""), text
        assert set(text) - {"\n"} <= KNOWN, text


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("seed", [0, 3, 4])
def test_the_boxes_stay_put_and_share_no_cell(seed, area):
    layouts = set()
    for scene in scenes(seed):
        panes, log = RecordingPresenter().presenter.panes(scene, area)
        layouts.add((*[pane.box for pane in panes], log))
    (boxes,) = layouts
    assert boxes[-1].height >= 4
    for box in boxes:
        assert area.holds(box.x, box.y) and area.holds(box.x + box.width - 1, box.y + box.height - 1)
    for a, b in combinations(boxes, 2):
        assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y


def sold(pattern="12345", **more):
    return played(scripted_match(pattern, "66666", **more), (0, Bid(500)), (1, Pass()), (2, Pass()))


def ready(pattern="12345", **more):
    return played(sold(pattern, **more), (1, SideBet("yes", 300)), (2, NoBet()))


@pytest.mark.parametrize("area", [SMALLEST, LARGE])
@pytest.mark.parametrize("viewer", [None, 0, 2])
def test_a_sealed_bet_changes_nothing_that_anyone_else_is_shown(viewer, area):
    shown = set()
    for answer in (NoBet(), SideBet("yes", 100), SideBet("no", 1_000)):
        presenter, table = RecordingPresenter().presenter, view_of(sold().play(1, answer), viewer)
        question = presenter.question(table)
        shown.add((presenter.panes(Scene(table), area), *presenter.describe(table), question.text, question.note))
    assert len(shown) == 1


def test_a_bet_is_shown_to_its_owner_and_then_to_all():
    match = sold().play(1, SideBet("no", 700))
    assert "NO  $700" in panel_texts(Scene(view_of(match, 1)))["bids"]
    assert "sealed" in panel_texts(Scene(view_of(match, None)))["bids"]
    assert "NO  $700" in panel_texts(Scene(view_of(match.play(2, NoBet()), None)))["bids"]


def test_only_the_chips_are_drawn_anew_for_each_viewer():
    players, watchers = (
        RecordingPresenter().presenter.panes(Scene(view_of(ready(), seat)), SMALLEST)[0] for seat in (1, None)
    )
    assert [pane.name for pane in players if pane not in watchers] == ["chips"]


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


@pytest.mark.parametrize("area", [SMALLEST, LARGE])
def test_tumbling_dice_give_nothing_away(area):
    first_frames = []
    for dice in ("12345", "66666", "12666"):
        before = ready(dice=dice)
        first_frames.append(panel_texts(next(frames(view_of(before), view_of(before.play(0, Roll())))), area))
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


@pytest.mark.parametrize("area", [SMALLEST, LARGE])
def test_a_click_on_a_free_die_points_at_its_number(area):
    table = view_of(ready("11JJJ", dice="41425").play(0, Roll()))
    tray = next(pane for pane in RecordingPresenter().presenter.panes(Scene(table), area)[0] if pane.name == "dice")
    size = tray.box[2:]
    marks = next(text for text in map(words_of, tray.draw(tray.props, *size)) if "free" in text)
    under = [
        tray.target_at(tray.props, *size, x, 2) for x in range(len(marks)) if marks.startswith(("free", "kept"), x)
    ]
    assert under == [NameJoker(4), None, NameJoker(4), NameJoker(2), NameJoker(5)]


def test_the_coach_is_complete_in_the_smallest_window():
    def coach(match, seat=0):
        return " ".join(panel_texts(Scene(view_of(match, seat)))["coach"].split())

    opening = coach(scripted_match("11JJJ"))
    assert "14.3%" in opening and "Break-even bid $400" in opening
    assert "Yes averages -$71" in coach(sold("11JJJ"), 1) and "No averages +$71" in coach(sold("11JJJ"), 1)
    assert "Best: joker 4" in coach(ready("11JJJ", dice="41425").play(0, Roll()))
    assert "LAST CHANCE: keep it" in coach(scripted_match("11JJJ", cash=(5_000, 900)).play(0, Bid(1_000)), 1)


def test_there_is_no_coach_unless_the_table_has_one():
    table = view_of(sold(), 1, coach=False)
    assert "coach" not in panel_texts(Scene(table))
    assert "%" not in " ".join(
        [*RecordingPresenter().presenter.describe(table), *RecordingPresenter().presenter.brief(table)]
    )
