"""Both games, from the first screen to the last, over real SSH."""

import asyncio

import pytest

from tests.support.ssh_client import new_key


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_two_people_and_a_spectator_reach_game_over(server, game):
    ada = await server.open_terminal(key=new_key(), name="ada")
    await ada.sees("Your name: ada")
    await ada.press_and_see("\r", "New table")
    await ada.press_and_see("n", "Which table")
    code = (await ada.press_and_see("\x1b[B\r" if game == "stand" else "\r", r"localhost join (\w{4})"))[1]
    lin = await server.open_terminal(f"join {code}", name="lin")
    await ada.sees("lin sits down")
    kim = await server.open_terminal(f"watch {code}", name="kim")
    await kim.sees("Take a seat")

    await asyncio.gather(ada.enters_until("Game over"), lin.enters_until("Game over"), kim.sees("Game over"))

    result = server.lobby.tables[code].live_match.move_queue.result
    assert result.reason in kim.text
    for seat in result.winners:
        assert f"{('ada', 'lin')[seat]} " in kim.text.split("Game over")[-1]
