"""Change what a seat may not know, and nothing that it is shown changes. A bot's choice is one of those things."""

from itertools import pairwise
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from engine.chance import Bet, BetShown, Betting, CardTurned, Options, Roll, SideBet, advise
from engine.game import LEVELS
from engine.luck import Luck
from tests.engine.chance.positions import GAME, ScriptedGame, played, seed

TABLES = [("normal", "easy"), ("easy", "expert", "normal"), ("easy", "normal") * 3]


def positions(number):
    levels = TABLES[number % len(TABLES)]
    return played(levels, number, Options(cards=3, side_bets_required=number % 2 == 1))


def with_other_secrets(state, viewer, rng):
    """Another seed, other cards face down, and other answers from those whose side bets are sealed."""
    sealed = [bet for bet in state.sealed if bet.seat == viewer]
    if isinstance(state.phase, Betting):
        for seat in set(state.living) - {viewer, state.phase.sale.roller, *state.phase.waiting}:
            if state.options.side_bets_required or rng.random() < 0.7:
                most = min(state.players[seat].cash, 1_000)
                sealed.append(Bet(seat, rng.choice(("yes", "no")), rng.randrange(100, most + 1, 100)))
    return replace(
        state,
        luck=Luck(rng.randbytes(32), rng.randrange(1_000)),
        pile=tuple(rng.sample(GAME.builtin_deck().cards, len(state.pile))),
        sealed=tuple(sorted(sealed, key=lambda bet: bet.seat)),
    )


def shown(state, viewer):
    view = GAME.view(state, viewer)
    asked = None if viewer is None else (GAME.prompt(state, viewer), GAME.legal_actions(state, viewer))
    return json.encode(view), asked, GAME.awaited(state), GAME.result(state), advise(view)


def viewers(state):
    return (None, *range(len(state.players)))


@pytest.mark.parametrize("number", range(6))
def test_view_prompt_advice_and_who_is_awaited_tell_no_secret_to_a_seat_or_a_spectator(number):
    rng = Random(number)
    for step in positions(number):
        for viewer in viewers(step.state):
            other = with_other_secrets(step.state, viewer, rng)
            assert other != step.state
            assert shown(other, viewer) == shown(step.state, viewer)


@pytest.mark.parametrize("number", range(6))
def test_events_tell_no_secret_until_the_rules_show_it(number):
    rng, steps, compared = Random(number), positions(number), 0
    for before, step in pairwise(steps):
        for viewer in viewers(step.state):
            other = with_other_secrets(before.state, viewer, rng)
            if isinstance(step.action, Roll):  # The dice are public once thrown, so the same ones fall.
                faces = tuple(die.face for die in step.events[0].throw.dice)
                other = replace(other, luck=Luck(other.luck.key, loaded=faces))
            if any(isinstance(event, CardTurned) for event in step.events):
                other = replace(other, pile=(before.state.pile[0], *other.pile[1:]))
            if any(isinstance(event, BetShown) for event in step.events):
                other = replace(other, sealed=before.state.sealed)
            state, events = GAME.apply(other, step.seat, step.action)
            assert events == step.events
            assert shown(state, viewer) == shown(step.state, viewer)
            compared += 1
    assert compared > 50


def test_every_answer_to_a_side_bet_looks_the_same_to_everyone_else():
    seen = set()
    for answer in ScriptedGame().sell("ada", 500).legal("lin"):
        game = ScriptedGame().sell("ada", 500).play("lin", answer)
        state, events = game.match.state, game.match.events
        seen.add((events, GAME.dwell(events), *(shown(state, viewer) for viewer in (None, 0, 2))))
    assert len(seen) == 1


def test_a_players_own_sealed_bet_is_in_their_view():
    one, other = (ScriptedGame().sell("ada", 500).play("lin", SideBet(on, 300)) for on in ("yes", "no"))
    assert one.view("lin") != other.view("lin")


def test_the_set_up_shows_only_the_first_card_and_the_banker():
    starts = {}
    for number in range(200):
        state, events = GAME.start(Options(), GAME.builtin_deck(), 2, seed(number))
        public = (events, *(shown(state, viewer) for viewer in viewers(state)))
        assert starts.setdefault((state.board.card, state.banker), public) == public
    assert len(starts) <= 72


@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_choice_does_not_change_with_hidden_cards_sealed_bets_or_the_dice_seed(level):
    def choice(state, seat):
        return GAME.choose(level, GAME.view(state, seat), GAME.legal_actions(state, seat), Random(7))

    rng = Random(level)
    for number in range(3):
        for step in positions(number):
            for seat in GAME.awaited(step.state):
                assert choice(with_other_secrets(step.state, seat, rng), seat) == choice(step.state, seat)
