from collections import Counter

import pytest

from engine.game import Refused
from engine.stand import LAST_STAND, Ability, Arrange, Arranging, Card, Deck, Options, Reroll, RolledToStart
from engine.stand.board import cards_on
from tests.engine.stand.positions import ADA, KIM, LIN, ScriptedGame, dealt, full, player

DECK = LAST_STAND.builtin_deck()


def arranged(match):
    for seat in match.awaited:
        match = match.play(seat, match.prompt(seat).default)
    return match


def hand_in(game):
    for seat in game.awaited:
        game.play(seat, Arrange(game.view(seat).draft))
    return game


@pytest.mark.parametrize("seats", [1, 5])
def test_the_game_is_for_two_to_four_players(seats):
    with pytest.raises(Refused, match="2 to 4 players"):
        dealt(seats, "any")


def test_a_short_deck_is_refused():
    with pytest.raises(Refused, match="25 cards, not 24"):
        LAST_STAND.start(Options(), Deck(DECK.cards[1:]), 2, bytes(32))


def test_the_four_ability_cards_are_shuffled_and_each_player_gets_one():
    deals = [[player.ability for player in dealt(4, number).view(None).players] for number in range(30)]
    assert all(set(deal) == set(Ability) for deal in deals)
    assert {deal[0] for deal in deals} == set(Ability)


def test_each_player_shuffles_their_deck_and_removes_seven_random_cards():
    players = arranged(dealt(4, "any")).view(None).players
    for own in players:
        assert len(own.unseen) == 7
        assert Counter(cards_on(own.board) + own.unseen) == Counter(DECK.cards)
    assert len({own.unseen for own in players}) == 4


def test_the_eighteen_cards_left_are_arranged_in_stacks_of_three():
    match = dealt(2, "any")
    mine = tuple(column[::-1] for column in match.view(ADA).draft[::-1])
    board = arranged(match.play(ADA, Arrange(mine))).view(None).players[ADA].board
    assert board == mine
    assert list(map(len, board)) == [3] * 6


def test_an_arrangement_has_six_columns_of_three_of_the_cards_dealt():
    game = ScriptedGame(player(), player(), arranging=True)
    draft = game.view(ADA).draft
    uneven = (draft[0] + draft[1][:1], draft[1][1:], *draft[2:])
    assert game.refusal(ADA, Arrange(uneven)) == "A board starts as six columns of three cards."
    assert game.refusal(ADA, Arrange(draft[:5])) == "A board starts as six columns of three cards."
    assert (
        game.refusal(ADA, Arrange(((Card.REVIVE,) * 3, *draft[1:]))) == "Those are not the cards that you were dealt."
    )
    assert game.refusal(ADA, Reroll()) == "Arrange your board first."


def test_everyone_arranges_at_the_same_time_in_private_and_then_all_boards_are_shown():
    game = ScriptedGame(player(), player(), player(), arranging=True)
    assert game.awaited == (ADA, LIN, KIM)
    game.play(LIN, Arrange(game.view(LIN).draft))
    assert game.phase == Arranging((ADA, KIM))
    assert game.board(LIN) == {}
    assert game.refusal(LIN, Arrange(game.view(LIN).draft)) == "Your board is in already."
    assert hand_in(game).board(LIN) == full()


def test_the_suggested_arrangement_is_the_default():
    match = dealt(2, "any")
    prompt = match.prompt(LIN)
    assert (prompt.wait, prompt.default) == ("arranging", Arrange(match.view(LIN).draft))


def test_everyone_rolls_a_die_and_the_highest_goes_first():
    game = hand_in(ScriptedGame(player(), player(), player(), arranging=True, dice=[2, 6, 5]))
    assert game.table.active == LIN
    assert "To start: ada 2, lin 6, kim 5." in game.log


def test_those_tied_for_the_highest_die_roll_again():
    game = hand_in(ScriptedGame(player(), player(), player(), arranging=True, dice=[5, 2, 5, 1, 3]))
    rolls = [event for event in game.events if isinstance(event, RolledToStart)]
    assert rolls == [RolledToStart((ADA, LIN, KIM), (5, 2, 5)), RolledToStart((ADA, KIM), (1, 3))]
    assert game.table.active == KIM


def test_everyone_starts_out_with_no_cards_in_hand():
    match = arranged(dealt(3, "any"))
    assert [match.view(seat).hand for seat in range(3)] == [(), (), ()]


def test_another_game_shuffles_the_abilities_again_and_rolls_for_who_goes_first():
    tables = [arranged(dealt(2, number)).view(None) for number in range(12)]
    assert {table.active for table in tables} == {ADA, LIN}
    assert len({table.players[ADA].ability for table in tables}) > 1
    assert len({table.players[ADA].board for table in tables}) == 12


def test_the_same_seed_deals_the_same_game():
    assert arranged(dealt(4, "one")).state == arranged(dealt(4, "one")).state
