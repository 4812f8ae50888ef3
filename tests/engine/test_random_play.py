"""Both games keep their invariants under random play, and the harness notices when one is broken."""

import ast
import inspect
import traceback
from collections import Counter
from functools import cache, partial
from itertools import count
from types import SimpleNamespace
from typing import get_args
from unittest.mock import patch

import pytest
from msgspec.structs import force_setattr, replace

from engine import chance
from engine.game import IllegalAction, Result
from engine.registry import GAMES
from engine.stand import actions
from engine.stand.cards import Card
from engine.stand.events import (
    AbilityDealt,
    AbilityUsed,
    Discarded,
    KnockedOut,
    PickedUp,
    Played,
    Resolved,
    Rolled,
    TurnBegan,
)
from engine.stand.public_state import Die
from tests.bench import soak
from tests.support import chance_ledger, random_play, stand_ledger
from tests.support.random_play import LEDGERS, InvariantError, RandomGame, play_at_random, table_for

THOROUGH_GAMES = 10
ALL_GAMES = 50


@pytest.mark.parametrize("name", GAMES)
def test_random_play_meets_every_action_and_event_and_breaks_no_invariant(name):
    game, seen = GAMES[name], Counter()
    for number in range(ALL_GAMES):
        seen += play_at_random(game, number, thorough=number < THOROUGH_GAMES)
    assert [kind for kind in get_args(game.action_type) + get_args(LEDGERS[name].event_type) if not seen[kind]] == []
    assert seen["legal actions tried"] > seen["actions"] and seen["illegal actions tried"] > seen["actions"] / 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_seat_count_and_every_setting_comes_up(game):
    seats, options = zip(*(table_for(game, number) for number in range(3000)), strict=True)
    assert set(seats) == set(range(game.min_seats, game.max_seats + 1))
    for option in game.table_options(game.builtin_deck()):
        assert {getattr(each, option.field) for each in options} == set(option.values)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_number_repeats_it_whether_checked_thoroughly_or_not(game):
    random_games = (
        RandomGame(game, 3, thorough=True),
        RandomGame(game, 3, thorough=False),
        RandomGame(game, 4, thorough=False),
    )
    for random_game in random_games:
        random_game.run()
    assert random_games[0].record == random_games[1].record != random_games[2].record


class FaultyGame:
    """A real game with some methods replaced. Each replacement is handed the real method first."""

    def __init__(self, name, **faults):
        self.real = GAMES[name]
        vars(self).update({method: partial(fault, getattr(self.real, method)) for method, fault in faults.items()})

    def __getattr__(self, name):
        return getattr(self.real, name)


def altered(change):
    """A method that passes whatever it returns, other than `None`, through `change`."""
    return lambda real, *given: None if (answer := real(*given)) is None else change(answer)


def with_player(state, **changes):
    return replace(state, players=(replace(state.players[0], **changes), *state.players[1:]))


def with_stand_player(state, **changes):
    return replace(state, table=with_player(state.table, **changes))


def refusing(kind):
    def apply(real, state, seat, action):
        if isinstance(action, kind):
            raise IllegalAction("No.")
        return real(state, seat, action)

    return apply


def on_illegal(react):
    def apply(real, state, seat, action):
        try:
            return real(state, seat, action)
        except IllegalAction:
            return react(state)

    return apply


def refuse_without_reason(state):
    raise IllegalAction


def mutate_state(state):
    force_setattr(state, "turn", state.turn + 1)
    raise IllegalAction("No.")


def only_what_is_listed(real, state, seat, action):
    if action not in GAMES["stand"].legal_actions(state, seat):
        raise IllegalAction("No.")
    return real(state, seat, action)


def impure(change):
    """An `apply` that depends on something outside the state: how often it has been called."""
    calls = count()
    return altered(lambda outcome: change(*outcome, next(calls)))


def playing(name, **faults):
    return lambda: [play_at_random(FaultyGame(name, **faults), number, thorough=False) for number in range(20)]


def playing_with(target, fault):
    def run():
        with patch.object(random_play, target, fault):
            play_at_random(GAMES["chance"], 1)

    return run


@cache
def history(name, number):
    """The table of an honest game, and every step that its ledger was given."""
    random_game, steps = RandomGame(GAMES[name], number, thorough=False), []
    random_game.ledger.record, record = (lambda *step: (steps.append(step), record(*step))), random_game.ledger.record
    random_game.run()
    return (random_game.seats, random_game.options, random_game.deck), steps


def with_false_steps(name, falsify):
    """Honest games, with each step given to a fresh ledger as `falsify` has changed it."""

    def run():
        for number in range(20):
            table, steps = history(name, number)
            ledger = LEDGERS[name](*table)
            for seat, action, match in steps:
                step = SimpleNamespace(action=action, state=match.state, events=match.events, result=match.result)
                falsify(step)
                ledger.record(seat, step.action, step)

    return run


def with_false_action(name, kind, change):
    def falsify(step):
        step.action = change(step.action) if isinstance(step.action, kind) else step.action

    return with_false_steps(name, falsify)


def with_false_event(name, kind, change):
    """`change` gives the events to give in the place of each one of this kind."""

    def falsify(step):
        step.events = [steps for event in step.events for steps in (change(event) if type(event) is kind else [event])]

    return with_false_steps(name, falsify)


def with_false_state(name, change):
    return with_false_steps(name, lambda step: setattr(step, "state", change(step.state)))


def with_false_result(name, change):
    return with_false_steps(name, lambda step: setattr(step, "result", change(step.result)))


def unbid_card_sold_to_the_poorest(step):
    if any(isinstance(call, chance.BidMade) for call in step.state.calls):
        return
    poorest = min(range(len(step.state.players)), key=lambda seat: step.state.players[seat].cash)
    sold = [event for event in step.events if isinstance(event, chance.Sold)]
    if sold and step.state.players[poorest].cash < step.state.players[sold[0].sale.roller].cash:
        step.events = [chance.Sold(replace(sold[0].sale, roller=poorest))]


def required_bet_skipped(step):
    if isinstance(step.action, chance.SideBet) and step.state.options.side_bets_required:
        step.action = chance.NoBet()


def sealed_bets_shown(state):
    return replace(state, phase=replace(state.phase, bets=state.sealed)) if state.sealed else state


def settled_after_any_throw(step):
    if len(step.events) == 1 and isinstance(step.events[0], chance.Thrown):
        step.events = [*step.events, chance.Settled(None)]


def emptied_reorder(event):
    return [replace(event, play=replace(event.play, order=())) if isinstance(event.play, actions.Reorder) else event]


def nobody_wins(result):
    return result and replace(result, winners=())


FAULTS = {
    "the game does not end": playing_with("MAX_ACTIONS", 3),
    "someone must be awaited": playing("chance", awaited=lambda real, state: ()),
    "disagree": playing("stand", legal_actions=lambda real, state, seat: real(state, seat) if seat else ()),
    "the default .* is not legal": playing(
        "stand", prompt=altered(lambda prompt: replace(prompt, default=actions.NOPE))
    ),
    "a prompt id went down": playing(
        "stand",
        prompt=altered(lambda prompt: replace(prompt, id=-prompt.id)),
        is_late=lambda real, state, seat, prompt_id, action: real(state, seat, -prompt_id, action),
    ),
    "a timely answer is called late": playing("stand", is_late=lambda real, *given: True),
    "a late answer is let through": playing("stand", is_late=lambda real, *given: False),
    "the legal .* is refused": playing("chance", apply=refusing(chance.Roll)),
    "the unlisted but legal .* is refused": lambda: play_at_random(FaultyGame("stand", apply=only_what_is_listed), 5),
    "the illegal .* is accepted": playing("stand", apply=on_illegal(lambda state: (state, ()))),
    "refused without a reason": playing("stand", apply=on_illegal(refuse_without_reason)),
    "trying an action changed the state": playing("chance", apply=on_illegal(mutate_state)),
    r"\) does not survive JSON": playing_with("read_action", lambda game, plain: chance.Roll()),
    "Rolled.* does not survive JSON": playing(
        "stand", apply=altered(lambda outcome: (outcome[0], (Rolled(0, faces=[1]), *outcome[1])))
    ),
    "the view of seat .* does not survive JSON": playing("stand", view=lambda real, state, seat: [(1, 2)]),
    "is narrated as": playing("stand", narrate=altered(lambda line: f"{line}\n")),
    "not every seat has a place": playing("stand", result=altered(lambda result: replace(result, places=()))),
    "a winner is not in first place": playing(
        "stand", result=altered(lambda result: replace(result, places=(2,) * len(result.places)))
    ),
    "the replay has other events": playing(
        "chance", apply=impure(lambda state, events, calls: (state, events + (chance.Passed(0),) * (calls % 5)))
    ),
    "the replay ends in another state": playing(
        "chance", apply=impure(lambda state, events, calls: (replace(state, auction_id=-calls), events))
    ),
    "money is not conserved": playing(
        "chance", apply=altered(lambda outcome: (with_player(outcome[0], cash=5100), outcome[1]))
    ),
    "cards are not conserved": playing(
        "stand", apply=altered(lambda outcome: (with_stand_player(outcome[0], discards=()), outcome[1]))
    ),
    "a bid is too low or is not covered": with_false_action("chance", chance.Bid, lambda bid: chance.Bid(10**6)),
    "LAST CHANCE was not earned": with_false_action("chance", chance.Pass, lambda _: chance.LastChance()),
    "a side bet is out of turn": with_false_action("chance", chance.Roll, lambda _: chance.SideBet("no", 100)),
    "a side bet is outside the limits": with_false_action(
        "chance", chance.SideBet, lambda bet: replace(bet, amount=1100)
    ),
    "a required side bet was skipped": with_false_steps("chance", required_bet_skipped),
    "not shown when they are due": with_false_event("chance", chance.BetShown, lambda _: []),
    "other side bets than those that are public": with_false_state("chance", sealed_bets_shown),
    "turned before the last one was won": with_false_event("chance", chance.CardTurned, lambda turned: [turned] * 2),
    "the card turned was not on top": with_false_event(
        "chance", chance.CardTurned, lambda turned: [replace(turned, card=None) if turned.number > 1 else turned]
    ),
    "an unbid card missed the richest": with_false_steps("chance", unbid_card_sold_to_the_poorest),
    "the sale is not what was bid": with_false_event(
        "chance", chance.Sold, lambda sold: [chance.Sold(replace(sold.sale, stake=0))]
    ),
    "dice are miscounted": with_false_event("chance", chance.Thrown, lambda thrown: [thrown] * 6),
    "the joker is not a free die": with_false_event(
        "chance", chance.JokerNamed, lambda named: [replace(named, face=7)]
    ),
    "the roller stopped early": with_false_steps("chance", settled_after_any_throw),
    "the wrong number of cards": with_false_state("chance", lambda state: replace(state, pile=state.pile * 2)),
    "a card was dealt twice": with_false_state(
        "chance", lambda state: replace(state, pile=(state.board.card,) * len(state.pile))
    ),
    "out is not broke": with_false_state("chance", lambda state: with_player(state, out_on_turn=1)),
    "chips are not conserved": with_false_state("chance", lambda state: with_player(state, last_chance=False)),
    "the cards won are not conserved": with_false_state("chance", lambda state: with_player(state, cards=())),
    "the pile is not conserved": with_false_state(
        "chance", lambda state: replace(state, pile=state.pile[1:]) if state.turn > 1 else state
    ),
    "the dice on the card are not those thrown": with_false_state(
        "chance", lambda state: replace(state, board=chance.Board(state.board.card))
    ),
    "the game ends at the wrong moment": with_false_result("chance", lambda result: Result((), (), "")),
    "the wrong player won": with_false_result("chance", nobody_wins),
    "not those of the table's option": with_false_event("stand", AbilityDealt, lambda _: []),
    "was not dealt": with_false_event("stand", AbilityUsed, lambda used: [replace(used, use=actions.Twins())]),
    "came from nowhere": with_false_event("stand", Played, lambda played: [played] * 4),
    "seven cards are not set aside": with_false_action("stand", actions.Arrange, lambda _: actions.Arrange(((),) * 6)),
    "a hand was not cut to four": with_false_event(
        "stand", Discarded, lambda discarded: [TurnBegan(discarded.seat, 0, False)]
    ),
    "picked up were not on top": with_false_event("stand", PickedUp, lambda took: [replace(took, cards=(Card.NOPE,))]),
    "REORDER changed the cards": with_false_event("stand", Resolved, emptied_reorder),
    "more than six dice": with_false_state(
        "stand", lambda state: state.with_table(replace(state.table, dice=(Die(1),) * 7))
    ),
    "a player who is out is awaited": playing("stand", is_out=lambda real, state, seat: True),
    "out is not the same as an empty board": with_false_event("stand", KnockedOut, lambda _: []),
    "the winner is not the last one standing": with_false_result("stand", nobody_wins),
}
"""What the harness must say, and a run with the fault that should make it say so."""


@cache
def failed_check(words):
    with pytest.raises(AssertionError, match=words) as raised:
        FAULTS[words]()
    return raised.value.__cause__ or raised.value


@pytest.mark.parametrize("words", FAULTS)
def test_a_planted_fault_trips_the_check_that_is_meant_for_it(words):
    assert type(failed_check(words)) is AssertionError


def test_every_check_has_a_planted_fault():
    origins = (traceback.extract_tb(failed_check(words).__traceback__)[-1] for words in FAULTS)
    set_off = {(origin.filename, origin.lineno) for origin in origins}
    for module in (random_play, chance_ledger, stand_ledger):
        checks = [node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.Assert)]
        lines = [line for file, line in set_off if file == module.__file__]
        silent = [each.lineno for each in checks if not any(each.lineno <= line <= each.end_lineno for line in lines)]
        assert checks and not silent, f"no fault sets off these lines of {module.__name__}: {silent}"


def test_a_crash_is_reported_with_the_number_that_repeats_it():
    with pytest.raises(InvariantError, match="stand game 7, after 0 actions: ZeroDivisionError"):
        play_at_random(FaultyGame("stand", view=lambda real, *given: 1 / 0), 7)


def test_the_soak_counts_games_and_fails_if_any_of_them_does(monkeypatch, capsys):
    assert soak.main(["--games", "3"]) == 0
    monkeypatch.setitem(GAMES, "stand", FaultyGame("stand", awaited=lambda real, state: ()))
    assert soak.main(["--games", "1", "--game", "stand", "--first", "41"]) == 1
    starts = (
        "chance: 2 games, 0 failures",
        "stand: 1 games, 0 failures",
        "stand game 41",
        "stand: 1 games, 1 failures",
    )
    assert all(line.startswith(start) for line, start in zip(capsys.readouterr().out.splitlines(), starts, strict=True))
