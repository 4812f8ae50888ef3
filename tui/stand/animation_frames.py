"""What the table looks like in one frame of an animation."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.stand import (
    ABILITY_TEXTS,
    AbilityUsed,
    Cancelled,
    Event,
    KnockedOut,
    Noped,
    NopeWindow,
    Over,
    Rerolled,
    Resolved,
    Rolled,
    RolledToStart,
    View,
)
from tui.render.lines import Line
from tui.stand.animation import Shot, before_landing, shots_of
from tui.stand.panels.announcements import Chain, Fanfare, Notice, draw_chain, draw_fanfare, draw_notice
from tui.stand.panels.board_props import UNMARKED, Markings, arrivals, public
from tui.stand.panels.dice import Shown, Tray, draw_tray
from tui.stand.panels.dice_props import tray_of, tumbling
from tui.stand.wording import as_read

Spotlight = tuple[Callable[[Any, int, int], Sequence[Line]], Any]
"""How the dice pane is drawn, and from what."""


class Still(NamedTuple):
    view: View
    markings: Markings = UNMARKED
    spotlight: Spotlight | None = None


@lru_cache(maxsize=1024)
def still_of(view: View, before: View, names: tuple[str, ...], events: tuple[Event, ...], frame: int) -> Still:
    shots = shots_of(events)
    if not 0 <= frame < len(shots):
        return Still(view)
    shot = shots[frame]
    if shot.before_landing:
        view = before_landing(view, before, events)
    later = (one for one in shots[frame:] if one.kind == "tumble" and one.before_landing == shot.before_landing)
    throw = next((one.event for one in later), None)
    in_the_air = _thrown(view, throw)
    if throw is not None and shot.kind != "tumble":
        view = _without_dice(view, in_the_air) if isinstance(throw, Rolled) else before
    match shot.kind, shot.event:
        case "start", RolledToStart(seats, faces):
            return Still(view, spotlight=(draw_tray, _starting(seats, faces, names)))
        case "tumble", _:
            tray = tumbling(tray_of(public(view), names), in_the_air, shot.frame, names[view.active])
            return Still(_without_dice(view, in_the_air), spotlight=(draw_tray, tray))
        case "ability", AbilityUsed(seat, use):
            does = as_read(ABILITY_TEXTS[use.ability].does, mine=seat == view.seat)
            notice = Notice(use.ability.value, does, loud=True)
            return Still(view, Markings(marks=arrivals(seat, use)), (draw_notice, notice))
        case (("card" | "stamp"), _) if chain := _chain(shot, before, events, names):
            event = shot.event
            marks = arrivals(event.seat, event.play) if isinstance(event, Resolved) else ()
            return Still(before if shot.kind == "stamp" else view, Markings(marks=marks), (draw_chain, chain))
        case "landing", _:
            return Still(view, Markings(landing=True))
        case "fall", KnockedOut(_, by):
            fallen = tuple([event.seat for event in events if isinstance(event, KnockedOut)])
            text = f"{names[by]} knocks out {names[fallen[0]] if len(fallen) == 1 else f'{len(fallen)} players'}!"
            return Still(view, Markings(falling=fallen), (draw_notice, Notice("KNOCKOUT", text, loud=True)))
        case "fanfare", _ if isinstance(view.phase, Over):
            return Still(view, spotlight=(draw_fanfare, Fanfare(names[view.phase.winner], view.turn, shot.frame)))
    return Still(view)


def _thrown(view: View, throw: Event | None) -> tuple[int, ...]:
    if isinstance(throw, Rolled):
        return tuple(range(len(view.dice) - len(throw.faces), len(view.dice)))
    return throw.dice if isinstance(throw, Rerolled) else ()


def _without_dice(view: View, hidden: tuple[int, ...]) -> View:
    """So that the boards do not give a throw away while it is in the air."""
    return replace(view, dice=tuple([die for index, die in enumerate(view.dice) if index not in hidden]))


def _starting(seats: tuple[int, ...], faces: tuple[int, ...], names: tuple[str, ...]) -> Tray:
    best = max(faces)
    dice = [
        Shown(face, "live" if face == best else "landed", caption=names[seat])
        for seat, face in zip(seats, faces, strict=True)
    ]
    notes = (
        (("A tie:",), ("roll again",)) if faces.count(best) > 1 else ((names[seats[faces.index(best)]],), ("starts",))
    )
    return Tray(tuple(dice), 0, notes)


def _chain(shot: Shot, before: View, events: Sequence[Event], names: tuple[str, ...]) -> Chain | None:
    window = before.phase if isinstance(before.phase, NopeWindow) else None
    nopes = (*(window.nopes if window else ()), *[event.seat for event in events if isinstance(event, Noped)])
    source = shot.event if isinstance(shot.event, Resolved | Cancelled) else window
    if source is None:
        return None
    said = tuple([names[seat] for seat in nopes])
    mine = source.seat == before.seat
    return Chain(names[source.seat], source.play.card, said, mine, "stamped" if shot.kind == "stamp" else "settled")
