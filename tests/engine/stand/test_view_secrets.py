"""Change what a viewer may not know, and nothing that the viewer is given changes."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.game import IllegalAction
from engine.luck import Luck
from engine.stand import (
    LAST_STAND,
    PASS,
    AlternateReality,
    Arrange,
    Arranging,
    Card,
    Discard,
    LoseOneDie,
    Secret,
)
from engine.stand.board import in_columns
from tests.engine.stand.positions import ADA, LIN, ScriptedGame, dealt, player, random_game, with_other_secrets


def given(match, viewer):
    own = () if viewer is None else (match.prompt(viewer), match.legal_actions(viewer))
    return match.view(viewer), match.awaited, match.result, own


@pytest.mark.parametrize("number", range(24))
def test_cards_that_a_seat_or_spectator_may_not_know_change_nothing_they_are_given(number):
    rng, changed = Random(number), 0
    for match, seat, action in random_game(number):
        for viewer in (None, *range(match.seats)):
            other = with_other_secrets(match, viewer, rng)
            if other.state == match.state:
                continue
            changed += 1
            assert given(other, viewer) == given(match, viewer)
            try:
                after_other = other.play(seat, action)
            except IllegalAction:
                assert seat != viewer  # Only a card of their own, which they no longer hold, can be refused.
                continue
            after = match.play(seat, action)
            if isinstance(match.state.table.phase, Arranging) and after.state.table.turn:
                continue  # This move turns the boards face up.
            assert after_other.events == after.events
            assert given(after_other, viewer) == given(after, viewer)
    assert changed


def test_those_games_reach_positions_with_unknown_cards():
    hidden = sum(any(secret.drawn for secret in match.state.secrets) for match, _, _ in random_game(2))
    assert hidden > 20


def test_the_dice_to_come_change_no_view():
    for match, seat, _ in random_game(1):
        other = replace(match, state=replace(match.state, luck=Luck(b"other", counter=7)))
        assert [given(other, viewer) for viewer in (None, seat)] == [given(match, viewer) for viewer in (None, seat)]


def test_which_card_alternate_reality_draws_shows_to_its_owner_alone():
    aside = [Card.NO_ODDS, Card.NOPE]
    one, other = (ScriptedGame(player(aside=aside), player(), dice=[3, 3, 5, draw]) for draw in (1, 2))
    for game in (one, other):
        game.aim().play(ADA, AlternateReality())
    assert (one.hand(ADA), other.hand(ADA)) == ([Card.NO_ODDS], [Card.NOPE])
    assert one.events == other.events
    for viewer in (LIN, None):
        assert given(one.match, viewer) == given(other.match, viewer)
    assert (one.view(LIN).players[ADA].known, one.view(LIN).players[ADA].unknown) == ((), 1)


def test_an_unfinished_arrangement_is_secret_even_once_it_is_handed_in():
    match = dealt(3, "any")
    draft = match.view(ADA).draft
    turned = in_columns(sum(draft, ())[::-1])
    one, other = match.play(ADA, Arrange(draft)), match.play(ADA, Arrange(turned))
    assert one.events == other.events
    assert [given(one, viewer) for viewer in (LIN, None)] == [given(other, viewer) for viewer in (LIN, None)]
    assert other.view(ADA).draft == turned != draft
    assert other.view(None).draft is None


def test_every_card_picked_up_is_shown_to_everyone():
    game = ScriptedGame(player(), player({1: [Card.NOPE, Card.REVIVE]}), dice=[1, 2, 3]).aim()
    assert game.view(ADA).players[LIN].known == game.view(None).players[LIN].known == (Card.REVIVE,)
    assert (game.view(None).seat, game.view(None).hand) == (None, ())


def test_of_two_copies_in_a_hand_the_known_one_is_spent_first():
    game = ScriptedGame(player(), player(hand=[Card.LOSE_ONE_DIE], drawn=[Card.LOSE_ONE_DIE], aside=[Card.NOPE]))
    lin = game.play(LIN, LoseOneDie()).view(ADA).players[LIN]
    assert (lin.known, lin.unknown, lin.unseen) == ((), 1, (Card.LOSE_ONE_DIE, Card.NOPE))
    lin = game.play(LIN, LoseOneDie()).view(ADA).players[LIN]
    assert (lin.unknown, lin.unseen, game.match.state.secrets[LIN]) == (0, (Card.NOPE,), Secret())


def test_a_discard_is_asked_for_even_when_the_unknown_card_leaves_no_choice():
    game = ScriptedGame(
        player(hand=[Card.NOPE] * 4, drawn=[Card.NOPE], aside=[Card.LOSE_ONE_DIE]), player(), dice=[1, 2, 3]
    )
    assert game.aim().legal(ADA) == (Discard((Card.NOPE,)),)


def test_a_forced_pass_looks_like_a_chosen_one():
    cards = [Card.LOSE_ONE_DIE], [Card.NOPE]
    could, could_not = (ScriptedGame(player(), player(drawn=own, aside=rest)) for own, rest in (cards, cards[::-1]))
    assert could.match.prompt(LIN) == could_not.match.prompt(LIN)
    assert could.play(LIN, PASS).events == could_not.play(LIN, PASS).events
    assert LAST_STAND.view(could.match.state, ADA) == LAST_STAND.view(could_not.match.state, ADA)
