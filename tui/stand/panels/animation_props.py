"""What the table looks like in one frame of an animation."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Seat, Value
from engine.stand import (
    AbilityUsed,
    Cancelled,
    Event,
    KnockedOut,
    Noped,
    NopeWindow,
    Rerolled,
    Resolved,
    Rolled,
    RolledToStart,
    View,
    Won,
    ability_text,
)
from tui.stand.animation import Keyframe, before_landing, involves, keyframes_of
from tui.stand.panels.announcements import (
    Announcement,
    NopeChain,
    draw_announcement,
    draw_chain,
)
from tui.stand.panels.banners import Banner
from tui.stand.panels.board_props import UNMARKED, Markings, arrivals, public_state
from tui.stand.panels.dice import DiceOverlay, TrayDie, TrayProps, draw_tray
from tui.stand.panels.dice_props import tray_of, tumbling
from tui.stand.wording import for_reader


class DisplayState(Value, frozen=True):
    """The view to draw, with its markings, whatever replaces the dice, and any banner."""

    view: View
    markings: Markings = UNMARKED
    overlay: DiceOverlay | None = None
    banner: Banner | None = None


def display_at(view: View, before: View, names: tuple[str, ...], events: tuple[Event, ...], frame: int) -> DisplayState:
    keyframes = keyframes_of(events, involved=involves(events, view.seat))
    if not 0 <= frame < len(keyframes):
        return DisplayState(view)
    keyframe = keyframes[frame]
    if keyframe.before_landing:
        view = before_landing(view, before, events)
    later = (one for one in keyframes[frame:] if one.kind == "tumble" and one.before_landing == keyframe.before_landing)
    throw = next((one.event for one in later), None)
    in_the_air = _thrown(view, throw)
    if throw is not None and keyframe.kind != "tumble":
        view = _without_dice(view, in_the_air) if isinstance(throw, Rolled) else before
    match keyframe.kind, keyframe.event:
        case "start", RolledToStart(seats, faces):
            return DisplayState(view, overlay=(draw_tray, _starting(seats, faces, names)))
        case "tumble", _:
            tray = tumbling(tray_of(public_state(view), names), in_the_air, keyframe.frame, names[view.active])
            return DisplayState(_without_dice(view, in_the_air), overlay=(draw_tray, tray))
        case "ability", AbilityUsed(seat, use):
            does = for_reader(ability_text(view.players[seat]).does, mine=seat == view.seat)
            announcement = Announcement(use.ability.value, does)
            return DisplayState(view, Markings(marks=arrivals(seat, use)), (draw_announcement, announcement))
        case (("card" | "stamp"), _) if chain := _chain(keyframe, before, events, names):
            event = keyframe.event
            marks = arrivals(event.seat, event.play) if isinstance(event, Resolved) else ()
            if isinstance(event, Noped):
                slam = Banner("NOPE!", f"{names[event.seat]} stops {event.card}", event.against)
                return DisplayState(before, overlay=(draw_chain, chain), banner=slam)
            return DisplayState(view, Markings(marks=marks), (draw_chain, chain))
        case "flight", _:
            return DisplayState(view, Markings(flown=keyframe.frame / 2))
        case "knockout", KnockedOut(seat, by):
            fallen = sum([isinstance(event, KnockedOut) for event in events])
            caption = f"{names[by]} beats {names[seat] if fallen == 1 else f'{fallen} players'}"
            return DisplayState(view, banner=Banner("KNOCKOUT", caption, seat))
        case "win", Won(seat):
            return DisplayState(view, banner=replace(winner_banner(view, seat, names), frame=keyframe.frame))
    return DisplayState(view)


def winner_banner(view: View, winner: Seat, names: tuple[str, ...]) -> Banner:
    """It lies on a bare board, which leaves the winner's in sight."""
    far_end = len(names) - 1 if 2 * winner < len(names) else 0
    over = far_end if view.seat in (None, winner) else view.seat
    return Banner("YOU WIN!" if winner == view.seat else "WINNER", f"{names[winner]} is the last one standing", over)


def _thrown(view: View, throw: Event | None) -> tuple[int, ...]:
    if isinstance(throw, Rolled):
        return tuple(range(len(view.dice) - len(throw.faces), len(view.dice)))
    return throw.dice if isinstance(throw, Rerolled) else ()


def _without_dice(view: View, hidden: tuple[int, ...]) -> View:
    """So that the boards do not give a throw away while it is in the air."""
    return replace(view, dice=tuple([die for index, die in enumerate(view.dice) if index not in hidden]))


def _starting(seats: tuple[int, ...], faces: tuple[int, ...], names: tuple[str, ...]) -> TrayProps:
    best = max(faces)
    dice = [
        TrayDie(face, "live" if face == best else "landed", caption=names[seat])
        for seat, face in zip(seats, faces, strict=True)
    ]
    note = "A tie: roll again" if faces.count(best) > 1 else f"{names[seats[faces.index(best)]]} starts"
    return TrayProps(tuple(dice), 0, ((note,),))


def _chain(keyframe: Keyframe, before: View, events: Sequence[Event], names: tuple[str, ...]) -> NopeChain | None:
    window = before.phase if isinstance(before.phase, NopeWindow) else None
    nopes = (*(window.nopes if window else ()), *[event.seat for event in events if isinstance(event, Noped)])
    source = keyframe.event if isinstance(keyframe.event, Resolved | Cancelled) else window
    if source is None:
        return None
    said = tuple([names[seat] for seat in nopes])
    mine = source.seat == before.seat
    return NopeChain(names[source.seat], source.play.card, said, mine, settled=keyframe.kind != "stamp")
