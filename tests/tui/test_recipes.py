"""The recipes of docs/extending.md, followed to the letter and tried over SSH."""

import re
from pathlib import Path

import pytest

from tests.support.scenarios import failures, log_in, navigator_of
from tests.support.third_game import THREE_GAMES
from tests.support.third_game_ui import HEARTS_UI, THREE_GAME_UIS
from tui.screens.lookup import SCREENS

RECIPES = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [None, "plain"])
async def test_a_new_panel_on_a_new_page_works_on_the_screens_and_in_plain_mode(server, monkeypatch, command):
    made = {"__name__": __name__}
    for code in re.findall(r"```python\n(.*?)```", RECIPES, re.S):
        exec(code, made)
    monkeypatch.setitem(SCREENS, made["CountPage"], made["CountScreen"])
    ada = await server.open_terminal(command, name="ada")
    await ada.sees("name")
    await ada.press_and_see("\r", "Quick match")

    navigator = navigator_of(server, "ada")
    with navigator.handling_input():
        navigator.open(made["CountPage"](navigator))

    await ada.sees("Counted to 0")
    await ada.press_and_see("\r", "Counted to 1")
    assert (f"{' ' * 25}╭─ Count {'─' * 20}╮" in ada.text) == (command is None)


async def test_a_third_game_is_played_watched_and_reviewed_with_no_change_to_the_source(start_server, caplog):
    server = await start_server(games=THREE_GAMES, game_uis=THREE_GAME_UIS)
    ada = await log_in(server, "ada")
    await ada.sees("y Play Hearts")
    await ada.press_and_see("h", "You have not finished a game yet")  # History keeps its key.
    await ada.press_and_see("q", "Play Hearts")
    await ada.press_and_see("y", "Take or roll")
    kim = await log_in(server, "kim", "watch")
    await kim.sees("ada has 0 hearts")

    await ada.enters_until("Game over")

    await kim.sees("Game over")
    await ada.press_and_see("v", "Hearts over the game")
    assert failures(caplog) == []


@pytest.mark.parametrize("key", ["h", "c"])
async def test_a_game_may_not_take_a_hot_key_that_is_in_use(start_server, key):
    with pytest.raises(ValueError, match=f"hot key of hearts, {key}, is taken"):
        await start_server(games=THREE_GAMES, game_uis={**THREE_GAME_UIS, "hearts": HEARTS_UI._replace(hot_key=key)})
