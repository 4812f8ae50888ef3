"""Looking back on a match: the boards turn by turn, and the turns that decided it."""

from collections.abc import Sequence

from engine.game import Review, Step
from engine.stand.actions import Action, Revive
from engine.stand.board import COLUMNS, STARTING_HEIGHT
from engine.stand.events import Cancelled, Event, KnockedOut, Noped, PickedUp, Resolved, TurnBegan
from engine.stand.public_state import Table
from engine.stand.state import State

MANY_CARDS = 4
LONG_CHAIN = 2

TurningPoint = tuple[int, str]
"""A turn, and what happened in it."""


def review(steps: Sequence[Step[State, Action, Event]], names: Sequence[str]) -> Review:
    # One move can finish several turns, so the count follows the events rather than the states.
    turns: list[list[Event]] = []
    for step in steps:
        for event in step.events:
            if isinstance(event, TurnBegan):
                turns.append([])
            if turns:
                turns[-1].append(event)
    counts = [_at_start(steps[0].state.table)]
    for events in turns:
        counts.append(_after(counts[-1], events))
    winners = steps[-1].state.table.living
    turning_points = _biggest_hit(turns, names) + _longest_chain(turns, names) + _knockouts(turns, names)
    if len(winners) == 1:
        turning_points += _lead(counts, winners[0], names[winners[0]])
    points = tuple(f"Turn {turn}: {what}" for turn, what in sorted(turning_points, key=lambda point: point[0]))
    return Review("Cards on the board", "", tuple(zip(*counts, strict=True)), points)


def _at_start(table: Table) -> list[int]:
    """Only a prepared position has its boards out before the first move."""
    return [player.cards_left if table.turn else len(COLUMNS) * STARTING_HEIGHT for player in table.players]


def _after(before: list[int], events: list[Event]) -> list[int]:
    counts = before.copy()
    for event in events:
        match event:
            case PickedUp(seat, _, cards):
                counts[seat] -= len(cards)
            case Resolved(seat, Revive()):
                counts[seat] += 1
    return counts


def _biggest_hit(turns: list[list[Event]], names: Sequence[str]) -> list[TurningPoint]:
    hits = [
        (sum(len(event.cards) for event in events if isinstance(event, PickedUp)), began.turn, began.seat)
        for events in turns
        if isinstance(began := events[0], TurnBegan)
    ]
    cards, turn, seat = max(hits, default=(0, 0, 0))
    return [(turn, f"{names[seat]} took {cards} cards, the heaviest blow of the game.")] if cards >= MANY_CARDS else []


def _longest_chain(turns: list[list[Event]], names: Sequence[str]) -> list[TurningPoint]:
    turning_points: list[TurningPoint] = []
    longest, nopes = LONG_CHAIN, 0
    for turn, events in enumerate(turns, 1):
        for event in events:
            nopes += isinstance(event, Noped)
            if isinstance(event, Resolved | Cancelled):
                if nopes >= longest:
                    fate = "survived" if isinstance(event, Resolved) else "fell to"
                    longest, turning_points = (
                        nopes,
                        [(turn, f"{names[event.seat]}'s {event.play.card} {fate} {nopes} NOPEs.")],
                    )
                nopes = 0
    return turning_points


def _knockouts(turns: list[list[Event]], names: Sequence[str]) -> list[TurningPoint]:
    return [
        (turn, f"{names[event.by]} knocked {names[event.seat]} out.")
        for turn, events in enumerate(turns, 1)
        for event in events
        if isinstance(event, KnockedOut)
    ]


def _lead(counts: list[list[int]], winner: int, name: str) -> list[TurningPoint]:
    margins = [row[winner] - max(row[:winner] + row[winner + 1 :]) for row in counts]
    behind = [turn for turn, margin in enumerate(margins) if margin <= 0]
    turning_points = [(behind[-1] + 1, f"{name} went ahead on cards for good.")] if behind else []
    if -(worst := min(margins[1:])) >= MANY_CARDS:
        turning_points.insert(0, (margins.index(worst, 1), f"{name} was {-worst} cards behind."))
    return turning_points
