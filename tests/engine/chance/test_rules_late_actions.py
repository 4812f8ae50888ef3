import pytest

from engine.chance import Bid, LastChance, NoBet, Pass, Roll, SideBet, SitOut
from engine.game import IllegalAction, LateAction
from tests.engine.chance.positions import GAME, ScriptedGame, played


def test_another_players_pass_does_not_make_a_bid_stale():
    game = ScriptedGame().play("ada", Bid(500))
    asked = game.prompt("lin").id
    game.play("kim", Pass())
    assert game.prompt("lin").id == asked
    assert game.play("lin", Bid(600), asked).view().standing_bid == 600


def test_of_two_600_bids_sent_together_the_second_is_too_low_and_never_turns_into_700():
    game = ScriptedGame().play("ada", Bid(500))
    asked = game.prompt("kim").id
    game.play("lin", Bid(600), asked)
    with pytest.raises(IllegalAction, match=r"Too low: the bid already stands at \$600"):
        game.play("kim", Bid(600), asked)
    assert (game.view().standing_bid, game.awaited) == (600, ["ada", "kim"])


def test_a_bid_that_still_tops_a_raise_it_did_not_see_stands():
    game = ScriptedGame().play("ada", Bid(500))
    asked = game.prompt("kim").id
    assert game.play("lin", Bid(600)).play("kim", Bid(900), asked).view().standing_bid == 900


def test_a_pass_does_not_answer_a_raise_it_did_not_see():
    game = ScriptedGame().play("ada", Bid(500))
    asked = game.prompt("kim").id
    with pytest.raises(LateAction):
        game.play("lin", Bid(600)).play("kim", Pass(), asked)


@pytest.mark.parametrize("action", [SitOut(), LastChance()])
def test_sitting_out_and_last_chance_outlive_a_raise(action):
    game = ScriptedGame(ada=5_000, lin=5_000, kim=300).play("ada", Bid(500))
    asked = game.prompt("kim").id
    assert game.play("lin", Bid(600)).play("kim", action, asked).view().calls[-1].seat == game.seat("kim")


def test_a_bid_never_lands_in_the_next_auction():
    game = ScriptedGame(dice="66666 66666").play("ada", Bid(500))
    asked = game.prompt("kim").id
    game.time_out("lin").time_out("kim").bet().roll_out().play("ada", Bid(100))
    with pytest.raises(LateAction):
        game.play("kim", Bid(600), asked)


def test_another_players_side_bet_does_not_make_a_bet_stale():
    game = ScriptedGame().sell("ada", 500)
    asked = game.prompt("lin").id
    assert game.play("kim", NoBet()).play("lin", SideBet("no", 200), asked).view().bets[0].amount == 200


def test_a_key_pressed_twice_throws_once():
    game = ScriptedGame(dice="66666").sell("ada", 500).bet()
    asked = game.prompt("ada").id
    with pytest.raises(LateAction):
        game.play("ada", Roll(), asked).play("ada", Roll(), asked)
    assert game.view().throws_used == 1


def test_an_answer_to_a_prompt_that_has_not_come_is_refused():
    game = ScriptedGame().play("ada", Bid(500))
    with pytest.raises(LateAction):
        game.play("lin", Bid(600), game.prompt("lin").id + 1)


@pytest.mark.parametrize("number", range(3))
def test_a_late_key_never_lands_on_the_next_question(number):
    """Only a call that means the same throughout one auction may answer an earlier prompt."""
    auction_of = {}
    for step in played(("easy", "normal", "easy"), number):
        state = step.state
        for seat in GAME.awaited(state):
            current = GAME.prompt(state, seat).id
            auction_of[current] = state.turn
            for action in {type(action): action for action in GAME.legal_actions(state, seat)}.values():
                lasting = isinstance(action, Bid | SitOut | LastChance)
                for asked, turn in auction_of.items():
                    in_time = asked == current or (lasting and turn == state.turn)
                    assert GAME.is_late(state, seat, asked, action) != in_time
