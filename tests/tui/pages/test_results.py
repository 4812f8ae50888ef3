"""What the screens say of forfeits, ratings and a failing disk."""

import pytest

from engine.registry import GAMES
from tests.support.store_builders import holding_the_write_lock, until


async def waiting_for_a_duel(harness, game="chance"):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    ada.session.create(game)
    assert "Unrated: it takes two with SSH keys." in ada.text()
    lin.session.join(ada.session.table.code)
    assert "This game will be rated." in ada.text()
    return ada, lin


@pytest.mark.parametrize("game", GAMES)
async def test_a_forfeit_is_told_at_the_table_in_the_review_and_in_the_losers_lobby(game, harness):
    ada, lin = await waiting_for_a_duel(harness, game)
    await ada.does("s")
    lin.session.go_to_lobby()
    while not (table := ada.navigator.base.table).result:
        if table.prompt:
            ada.session.act(table.prompt.id, table.prompt.default)
        await harness.settle(0 if table.prompt else 10)
    await harness.settle(5)
    assert ada.session.finished_record().ending.result.winners == (1,)
    assert "You win by forfeit." in ada.text()
    assert "★ lin ★" not in ada.text() and "last one standing" not in ada.line_with("★  " if game == "stand" else "★")
    assert "You win by forfeit." in await ada.does("v")
    assert "While you were away" in lin.text() and "-53." in lin.text()


async def test_the_waiting_table_says_that_the_server_cannot_save(harness):
    ada, _ = await waiting_for_a_duel(harness)
    with holding_the_write_lock(harness.folder):
        ada.press("s")
        await until(lambda: harness.store.failing)
        assert "The server cannot save just now" in ada.text()
        assert "The server cannot save just now" in ada.press("s").text()
    await harness.store.flush()
    assert "cannot save" not in await ada.does()
    assert ada.navigator.base.table.status == "playing"
