"""A move's events as a few keyframes. One move may throw dice, land them and start the next turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from engine.game import Seat, Value
from engine.stand import (
    AbilityUsed,
    Assigned,
    Cancelled,
    CardWindow,
    Event,
    KnockedOut,
    Missed,
    NoEvens,
    NoOdds,
    Noped,
    PickedUp,
    Played,
    Rerolled,
    Resolved,
    Rolled,
    RolledToStart,
    View,
    Won,
)
from tui.presenter import Animation

KeyframeKind = Literal["start", "card", "stamp", "ability", "tumble", "aimed", "flight", "knockout", "win"]

_HELD_BACK_FOR: tuple[KeyframeKind, ...] = ("start", "tumble", "aimed", "flight", "knockout")
"""The log and the next question would run ahead of these."""


class Keyframe(Value, frozen=True):
    """One frame of an animation, and the event that it shows."""

    kind: KeyframeKind
    seconds: float
    event: Event
    frame: int = 0
    before_landing: bool = False


def involves(events: Sequence[Event], seat: Seat | None) -> bool:
    """Whether the viewer throws, loses cards or has a part in a NOPE. The others' moves are shown more briefly."""
    return seat in _involved(events)


@lru_cache(maxsize=512)
def _involved(events: tuple[Event, ...]) -> list[Seat]:
    seats = [event.seat for event in events if isinstance(event, Rolled | Rerolled | PickedUp | Noped)]
    return seats + [event.against for event in events if isinstance(event, Noped)]


@lru_cache(maxsize=512)
def keyframes_of(events: tuple[Event, ...], *, involved: bool) -> tuple[Keyframe, ...]:
    landing = next((event for event in events if isinstance(event, PickedUp | Missed)), None)
    keyframes: list[Keyframe] = []
    early, needs_pause = landing is not None, False
    for event in events:
        match event:
            case RolledToStart():
                keyframes.append(Keyframe("start", 0.7, event))
            case Noped():
                keyframes.append(Keyframe("stamp", 0.45, event, 0, early))
            case Resolved() | Cancelled():
                needs_pause = True
                if isinstance(event, Cancelled) or event.nopes or isinstance(events[0], Played):
                    keyframes.append(Keyframe("card", 0.45, event, 0, early))
            case AbilityUsed():
                needs_pause = True
                keyframes.append(Keyframe("ability", 0.45, event, 0, early))
            case Rolled(_, faces) | Rerolled(_, _, _, faces) if faces:
                keyframes += [Keyframe("tumble", 0.1, event, frame, early) for frame in range(3 if involved else 1)]
            case Assigned():
                needs_pause = True
            case PickedUp() | Missed() if event is landing:
                if needs_pause:
                    keyframes.append(Keyframe("aimed", 0.45, event, 0, True))
                if isinstance(event, PickedUp):
                    keyframes += [Keyframe("flight", 0.2, event, n, True) for n in ((1, 2) if involved else (2,))]
                early = False
            case KnockedOut() if keyframes[-1].kind != "knockout":
                keyframes.append(Keyframe("knockout", 1.0, event))
            case Won():
                keyframes += [Keyframe("win", 0.25, event, frame) for frame in range(1, 4)]
    return tuple(keyframes)


def animation_of(events: tuple[Event, ...], seat: Seat | None) -> Animation | None:
    return _animation(events, involves(events, seat))


@lru_cache(maxsize=512)
def _animation(events: tuple[Event, ...], involved: bool) -> Animation | None:
    keyframes = keyframes_of(events, involved=involved)
    suspense = max([place for place, keyframe in enumerate(keyframes, 1) if keyframe.kind in _HELD_BACK_FOR], default=0)
    return Animation(tuple([keyframe.seconds for keyframe in keyframes]), suspense) if keyframes else None


def before_landing(after: View, before: View, events: Sequence[Event]) -> View:
    """The table as the dice came down, which no view shows if they were aimed in the same move."""
    view = after
    for pickup in after.last_pickup:
        player = view.players[pickup.seat]
        board = list(player.board)
        board[pickup.column - 1] += pickup.cards[::-1]
        known = player.known[: -len(pickup.cards)]
        view = view.with_player(pickup.seat, replace(player, board=tuple(board), known=known, out_on_turn=None))
    if after.seat is not None:
        secret = after.hand[len(after.players[after.seat].known) :]
        view = replace(view, hand=view.players[after.seat].known + secret)
    plays = [event.play for event in events if isinstance(event, Resolved)]
    return replace(
        view,
        phase=CardWindow(()),
        active=before.active,
        step=4,
        dice=after.last_dice,
        no_odds=before.no_odds or NoOdds() in plays,
        no_evens=before.no_evens or NoEvens() in plays,
        ability_used=True,
        extra_turns=before.extra_turns,
        last_pickup=(),
    )
