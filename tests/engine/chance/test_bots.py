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
    SideBet,
    SitOut,
)
from engine.game import LEVELS
from tests.engine.chance.positions import GAME, ScriptedGame, holder, played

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
        steps = played(levels, number, Options(cards=1 + number, side_bets_required=side_bets_required))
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

    assert answer(EASY_CARD) == LastChance()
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
        wins = sum(0 in GAME.result(played((level, "easy", "easy", "easy"), n)[-1].state).winners for n in range(50))
        assert wins > 25


def test_only_an_expert_bidding_a_fortune_at_a_full_table_thinks_long():
    def long_thinkers(cash):
        game = ScriptedGame(**dict.fromkeys(("ada", "lin", "kim", "raj", "zoe", "eve"), cash)).play("ada", Bid(100))
        return [level for level in LEVELS if GAME.thinks_long(level, game.view("lin"))]

    assert long_thinkers(20_000) == []
    assert long_thinkers(200_000) == ["expert"]
