"""Putting the panels together for one viewer."""

from functools import lru_cache

from msgspec.structs import replace

from engine.game import Seat, Value
from engine.lobby.records.outcome import verdict
from engine.lobby.views import SeatView, TableView
from engine.stand import (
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
from tui.stand.cost import CostTracker
from tui.stand.panels.animation_props import DisplayState, display_at, winner_banner
from tui.stand.panels.announcements import (
    Announcement,
    NopeChain,
    draw_announcement,
    draw_chain,
)
from tui.stand.panels.banners import Banner
from tui.stand.panels.board_header import Owner
from tui.stand.panels.board_props import UNMARKED, Markings, arrivals, boards_of, departures, draft_board, public_state
from tui.stand.panels.boards import BoardProps, SeatBoard
from tui.stand.panels.cards import CardMark, Glyphs
from tui.stand.panels.close_up import CloseUp
from tui.stand.panels.columns import ColumnsProps
from tui.stand.panels.dice import DiceOverlay, TrayProps
from tui.stand.panels.dice_props import tray_of
from tui.stand.panels.hand import HandProps
from tui.stand.panels.hand_props import GOAL_IN_PLACE_OF_HAND, HandKeys, own_hand, watched_hand
from tui.stand.questions.click_targets import NO_HIGHLIGHT, ClickScope, Highlight, InPile, InTray, OnBoard
from tui.stand.wording import card_count


class PanelMode(Value, frozen=True):
    """What the open question asks of the panels."""

    board: Seat | None = None
    click_scope: ClickScope = "card"
    close_up: bool = False
    hand_keys: HandKeys = ()
    die_keys: bool = False
    each_copy: bool = False
    """Two copies of a card in hand are different choices."""
    asked: bool = False


UNASKED = PanelMode()


class TableProps(Value, frozen=True):
    columns: ColumnsProps
    dice: TrayProps | DiceOverlay
    hand: HandProps


def table_props(scene: Scene, mode: PanelMode, highlight: Highlight, cost: CostTracker) -> TableProps:
    table, playback = scene.table, scene.playback
    view, (names, owners) = table.position, _owners(table.seats, table.seat)
    glyphs: Glyphs = "ascii" if scene.ascii else "lines" if scene.few_colours else "blocks"
    if playback:
        before = playback.before.position or view
        display = display_at(view, before, names, playback.events, playback.frame)
        note = cost.wordings(view if display.view is view else before)
        display = _with_forfeit(display, table)
        return _props(display, names, owners, UNASKED, NO_HIGHLIGHT, note, glyphs)
    banner = winner_banner(view, view.phase.winner, names) if isinstance(view.phase, Over) else None
    display = _with_forfeit(DisplayState(view, _markings(view, table.events, highlight), banner=banner), table)
    return _props(display, names, owners, mode, highlight, cost.wordings(view), glyphs)


@lru_cache(maxsize=1024)
def _owners(seats: tuple[SeatView, ...], viewer: Seat | None) -> tuple[tuple[str, ...], tuple[Owner, ...]]:
    owners = [Owner(one.name, seat_label(one, mine=seat == viewer)) for seat, one in enumerate(seats)]
    return tuple([one.name for one in seats]), tuple(owners)


def _with_forfeit(display: DisplayState, table: TableView) -> DisplayState:
    """The last one standing is not celebrated if they have forfeited."""
    view, result, banner = display.view, table.result, display.banner
    if result is None or not isinstance(view.phase, Over) or view.phase.winner in result.winners:
        return display
    words = verdict(result, table.names, view.seat, by_forfeit=table.by_forfeit)
    if banner and banner.word in ("YOU WIN!", "WINNER"):
        won = Banner("YOU WIN!" if view.seat in result.winners else "WINNER", words, view.phase.winner, banner.frame)
        banner = won if result.winners else None
    if result.winners:
        view = replace(view, phase=Over(result.winners[0]))
    overlay = display.overlay or (draw_announcement, Announcement("Game over", f"{words} {result.reason}"))
    return DisplayState(view, display.markings, overlay, banner)


def _props(
    display: DisplayState,
    names: tuple[str, ...],
    owners: tuple[Owner, ...],
    mode: PanelMode,
    highlight: Highlight,
    note: tuple[str, ...],
    glyphs: Glyphs,
) -> TableProps:
    view, markings, overlay, banner = display.view, display.markings, display.overlay, display.banner
    shown = _previewed(view, highlight.action) if highlight.action else view
    open_table = public_state(shown)
    previewing = shown is not view and boards_of(open_table, UNMARKED) != boards_of(public_state(view), UNMARKED)
    if overlay is None and isinstance(view.phase, (Arranging, NopeWindow, Over)):
        overlay = _overlay(view, names)
    if overlay is None:
        cursor = highlight.cursor.die if isinstance(highlight.cursor, InTray) else None
        marked = tuple([click_target.die for click_target in highlight.picked if isinstance(click_target, InTray)])
        tray = tray_of(open_table, names, cursor, marked, mode.die_keys)
        if shown is not view and tray != tray_of(public_state(view), names, cursor, marked, mode.die_keys):
            previewing = True
    boards, close_up = _boards(shown, open_table, markings, mode, highlight)
    placed = [
        BoardProps(board, owners[board.seat], glyphs, board.seat == view.seat, close_up=close_up is not None)
        for board in boards
    ]
    if view.seat is not None:
        placed[-1] = replace(placed[-1], note=note if placed[-1].mine else (), previewing=previewing)
    columns = ColumnsProps(tuple(placed), close_up, mode.click_scope, mode.board, banner)
    return TableProps(columns, overlay or tray, _hand(view, names, mode, highlight))


def _previewed(view: View, action: Action) -> View:
    """The boards and dice as the action would leave them. Hands and discards stay, as the question is about those."""
    after = preview(view, action)
    players = [replace(now, board=then.board) for now, then in zip(view.players, after.players, strict=True)]
    return replace(after, players=tuple(players), hand=view.hand)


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


def _boards(
    view: View, open_table: Table, markings: Markings, mode: PanelMode, highlight: Highlight
) -> tuple[tuple[SeatBoard, ...], CloseUp | None]:
    boards, me = boards_of(open_table, markings), view.seat
    if view.draft is not None and me is not None:
        return (draft_board(me, boards[me].header, view.draft, markings),), CloseUp()
    if mode.close_up and mode.board is not None:
        secret = view.hand[len(view.players[mode.board].known) :] if mode.board == me else ()
        return (boards[mode.board],), CloseUp(
            secret, highlight.cursor if isinstance(highlight.cursor, InPile) else None
        )
    # The viewer's board comes last, next to their hand. The turn still passes in reading order.
    first = 0 if me is None else me + 1
    return (*boards[first:], *boards[:first]), None


def _overlay(view: View, names: tuple[str, ...]) -> DiceOverlay:
    match view.phase:
        case NopeWindow(_, seat, play, nopes):
            return draw_chain, NopeChain(
                names[seat], play.card, tuple([names[one] for one in nopes]), seat == view.seat
            )
        case Over(winner):
            left = card_count(view.players[winner].cards_left)
            return draw_announcement, Announcement(f"★ {names[winner]} wins", f"{left} left after {view.turn} turns")
    if view.seat is not None and (player := view.players[view.seat]).ability:
        return draw_announcement, Announcement(f"On doubles: {player.ability}", ability_text(player).does)
    return draw_announcement, Announcement("Setting up", "Each player stacks 18 cards in six columns of three.")


def _hand(view: View, names: tuple[str, ...], mode: PanelMode, highlight: Highlight) -> HandProps:
    if isinstance(view.phase, Arranging):
        ready = len(names) - len(view.awaited)
        return replace(GOAL_IN_PLACE_OF_HAND, note=f"{ready} of {len(names)} ready")
    if view.seat is None:
        player = view.players[view.active]
        return watched_hand(names[view.active], player.known, player.unknown)
    return own_hand(view, highlight, mode.hand_keys, asked=mode.asked, each_copy=mode.each_copy)
