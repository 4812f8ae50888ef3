"""Every page, in windows of any size from the smallest up."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.lobby.views import Entry
from tests.support.any_window import assert_fits_any_window, assert_nothing_cut_off
from tests.support.screens import LONGEST_NAMES, TableScene, table_view
from tests.tui.chance.tables import random_game
from tests.tui.pages import test_snapshots as pages
from tests.tui.stand.moments import MOMENTS
from tui.pages.admin import open_admin
from tui.pages.menu import MenuPage
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import AmountInput, Choice
from tui.stand.screen import ColumnsPanel, DicePanel, HandPanel

STAND_PANELS = (ColumnsPanel, DicePanel, HandPanel)
"""These shorten names and titles, to keep the columns in line."""
LONG = "Far more words than any one line of a small window has room for, and then some more besides"


async def replay(harness):
    return (await pages.history(harness)).press("down", "enter", "l")


async def this_table(harness):
    return (await pages.waiting(harness)).press("?").move_to("This table")


async def invitation_lines(harness):
    return (await this_table(harness)).press("enter")


async def lucky_words(harness):
    return (await pages.waiting(harness)).press("w")


async def guest_waiting(harness):
    return (await harness.arrives(LONGEST_NAMES[0], guest=True)).press("enter", "n", "enter")


async def with_no_server(harness):
    return (await harness.arrives("ada", guest=True, ssh=None)).press("enter")


async def admin(harness):
    member = await harness.regular("ada")
    open_admin(member.navigator)
    return member


async def long_menu(harness):
    member = await harness.regular("ada")
    choices = [Choice(f"{n} {LONG}", print, hint=LONG * 2, detail=LONG[: 12 * n], aside=LONG) for n in range(6)]
    member.navigator.open(MenuPage(member.navigator, "long", LONG, lambda: choices))
    return member


async def long_buttons(harness):
    member = await harness.regular("ada")
    choices = [Choice(LONG[: 9 * n + 3], print, hint=LONG) for n in range(9)]
    choices.append(Choice(LONG[:40], print, amount_input=AmountInput(range(100, 90_000, 100), 12_000, "$")))
    member.navigator.open(ReaderPage(member.navigator, "long", Topic(LONG, (LONG,) * 9), choices))
    member.navigator.inform(LONG * 3)
    return member


@pytest.mark.parametrize(
    "reach",
    [
        *(*pages.PAGES, replay, this_table, invitation_lines, lucky_words, guest_waiting, with_no_server),
        *(admin, long_menu, long_buttons),
    ],
)
async def test_nothing_needed_is_cut_off_on_a_page(harness, reach):
    member = await reach(harness)
    await harness.settle(1)
    assert_fits_any_window(member, seed=reach.__name__)


@pytest.mark.parametrize("seed", range(5))
def test_nothing_needed_is_cut_off_at_a_table_of_last_chance(seed):
    rng, matches = Random(seed), random_game(seed)
    chat = (Entry(0, "chat", LONG, LONGEST_NAMES[1]),) if seed % 2 == 0 else ()
    for match in (*rng.sample(matches, min(len(matches), 7)), matches[-1]):
        view = table_view(match, rng.choice([*match.awaited * 4, None]), coach=seed != 3, chat=chat)
        scene = TableScene(view)
        scene.show(replace(view, deadline=scene.clock.now() + 30, allowed=30))
        assert_fits_any_window(scene, rng.random(), count=2)
        scene.close()


@pytest.mark.parametrize("size", [(40, 18), (52, 25), (80, 18)])
@pytest.mark.parametrize(("game", "needed"), [("chance", "card"), ("stand", "columns")])
async def test_every_step_of_a_lesson_is_whole_with_the_table_in_view(harness, size, game, needed):
    member = await harness.regular("ada", f"learn {game}", size=size)
    for _ in range(100):
        if "Play a real game" in member.text():
            return
        assert_nothing_cut_off(member, STAND_PANELS)
        assert getattr(member.app.screen, needed) in member.panels(), member.text()
        member.press("enter")
        await harness.settle(5)
    pytest.fail(member.text())


@pytest.mark.parametrize("name", MOMENTS)
def test_nothing_needed_is_cut_off_at_a_table_of_last_stand(name):
    assert_fits_any_window(MOMENTS[name]((80, 24)), name, count=1, may_shorten=STAND_PANELS)
