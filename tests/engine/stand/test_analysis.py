"""What Last Stand's actions are worth."""

from engine.analysis import compare
from engine.stand.actions import PASS, AddOneDie, ExtraTurn, NoEvens, Reroll
from engine.stand.analysis import StandAnalysis
from engine.stand.cards import Card
from tests.engine.stand.positions import ADA, LIN, NAMES, PLAIN, ScriptedGame, player

ANALYSIS = StandAnalysis()


def judged(game, seat, action):
    return compare(ANALYSIS, game.view(seat), game.legal(seat), action)


def test_passing_into_a_knock_out_is_worth_exactly_nothing_and_the_saving_card_is_better():
    game = ScriptedGame(player({1: [PLAIN]}), player({2: [PLAIN]}, hand=[Card.NO_EVENS]), dice=[2, 3, 5])
    game.roll().play(ADA, Reroll())
    passed = judged(game, LIN, PASS)
    assert (passed.played.worth, passed.played.exact, passed.exact) == (0, True, False)
    assert passed.better.action == NoEvens() and passed.cost > 20
    assert passed.played.reason.startswith("You are knocked out")
    assert ANALYSIS.odds(game.view(None), NAMES) == "As they lie, the dice take 1 from lin."
    assert 0.1 < ANALYSIS.win_chances(game.view(None))[LIN] < 0.3


def test_keeping_dice_that_all_miss_is_worse_than_throwing_them_again():
    game = ScriptedGame(player({1: [PLAIN]}), player({2: [PLAIN]}), dice=[1, 3, 5]).roll()
    kept = judged(game, ADA, Reroll())
    assert kept.better.action == Reroll((0, 1, 2))
    assert kept.better.reason == f"The dice can then take {1 - (5 / 6) ** 3:.1f} cards on average."
    assert ANALYSIS.describe(game.view(ADA), Reroll((0, 2)), NAMES) == "reroll 1 5 of 1 3 5"


def test_a_card_that_can_still_be_played_this_turn_has_not_been_passed_up():
    view = ScriptedGame(player(hand=[Card.EXTRA_TURN, Card.ADD_ONE_DIE]), player()).view(ADA)
    assert ANALYSIS.is_alternative(view, PASS, AddOneDie())
    assert not ANALYSIS.is_alternative(view, PASS, ExtraTurn())
    assert not ANALYSIS.is_alternative(view, ExtraTurn(), AddOneDie())
