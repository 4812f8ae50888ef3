from random import Random

import pytest

from engine.game import IllegalAction
from engine.stand import (
    NOPE,
    PASS,
    Ability,
    AbilityOffer,
    AbilityUsed,
    AddOneDie,
    AlternateReality,
    Arrange,
    Assign,
    Card,
    CardWindow,
    Die,
    MoveOneCard,
    NoOdds,
    NopeWindow,
    PickedUp,
    Pickup,
    Reroll,
    Rerolled,
    RerollOneDie,
    Rolled,
    Twins,
    if_unanswered,
    pickups,
    preview,
    why_not,
)
from tests.engine.stand.positions import ADA, KIM, LIN, PLAIN, ScriptedGame, player, random_game


def unanswered(match, seat, action):
    """Play the action, and then only pass until the turn's dice land or somebody has to decide something."""
    turn, events = match.state.table.turn, []
    match = match.play(seat, action)
    while True:
        events += match.events
        table = match.state.table
        if table.turn != turn or not isinstance(table.phase, CardWindow | NopeWindow | AbilityOffer):
            return match, events
        match = match.play(match.awaited[0], PASS)


@pytest.mark.parametrize("number", range(12))
def test_a_preview_agrees_with_what_then_happens(number):
    landings = 0
    for match, seat, action in random_game(number):
        if isinstance(action, Arrange | Reroll | Twins | AlternateReality):
            continue
        shown = preview(match.view(seat), action)
        after, events = unanswered(match, seat, action)
        if any(isinstance(event, Rerolled) for event in events):
            assert any(die.target is None for die in shown.dice)
            continue
        if shown.step == 1:
            assert len(next(event for event in events if isinstance(event, Rolled)).faces) == shown.dice_due
        taken = [Pickup(event.seat, event.column, event.cards) for event in events if isinstance(event, PickedUp)]
        assert list(pickups(shown)) == taken
        landings += bool(taken)
        boards = [[list(cards) for cards in own.board] for own in shown.players]
        for pickup in taken:
            del boards[pickup.seat][pickup.column - 1][-len(pickup.cards) :]
        assert [[list(cards) for cards in own.board] for own in after.state.table.players] == boards
        picked_up = [card for pickup in taken if pickup.seat == seat for card in pickup.cards]
        assert sorted(after.view(seat).hand) == sorted([*shown.hand, *picked_up])
        assert not any(isinstance(event, AbilityUsed) and event.use != action for event in events)
    assert landings


@pytest.mark.parametrize("number", range(6))
def test_a_preview_refuses_exactly_what_the_game_refuses(number):
    rng, earlier, refused = Random(number), [], 0
    for match, seat, action in random_game(number):
        earlier.append(action)
        for tried in rng.choices(earlier, k=3):
            try:
                match.play(seat, tried)
            except IllegalAction:
                refused += 1
                with pytest.raises(IllegalAction):
                    preview(match.view(seat), tried)
            else:
                assert preview(match.view(seat), tried).phase == match.state.table.phase
    assert refused


@pytest.mark.parametrize("number", range(6))
def test_a_card_has_a_reason_against_it_exactly_when_no_legal_action_plays_it(number):
    for match, _, _ in random_game(number):
        for seat in range(match.seats):
            view = match.view(seat)
            playable = {action.card for action in match.legal_actions(seat) if hasattr(action, "card")}
            assert {card for card in Card if why_not(view, card) is None} == playable


def test_a_target_shows_its_effect_before_it_is_confirmed():
    game = ScriptedGame(player(), player({2: [Card.REVIVE]}, hand=[Card.MOVE_ONE_CARD]), dice=[2, 5, 6]).aim()
    view = game.view(LIN)
    assert pickups(view) == (Pickup(LIN, 2, (Card.REVIVE,)),)
    assert pickups(preview(view, MoveOneCard(LIN, 2, 3))) == ()


def test_an_assignment_shows_what_it_would_take():
    game = ScriptedGame(player(), player(), player({1: [PLAIN]}), dice=[1, 2, 2]).play(ADA, Reroll())
    shown = preview(game.view(ADA), Assign((KIM, LIN, LIN)))
    assert pickups(shown) == (Pickup(LIN, 2, (PLAIN, PLAIN)), Pickup(KIM, 1, (PLAIN,)))


def test_a_preview_throws_no_die():
    game = ScriptedGame(player(), player(hand=[Card.REROLL_ONE_DIE]), dice=[1, 2, 3, 6]).aim()
    assert preview(game.view(LIN), RerollOneDie(0)).dice == (Die(1), Die(2, LIN), Die(3, LIN))


def test_a_card_that_awaits_a_nope_can_be_seen_both_ways():
    game = ScriptedGame(player(hand=[Card.NOPE]), player(hand=[Card.NO_ODDS]), dice=[1, 3, 5]).aim().play(LIN, NoOdds())
    assert pickups(if_unanswered(game.view(None))) == ()
    assert len(pickups(preview(game.view(ADA), NOPE))) == 3


def test_a_card_that_cannot_be_played_says_why():
    hand = [Card.ADD_ONE_DIE, Card.REVIVE, Card.NO_ODDS, Card.NOPE]
    game = ScriptedGame(
        player(hand=hand, ability=Ability.TWINS), player(hand=[*hand, Card.LOSE_ONE_DIE]), dice=[1, 1, 2]
    )

    def why(seat, card):
        return why_not(game.view(seat), card)

    assert why(None, Card.NOPE) == "You are only watching."
    assert why(ADA, Card.REORDER) == "You hold no REORDER."
    assert why(ADA, Card.REVIVE) == "You have no discard to bring back."
    assert why(ADA, Card.NOPE) == "Play it right after someone else's card."
    game.play(LIN, PASS)
    assert why(LIN, Card.LOSE_ONE_DIE) == "You have passed."
    game.play(ADA, AddOneDie())
    assert why(ADA, Card.NOPE) == "You cannot stop your own card."
    assert why(LIN, Card.LOSE_ONE_DIE) == "Only a NOPE can answer a card."
    game.aim()
    assert why(ADA, Card.NO_ODDS) == "Use your ability or pass."
    assert why(LIN, Card.NO_ODDS) == "Wait for the roller."
