"""What Last Chance's actions are worth, in positions where it can be worked out by hand."""

from itertools import pairwise

import pytest

from engine.analysis import compare
from engine.chance.actions import Bid, DeclineJoker, NameJoker, NoBet, Pass, SideBet, SitOut
from engine.chance.analysis import ChanceAnalysis
from tests.engine.chance.positions import ScriptedGame, holder, spent

ANALYSIS = ChanceAnalysis()
CARDS = ("1234J in 4 pays 2000",) * 7
ODDS = 0.6075


def judged(game, name, action):
    return compare(ANALYSIS, game.view(name), game.legal(name), action)


def test_a_bet_on_the_wrong_side_and_no_bet_both_have_an_exact_cost():
    game = ScriptedGame(*CARDS).sell("ada", 500)
    wrong, none = judged(game, "lin", SideBet("no", 300)), judged(game, "lin", NoBet())
    assert (wrong.better.action, wrong.exact, none.exact) == (SideBet("yes", 1000), True, True)
    assert (wrong.cost, none.cost) == pytest.approx((1300 * (2 * ODDS - 1), 1000 * (2 * ODDS - 1)), abs=0.2)
    assert judged(game, "lin", SideBet("yes", 1000)).cost == 0


def test_passing_up_a_cheap_card_is_an_estimate_while_a_rival_could_answer_and_exact_once_none_can():
    game = ScriptedGame(*CARDS, ada=5000, lin=5000).play("ada", Bid(100))
    passed = judged(game, "lin", Pass())
    assert (passed.better.action, passed.exact) == (Bid(200), False)
    game = ScriptedGame(*CARDS, ada=spent(200), lin=5000).play("ada", Bid(100))
    passed = judged(game, "lin", SitOut())
    assert (passed.better.action, passed.exact) == (Bid(200), True)
    assert passed.cost == pytest.approx(ODDS * 2000 - (1 - ODDS) * 200 - 1000 * (2 * ODDS - 1), abs=0.3)


def test_paying_more_than_a_card_is_worth_costs_the_side_bet_too():
    game = ScriptedGame("11111 in 2 pays 4000", *CARDS, ada=5000, lin=5000).play("ada", Bid(100))
    overbid = judged(game, "lin", Bid(3000))
    assert overbid.better.action == Pass()
    assert overbid.cost == pytest.approx(0.9973 * 3000 - 0.0027 * 4000 + 1000 * (1 - 2 * 0.0027), abs=0.5)


def test_no_bid_is_priced_above_a_lower_one():
    game = ScriptedGame(*CARDS).play("ada", Bid(300))
    prices = ANALYSIS.prices(game.view("lin"), [action for action in game.legal("lin") if isinstance(action, Bid)])
    assert all(lower.worth >= higher.worth for lower, higher in pairwise(prices))


def test_a_joker_slip_costs_the_lost_odds_of_the_payoff_and_the_stake():
    game = ScriptedGame("JJJJJ in 2 pays 4000", *CARDS, dice="44442").sell("ada", 500).bet().throw()
    slip = judged(game, "ada", NameJoker(2))
    assert (slip.better.action, slip.exact) == (NameJoker(4), True)
    assert slip.cost == pytest.approx((1 / 6 - 1 / 6**4) * 4500)
    assert judged(game, "ada", DeclineJoker()).cost == pytest.approx((1 / 6 - 1 / 6**4) * 4500)


def test_a_bet_against_the_odds_is_no_mistake_when_only_it_can_win_the_game():
    game = ScriptedGame("12345 in 4 pays 2000", ada=holder(5000), lin=holder(6100)).sell("ada", 100)
    assert ANALYSIS.prices(game.view("lin"), [SideBet("yes", 1000)])[0].worth < 0
    assert judged(game, "lin", SideBet("yes", 1000)).cost == 0
