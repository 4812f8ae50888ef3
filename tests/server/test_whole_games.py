"""Both games, from the first screen to the last, over real SSH."""

import asyncio

import pytest

from tests.support.ssh_client import new_key


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_two_people_and_a_spectator_reach_game_over(room, game):
    ada = await room.visit(key=new_key(), name="ada")
    await ada.sees("Your name: ada")
    await ada.does("\r", "New table")
    await ada.does("n", "Which table")
    code = (await ada.does("\x1b[B" * (game == "stand") + "\r", r"localhost join (\w{4})"))[1]
    lin = await room.visit(f"join {code}", name="lin")
    await ada.sees("lin sits down")
    kim = await room.visit(f"watch {code}", name="kim")
    await kim.sees("Take a seat")

    await asyncio.gather(ada.enters_until("Game over"), lin.enters_until("Game over"), kim.sees("Game over"))

    result = room.lobby.tables[code].play.sitting.result
    assert result.reason in kim.text
    for seat in result.winners:
        assert f"{('ada', 'lin')[seat]} " in kim.text.split("Game over")[-1]
