from engine.chance import Pass, Sale, SideBet
from tests.engine.chance.positions import ScriptedGame, holder

LAST_CARD = "12345 in 2 pays 3000"
MADE, MISSED = "12345", "66666 66666"


def test_when_all_cards_are_complete_the_highest_dollar_amount_wins():
    game = ScriptedGame(LAST_CARD, ada=holder(9_000), lin=5_000, kim=holder(2_000), dice=MADE).turn("lin", 100)
    assert (game.winners, game.match.result.places) == (["ada"], (1, 2, 3))
    assert game.awaited == []
    assert game.refuses("ada", Pass(), "game is over")


def test_the_game_goes_on_until_the_last_card_is_complete():
    assert ScriptedGame(LAST_CARD, ada=holder(9_000), lin=5_000, dice=MISSED).turn("lin", 100).match.result is None


def test_the_last_side_bets_count():
    game = ScriptedGame(LAST_CARD, ada=holder(7_500), lin=5_000, dice=MADE).turn("lin", 100, ada=SideBet("yes", 600))
    assert game.winners == ["ada"]


def test_anyone_who_has_not_won_a_card_is_not_eligible_to_win():
    game = ScriptedGame(LAST_CARD, ada=20_000, lin=100, dice=MADE).turn("lin", 100)
    assert (game.winners, game.match.result.places) == (["lin"], (2, 1))
    assert game.match.result.reason == "Only a card holder can win, and the richest has $3,100."


def test_more_cards_do_not_beat_more_money():
    game = ScriptedGame(LAST_CARD, ada=holder(8_100), lin=holder(5_000), dice=MADE).turn("lin", 100)
    assert (len(game.player("lin").cards), game.winners) == (2, ["ada"])


def test_ruling_ties_share_the_win():
    game = ScriptedGame(LAST_CARD, ada=holder(8_000), lin=5_000, kim=8_000, dice=MADE).turn("lin", 100)
    assert (game.winners, game.match.result.places) == (["ada", "lin"], (1, 1, 3))
    assert game.log[-1] == "ada and lin share the win."


def test_ruling_a_player_who_is_out_cannot_win():
    game = ScriptedGame(LAST_CARD, ada=holder(5_000), lin=100, kim=100, dice=MISSED + MADE)
    game.turn("ada", 5_000).turn("lin", 100)
    assert (game.winners, game.match.result.places) == (["lin"], (3, 1, 2))


def test_ruling_a_lone_survivor_wins_at_once_if_they_hold_a_card():
    game = ScriptedGame(ada=holder(100), lin=5_000, dice=MISSED).turn("lin", 5_000)
    assert (game.winners, game.view().card_number, game.view().card_count) == (["ada"], 1, 2)


def test_ruling_a_lone_survivor_without_a_card_plays_on():
    game = ScriptedGame(ada=300, lin=5_000, dice=MISSED + MISSED + MADE).turn("lin", 5_000)
    assert game.view().sale == Sale(game.seat("ada"), 100, "unbid")
    assert game.roll_out().cash["ada"] == 200
    assert game.roll_out().winners == ["ada"]


def test_ruling_if_no_card_holder_is_left_nobody_wins():
    game = ScriptedGame(ada=100, lin=holder(5_000), dice=MISSED + MISSED).turn("lin", 5_000).roll_out()
    assert (game.winners, game.log[-1]) == ([], "Everyone went broke, so nobody wins.")


def test_nobody_wins_when_the_last_players_go_broke_together():
    game = ScriptedGame(ada=holder(500), lin=holder(5_000), dice=MISSED).turn("lin", 5_000, ada=SideBet("yes", 500))
    assert (game.winners, game.match.result.places) == ([], (1, 1))


def test_of_players_who_are_out_the_one_who_lasted_longer_is_placed_higher():
    game = (
        ScriptedGame(ada=holder(100), lin=5_000, kim=5_000, dice=MISSED + MISSED).turn("lin", 5_000).turn("kim", 5_000)
    )
    assert game.match.result.places == (1, 3, 2)
