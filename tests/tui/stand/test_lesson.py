"""The lesson on its real page, from the first word to the win."""

import pytest

from engine.stand import LAST_STAND
from tests.support.screens import TableScene, assert_matches_snapshot, table_view
from tests.tui.stand.moments import SIZES, size_name
from tests.tui.stand.positions import NAMES, fresh
from tui.pages.lesson import LessonPage
from tui.stand import STAND_UI

STAGES = STAND_UI.lesson.steps
SETTLED = 30


def lesson(size=(80, 24)):
    scene = TableScene(table_view(fresh(), None, NAMES), size)
    scene.navigator.session.lobby.context.serials = iter(range(1_000))
    scene.navigator.open(LessonPage(scene.navigator, LAST_STAND))
    return scene


def lesson_words(scene):
    region, rows = scene.paint().app.screen.lesson.region, scene.rows()
    shown = " ".join("".join(row.cells[region.x : region.right]) for row in rows[region.y : region.bottom])
    return " ".join(shown.translate(str.maketrans("│┃", "  ")).split())


def pages_under_enter(scene, read=TableScene.text):
    pages = [read(scene)]
    while "Game over" not in scene.text():
        assert len(pages) < 2 * len(STAGES), pages[-1]
        scene.press("enter").clock.advance(SETTLED)
        pages.append(read(scene))
    return pages


@pytest.mark.parametrize("size", SIZES, ids=size_name)
def test_enter_alone_wins_the_lesson_and_every_word_of_it_is_shown(size):
    pages, words = zip(*pages_under_enter(lesson(size), lambda scene: (scene.text(), lesson_words(scene))), strict=True)
    assert "You win!" in pages[-1]
    for stage in STAGES:
        assert any(stage.says in page for page in words), stage.says
    assert_matches_snapshot(pages[2], __file__, f"lesson-{size_name(size)}")


def test_the_learner_sends_a_die_to_the_second_opponent():
    scene = lesson()
    for _ in range(2):
        scene.press("enter").clock.advance(SETTLED)
    assert "Aim [2] [4] [6] at whom?" in scene.text() and scene.cursor.choice.label == "c) Send the 6 to Pip"
    assert "Aim [2] [4] at Rook, [6] at Pip?" in scene.press("c").text()


def test_another_move_is_turned_down_and_the_lesson_goes_on():
    scene = lesson()
    scene.press("enter").clock.advance(SETTLED)
    assert "The lesson needs" in scene.press("k").text()
    assert "You win!" in pages_under_enter(scene)[-1]


def test_the_header_counts_only_the_lessons_steps_and_a_finished_lesson_cannot_be_skipped():
    pages = pages_under_enter(lesson())
    assert all(page.splitlines()[0].count("step") == 1 for page in pages)
    assert "skip the lesson" in pages[0] and "skip the lesson" not in pages[-1]
