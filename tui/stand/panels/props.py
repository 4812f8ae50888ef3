"""Putting the panels together for one viewer."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Seat
from engine.stand import (
    COLUMNS,
    NOPE,
    AbilityUsed,
    Action,
    Arranging,
    Event,
    NopeWindow,
    Over,
    Resolved,
    Table,
    View,
    ability_text,
    preview,
)
from tui.presenter import Scene, seat_label
from tui.stand.panels.animation_props import DisplayState, display_at
from tui.stand.panels.announcements import (
    Announcement,
    NopeChain,
    ReadyList,
    WinnerBanner,
    draw_announcement,
    draw_chain,
    draw_ready_list,
    draw_winner_banner,
)
from tui.stand.panels.board_props import UNMARKED, Markings, arrivals, boards_of, departures, draft_board, public_state
from tui.stand.panels.cards import CardMark
from tui.stand.panels.columns import CloseUp, ColumnsProps
from tui.stand.panels.dice import DiceOverlay, TrayProps
from tui.stand.panels.dice_props import tray_of
from tui.stand.panels.hand import HandProps
from tui.stand.panels.hand_props import HandKeys, own_hand, watched_hand
from tui.stand.questions.click_targets import NO_HIGHLIGHT, ClickScope, Highlight, InPile, InTray, OnBoard
from tui.stand.wording import GOAL

_GOAL = Announcement("The goal", " ".join(GOAL))
_GOAL_IN_SHORT = Announcement("The goal", "Dice knock cards off the boards. The last with a card wins.")


class PanelMode(NamedTuple):
    """What the open question asks of the panels."""

    board: Seat | None = None
    click_scope: ClickScope = "card"
    close_up: bool = False
    hand_keys: HandKeys = ()
    die_keys: bool = False
    each_copy: bool = False
    """Two copies of a card in hand are different choices."""
    asked: bool = False
    passing: bool = False


class TableProps(NamedTuple):
    columns: ColumnsProps
    dice: TrayProps | DiceOverlay
    hand: HandProps | Announcement | None
    """None when the winner's banner takes its place too."""


def table_props(scene: Scene, mode: PanelMode, highlight: Highlight) -> TableProps:
    table, playback = scene.table, scene.playback
    view, names = table.position, table.names
    labels = tuple([seat_label(table, seat) for seat in range(len(names))])
    if playback:
        display = display_at(view, playback.before.position or view, names, playback.events, playback.frame)
        return _props(display, names, labels, PanelMode(passing=mode.passing), NO_HIGHLIGHT, scene.large)
    display = DisplayState(view, _markings(view, table.events, highlight))
    return _props(display, names, labels, mode, highlight, scene.large)


@lru_cache(maxsize=1024)
def _props(
    display: DisplayState,
    names: tuple[str, ...],
    labels: tuple[str, ...],
    mode: PanelMode,
    highlight: Highlight,
    large: bool,
) -> TableProps:
    """Worked out once for all of a table's spectators."""
    view, markings, overlay = display
    shown = _previewed(view, highlight.action) if highlight.action else view
    open_table = public_state(shown)
    previewing = shown is not view and boards_of(open_table, UNMARKED) != boards_of(public_state(view), UNMARKED)
    columns = _columns(labels, shown, open_table, markings, mode, highlight, large)
    if overlay is None and isinstance(view.phase, Arranging | NopeWindow | Over):
        overlay = _overlay(view, names)
    if overlay is None:
        cursor = highlight.cursor.die if isinstance(highlight.cursor, InTray) else None
        marked = tuple([click_target.die for click_target in highlight.picked if isinstance(click_target, InTray)])
        tray = tray_of(open_table, names, cursor, marked, mode.die_keys)
        if shown is not view and tray != tray_of(public_state(view), names, cursor, marked, mode.die_keys):
            tray, previewing = replace(tray, notes=(("PREVIEW",), *tray.notes[1:])), True
    elif overlay[0] is draw_winner_banner:
        return TableProps(columns, overlay, None)
    return TableProps(columns, overlay or tray, _hand(view, names, mode, highlight, large, previewing=previewing))


def _previewed(view: View, action: Action) -> View:
    """The boards and dice as the action would leave them. Hands and discards stay, as the question is about those."""
    after = preview(view, action)
    players = [replace(now, board=then.board) for now, then in zip(view.players, after.players, strict=True)]
    return replace(after, players=tuple(players), hand=view.hand)


@lru_cache(maxsize=1024)
def _markings(view: View, events: tuple[Event, ...], highlight: Highlight) -> Markings:
    marks: tuple[tuple[OnBoard, CardMark], ...] = ()
    phase = view.phase
    if isinstance(phase, NopeWindow):
        happens = highlight.action is not None and phase.stands != (highlight.action == NOPE)
        marks = arrivals(phase.seat, phase.play) if happens else departures(phase.play)
    elif highlight.action and view.seat is not None:
        marks = arrivals(view.seat, highlight.action)
    elif events and isinstance(last := events[-1], Resolved):
        marks = arrivals(last.seat, last.play)
    elif events and isinstance(used := events[0], AbilityUsed) and view.step == 4:
        marks = arrivals(used.seat, used.use)
    if highlight is NO_HIGHLIGHT and not marks:
        return UNMARKED
    marks += tuple(
        [(click_target, CardMark.PICKED) for click_target in highlight.picked if isinstance(click_target, OnBoard)]
    )
    return Markings(highlight.cursor if isinstance(highlight.cursor, OnBoard) else None, marks)


def _columns(
    labels: tuple[str, ...],
    view: View,
    open_table: Table,
    markings: Markings,
    mode: PanelMode,
    highlight: Highlight,
    large: bool,
) -> ColumnsProps:
    boards, me, close_up = boards_of(open_table, markings), view.seat, None
    alone = mode.board if mode.close_up else None
    if view.draft is not None and me is not None:
        shown, close_up = [(draft_board(me, boards[me].header, view.draft, markings), labels[me])], CloseUp()
    elif alone is not None:
        secret = view.hand[len(view.players[alone].known) :] if alone == me else ()
        cursor = highlight.cursor if isinstance(highlight.cursor, InPile) else None
        shown, close_up = [(boards[alone], labels[alone])], CloseUp(secret, cursor)
    else:
        # The viewer's board comes last, next to their hand. The turn still passes downwards.
        first, labelled = 0 if me is None else me + 1, list(zip(boards, labels, strict=True))
        shown = [*labelled[first:], *labelled[:first]]
    faces, in_force = [die.face for die in open_table.dice], open_table.step == 4
    numbers = tuple(map(faces.count, COLUMNS)), open_table.no_odds and in_force, open_table.no_evens and in_force
    return ColumnsProps(numbers, tuple(shown), close_up, large, mode.click_scope, mode.board)


def _overlay(view: View, names: tuple[str, ...]) -> DiceOverlay:
    match view.phase:
        case NopeWindow(_, seat, play, nopes):
            return draw_chain, NopeChain(
                names[seat], play.card, tuple([names[one] for one in nopes]), seat == view.seat
            )
        case Over(winner):
            return draw_winner_banner, WinnerBanner(names[winner], view.turn)
    if view.seat is None:
        return draw_announcement, Announcement("Setting up", "Each player stacks 18 cards in six columns of three.")
    others = [seat for seat in range(len(names)) if seat != view.seat]
    return draw_ready_list, ReadyList(
        tuple([(names[s], view.players[s].ability, s not in view.awaited) for s in others])
    )


def _hand(
    view: View, names: tuple[str, ...], mode: PanelMode, highlight: Highlight, large: bool, *, previewing: bool
) -> HandProps | Announcement:
    if isinstance(view.phase, Arranging):
        announcement = _GOAL if large else _GOAL_IN_SHORT
        if view.seat is not None and not large and (player := view.players[view.seat]).ability:
            announcement = Announcement(f"On doubles: {player.ability}", ability_text(player).does)
        return announcement
    if view.seat is None:
        player = view.players[view.active]
        return watched_hand(names[view.active], player.known, player.unknown)
    hand = own_hand(view, highlight, mode.hand_keys, asked=mode.asked, each_copy=mode.each_copy, passing=mode.passing)
    return replace(hand, previewing=True) if previewing else hand
