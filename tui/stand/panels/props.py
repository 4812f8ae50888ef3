"""Putting the panes together for one viewer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Seat
from engine.stand import (
    ABILITY_TEXTS,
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
    preview,
)
from tui.presenter import Scene, seat_label
from tui.render.pane import Pane
from tui.stand.animation_frames import Spotlight, Still, still_of
from tui.stand.click_targets import NOTHING, Glance, Grain, InPile, InTray, OnBoard
from tui.stand.layout import Layout
from tui.stand.panels.announcements import (
    Chain,
    Fanfare,
    Notice,
    RollCall,
    draw_chain,
    draw_fanfare,
    draw_notice,
    draw_roll_call,
)
from tui.stand.panels.board_props import UNMARKED, Markings, arrivals, departures, draft_side, public, sides_of
from tui.stand.panels.boards import BoardProps, Grid, Numerals, board_at, card_at, column_at, draw_board, draw_numerals
from tui.stand.panels.cards import Mark
from tui.stand.panels.close_up import CloseUp, close_card_at, close_column_at, draw_close_up
from tui.stand.panels.dice import die_at, draw_tray
from tui.stand.panels.dice_props import tray_of
from tui.stand.panels.hand import draw_hand, held_at
from tui.stand.panels.hand_props import Keys, own_hand, watched_hand
from tui.stand.wording import GOAL

_GOAL = Notice("The goal", " ".join(GOAL))
_GOAL_IN_SHORT = Notice("The goal", "Dice knock cards off the boards. The last with a card wins.")


class Stance(NamedTuple):
    """What the open question asks of the panes."""

    board: Seat | None = None
    grain: Grain = "card"
    close_up: bool = False
    hand_keys: Keys = ()
    die_keys: bool = False
    each_copy: bool = False
    """Two copies of a card in hand are different choices."""
    asked: bool = False
    passing: bool = False


def panes_of(scene: Scene, stance: Stance, glance: Glance, layout: Layout) -> Sequence[Pane]:
    table, moment = scene.table, scene.moment
    view, names = table.position, table.names
    labels = tuple([seat_label(table, seat) for seat in range(len(names))])
    if moment:
        still = still_of(view, moment.before.position or view, names, moment.events, moment.frame)
        return _panes(still, names, labels, Stance(passing=stance.passing), NOTHING, layout)
    return _panes(Still(view, _markings(view, table.events, glance)), names, labels, stance, glance, layout)


@lru_cache(maxsize=1024)
def _panes(
    still: Still, names: tuple[str, ...], labels: tuple[str, ...], stance: Stance, glance: Glance, layout: Layout
) -> tuple[Pane, ...]:
    """Worked out once for all of a table's spectators."""
    view, markings, spotlight = still
    shown = _previewed(view, glance.action) if glance.action else view
    open_table = public(shown)
    previewing = shown is not view and sides_of(open_table, UNMARKED) != sides_of(public(view), UNMARKED)
    panes = [Pane("numbers", layout.numerals, draw_numerals, _numerals(open_table, layout.grid))]
    panes += _boards(labels, shown, open_table, markings, stance, glance, layout)
    if spotlight is None and isinstance(view.phase, Arranging | NopeWindow | Over):
        spotlight = _spotlight(view, names)
    if spotlight is None:
        cursor = glance.cursor.die if isinstance(glance.cursor, InTray) else None
        marked = tuple([click_target.die for click_target in glance.picked if isinstance(click_target, InTray)])
        tray = tray_of(open_table, names, cursor, marked, stance.die_keys)
        if shown is not view and tray != tray_of(public(view), names, cursor, marked, stance.die_keys):
            tray, previewing = replace(tray, notes=(("PREVIEW",), *tray.notes[1:])), True
        panes.append(Pane("dice", layout.dice, draw_tray, tray, die_at))
    elif spotlight[0] is draw_fanfare:
        return *panes, Pane("dice", layout.band, *spotlight)
    else:
        panes.append(Pane("dice", layout.dice, *spotlight))
    return *panes, _hand(view, names, stance, glance, layout, previewing=previewing)


def _previewed(view: View, action: Action) -> View:
    """The boards and dice as the action would leave them. Hands and discards stay, as the question is about those."""
    after = preview(view, action)
    players = [replace(now, board=then.board) for now, then in zip(view.players, after.players, strict=True)]
    return replace(after, players=tuple(players), hand=view.hand)


@lru_cache(maxsize=1024)
def _markings(view: View, events: tuple[Event, ...], glance: Glance) -> Markings:
    marks: tuple[tuple[OnBoard, Mark], ...] = ()
    phase = view.phase
    if isinstance(phase, NopeWindow):
        happens = glance.action is not None and phase.stands != (glance.action == NOPE)
        marks = arrivals(phase.seat, phase.play) if happens else departures(phase.play)
    elif glance.action and view.seat is not None:
        marks = arrivals(view.seat, glance.action)
    elif events and isinstance(last := events[-1], Resolved):
        marks = arrivals(last.seat, last.play)
    elif events and isinstance(used := events[0], AbilityUsed) and view.step == 4:
        marks = arrivals(used.seat, used.use)
    if glance is NOTHING and not marks:
        return UNMARKED
    marks += tuple([(click_target, Mark.PICKED) for click_target in glance.picked if isinstance(click_target, OnBoard)])
    return Markings(glance.cursor if isinstance(glance.cursor, OnBoard) else None, marks)


@lru_cache(maxsize=512)
def _numerals(table: Table, grid: Grid) -> Numerals:
    faces = [die.face for die in table.dice]
    in_force = table.step == 4
    return Numerals(grid, tuple(map(faces.count, COLUMNS)), table.no_odds and in_force, table.no_evens and in_force)


def _boards(
    labels: tuple[str, ...],
    view: View,
    open_table: Table,
    markings: Markings,
    stance: Stance,
    glance: Glance,
    layout: Layout,
) -> list[Pane]:
    sides, me = sides_of(open_table, markings), view.seat
    alone = stance.board if stance.close_up else None
    if view.draft is not None and me is not None:
        props = CloseUp(draft_side(me, sides[me].plate, view.draft, markings), labels[me], layout.grid)
        return [Pane(f"columns-{me}", layout.close_up, draw_close_up, props, close_card_at)]
    if alone is not None:
        secret = view.hand[len(view.players[alone].known) :] if alone == me else ()
        cursor = glance.cursor if isinstance(glance.cursor, InPile) else None
        props = CloseUp(sides[alone], labels[alone], layout.grid, secret, cursor)
        target_at = close_card_at if stance.grain == "card" else close_column_at
        return [Pane(f"columns-{alone}", layout.close_up, draw_close_up, props, target_at)]
    panes = []
    # The viewer's board comes last, next to their hand. The turn still passes downwards.
    for seat, box in enumerate(layout.boards, 0 if me is None else me + 1):
        seat %= len(sides)
        pointer = card_at if stance.grain == "card" else column_at if seat == stance.board else board_at
        board = BoardProps(sides[seat], labels[seat], layout.grid)
        panes.append(Pane(f"columns-{seat}", box, draw_board, board, pointer))
    return panes


def _spotlight(view: View, names: tuple[str, ...]) -> Spotlight:
    match view.phase:
        case NopeWindow(_, seat, play, nopes):
            return draw_chain, Chain(names[seat], play.card, tuple([names[one] for one in nopes]), seat == view.seat)
        case Over(winner):
            return draw_fanfare, Fanfare(names[winner], view.turn)
    if view.seat is None:
        return draw_notice, Notice("Setting up", "Each player stacks 18 cards in six columns of three.")
    others = [seat for seat in range(len(names)) if seat != view.seat]
    return draw_roll_call, RollCall(tuple([(names[s], view.players[s].ability, s not in view.awaited) for s in others]))


def _hand(
    view: View, names: tuple[str, ...], stance: Stance, glance: Glance, layout: Layout, *, previewing: bool
) -> Pane:
    if isinstance(view.phase, Arranging):
        notice = _GOAL if layout.grid.gutter else _GOAL_IN_SHORT
        if view.seat is not None and not layout.grid.gutter:
            ability = view.players[view.seat].ability
            notice = Notice(f"On doubles: {ability}", ABILITY_TEXTS[ability].does)
        return Pane("hand", layout.hand, draw_notice, notice)
    if view.seat is None:
        player = view.players[view.active]
        return Pane("hand", layout.hand, draw_hand, watched_hand(names[view.active], player.known, player.unknown))
    hand = own_hand(
        view, glance, stance.hand_keys, asked=stance.asked, each_copy=stance.each_copy, passing=stance.passing
    )
    return Pane("hand", layout.hand, draw_hand, replace(hand, previewing=True) if previewing else hand, held_at)
