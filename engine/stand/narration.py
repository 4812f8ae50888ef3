"""Events as sentences for the log, and how long they take to read."""

from collections.abc import Iterable, Sequence

from engine.stand.actions import AlternateReality, CombineTwo, MoveOneCard, Reorder, Revive, Teleport
from engine.stand.card_text import listed_cards
from engine.stand.cards import Card, Cards
from engine.stand.events import (
    AbilityDealt,
    AbilityUsed,
    Arranged,
    Assigned,
    BoardsShown,
    Cancelled,
    Discarded,
    Event,
    KnockedOut,
    Missed,
    Noped,
    PickedUp,
    Played,
    Rerolled,
    Resolved,
    Rolled,
    RolledToStart,
    Swapped,
    TurnBegan,
    Won,
)
from engine.wording import full_stop

_MAX_TITLES_WIDTH = 36
"""What is left of a 75-column line beside the longest name."""

_EFFECT_TEXTS = {
    Card.ADD_ONE_DIE: ": one more die to roll",
    Card.ADD_TWO_DICE: ": two more dice to roll",
    Card.LOSE_ONE_DIE: ": the roller gives up a die",
    Card.LOSE_TWO_DICE: ": the roller gives up two dice",
    Card.NO_ODDS: ": every 1, 3 and 5 misses",
    Card.NO_EVENS: ": every 2, 4 and 6 misses",
}

_DWELL: dict[type, float] = {
    BoardsShown: 1.5,
    RolledToStart: 0.8,
    TurnBegan: 0.1,
    Played: 0.9,
    Noped: 0.9,
    Resolved: 0.35,
    Cancelled: 0.8,
    Rolled: 0.5,
    Rerolled: 0.5,
    Assigned: 0.45,
    AbilityUsed: 0.8,
    Swapped: 0.3,
    PickedUp: 0.6,
    Missed: 0.45,
    Discarded: 0.3,
    KnockedOut: 1.4,
}
_LONGEST_DWELL = 3.5


def dwell(events: Sequence[Event]) -> float:
    """Events of one kind, such as the cards that several dice take, are seen at once."""
    return min(_LONGEST_DWELL, sum({type(event): _seconds(event) for event in events}.values()))


def _seconds(event: Event) -> float:
    if isinstance(event, Resolved) and event.nopes:
        return _DWELL[Cancelled]
    return _DWELL.get(type(event), 0.0)


def narrate(event: Event, names: Sequence[str]) -> str:
    match event:
        case AbilityDealt(seat, ability):
            return full_stop(f"{names[seat]} has the ability {ability}")
        case Arranged(seat):
            return f"{names[seat]} is ready."
        case BoardsShown():
            return "The boards are turned face up."
        case RolledToStart(seats, faces):
            rolls = ", ".join(f"{names[seat]} {face}" for seat, face in zip(seats, faces, strict=True))
            return f"{'A tie' if faces.count(max(faces)) > 1 else 'To start'}: {rolls}."
        case TurnBegan(seat, turn, extra):
            return f"Turn {turn}: {names[seat]} {'goes again' if extra else 'is up'}."
        case Played():
            return f"{names[event.seat]} plays {event.play.card}{_target(event, names)}."
        case Noped(seat, against, card):
            return f"{names[seat]} says NOPE to {names[against]}'s {card}."
        case Resolved(seat, play, nopes):
            return f"{names[seat]}'s {play.card} stands after all." if nopes else ""
        case Cancelled(seat, play):
            return f"{names[seat]}'s {play.card} is cancelled."
        case Rolled(seat, faces):
            return f"{names[seat]} rolls {_spaced(faces)}." if faces else f"{names[seat]} has no dice to roll."
        case Rerolled(seat, _, before, faces):
            return f"{names[seat]} rerolls {_spaced(before)} and gets {_spaced(faces)}."
        case Assigned(seat, target, faces):
            return f"{names[seat]} aims {'a ' if len(faces) == 1 else ''}{_spaced(faces)} at {names[target]}."
        case AbilityUsed(seat, Teleport(column, _, to), cards):
            return f"{names[seat]} teleports {cards[0]} from column {column} to the top of {to}."
        case AbilityUsed(seat, AlternateReality()):
            return f"{names[seat]} uses ALTERNATE REALITY and draws a secret card."
        case AbilityUsed(seat, use):
            return full_stop(f"{names[seat]} has doubles and uses {use.ability}")
        case Swapped(seat, column, _, took, also_gave) if also_gave:
            return f"{names[seat]} trades {_titles_or_count((event.gave, also_gave))} for {took} in column {column}."
        case Swapped(seat, column, gave, took):
            return f"{names[seat]} trades {gave} for {took} in column {column}."
        case PickedUp(seat, column, cards):
            return f"{names[seat]} picks up {_titles_or_count(cards)} from column {column}."
        case Missed(seat):
            return f"{names[seat]}'s dice take nothing."
        case Discarded(seat, cards):
            return f"{names[seat]} discards {_titles_or_count(cards)}."
        case KnockedOut(seat, by):
            return f"{names[by]} clears {names[seat]}'s board. {names[seat]} is out."
        case Won(seat):
            return f"{names[seat]} is the last one standing and wins."


def _target(event: Played, names: Sequence[str]) -> str:
    match event.play:
        case Revive(revived, to):
            return f": {revived} onto column {to}"
        case MoveOneCard(owner, column, to) | CombineTwo(owner, column, to):
            whose = "" if owner == event.seat else f"{names[owner]}'s "
            return f": {whose}column {column} onto {to}"
        case Reorder(owner, column):
            return f" on column {column}" if owner == event.seat else f" on {names[owner]}'s column {column}"
    if event.die is None or event.die.target is None:
        return _EFFECT_TEXTS.get(event.play.card, "")
    return f" on the {event.die.face} aimed at {names[event.die.target]}"


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def _titles_or_count(cards: Cards) -> str:
    titles = listed_cards(cards)
    return titles if len(titles) <= _MAX_TITLES_WIDTH else f"{len(cards)} cards"
