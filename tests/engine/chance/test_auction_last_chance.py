from engine.chance import Bid, LastChance, Pass, Sale, SideBet, SitOut
from tests.engine.chance.positions import ScriptedGame, card

MADE, MISSED = "12345", "66666 66666"


def outbid_player(dice=""):
    return ScriptedGame(ada=5_000, lin=800, kim=5_000, dice=dice).play("ada", Bid(1_500))


def test_a_player_with_no_money_to_compete_may_call_last_chance_and_automatically_wins_the_bid():
    game = outbid_player()
    assert game.legal("lin") == (Pass(), SitOut(), LastChance())
    assert game.play("lin", LastChance()).roller == "lin"
    assert game.refuses("kim", Bid(2_000), "card is sold")


def test_cash_equal_to_the_bid_cannot_top_it():
    assert ScriptedGame(ada=5_000, lin=800).play("ada", Bid(800)).play("lin", LastChance()).roller == "lin"


def test_a_player_who_can_top_the_bid_may_not_call_last_chance():
    assert ScriptedGame(ada=5_000, lin=900).play("ada", Bid(800)).refuses("lin", LastChance(), "and you can")


def test_there_is_no_last_chance_before_a_bid():
    assert ScriptedGame(ada=100, lin=5_000).refuses("ada", LastChance(), "and you can")


def test_the_high_bidder_may_not_call_last_chance():
    assert ScriptedGame(ada=800, lin=5_000).play("ada", Bid(800)).refuses("ada", LastChance(), "hold the high bid")


def test_ruling_the_stake_is_all_the_callers_cash():
    assert outbid_player().play("lin", LastChance()).view().sale == Sale(1, 800, "last_chance")


def test_a_caller_who_does_not_finish_the_card_is_out_of_the_game():
    game = outbid_player(MISSED).play("lin", LastChance()).bet().roll_out()
    assert game.cash["lin"] == 0
    assert game.player("lin").out


def test_a_caller_who_finishes_keeps_their_cash_with_the_payoff_and_the_card():
    game = outbid_player(MADE).play("lin", LastChance()).bet().roll_out()
    assert game.cash["lin"] == 800 + 3_000
    assert game.player("lin").cards == (card("12345 in 2 pays 3000"),)


def test_a_caller_who_finishes_continues_as_normal_but_may_not_call_last_chance_again():
    game = outbid_player(MADE).play("lin", LastChance()).bet().roll_out()
    assert game.play("ada", Bid(100)).refuses("lin", LastChance(), "have had your LAST CHANCE")
    game.play("lin", Bid(200)).play("ada", Bid(4_000))
    assert game.refuses("lin", LastChance(), "LAST CHANCE is spent")


def test_the_outbid_player_pays_nothing():
    assert outbid_player(MISSED).play("lin", LastChance()).bet().roll_out().cash["ada"] == 5_000


def test_the_outbid_player_may_side_bet():
    game = outbid_player(MISSED).play("lin", LastChance()).bet(ada=SideBet("no", 1_000)).roll_out()
    assert game.cash["ada"] == 6_000


def test_of_two_callers_the_first_rolls_and_the_second_keeps_the_chip():
    game = ScriptedGame(ada=5_000, lin=800, kim=300).play("ada", Bid(900)).play("kim", LastChance())
    assert game.refuses("lin", LastChance(), "card is sold")
    assert (game.player("lin").last_chance, game.player("kim").last_chance) == (True, False)


def test_the_clock_never_calls_last_chance():
    assert outbid_player().time_out("lin").player("lin").last_chance
