"""Events as sentences for the log, and how long they take to read."""

from collections.abc import Iterable, Sequence

from engine.stand import actions as do
from engine.stand import events as on
from engine.stand.cards import Card, Cards
from engine.wording import full_stop, listed

_ROOM_FOR_TITLES = 36
"""What is left of a 75-column line beside the longest name."""

_MEANS = {
    Card.ADD_ONE_DIE: ": one more die to roll",
    Card.ADD_TWO_DICE: ": two more dice to roll",
    Card.LOSE_ONE_DIE: ": the roller gives up a die",
    Card.LOSE_TWO_DICE: ": the roller gives up two dice",
    Card.NO_ODDS: ": every 1, 3 and 5 misses",
    Card.NO_EVENS: ": every 2, 4 and 6 misses",
}

_DWELL: dict[type, float] = {
    on.BoardsShown: 1.5,
    on.RolledToStart: 0.8,
    on.TurnBegan: 0.4,
    on.Played: 1.2,
    on.Noped: 1.3,
    on.Resolved: 0.4,
    on.Cancelled: 1.2,
    on.Rolled: 0.9,
    on.Rerolled: 0.9,
    on.Assigned: 0.6,
    on.AbilityUsed: 1.1,
    on.Swapped: 0.6,
    on.PickedUp: 0.6,
    on.Missed: 0.6,
    on.Discarded: 0.6,
    on.KnockedOut: 1.8,
}
_LONGEST_DWELL = 3.5


def dwell(events: Sequence[on.Event]) -> float:
    return min(_LONGEST_DWELL, sum(map(_seconds, events)))


def _seconds(event: on.Event) -> float:
    if isinstance(event, on.Resolved) and event.nopes:
        return _DWELL[on.Cancelled]
    return _DWELL.get(type(event), 0.0)


def narrate(event: on.Event, names: Sequence[str]) -> str:
    match event:
        case on.AbilityDealt(seat, ability):
            return full_stop(f"{names[seat]} has the ability {ability}")
        case on.Arranged(seat):
            return f"{names[seat]} is ready."
        case on.BoardsShown():
            return "The boards are turned face up."
        case on.RolledToStart(seats, faces):
            rolls = ", ".join(f"{names[seat]} {face}" for seat, face in zip(seats, faces, strict=True))
            return f"{'A tie' if faces.count(max(faces)) > 1 else 'To start'}: {rolls}."
        case on.TurnBegan(seat, turn, extra):
            return f"Turn {turn}: {names[seat]} {'goes again' if extra else 'is up'}."
        case on.Played():
            return f"{names[event.seat]} plays {event.play.card}{_target(event, names)}."
        case on.Noped(seat, against, card):
            return f"{names[seat]} says NOPE to {names[against]}'s {card}."
        case on.Resolved(seat, play, nopes):
            return f"{names[seat]}'s {play.card} stands after all." if nopes else ""
        case on.Cancelled(seat, play):
            return f"{names[seat]}'s {play.card} is cancelled."
        case on.Rolled(seat, faces):
            return f"{names[seat]} rolls {_spaced(faces)}." if faces else f"{names[seat]} has no dice to roll."
        case on.Rerolled(seat, _, before, faces):
            return f"{names[seat]} rerolls {_spaced(before)} and gets {_spaced(faces)}."
        case on.Assigned(seat, target, faces):
            return f"{names[seat]} aims {_spaced(faces)} at {names[target]}."
        case on.AbilityUsed(seat, do.Teleport(column, _, to), cards):
            return f"{names[seat]} teleports {cards[0]} from column {column} to the top of {to}."
        case on.AbilityUsed(seat, do.AlternateReality()):
            return f"{names[seat]} uses ALTERNATE REALITY and draws a secret card."
        case on.AbilityUsed(seat, use):
            return full_stop(f"{names[seat]} has doubles and uses {use.ability}")
        case on.Swapped(seat, column, gave, took):
            return f"{names[seat]} trades {gave} for {took} in column {column}."
        case on.PickedUp(seat, column, cards):
            return f"{names[seat]} picks up {_titles_or_count(cards)} from column {column}."
        case on.Missed(seat):
            return f"{names[seat]}'s dice take nothing."
        case on.Discarded(seat, cards):
            return f"{names[seat]} discards {_titles_or_count(cards)}."
        case on.KnockedOut(seat, by):
            return f"{names[by]} clears {names[seat]}'s board. {names[seat]} is out."
        case on.Won(seat):
            return f"{names[seat]} is the last one standing and wins."


def _target(event: on.Played, names: Sequence[str]) -> str:
    match event.play:
        case do.Revive(revived, to):
            return f": {revived} onto column {to}"
        case do.MoveOneCard(owner, column, to) | do.CombineTwo(owner, column, to):
            whose = "" if owner == event.seat else f"{names[owner]}'s "
            return f": {whose}column {column} onto {to}"
        case do.Reorder(owner, column):
            return f" on column {column}" if owner == event.seat else f" on {names[owner]}'s column {column}"
    if event.die is None or event.die.target is None:
        return _MEANS.get(event.play.card, "")
    return f" on the {event.die.face} aimed at {names[event.die.target]}"


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def _titles_or_count(cards: Cards) -> str:
    titles = listed(cards)
    return titles if len(titles) <= _ROOM_FOR_TITLES else f"{len(cards)} cards"
