from math import sqrt
from statistics import mean, stdev

import pytest

from engine.chance import Bid, DeclineJoker, LastChance, Options, SideBet
from engine.chance.review import luck_and_skill
from tests.engine.chance import brute_force
from tests.engine.chance.positions import GAME, ScriptedGame, played


def review(game):
    return GAME.review(game.steps, game.names)


def test_the_chart_has_everyones_chips_at_the_start_and_after_each_turn():
    game = ScriptedGame("12345 in 2 pays 3000", dice="66666 66666 12345")
    game.turn("ada", 500, lin=SideBet("no", 200)).turn("kim", 100)
    assert review(game).series == ((5_000, 4_500, 4_500), (5_000, 5_200, 5_200), (5_000, 5_000, 8_000))


def test_decisions_are_what_a_bid_or_bet_was_worth_on_average_and_the_rest_is_luck():
    game = ScriptedGame("1234J in 2 pays 2400", dice="12346").turn("ada", 400, lin=SideBet("no", 1_000))
    assert review(game).verdicts == (  # The card is made one time in four.
        "ada: +$2,400, of which decisions +$300 and luck +$2,100.",
        "lin: -$1,000, of which decisions +$500 and luck -$1,500.",
        "kim: $0, of which decisions $0 and luck $0.",
    )


def test_a_poor_joker_choice_is_the_rollers_decision_and_luck_for_those_who_bet():
    def split(answer):
        game = (
            ScriptedGame("JJJJJ in 2 pays 3000", dice="55551 12346")
            .sell("ada", 600)
            .bet(lin=SideBet("no", 500))
            .throw()
        )
        return luck_and_skill(game.play("ada", answer or game.prompt("ada").default).roll_out().steps)

    best, poor = split(None), split(DeclineJoker())
    thrown_away = brute_force.odds("5", 1) - brute_force.odds("JJJJJ", 1)
    assert best[0].decisions - poor[0].decisions == pytest.approx(float(thrown_away) * 3_600, abs=1)
    assert best[1] == poor[1]


@pytest.mark.parametrize("number", range(6))
def test_luck_and_decisions_add_up_to_the_change_in_cash(number):
    steps = played(("easy", "normal", "easy"), number)
    final = [player.cash for player in steps[-1].state.players]
    assert [5_000 + decisions + luck for decisions, luck in luck_and_skill(steps)] == final
    assert [line[-1] for line in GAME.review(steps, ("ada", "lin", "kim")).series] == final


def test_luck_evens_out_over_many_games_and_decisions_do_not():
    games = [luck_and_skill(played(("easy", "normal"), number, Options(cards=2))) for number in range(250)]
    for seat in (0, 1):
        luck = [game[seat].luck for game in games]
        assert abs(mean(luck)) < 3 * stdev(luck) / sqrt(len(luck))
    assert mean(game[1].decisions - game[0].decisions for game in games) > 500


def test_the_turning_points_are_the_greatest_upsets_in_the_order_they_came():
    game = ScriptedGame("11111 in 2 pays 4000", "12345 in 2 pays 3000", dice="11111" + "66666" * 10 + "12345")
    game.turn("ada", 100)
    for amount in (100, 100, 100, 2_000):
        game.turn("lin", amount)
    game.play("ada", Bid(3_000)).play("lin", LastChance()).bet().roll_out().turn("kim", 100)
    assert review(game).turning_points == (
        "Card 1: ada made it at under 1% (+$4,000).",
        "Card 2: lin missed it at 9% (-$2,000).",
        "Card 2: lin missed LAST CHANCE at 9% (-$2,700) and went out.",
        "Card 2: kim made it at 9% (+$3,000).",
    )


def test_a_match_given_up_before_any_turn_has_an_empty_review():
    looked_back = review(ScriptedGame(ada=5_000, lin=5_000))
    assert (looked_back.series, looked_back.turning_points) == (((5_000,), (5_000,)), ())
