"""The lesson on its real page, from the first word to the win."""

import pytest

from engine.stand import LAST_STAND
from tests.support.screens import TableScene, assert_matches_snapshot, table_view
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


def pages_under_enter(scene):
    pages = [scene.text()]
    while "Game over" not in pages[-1]:
        assert len(pages) < 2 * len(STAGES), pages[-1]
        scene.press("enter").clock.advance(SETTLED)
        pages.append(scene.text())
    return pages


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_enter_alone_wins_the_lesson_and_every_word_of_it_is_shown(size):
    pages = pages_under_enter(lesson(size))
    assert "You win!" in pages[-1]
    words = [" ".join(page.translate(str.maketrans("│┃", "  ")).split()) for page in pages]
    for stage in STAGES:
        assert any(stage.says in page for page in words), stage.says
    assert_matches_snapshot(pages[4], __file__, f"lesson-{size[0]}x{size[1]}")


def test_another_move_is_turned_down_and_the_lesson_goes_on():
    scene = lesson()
    scene.press("enter").clock.advance(SETTLED)
    assert "The lesson needs" in scene.press("k").text()
    assert "You win!" in pages_under_enter(scene)[-1]


def test_the_header_counts_only_the_lessons_steps_and_a_finished_lesson_cannot_be_skipped():
    pages = pages_under_enter(lesson())
    assert all(page.splitlines()[0].count("step") == 1 for page in pages)
    assert "skip the lesson" in pages[0] and "skip the lesson" not in pages[-1]
