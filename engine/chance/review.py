"""A match looked back on: the chips, the turning points, and luck against decisions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.chance.actions import Action
from engine.chance.coach import exact_chance
from engine.chance.events import Event, Settled
from engine.chance.money import Dollars
from engine.chance.phases import Naming, Rolling
from engine.chance.stakes import Settlement, gains
from engine.chance.state import State
from engine.chance.view import view_of
from engine.game import Review, Step
from engine.wording import signed

Steps = Sequence[Step[State, Action, Event]]

_TURNING_POINTS = 4


class LuckAndSkill(NamedTuple):
    """One seat's change in cash, split in two."""

    decisions: Dollars
    """What its bids and bets were worth on average, given the joker choices that rollers made."""
    luck: Dollars
    """What the dice added to that."""


class _ReviewedTurn(NamedTuple):
    settlement: Settlement
    card_number: int
    odds: Fraction
    """Of making the card, before the first throw."""
    given_up: Fraction
    """How much of that the roller's joker choices threw away."""


def review(steps: Steps, names: Sequence[str]) -> Review:
    turns = list(_turns(steps))
    series = tuple(
        tuple(accumulate((turn.settlement.gains[seat] for turn in turns), initial=player.cash))
        for seat, player in enumerate(steps[0].state.players)
    )
    verdicts = tuple(
        f"{name}: {signed(decisions + luck)}, of which decisions {signed(decisions)} and luck {signed(luck)}."
        for name, (decisions, luck) in zip(names, luck_and_skill(steps), strict=True)
    )
    biggest = sorted(turns, key=_surprise, reverse=True)[:_TURNING_POINTS]
    points = tuple(_describe_turn(turn, names) for turn in sorted(biggest, key=lambda turn: turn.settlement.turn))
    return Review("Chips", "$", series, points, verdicts)


def luck_and_skill(steps: Steps) -> tuple[LuckAndSkill, ...]:
    seats = len(steps[0].state.players)
    expected, actual = [Fraction(0)] * seats, [0] * seats
    for turn in _turns(steps):
        settlement, odds = turn.settlement, turn.odds - turn.given_up
        made, missed = (
            gains(seats, settlement.sale, settlement.bets, settlement.board.card.payoff, made) for made in (True, False)
        )
        for seat in range(seats):
            # A roller's slip is their own decision, but to those who bet on them it is luck.
            own_odds = odds if seat == settlement.sale.roller else turn.odds
            expected[seat] += own_odds * made[seat] + (1 - own_odds) * missed[seat]
            actual[seat] += settlement.gains[seat]
    return tuple(
        LuckAndSkill(round(worth), total - round(worth)) for worth, total in zip(expected, actual, strict=True)
    )


def _turns(steps: Steps) -> Iterator[_ReviewedTurn]:
    odds = given_up = Fraction(0)
    for before, step in pairwise(steps):
        state = before.state
        settlement = next((event.settlement for event in step.events if isinstance(event, Settled)), None)
        if isinstance(state.phase, Rolling) and state.throw is None:
            odds, given_up = _odds(state), Fraction(0)
        elif isinstance(state.phase, Naming) and settlement is None:
            given_up += _odds(state) - _odds(step.state)
        if settlement:
            yield _ReviewedTurn(settlement, state.card_number, odds, given_up)


def _odds(state: State) -> Fraction:
    return exact_chance(view_of(state, None))


def _surprise(turn: _ReviewedTurn) -> tuple[bool, Fraction]:
    """Going out and LAST CHANCE come first, then the most money moved against the odds."""
    settlement = turn.settlement
    unlikely = 1 - turn.odds if settlement.made else turn.odds
    return bool(settlement.broke) or settlement.sale.how == "last_chance", unlikely * sum(map(abs, settlement.gains))


def _describe_turn(turn: _ReviewedTurn, names: Sequence[str]) -> str:
    settlement, sale = turn.settlement, turn.settlement.sale
    odds_text = f"{float(turn.odds):.0%}" if turn.odds >= 0.01 else "under 1%"
    what = "LAST CHANCE" if sale.how == "last_chance" else "it"
    verb = "made" if settlement.made else "missed"
    gain = signed(settlement.gains[sale.roller])
    broke = ", ".join(names[seat] for seat in settlement.broke)
    sentence = f"Card {turn.card_number}: {names[sale.roller]} {verb} {what} at {odds_text} ({gain})"
    if settlement.broke == (sale.roller,):
        return f"{sentence} and went out."
    return f"{sentence}; {broke} went out." if broke else f"{sentence}."
