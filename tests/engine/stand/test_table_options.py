"""Who gets which ability, and the second reading of GARAGE SALE."""

from collections import Counter
from hashlib import sha256
from random import Random

import msgspec
import pytest

from engine.game import LEVELS, IllegalAction
from engine.match import Match
from engine.simulation import Simulation, play
from engine.stand import LAST_STAND, Ability, Card, GarageSale, Options, Swap, preview
from tests.engine.stand.positions import ADA, PLAIN, ScriptedGame, player

DECK = LAST_STAND.builtin_deck()
BOTH = GarageSale((Swap(Card.REORDER, 2, 1), Swap(Card.ADD_ONE_DIE, 2, 1)))


def start(number=0, **options):
    return Match.start(LAST_STAND, Options(**options), DECK, 4, sha256(b"%d" % number).digest())


def garage_sale(rule="two_for_one"):
    board = {1: [PLAIN], 2: [PLAIN, Card.REVIVE, Card.NO_ODDS]}
    ada = player(board, hand=[Card.REORDER, Card.ADD_ONE_DIE], ability=Ability.GARAGE_SALE)
    return ScriptedGame(ada, player(), dice=[1, 1, 2], garage_sale=rule).aim()


def test_one_ability_for_all_is_drawn_by_lot():
    drawn = Counter()
    for number in range(200):
        match = start(number, abilities="one_for_all")
        (ability,) = {each.ability for each in match.state.table.players}
        drawn[ability] += 1
    assert all(30 < drawn[ability] < 70 for ability in Ability)
    assert LAST_STAND.trait(match.state, ADA) is None


def test_without_abilities_none_is_dealt_and_doubles_earn_nothing():
    match = start(abilities="none")
    assert match.events == () and {each.ability for each in match.state.table.players} == {None}
    game = ScriptedGame(player(hand=[Card.REORDER], ability=None), player(ability=None), dice=[1, 1, 2]).aim()
    assert game.table.turn == 2 and [die.face for die in game.table.last_dice] == [1, 1, 2]


def test_only_a_garage_sale_played_two_for_one_has_the_field_for_it():
    def marked(**options):
        players = msgspec.to_builtins(start(**options).view(None))["players"]
        return [each["ability"] for each in players if "two_for_one" in each]

    assert marked() == []
    assert marked(garage_sale="two_for_one") == ["GARAGE SALE"]


def test_two_for_one_both_cards_go_where_the_one_taken_lay():
    game = garage_sale()
    foreseen = preview(game.view(ADA), BOTH)
    game.play(ADA, BOTH)
    assert game.board(ADA)[2] == [PLAIN, Card.REORDER, Card.ADD_ONE_DIE, Card.NO_ODDS]
    assert game.view(ADA).hand == foreseen.hand == (Card.REVIVE,)
    assert game.table.players[ADA] == foreseen.players[ADA]
    assert "ada trades REORDER and ADD ONE DIE for REVIVE in column 2." in game.log


def test_each_reading_refuses_the_others_sale():
    with pytest.raises(IllegalAction, match="takes a single card"):
        garage_sale().play(ADA, GarageSale((Swap(Card.REORDER, 1, 0), Swap(Card.ADD_ONE_DIE, 2, 1))))
    with pytest.raises(IllegalAction, match="two different places"):
        garage_sale("one_for_one").play(ADA, BOTH)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_gives_two_poor_cards_for_one_and_grows_its_board(level):
    game = garage_sale()
    game.play(ADA, LAST_STAND.choose(level, game.view(ADA), game.legal(ADA), Random(0)))
    assert game.table.players[ADA].cards_left == 5


@pytest.mark.parametrize("abilities", ["dealt", "one_for_all", "none"])
def test_every_level_plays_legally_to_the_end_with_any_abilities(abilities):
    simulation = Simulation.between(LAST_STAND, DECK, LEVELS, 0, Options(abilities, "two_for_one"))
    assert all(len(play(simulation, number).winners) == 1 for number in range(4))
