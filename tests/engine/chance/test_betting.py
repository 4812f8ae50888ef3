import pytest

from engine.chance import Bet, BetSealed, BetShown, NoBet, Roll, SideBet
from tests.engine.chance.positions import ScriptedGame


def test_the_players_who_did_not_win_the_bid_now_bet():
    game = ScriptedGame().sell("lin", 500)
    assert game.awaited == ["ada", "kim"]
    assert game.refuses("lin", SideBet("no", 100), "roller makes no side bet")


def test_the_bet_is_yes_or_no_and_between_100_and_1000():
    bets = {SideBet(on, amount) for on in ("yes", "no") for amount in range(100, 1_001, 100)}
    assert set(ScriptedGame().sell("ada", 500).legal("lin")) == bets | {NoBet()}


@pytest.mark.parametrize("amount", [-100, 0, 50, 150, 1_100])
def test_any_other_amount_is_refused(amount):
    assert ScriptedGame().sell("ada", 500).refuses("lin", SideBet("yes", amount), r"\$100 to \$1,000")


def test_a_side_bet_is_within_the_players_cash():
    game = ScriptedGame(ada=5_000, lin=300).sell("ada", 100)
    assert SideBet("no", 300) in game.legal("lin")
    assert game.refuses("lin", SideBet("no", 400), r"only \$300")


@pytest.mark.parametrize(("dice", "yes", "no"), [("12345", 5_700, 4_800), ("66666 66666", 4_300, 5_200)])
def test_you_win_the_amount_if_right_and_lose_it_if_wrong(dice, yes, no):
    game = ScriptedGame(dice=dice).turn("ada", 500, lin=SideBet("yes", 700), kim=SideBet("no", 200))
    assert (game.cash["lin"], game.cash["kim"]) == (yes, no)


def test_the_bank_pays_the_side_bets_and_never_runs_out():
    game = ScriptedGame(dice="12345").turn("ada", 100, lin=SideBet("yes", 1_000), kim=SideBet("yes", 1_000))
    assert game.cash == {"ada": 8_000, "lin": 6_000, "kim": 6_000}


def test_ruling_bets_are_placed_at_the_same_time_and_shown_once_all_are_in():
    game = ScriptedGame().sell("ada", 500).play("kim", SideBet("no", 300))
    assert game.match.events == (BetSealed(2),)
    assert game.view("kim").sealed_bet == Bet(2, "no", 300)
    assert (game.view("lin").sealed_bet, game.view("lin").bets) == (None, ())
    game.play("lin", NoBet())
    assert game.match.events == (BetSealed(1), BetShown(1, None), BetShown(2, Bet(2, "no", 300)))
    assert game.view().bets == (Bet(2, "no", 300),)


def test_a_placed_bet_cannot_be_changed():
    game = ScriptedGame().sell("ada", 500).play("kim", SideBet("no", 300))
    assert game.refuses("kim", SideBet("yes", 300), "answer is in")


def test_the_roller_waits_for_every_bet():
    assert ScriptedGame().sell("ada", 500).play("kim", NoBet()).refuses("ada", Roll(), "Wait for the others")


def test_ruling_a_side_bet_may_be_sat_out_and_the_clock_does_so():
    game = ScriptedGame(dice="12345").sell("ada", 500).time_out("lin").play("kim", NoBet()).roll_out()
    assert (game.cash["lin"], game.cash["kim"]) == (5_000, 5_000)


def test_with_side_bets_required_nobody_may_sit_one_out():
    assert ScriptedGame(side_bets_required=True).sell("ada", 500).refuses("lin", NoBet(), "required")


def test_with_side_bets_required_the_clock_places_100_on_no():
    game = ScriptedGame(side_bets_required=True).sell("ada", 500).time_out("lin")
    assert game.view("lin").sealed_bet == Bet(1, "no", 100)
