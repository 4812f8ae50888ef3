import json

import pytest
from msgspec.structs import replace

from engine.game import DeckError, PromptKind, Refused, has_deck
from engine.lobby.records.codec import check_unedited, record_from, record_json
from engine.lobby.records.verify import verify
from engine.registry import GAMES
from tests.support.bot_clients import BotClient
from tests.support.third_game import HEARTS, THREE_GAMES, Hearts, Roll, Take
from tests.support.third_game_ui import THREE_GAME_UIS


async def test_a_third_game_is_played_restarted_rated_and_verified(open_harness):
    harness = open_harness(games=THREE_GAMES)
    ada, lin = await harness.table("ada", "lin", game="hearts")
    ada.act(ada.view.prompt.id, Roll())
    await harness.wait()
    position = lin.view.position
    await harness.restart()
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    assert lin.view.position == position
    await harness.play(ada, lin)

    (played,) = harness.history("ada")
    assert (played.game, bool(played.rating_change)) == ("hearts", True)
    document = json.loads(record_json(ada.account.record(played.id)))
    check_unedited(document)
    record = record_from(document)
    assert record.deck == {}
    verify(THREE_GAMES, record)
    with pytest.raises(Refused, match="deck or seed cannot be read"):
        verify(THREE_GAMES, replace(record, deck={"cards": []}))


async def test_a_prompt_runs_on_the_clock_that_its_game_declares(open_harness):
    harness = open_harness(games=THREE_GAMES)
    ada, _ = await harness.table("ada", "lin", game="hearts")
    assert (ada.view.prompt.wait, ada.view.allowed) == ("gamble", 8)
    await harness.wait(7.9)
    assert ada.view.moves == 0
    await harness.wait(0.2)
    assert ada.view.position.hearts == (3, 0)


class HeartsWithoutChoice(Hearts):
    def legal_actions(self, state, seat):
        return (Take(),)


@pytest.mark.parametrize("is_reaction", [True, False])
async def test_only_a_reaction_with_one_legal_action_is_answered_by_the_table(is_reaction, open_harness):
    game = HeartsWithoutChoice()
    game.prompt_kinds = {"gamble": PromptKind("decision", is_reaction)}
    harness = open_harness(games={"hearts": game})
    ada, lin = await harness.table("ada", "lin", game="hearts")
    assert (ada.view.auto_pass, ada.view.prompt is None, lin.view.auto_pass) == (is_reaction, is_reaction, False)
    await harness.wait(3)
    assert bool(ada.view.moves) == is_reaction


async def test_a_game_that_declares_no_prompt_kinds_has_the_usual_four(open_harness, monkeypatch):
    monkeypatch.delattr(type(GAMES["stand"]), "prompt_kinds")
    ada, _ = await open_harness().table("ada", "lin", game="stand")
    assert (ada.view.prompt.wait, ada.view.allowed) == ("arranging", 60)


async def test_an_undeclared_kind_of_prompt_is_named_in_the_log(open_harness):
    game = Hearts()
    del game.prompt_kinds
    harness = open_harness(games={"hearts": game})
    await harness.table("ada", "lin", game="hearts")
    ((_, fields),) = harness.failures()
    assert "Hearts does not list 'gamble'" in fields["error"]


def test_a_deckless_game_says_so_when_asked_for_a_deck_file():
    assert [name for name, game in THREE_GAMES.items() if not has_deck(game)] == ["hearts"]
    with pytest.raises(DeckError, match="Hearts has no deck"):
        HEARTS.read_deck(b"")


async def test_a_program_plays_a_third_game_over_ssh(start_server):
    server = await start_server(games=THREE_GAMES, game_uis=THREE_GAME_UIS)
    client = await BotClient.start(server, "play hearts --against easy,expert")
    over = await client.play_out(lambda prompt: {"type": "roll"})
    assert await client.status() == 0
    record = server.store.record(over["match"], None)
    assert (record.game, list(record.ending.result.winners)) == ("hearts", over["result"]["winners"])
    verify(THREE_GAMES, record)
