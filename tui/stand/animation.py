"""A move's events as a few still pictures. One move may throw dice, land them and start the next turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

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

Kind = Literal["start", "card", "stamp", "ability", "tumble", "aimed", "landing", "fall", "fanfare"]

_HELD_BACK_FOR: tuple[Kind, ...] = ("start", "tumble", "aimed", "landing", "fall")
"""The log and the next question would run ahead of these."""


class Shot(NamedTuple):
    kind: Kind
    seconds: float
    event: Event
    frame: int = 0
    before_landing: bool = False


@lru_cache(maxsize=512)
def shots_of(events: tuple[Event, ...]) -> tuple[Shot, ...]:
    landing = next((event for event in events if isinstance(event, PickedUp | Missed)), None)
    shots: list[Shot] = []
    early, news = landing is not None, False
    for event in events:
        match event:
            case RolledToStart():
                shots.append(Shot("start", 0.9, event))
            case Noped():
                shots.append(Shot("stamp", 0.35, event, 0, early))
            case Resolved() | Cancelled():
                news = True
                if isinstance(event, Cancelled) or event.nopes or isinstance(events[0], Played):
                    shots.append(Shot("card", 0.8, event, 0, early))
            case AbilityUsed():
                news = True
                shots.append(Shot("ability", 0.8, event, 0, early))
            case Rolled(_, faces) | Rerolled(_, _, _, faces) if faces:
                shots += [Shot("tumble", 0.12, event, frame, early) for frame in range(2)]
            case Assigned():
                news = True
            case PickedUp() | Missed() if event is landing:
                shots += [Shot("aimed", 0.9, event, 0, True)] * news
                shots.append(Shot("landing", 0.55, event, 0, True))
                early = False
            case KnockedOut() if shots[-1].kind != "fall":
                shots.append(Shot("fall", 1.1, event))
            case Won():
                shots += [Shot("fanfare", 0.22, event, frame) for frame in range(1, 6)]
    return tuple(shots)


@lru_cache(maxsize=512)
def animation_of(events: tuple[Event, ...]) -> Animation | None:
    shots = shots_of(events)
    suspense = max([place for place, shot in enumerate(shots, 1) if shot.kind in _HELD_BACK_FOR], default=0)
    return Animation(tuple([shot.seconds for shot in shots]), suspense) if shots else None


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
