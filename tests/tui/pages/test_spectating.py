"""A spectator's screen: the exhibition's label, the chances to win, and picking a winner."""

import pytest

from engine.analysis import chance_text
from engine.lobby.watching.best_game import MOVE_ON_SECONDS
from tui.question import WinChance
from tui.render.lines import line_width
from tui.widgets.win_chances import win_chances_line


@pytest.mark.parametrize("size", [(40, 18), (80, 24)], ids=str)
async def test_the_lobby_leads_to_a_labelled_exhibition_with_chances_and_a_pick(harness, size):
    kim = await harness.regular("kim", size=size)
    shown = await kim.does("x")
    table = kim.navigator.base.table
    assert "exhibition" in shown.splitlines()[0]
    assert chance_text(max(table.commentary.chances)) in shown
    assert "0 picks" in await kim.does("p")
    assert f"You pick {table.names[1]}." in await kim.does("down", "enter")
    await harness.settle(0.1)
    assert "1 pick" in await kim.does("p")


async def test_the_end_says_how_the_pick_did_and_reading_the_review_keeps_the_spectator_there(harness):
    kim = await harness.regular("kim", "watch")
    await kim.does("p", "enter")
    table = kim.session.table
    while table.is_live:
        await harness.settle(5)
    await harness.settle(3)
    called_it = 0 in kim.navigator.base.table.result.winners
    assert ("You called it!" if called_it else "You picked") in kim.text()
    await kim.does("v")
    await harness.settle(2 * MOVE_ON_SECONDS)
    assert kim.session.table is table
    assert "LAST STAND" in await kim.does("escape", "g")


@pytest.mark.parametrize("width", [40, 60, 80, 160])
def test_the_line_of_chances_fits_and_always_has_the_favourite(width):
    chances = tuple(WinChance(f"{n}-a-very-long-name", 0.5 if n == 5 else 0.1, 1) for n in range(6))
    line = win_chances_line(chances, width)
    assert line_width(line) <= width
    assert "50%" in "".join(text for text, _ in line)
