from engine.chance import Bid, Board, Opening, Pass, SideBet
from tests.engine.chance.positions import ScriptedGame, card

MADE, MISSED = "12345", "66666 66666"


def test_if_the_card_is_complete_you_get_your_payoff_and_bid_amount_as_well_as_the_card():
    game = ScriptedGame("12345 in 2 pays 3000", "11122 in 5 pays 2600", dice=MADE).turn("lin", 1_200)
    assert game.cash == {"ada": 5_000, "lin": 8_000, "kim": 5_000}
    assert game.player("lin").cards == (card("12345 in 2 pays 3000"),)


def test_if_you_lose_your_bid_is_taken():
    game = ScriptedGame(dice=MISSED).turn("lin", 1_200)
    assert game.cash == {"ada": 5_000, "lin": 3_800, "kim": 5_000}
    assert game.player("lin").cards == ()


def test_side_bets_are_taken_or_paid_off_only_at_the_end_of_the_rollers_turn():
    game = ScriptedGame(dice=MISSED).sell("ada", 500).bet(lin=SideBet("no", 400)).throw()
    assert game.cash["lin"] == 5_000
    assert game.throw().cash["lin"] == 5_400


def test_play_continues_with_the_same_card_starting_with_bidding():
    game = ScriptedGame(dice="12666 666").turn("lin", 500)
    assert (game.view().card_number, game.view().phase, game.awaited) == (1, Opening(), ["ada"])
    assert (game.on_card, game.view().throws_left) == ("12...", 2)


def test_the_card_gets_progressively_easier_until_someone_wins_and_a_new_card_is_placed_face_up():
    game = ScriptedGame("12345 in 2 pays 3000", "11122 in 5 pays 2600", dice="12666 666  366 46  5")
    assert game.turn("ada", 100).on_card == "12..."
    assert game.turn("lin", 100).on_card == "1234."
    assert game.turn("kim", 100).cash["kim"] == 8_000
    assert (game.view().card_number, game.view().board) == (2, Board(card("11122 in 5 pays 2600")))


def test_you_may_be_unable_to_roll_a_6_for_about_20_rolls():
    game = ScriptedGame("23456 in 5 pays 1900", dice="23451" + "1" * 19 + "6")
    for name in ("ada", "lin", "kim", "ada"):
        assert game.turn(name, 100).on_card == "2345."
    assert game.turn("lin", 100).winners == ["lin"]


def test_when_you_run_out_of_funds_you_leave_the_game():
    game = ScriptedGame(dice=MISSED).turn("lin", 5_000).play("ada", Bid(100))
    assert game.awaited == ["kim"]
    assert game.refuses("lin", Pass(), "out of this game")
    assert game.play("kim", Pass()).awaited == ["kim"]


def test_a_lost_side_bet_can_put_a_player_out():
    game = ScriptedGame(ada=5_000, lin=400, kim=5_000, dice=MADE).turn("ada", 100, lin=SideBet("no", 400))
    assert game.player("lin").out
    assert "lin is broke, and out of the game." in game.log


def test_staking_everything_puts_nobody_out_before_the_settlement():
    assert ScriptedGame(dice=MADE).turn("lin", 5_000).cash["lin"] == 8_000


def test_a_player_who_is_out_may_stay_to_watch():
    game = ScriptedGame(dice=MISSED).turn("lin", 5_000).play("ada", Bid(700))
    assert (game.view("lin").standing_bid, game.prompt("lin")) == (700, None)


def test_the_banker_also_plays_and_stays_banker():
    game = ScriptedGame(dice=MADE).turn("ada", 100)
    assert (game.cash["ada"], game.awaited) == (8_000, ["ada"])


def test_ruling_when_the_banker_is_out_the_duty_passes_clockwise():
    game = ScriptedGame(ada=100, lin=5_000, kim=5_000, raj=5_000, banker="raj", dice=MISSED)
    game.turn("raj", 5_000, ada=SideBet("yes", 100))
    assert game.awaited == ["lin"]
    assert game.log[-1] == "lin is the banker."


def test_the_log_tells_a_turn_in_plain_sentences():
    game = ScriptedGame("11JJJ in 2 pays 3100", dice="14462 66").turn("lin", 600, kim=SideBet("no", 300))
    assert game.log[2:] == [
        "ada sits this auction out.",
        "lin bids $600.",
        "kim sits this auction out.",
        "Sold to lin for $600.",
        "ada makes no side bet.",
        "kim bets $300 on No.",
        "lin throws 1 4 4 6 2 (1 of 2): keeps 1.",
        "lin makes the joker a 4: 3 of 5 dice are on the card.",
        "lin throws 6 6 (2 of 2): no match.",
        "lin misses the card and loses $600.",
        "kim wins $300 on No.",
        "The card is up again. It needs 1 4.",
    ]
