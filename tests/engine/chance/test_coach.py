import pytest

from engine.chance import Bid, Naming, Over, advise
from tests.engine.chance import brute_force
from tests.engine.chance.positions import GAME, ScriptedGame, holder, played

EASY, HARD, LATER = "1234J in 5 pays 1500", "11111 in 4 pays 4000", "66666 in 5 pays 3600"


def symbols(faces):
    return "".join(str(face or "J") for face in faces)


def views():
    return [GAME.view(step.state, None) for number in range(4) for step in played(("easy", "normal"), number)]


def test_the_chance_and_every_joker_choice_agree_with_brute_force_from_any_position():
    namings = 0
    for view in views():
        if isinstance(view.phase, Over):
            continue
        needs, advice = symbols(view.board.needs), advise(view)
        answers = {None: needs}
        if isinstance(view.phase, Naming):
            namings += 1
            free = symbols(view.throw.free)
            answers |= {int(face): brute_force.after_naming(needs, free, face) for face in free}
            assert {option.face: (option.chance, option.dice) for option in advice.jokers} == {
                face: (float(brute_force.odds(left, view.throws_left)), len(needs) - len(left))
                for face, left in answers.items()
            }
            assert advice.jokers[0].chance == advice.chance
        assert advice.chance == float(max(brute_force.odds(left, view.throws_left) for left in answers.values()))
    assert namings > 10


def test_the_break_even_bid_is_the_last_one_that_loses_nothing_on_average():
    for view in views():
        if advice := advise(view):
            odds = brute_force.odds(symbols(view.board.needs), view.board.card.rolls)
            bid, prize = advice.break_even_bid, odds * view.board.card.payoff
            assert bid % 100 == 0
            assert (1 - odds) * bid <= prize < (1 - odds) * (bid + 100)


def test_the_break_even_bid_comes_from_the_exact_odds_and_not_the_rounded_ones():
    advice = advise(ScriptedGame("1234J in 2 pays 2400").view())
    assert (f"{advice.chance:.2%}", advice.break_even_bid) == ("25.00%", 700)  # A true one in four would give $800.
    assert advice.bid_worth(700) > 0 > advice.bid_worth(800)
    assert advice.bid_worth(400) == pytest.approx(300, abs=0.01)


@pytest.mark.parametrize(("card", "side"), [(EASY, "yes"), (HARD, "no")])
def test_the_worth_of_each_side_bet_is_its_average_gain(card, side):
    advice = advise(ScriptedGame(card).sell("ada", 100).view("lin"))
    odds = float(brute_force.odds(card[:5], int(card.split()[2])))
    assert advice.bet_worth("yes", 700) == pytest.approx(odds * 700 - (1 - odds) * 700)
    assert advice.bet_worth("no", 300) == pytest.approx((1 - odds) * 300 - odds * 300)
    assert advice.best_side == side


def test_the_best_dice_to_set_aside_come_first():
    game = ScriptedGame("JJJJJ in 3 pays 3900", dice="25525").sell("ada", 100).bet().throw()
    assert [(option.face, option.dice) for option in advise(game.view()).jokers] == [(5, 3), (2, 2), (None, 0)]


def test_after_the_last_throw_the_choices_are_ranked_by_what_they_leave_the_next_roller():
    game = (
        ScriptedGame("JJJJJ in 2 pays 3900", dice="12345 25525").sell("ada", 100).bet().throw().time_out("ada").throw()
    )
    best = advise(game.view()).jokers[0]
    assert (best.face, best.chance, best.next_chance) == (5, 0, float(brute_force.odds("55", 2)))


def last_chance(*cards, **players):
    return advise(ScriptedGame(*cards, **players).play("ada", Bid(5_000)).view("lin")).last_chance


def test_last_chance_is_worth_spending_on_an_easy_card_with_little_to_lose():
    advice, odds = last_chance(EASY, LATER, ada=6_000, lin=300), brute_force.odds("1234J", 5)
    assert advice.spend
    assert advice.worth == pytest.approx(float(odds * 1_500 - (1 - odds) * 300))


def test_last_chance_is_not_worth_spending_on_a_long_shot():
    advice = last_chance(HARD, LATER, ada=6_000, lin=300)
    assert not advice.spend
    assert "96% of calls put you out" in advice.why


def test_last_chance_is_not_worth_the_risk_for_a_player_who_is_hardly_behind():
    advice = last_chance("1234J in 5 pays 4000", LATER, ada=5_000, lin=4_900)
    assert advice.worth > 0
    assert not advice.spend


def test_last_chance_is_worth_an_average_loss_to_a_player_who_needs_the_last_card():
    advice = last_chance("1234J in 3 pays 1800", ada=holder(5_000), lin=4_900)
    assert advice.worth < 0
    assert advice.spend


def test_last_chance_is_no_help_on_the_last_card_when_even_the_payoff_cannot_win():
    advice = last_chance("1234J in 3 pays 1800", ada=holder(20_000), lin=4_900)
    assert not advice.spend


def test_last_chance_is_worth_spending_when_only_the_last_payoff_can_take_the_lead():
    advice = last_chance("1234J in 3 pays 1800", ada=holder(6_000), lin=holder(4_500))
    assert advice.spend
    assert "take the lead" in advice.why


def test_last_chance_is_weighed_only_for_a_player_who_may_call_it():
    game = ScriptedGame(ada=5_000, lin=300, kim=5_000).play("ada", Bid(500))
    assert [name for name in (None, "ada", "lin", "kim") if advise(game.view(name)).last_chance] == ["lin"]


def test_there_is_no_advice_once_the_game_is_over():
    assert advise(ScriptedGame(EASY, dice="12345").turn("ada", 100).view("ada")) is None
