"""Side bets that are shown as they are placed."""

from random import Random

import msgspec

from engine.chance import Bet, BetShown, NoBet, Rolling, SideBet
from tests.engine.chance.positions import GAME, ScriptedGame, holder


def test_an_open_bet_is_shown_to_everyone_as_it_is_placed():
    game = ScriptedGame(open_bets=True).sell("ada", 300).play("kim", SideBet("yes", 400))
    assert game.match.events == (BetShown(2, Bet(2, "yes", 400)),)
    for seat in (None, 0, 1, 2):
        view = game.match.view(seat)
        assert view.open_bets and view.bets == (Bet(2, "yes", 400),) and view.sealed_bet is None


def test_the_last_open_bet_starts_the_rolling_and_shows_no_bet_twice():
    game = ScriptedGame(open_bets=True).sell("ada", 300).play("kim", SideBet("yes", 400)).play("lin", NoBet())
    assert game.match.events == (BetShown(1, None),)
    assert isinstance(game.match.state.phase, Rolling) and game.match.state.phase.bets == (Bet(2, "yes", 400),)


def test_another_players_open_bet_does_not_make_an_answer_late():
    game = ScriptedGame(open_bets=True).sell("ada", 300)
    prompt = game.match.prompt(1)
    assert game.play("kim", SideBet("no", 100)).match.prompt(1) == prompt


def test_a_view_of_sealed_bets_has_no_field_for_open_ones():
    game = ScriptedGame().sell("ada", 300).play("kim", SideBet("yes", 400))
    view = msgspec.to_builtins(game.view("lin"))
    assert "open_bets" not in view and list(view["phase"]) == ["type", "sale", "waiting"]


def test_the_expert_tops_an_open_bet_on_the_last_card_and_risks_no_more():
    game = ScriptedGame("12345 in 4 pays 3000", ada=2_000, lin=holder(8_000), kim=holder(8_000), open_bets=True)
    game.sell("ada", 100).play("kim", SideBet("yes", 300))
    assert GAME.choose("expert", game.view("lin"), game.legal("lin"), Random(0)) == SideBet("yes", 400)
