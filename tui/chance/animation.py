"""Animations: the frames that a move is shown in, and the position that each frame shows."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from engine.chance import (
    Board,
    CardTurned,
    Event,
    GameEnded,
    JokerNamed,
    LastChanceCalled,
    Rolling,
    Settled,
    Sold,
    Thrown,
    View,
)
from engine.game import Value
from tui.presenter import Animation

KeyframeKind = Literal["none", "call", "sold", "tumble", "fallen", "verdict", "broke", "deal", "win"]


class Keyframe(Value, frozen=True):
    """One frame of an animation: its kind, and its number within that kind."""

    kind: KeyframeKind
    step: int = 0
    named: bool = False
    """Whether the move gave the jokers their number."""

    @property
    def settling(self) -> bool:
        return self.kind in ("verdict", "broke")


NO_ANIMATION = Keyframe("none")

_Frames = tuple[tuple[Keyframe, float], ...]


def _keyframes(kind: KeyframeKind, *durations: float) -> _Frames:
    return tuple((Keyframe(kind, step), seconds) for step, seconds in enumerate(durations))


# Each sum stays under the time that the engine has bots wait for, or the next move would cut it short.
_CALL = _keyframes("call", 0.3, 0.2, 1.0)
_SOLD = _keyframes("sold", 0.8)
_TUMBLE = _keyframes("tumble", 0.14, 0.16)
_SLOW_TUMBLE = _keyframes("tumble", 0.14, 0.18, 0.26, 0.37)
_FALLEN = _keyframes("fallen", 0.35)
_LAST_FALLEN = _keyframes("fallen", 0.7)
_VERDICT = _keyframes("verdict", 1.3)
_BROKE = _keyframes("broke", 1.1)
_DEAL = _keyframes("deal", 0.35)
_WIN = _keyframes("win", 0.25, 0.25, 0.25, 0.25)


@lru_cache(maxsize=1024)
def _frames(events: tuple[Event, ...]) -> _Frames:
    frames: _Frames = ()
    for event in events:
        match event:
            case LastChanceCalled():
                frames += _CALL
            case Sold(sale) if sale.how == "bid":
                frames += _SOLD
            case Thrown(throw=throw, board=board):
                # Only the last roll is drawn out. To draw out a winning one would give it away.
                frames += _SLOW_TUMBLE if throw.number == board.card.rolls else _TUMBLE
                frames += _LAST_FALLEN if any(isinstance(later, Settled) for later in events) else _FALLEN
            case Settled(settlement):
                frames += _VERDICT + (_BROKE if settlement.broke else ())
            case CardTurned(number=number) if number > 1:
                frames += _DEAL
            case GameEnded(result) if result.winners:
                frames += _WIN
    return frames


@lru_cache(maxsize=1024)
def animation_of(events: tuple[Event, ...]) -> Animation | None:
    frames = _frames(events)
    if not frames:
        return None
    # The next question waits for the next card, so that nobody bids while looking at the old one.
    suspense = sum(keyframe.kind not in ("call", "sold", "win") for keyframe, _ in frames)
    return Animation(tuple(seconds for _, seconds in frames), suspense)


@lru_cache(maxsize=2048)
def keyframe_at(events: tuple[Event, ...], frame: int) -> Keyframe:
    frames = _frames(events)
    if frame >= len(frames):
        return NO_ANIMATION
    return replace(frames[frame][0], named=any(isinstance(event, JokerNamed) for event in events))


def view_at(keyframe: Keyframe, events: tuple[Event, ...], before: View, after: View) -> View:
    """The position part of the way through a move, which the rules never stop at."""
    if keyframe.kind in ("none", "call", "sold", "deal", "win"):
        return after
    view, settlement = after, after.settlement
    if settlement and any(isinstance(event, Settled) for event in events):
        view = replace(
            after,
            banker=before.banker,
            card_number=after.card_number - any(isinstance(event, CardTurned) for event in events),
            board=settlement.board,
            phase=Rolling(settlement.sale, settlement.bets),
            calls=before.calls,
            throw=settlement.throw,
        )
        if keyframe.settling:
            return replace(view, awaited=())
        view = replace(view, players=before.players, settlement=before.settlement)
    return before_throw(view, named=keyframe.named)


def before_throw(view: View, *, named: bool) -> View:
    """With the latest throw off the card again, and the joker's number too if that throw `named` it."""
    throw, sale = view.throw, view.sale
    if throw is None or sale is None:  # Later moves have overtaken the animation.
        return view
    filled = tuple(on and slot not in throw.slots for slot, on in enumerate(view.board.filled))
    return replace(
        view,
        board=Board(view.board.card, filled, None if named else view.board.joker),
        phase=Rolling(sale, view.bets),
        awaited=(sale.roller,),
        throws_used=throw.number - 1,
        throws_left=view.board.card.rolls - throw.number + 1,
    )
