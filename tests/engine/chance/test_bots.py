from collections import Counter
from random import Random

import pytest

from engine.chance import (
    Bid,
    Card,
    Deck,
    DeclineJoker,
    LastChance,
    NameJoker,
    Options,
    Pass,
    Player,
    Sale,
    SideBet,
    SitOut,
)
from engine.chance.bots.turn_model import model_of
from engine.game import LEVELS
from tests.bench.chance_exploiter import exploiter
from tests.engine.chance.positions import GAME, WON_CARD, ScriptedGame, holder, played

EASY_CARD, LONG_SHOT, LATER = "1234J in 5 pays 1500", "11111 in 4 pays 4000", "66666 in 5 pays 3600"
SOUND = ("normal", "expert")


def choice(level, game, name):
    return GAME.choose(level, game.view(name), game.legal(name), Random(0))


def highest_bid(level, *cards, **players):
    """The most that lin will bid against ada."""
    bids = (
        choice(level, ScriptedGame(*cards, **players).play("ada", Bid(bid)), "lin") for bid in range(100, 5_000, 100)
    )
    return max((bid.amount for bid in bids if isinstance(bid, Bid)), default=0)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("side_bets_required", [False, True])
def test_every_level_plays_legally_to_the_end_at_any_table(seats, side_bets_required):
    for number in range(6):
        levels = [LEVELS[(seat + number) % 3] for seat in range(seats)]
        steps = played(levels, number, Options(1 + number, side_bets_required, open_bets=number % 2 == 0))
        assert GAME.result(steps[-1].state).reason


@pytest.mark.parametrize("card", [Card.of("1234J", 5, 10_000), Card.of("11111", 2, 100)])
def test_every_level_copes_with_36_cards_of_the_richest_or_the_poorest_deck(card):
    steps = played(LEVELS, 0, Options(cards=36), Deck((card,) * 36))
    assert GAME.result(steps[-1].state).reason


@pytest.mark.parametrize("level", LEVELS)
def test_an_auction_between_bots_does_not_crawl(level):
    bids = Counter()
    for number in range(8):
        for step in played([level] * 4, number):
            bids[number, step.state.turn] += isinstance(step.action, Bid)
    assert bids.total() / len(bids) < 6
    assert max(bids.values()) <= 12


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_answers_a_run_of_100_raises_with_jumps(level):
    game, raises = ScriptedGame(EASY_CARD, LATER, ada=20_000, lin=8_000).play("ada", Bid(100)), 0
    while isinstance(answer := choice(level, game, "lin"), Bid):
        game.play("lin", answer).play("ada", Bid(answer.amount + 100))
        raises += 1
    assert 1 <= raises <= 10


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_is_done_with_an_auction_sits_it_out(level):
    assert choice(level, ScriptedGame(LONG_SHOT, LATER).play("ada", Bid(4_000)), "lin") == SitOut()


def test_easy_overrates_a_long_shot_and_the_others_do_not():
    most = {level: highest_bid(level, LONG_SHOT, *[LATER] * 6, ada=5_000, lin=5_000) for level in LEVELS}
    assert most["easy"] >= 1_000
    assert most["normal"] == most["expert"] == 0


def test_easy_takes_the_first_joker_where_the_others_wait_for_a_better_throw():
    game = ScriptedGame("JJJJJ in 3 pays 3900", dice="12345").sell("ada", 100).bet().throw()
    assert [choice(level, game, "ada") for level in LEVELS] == [NameJoker(1), DeclineJoker(), DeclineJoker()]


def test_easy_is_not_random():
    game = ScriptedGame("JJJJJ in 2 pays 3900", dice="25552").sell("ada", 100)
    bets = [GAME.choose("easy", game.view("lin"), game.legal("lin"), Random(rng)) for rng in range(30)]
    assert {bet.on for bet in bets} == {"no"}
    assert choice("easy", game.bet().throw(), "ada") == NameJoker(5)


@pytest.mark.parametrize("level", SOUND)
@pytest.mark.parametrize(("card", "side"), [(EASY_CARD, "yes"), (LONG_SHOT, "no")])
def test_a_sound_bot_backs_the_likelier_side(level, card, side):
    assert choice(level, ScriptedGame(card, *[LATER] * 6).sell("ada", 100), "lin") == SideBet(side, 1_000)


@pytest.mark.parametrize("level", SOUND)
def test_a_sound_bot_calls_last_chance_on_an_easy_card_and_not_on_a_long_shot(level):
    def answer(card):
        return choice(level, ScriptedGame(card, LATER, LATER, ada=holder(6_000), lin=300).play("ada", Bid(400)), "lin")

    assert answer("1234J in 5 pays 2500") == LastChance()
    assert answer(LONG_SHOT) in (Pass(), SitOut())


def test_the_expert_knows_that_only_card_holders_can_win():
    last_card = "1234J in 3 pays 1800"
    without = highest_bid("expert", last_card, ada=holder(5_000), lin=12_000)
    assert without > highest_bid("expert", last_card, ada=holder(5_000), lin=holder(12_000)) + 2_000


def test_the_expert_ignores_a_richer_rival_who_has_no_card_when_the_last_one_is_rolled():
    def bet(kim):
        return choice("expert", ScriptedGame(EASY_CARD, ada=5_000, lin=holder(6_000), kim=kim).sell("ada", 100), "lin")

    assert bet(kim=30_000).on == "yes"
    assert 6_000 + bet(kim=30_000).amount > 5_000 + 1_500


def test_the_expert_sizes_a_side_bet_by_what_it_needs_to_finish_first():
    """The odds say No. But if ada makes the last card she has $8,000, and a lost bet must not hand her the game."""
    game = ScriptedGame("12345 in 4 pays 3000", ada=5_000, lin=holder(8_400)).sell("ada", 100)
    assert choice("normal", game, "lin") == SideBet("no", 1_000)
    assert choice("expert", game, "lin") == SideBet("no", 300)


def test_the_expert_bets_against_the_odds_when_only_that_can_win():
    game = ScriptedGame("12345 in 4 pays 3000", ada=5_000, lin=holder(7_500)).sell("ada", 100)
    assert choice("expert", game, "lin") == SideBet("yes", 600)


def test_the_better_levels_beat_three_easy_bots_far_more_often_than_one_time_in_four():
    for level in SOUND:
        wins = sum(0 in GAME.result(played((level, "easy", "easy", "easy"), n)[-1].state).winners for n in range(24))
        assert wins > 12


def test_the_experts_sealed_bet_on_the_last_card_cannot_be_worked_out():
    game = ScriptedGame("12345 in 5 pays 2000", ada=2_000, lin=holder(8_300), kim=holder(8_000)).sell("ada", 100)
    assert len({GAME.choose("expert", game.view("lin"), game.legal("lin"), Random(rng)) for rng in range(30)}) > 2


def test_the_expert_jumps_no_further_than_a_rival_expert_would_follow():
    players = {"ada": holder(8_000), "lin": 8_000, "kim": holder(8_000)}
    game = ScriptedGame("12345 in 5 pays 2000", LATER, **players)
    model = model_of(game.view("lin"))
    top = max(model.limit(rival, 1) for rival in (0, 2))
    assert model.limit(1, 0) > top + 500
    assert choice("expert", game.play("ada", Bid(top - 200)), "lin") in (Bid(top - 100), Bid(top))


def test_the_expert_lets_a_rival_keep_a_card_that_it_ran_up_too_far():
    game = ScriptedGame("12345 in 5 pays 2000", LATER, ada=holder(8_000), lin=8_000, kim=holder(8_000))
    model = model_of(game.view("lin"))
    assert model.limit(0, 1) < 6_000
    assert model.worth(1, Sale(1, 7_600, "bid")) > model.worth(1, Sale(0, 7_500, "bid"))
    assert choice("expert", game.play("ada", Bid(7_500)), "lin") == SitOut()


def test_the_expert_names_a_contested_price_at_once_unless_the_table_bets_timidly():
    def opening(bet):
        game = ScriptedGame(EASY_CARD, "1234J in 4 pays 3900", *[LATER] * 5, dice="12345")
        game.turn("ada", 100, lin=SideBet("yes", bet), kim=SideBet("yes", bet)).play("ada", SitOut())
        return choice("expert", game, "lin"), model_of(game.view("lin")).limit(2, 1)

    bid, rivals_limit = opening(1_000)
    assert bid == Bid(rivals_limit)
    assert opening(500)[0] == Bid(100)


def test_in_a_duel_the_expert_names_a_small_price_at_once_only_after_the_rival_has_bought_the_dice():
    def opening(roller):
        game = ScriptedGame(EASY_CARD, "12345 in 4 pays 3000", *[LATER] * 5, dice="12345", ada=5_000, lin=5_000)
        return choice("expert", game.turn(roller, 100), "ada")

    assert opening(roller="ada") == Bid(100)
    assert opening(roller="lin").amount > 500


def test_the_expert_expects_a_poor_last_bet_only_of_a_rival_who_is_far_behind_in_cards():
    """If ada makes it she has $10,400, which lin tops by betting $300 on Yes."""

    def limit(cards):
        game = ScriptedGame("12345 in 5 pays 2700", ada=Player(7_700, (WON_CARD,) * cards), lin=holder(10_200))
        return model_of(game.view("ada")).limit(0, 1)

    assert limit(cards=5) > limit(cards=4)


def test_the_exploiter_knows_the_bid_at_which_the_expert_gives_up():
    game = ScriptedGame(EASY_CARD, LATER, LATER, ada=6_000, lin=5_000)
    limit = model_of(game.view("ada")).limit(1, 0)
    assert exploiter(game.view("ada"), game.legal("ada"), Random(0)) in (Bid(limit), Bid(limit - 100))
    assert highest_bid("expert", EASY_CARD, LATER, LATER, ada=6_000, lin=5_000) == limit


def test_only_an_expert_with_several_rivals_thinks_long():
    def long_thinkers(*names):
        game = ScriptedGame(**dict.fromkeys(names, 5_000)).play("ada", Bid(100))
        return [level for level in LEVELS if GAME.thinks_long(level, game.view("lin"))]

    assert long_thinkers("ada", "lin") == []
    assert long_thinkers("ada", "lin", "kim") == ["expert"]
