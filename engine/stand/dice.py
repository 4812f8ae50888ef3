"""Throwing the dice, aiming them, and what they would take."""

from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from engine.game import IllegalAction, Seat
from engine.stand.events import Assigned, EventLog, Rerolled, Rolled
from engine.stand.public_state import Die, Pickup, Table
from engine.stand.state import State

T = TypeVar("T", bound=Table)


def throw(state: State, count: int, log: EventLog) -> State:
    faces, luck = state.luck.roll(count)
    log.append(Rolled(state.table.active, faces))
    return State(replace(state.table, dice=state.table.dice + tuple(map(Die, faces))), state.secrets, luck)


def check_reroll(table: Table, chosen: tuple[int, ...]) -> None:
    if not all(0 <= index < len(table.dice) for index in chosen):
        raise IllegalAction("There is no such die.")
    if len(set(chosen)) < len(chosen):
        raise IllegalAction("Each die can be rerolled only once.")


def throw_again(state: State, chosen: tuple[int, ...], log: EventLog) -> State:
    if not chosen:
        return state
    table, chosen = state.table, tuple(sorted(chosen))
    faces, luck = state.luck.roll(len(chosen))
    dice = list(table.dice)
    log.append(Rerolled(table.active, chosen, tuple(dice[index].face for index in chosen), faces))
    for index, face in zip(chosen, faces, strict=True):
        dice[index] = Die(face, None, dice[index].doubled)
    return State(replace(table, dice=tuple(dice)), state.secrets, luck)


def loose_dice(table: Table) -> tuple[int, ...]:
    """The dice that have no target."""
    return tuple([index for index, die in enumerate(table.dice) if die.target is None])


def aimed(table: T, targets: tuple[Seat, ...]) -> T:
    loose, opponents = loose_dice(table), table.opponents
    if len(targets) != len(loose):
        raise IllegalAction(f"Name one target for each die: {len(loose)} in all.")
    dice = list(table.dice)
    for index, target in zip(loose, targets, strict=True):
        if target not in opponents:
            raise IllegalAction("Aim each die at an opponent who is still in.")
        dice[index] = Die(dice[index].face, target, dice[index].doubled)
    return replace(table, dice=tuple(dice))


def aim(state: State, targets: tuple[Seat, ...], log: EventLog) -> State:
    table = aimed(state.table, targets)
    aimed_faces = sorted(zip(targets, (die.face for die in state.table.dice if die.target is None), strict=True))
    for target, group in groupby(aimed_faces, key=lambda pair: pair[0]):
        log.append(Assigned(table.active, target, tuple(face for _, face in group)))
    return state.with_table(table)


def pickups(table: Table) -> tuple[Pickup, ...]:
    """What each seat would pick up from each column if the dice landed now."""
    hits: dict[tuple[Seat, int], int] = {}
    for die in table.dice:
        if die.target is not None and table.counts(die.face):
            place = die.target, die.face
            hits[place] = hits.get(place, 0) + 1 + die.doubled
    return tuple(
        Pickup(seat, column, cards[::-1][:count])
        for (seat, column), count in sorted(hits.items())
        if (cards := table.players[seat].board[column - 1])
    )
