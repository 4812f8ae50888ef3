from engine.chance import Pass, Sale, SideBet
from tests.engine.chance.positions import Table, holder

LAST_CARD = "12345 in 2 pays 3000"
MADE, MISSED = "12345", "66666 66666"


def test_when_all_cards_are_complete_the_highest_dollar_amount_wins():
    table = Table(LAST_CARD, ada=holder(9_000), lin=5_000, kim=holder(2_000), dice=MADE).turn("lin", 100)
    assert (table.winners, table.match.result.places) == (["ada"], (1, 2, 3))
    assert table.awaited == []
    assert table.refuses("ada", Pass(), "game is over")


def test_the_game_goes_on_until_the_last_card_is_complete():
    assert Table(LAST_CARD, ada=holder(9_000), lin=5_000, dice=MISSED).turn("lin", 100).match.result is None


def test_the_last_side_bets_count():
    table = Table(LAST_CARD, ada=holder(7_500), lin=5_000, dice=MADE).turn("lin", 100, ada=SideBet("yes", 600))
    assert table.winners == ["ada"]


def test_anyone_who_has_not_won_a_card_is_not_eligible_to_win():
    table = Table(LAST_CARD, ada=20_000, lin=100, dice=MADE).turn("lin", 100)
    assert (table.winners, table.match.result.places) == (["lin"], (2, 1))
    assert table.match.result.reason == "Only a card holder can win, and the richest has $3,100."


def test_more_cards_do_not_beat_more_money():
    table = Table(LAST_CARD, ada=holder(8_100), lin=holder(5_000), dice=MADE).turn("lin", 100)
    assert (len(table.player("lin").cards), table.winners) == (2, ["ada"])


def test_ruling_ties_share_the_win():
    table = Table(LAST_CARD, ada=holder(8_000), lin=5_000, kim=8_000, dice=MADE).turn("lin", 100)
    assert (table.winners, table.match.result.places) == (["ada", "lin"], (1, 1, 3))
    assert table.log[-1] == "ada and lin share the win."


def test_ruling_a_player_who_is_out_cannot_win():
    table = Table(LAST_CARD, ada=holder(5_000), lin=100, kim=100, dice=MISSED + MADE)
    table.turn("ada", 5_000).turn("lin", 100)
    assert (table.winners, table.match.result.places) == (["lin"], (3, 1, 2))


def test_ruling_a_lone_survivor_wins_at_once_if_they_hold_a_card():
    table = Table(ada=holder(100), lin=5_000, dice=MISSED).turn("lin", 5_000)
    assert (table.winners, table.view().card_number, table.view().card_count) == (["ada"], 1, 2)


def test_ruling_a_lone_survivor_without_a_card_plays_on():
    table = Table(ada=300, lin=5_000, dice=MISSED + MISSED + MADE).turn("lin", 5_000)
    assert table.view().sale == Sale(table.seat("ada"), 100, "unbid")
    assert table.roll_out().cash["ada"] == 200
    assert table.roll_out().winners == ["ada"]


def test_ruling_if_no_card_holder_is_left_nobody_wins():
    table = Table(ada=100, lin=holder(5_000), dice=MISSED + MISSED).turn("lin", 5_000).roll_out()
    assert (table.winners, table.log[-1]) == ([], "Everyone went broke, so nobody wins.")


def test_nobody_wins_when_the_last_players_go_broke_together():
    table = Table(ada=holder(500), lin=holder(5_000), dice=MISSED).turn("lin", 5_000, ada=SideBet("yes", 500))
    assert (table.winners, table.match.result.places) == ([], (1, 1))


def test_of_players_who_are_out_the_one_who_lasted_longer_is_placed_higher():
    table = Table(ada=holder(100), lin=5_000, kim=5_000, dice=MISSED + MISSED).turn("lin", 5_000).turn("kim", 5_000)
    assert table.match.result.places == (1, 3, 2)
