import pytest

from engine.chance import Bid, BidMade, NoBet, Pass, Passed, PricedOut, Roll, Sale, SideBet, SitOut
from tests.engine.chance.positions import ScriptedGame, spent


def test_the_first_bidder_is_always_the_banker():
    game = ScriptedGame(banker="lin")
    assert game.awaited == ["lin"]
    assert game.refuses("ada", Bid(100), "banker speaks first")


@pytest.mark.parametrize("first_word", [Bid(100), Pass(), SitOut()])
def test_after_the_initial_bid_or_pass_anyone_may_bid(first_word):
    game = ScriptedGame().play("ada", first_word)
    assert game.awaited == ["lin", "kim"]
    assert game.play("kim", Bid(200)).view().standing_bid == 200


def test_each_player_may_continue_to_increase_their_bid():
    game = ScriptedGame().play("ada", Bid(100)).play("kim", Bid(200)).play("ada", Bid(300)).play("kim", Bid(400))
    assert game.play("ada", Bid(500)).view().phase.leader == game.seat("ada")


def test_the_highest_bid_wins_a_chance_to_play_the_card():
    game = ScriptedGame().play("ada", Bid(100)).play("lin", Bid(900)).play("ada", Pass())
    assert game.view().sale is None
    assert game.play("kim", Pass()).view().sale == Sale(game.seat("lin"), 900, "bid")


def test_a_bid_may_jump_as_far_as_the_bidders_cash():
    game = ScriptedGame(ada=5_000, lin=1_200).play("ada", Bid(900))
    assert game.legal("lin") == (Pass(), SitOut(), Bid(1_000), Bid(1_100), Bid(1_200))
    assert game.refuses("lin", Bid(1_300), r"only \$1,200")


def test_a_bid_is_a_multiple_of_100():
    assert ScriptedGame().refuses("ada", Bid(250), r"steps of \$100")


@pytest.mark.parametrize("amount", [-100, 0, 50])
def test_bids_start_at_100(amount):
    assert ScriptedGame().refuses("ada", Bid(amount), r"start at \$100")


def test_a_bid_must_be_above_the_standing_bid():
    game = ScriptedGame().play("ada", Bid(500))
    assert game.refuses("lin", Bid(500), r"stands at \$500")
    assert game.refuses("lin", Bid(400), r"stands at \$500")


def test_the_high_bidder_cannot_raise_their_own_bid():
    assert ScriptedGame().play("ada", Bid(500)).refuses("ada", Bid(600), "hold the high bid")


def test_a_pass_answers_one_standing_bid_and_lapses_at_the_next_raise():
    game = ScriptedGame().play("ada", Bid(100)).play("lin", Pass())
    assert game.refuses("lin", Bid(200), "have passed")
    assert game.play("kim", Bid(200)).awaited == ["ada", "lin"]


def test_the_bankers_opening_pass_lapses_at_the_first_bid():
    assert ScriptedGame().play("ada", Pass()).play("lin", Bid(100)).awaited == ["ada", "kim"]


def test_sit_out_is_a_pass_for_the_whole_auction():
    game = ScriptedGame().play("ada", Bid(100)).play("lin", SitOut()).play("kim", Bid(200))
    assert game.awaited == ["ada"]
    assert game.refuses("lin", Bid(300), "sitting this auction out")


def test_a_player_who_sat_out_is_back_for_the_next_auction():
    game = ScriptedGame(dice="66666 66666").turn("ada", 100)
    assert game.play("ada", Bid(100)).awaited == ["lin", "kim"]


def test_a_player_with_no_legal_move_is_passed_automatically():
    game = ScriptedGame(ada=5_000, lin=spent(500), kim=5_000).play("ada", Bid(500))
    assert game.match.events == (BidMade(0, 500), PricedOut(1))
    assert game.awaited == ["kim"]
    assert game.refuses("lin", Pass(), r"cannot top \$500")


def test_the_card_is_sold_at_once_when_nobody_can_answer():
    assert ScriptedGame(ada=5_000, lin=spent(500)).play("ada", Bid(500)).roller == "ada"


def test_the_clock_passes_for_the_silent():
    game = ScriptedGame().play("ada", Bid(300))
    assert game.prompt("lin").wait == "auction"
    assert game.time_out("lin").time_out("kim").view().calls == (BidMade(0, 300), Passed(1), Passed(2))
    assert game.roller == "ada"


def test_the_banker_has_a_whole_decision_to_read_a_new_card():
    prompt = ScriptedGame().prompt("ada")
    assert (prompt.wait, prompt.default) == ("decision", Pass())


def test_ruling_if_nobody_bids_the_richest_player_takes_the_card_at_100():
    game = ScriptedGame(ada=5_000, lin=4_000, kim=6_000).play("ada", Pass()).play("lin", Pass()).play("kim", SitOut())
    assert game.view().sale == Sale(game.seat("kim"), 100, "unbid")


@pytest.mark.parametrize(("banker", "taker"), [("ada", "ada"), ("lin", "kim"), ("kim", "kim"), ("raj", "ada")])
def test_ruling_of_equally_rich_players_the_first_clockwise_from_the_banker_takes_it(banker, taker):
    game = ScriptedGame(ada=6_000, lin=100, kim=6_000, raj=100, banker=banker)
    for _ in range(4):
        game.play(game.awaited[0], Pass())
    assert game.roller == taker


@pytest.mark.parametrize("action", [Roll(), NoBet(), SideBet("no", 100)])
def test_nobody_bets_or_rolls_during_the_auction(action):
    assert ScriptedGame().refuses("ada", action, "bid or pass")
