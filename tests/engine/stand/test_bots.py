from random import Random

import pytest
from msgspec.structs import replace

from engine.game import LEVELS
from engine.luck import Luck
from engine.simulation import Simulation, play, summarise
from engine.stand import (
    LAST_STAND,
    NOPE,
    PASS,
    Ability,
    AddOneDie,
    Assign,
    Card,
    CombineTwo,
    MoveOneCard,
    NoEvens,
    NoOdds,
    OneRemovesTwo,
    Reroll,
    Teleport,
    TurnBegan,
)
from engine.stand.board import cards_on
from engine.stand.bots.endurance import endurance
from engine.stand.bots.expert import holds_nope
from engine.stand.bots.strength import fitted_evaluators, playing_evaluators, weight_set
from tests.bench import tune_stand, tune_stand_crowd
from tests.engine.stand.positions import (
    ADA,
    KIM,
    LIN,
    PLAIN,
    ScriptedGame,
    dealt,
    player,
    random_game,
    with_other_secrets,
)


def move(level, match, seat, rng=0):
    return LAST_STAND.choose(level, match.view(seat), match.legal_actions(seat), Random(rng))


def play_out_turn(level, game, seat):
    """The bot answers for `seat`, and everyone else takes the default."""
    while game.table.turn == 1 and game.awaited:
        asked = game.awaited[0]
        game.play(asked, move(level, game.match, asked) if asked == seat else game.match.prompt(asked).default)
    return game


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("number", range(6))
def test_a_bots_move_is_allowed_and_does_not_change_with_hidden_cards_or_the_dice_seed(level, number):
    rng = Random(number)
    for match, seat, _ in random_game(number):
        other = with_other_secrets(match, seat, rng)
        other = replace(other, state=replace(other.state, luck=Luck(rng.randbytes(32))))
        action = move(level, match, seat)
        assert move(level, other, seat) == action
        assert match.play(seat, action).moves == match.moves + 1


def test_only_the_expert_needs_a_worker():
    view = dealt(2, "any").view(ADA)
    assert [level for level in LEVELS if LAST_STAND.thinks_long(level, view)] == ["expert"]


@pytest.mark.parametrize(("better", "worse", "games"), [("normal", "easy", 60), ("expert", "easy", 40)])
def test_a_higher_level_wins_more(better, worse, games):
    duel = Simulation.between(LAST_STAND, LAST_STAND.builtin_deck(), [better, worse], seed=0)
    assert summarise(duel, [play(duel, number) for number in range(games)]).bots[0].interval[0] > 0.5


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_moves_its_last_card_out_of_the_way(level):
    game = ScriptedGame(player(), player({2: [PLAIN]}, hand=[Card.MOVE_ONE_CARD]), dice=[1, 2, 6]).aim()
    assert move(level, game.match, LIN) == MoveOneCard(LIN, 2, 3)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_nopes_the_card_that_would_put_it_out(level):
    game = ScriptedGame(player(hand=[Card.ONE_REMOVES_TWO]), player({2: [PLAIN] * 2}, hand=[Card.NOPE]), dice=[1, 2, 6])
    assert move(level, game.aim().play(ADA, OneRemovesTwo(1)).match, LIN) == NOPE


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_that_a_card_offers(level):
    game = ScriptedGame(player(hand=[Card.ONE_REMOVES_TWO]), player({2: [PLAIN] * 2}), dice=[1, 2, 6]).aim()
    assert move(level, game.match, ADA) == OneRemovesTwo(1)


def test_the_beginner_buries_its_best_cards():
    match = dealt(2, "any")
    tops = [column[-1] for column in match.view(ADA).draft]
    assert [column[0] for column in move("easy", match, ADA).board] == tops


def test_the_beginner_attacks_the_weakest_where_the_expert_hits_the_leader():
    game = ScriptedGame(player(), player(), player({1: [PLAIN] * 2, 2: [PLAIN] * 2, 3: [PLAIN] * 2}), dice=[1, 2, 3])
    game.play(ADA, Reroll())
    assert move("easy", game.match, ADA) == Assign((KIM, KIM, KIM))
    assert move("expert", game.match, ADA) == Assign((LIN, LIN, LIN))


def test_the_beginner_keeps_two_dice_that_are_after_the_same_card():
    match = ScriptedGame(player(), player({1: [PLAIN], 6: [PLAIN]}), dice=[1, 1, 2]).match
    assert [len(move(level, match, ADA).dice) for level in LEVELS] == [1, 2, 2]


def test_the_beginner_sometimes_overlooks_a_card_but_never_plays_a_useless_one():
    match = ScriptedGame(player(), player(hand=[Card.NO_EVENS, Card.NO_ODDS]), dice=[1, 3, 5]).aim().match
    assert {move("easy", match, LIN, rng) for rng in range(30)} == {NoOdds(), PASS}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_sound_player_teleports_onto_its_tallest_column(level):
    ada = player({1: [PLAIN], 4: [PLAIN] * 4}, ability=Ability.TELEPORT)
    assert move(level, ScriptedGame(ada, player(), dice=[1, 1, 2]).aim().match, ADA) == Teleport(1, 0, 4)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_sound_player_combines_a_column_out_from_under_the_dice(level):
    game = ScriptedGame(
        player(), player({1: [PLAIN] * 3, 4: [PLAIN] * 3}, hand=[Card.COMBINE_TWO]), dice=[1, 1, 2]
    ).aim()
    assert move(level, game.match, LIN) == CombineTwo(LIN, 1, 4)


def test_the_expert_finds_an_escape_that_takes_two_cards():
    lin = player({1: [PLAIN]}, hand=[Card.MOVE_ONE_CARD] * 2)
    game = play_out_turn("expert", ScriptedGame(player(), lin, dice=[1, 1, 2]).aim(), LIN)
    assert game.board(LIN) == {3: [PLAIN]}


def test_the_expert_pushes_a_last_card_under_its_die():
    game = ScriptedGame(player(hand=[Card.MOVE_ONE_CARD]), player({3: [PLAIN]}), dice=[1, 4, 6]).aim()
    assert move("expert", game.match, ADA) == MoveOneCard(LIN, 3, 4)


def test_the_expert_keeps_its_nope_for_something_that_matters():
    game = ScriptedGame(player(hand=[Card.ADD_ONE_DIE]), player(hand=[Card.NOPE])).play(ADA, AddOneDie())
    assert move("expert", game.match, LIN) == PASS
    game = ScriptedGame(player(hand=[Card.NOPE]), player({2: [PLAIN]}, hand=[Card.NO_EVENS]), dice=[1, 2, 3]).aim()
    assert move("expert", game.play(LIN, NoEvens()).match, ADA) == NOPE


def test_the_expert_counts_the_cards_it_has_seen_to_tell_who_holds_a_nope():
    def chance(**cards):
        return holds_nope(ScriptedGame(player(), player(**cards)).view(ADA), LIN)

    assert chance(hand=[Card.NOPE]) == 1
    assert chance(aside=[Card.NOPE]) == chance(drawn=[Card.REVIVE], aside=[Card.REORDER]) == 0
    assert chance(drawn=[Card.REVIVE], aside=[Card.NOPE, Card.REORDER, Card.NO_ODDS]) == pytest.approx(1 / 4)


def test_the_expert_lays_combine_two_and_extra_turn_on_top_and_saves_its_rerolls_for_the_end():
    rows = {card: set() for card in Card}
    for number in range(20):
        match = dealt(2, f"deal {number}")
        board = move("expert", match, ADA).board
        assert sorted(cards_on(board)) == sorted(cards_on(match.view(ADA).draft))
        for column in board:
            for row, card in enumerate(column):
                rows[card].add(row)
    assert rows[Card.COMBINE_TWO] == rows[Card.EXTRA_TURN] == {2}
    assert rows[Card.REROLL_ALL_DICE] == {0}
    assert 2 not in rows[Card.REROLL_ONE_DIE]


def test_a_last_card_lasts_as_long_as_a_die_with_a_reroll_takes_to_hit_it():
    assert endurance([0, 0, 1, 0, 0, 0]) == pytest.approx(36 / 11)
    assert endurance([4, 0, 0, 0, 0, 0]) == pytest.approx(4 * 36 / 11)
    assert endurance([6, 0, 0, 0, 0, 0]) > endurance([3, 3, 0, 0, 0, 0]) > endurance([1] * 6)


def test_the_tuning_script_fits_the_very_sum_that_the_expert_uses():
    tables = [
        match.state.table
        for match, _, _ in random_game(2)
        if any(isinstance(event, TurnBegan) for event in match.events)
    ]
    assert any(own.unknown for table in tables for own in table.players)
    for table in tables:
        evaluator = fitted_evaluators()[weight_set(len(table.living))]
        for seat in table.living:
            own = table.players[seat]
            lasts, terms, spare = tune_stand.terms_of(table, seat, evaluator)
            used = evaluator.reserve(
                own, own.board, own.known, own.unknown, rolling=False, up_next=seat == table.active
            )
            assert lasts + evaluator.total(terms) + evaluator.weights["spare"] * evaluator.total(
                spare
            ) == pytest.approx(used)


def test_the_crowd_tuning_script_nudges_the_weights_that_the_expert_plays_by():
    weights = playing_evaluators()["crowd"].weights
    tuned = tune_stand_crowd.tuned_by_one_pair(weights, "any", with_normal=True)
    assert tuned != weights and tuned == pytest.approx(weights, abs=0.05)
