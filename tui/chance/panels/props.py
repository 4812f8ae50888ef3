"""From a scene to its panes. This runs for every viewer on every key, so it only picks facts out."""

from functools import lru_cache

from msgspec.structs import replace

from engine.chance import CHIP, Auction, Betting, NameJoker, Naming, Opening, View
from engine.lobby.views import SeatView
from tui.chance.advice import advice_on
from tui.chance.animation import STILL, Cue, before_throw, cue_at, view_at
from tui.chance.layout import Layout, layout_of
from tui.chance.panels.bids import BidsProps, draw_bid_board, draw_bid_column, gavel_at, gavel_by_passes
from tui.chance.panels.card import CardProps, draw_card
from tui.chance.panels.chip_rows import draw_chip_rows
from tui.chance.panels.chip_stacks import StacksProps, draw_chip_places
from tui.chance.panels.coach import CoachProps, draw_coach
from tui.chance.panels.dice import die_at, draw_tray
from tui.chance.panels.dice_content import Going, TrayProps
from tui.chance.panels.player_summary import ChipsProps
from tui.chance.panels.seat_status import Floor
from tui.presenter import Scene
from tui.render.pane import Box, Pane


def panes_of(scene: Scene, area: Box) -> tuple[tuple[Pane, ...], Box]:
    table, moment = scene.table, scene.moment
    view, cue = table.position, STILL
    if moment:
        cue = cue_at(moment.events, moment.frame)
        view = view_at(cue, moment.events, moment.before.position or view, view)
    gavel = 0
    if isinstance(view.phase, Auction):
        timed = table.deadline is not None or scene.seconds_left is not None
        gavel = gavel_at(scene.seconds_left) if timed else gavel_by_passes(view.phase, len(view.awaited))
    picked = scene.focus.value.face if scene.focus and isinstance(scene.focus.value, NameJoker) else None
    layout = layout_of(area, len(table.seats), table.coach)
    return _panes(view, table.seats, layout, cue, gavel, picked, tall=not scene.ascii), layout.log


@lru_cache(maxsize=4096)
def _panes(
    view: View, seats: tuple[SeatView, ...], layout: Layout, cue: Cue, gavel: int, picked: int | None, *, tall: bool
) -> tuple[Pane, ...]:
    names, sale, settling = tuple([seat.name for seat in seats]), view.sale, cue.settling
    landed = view.throw.slots if view.throw else ()
    board = view.board
    card = CardProps(
        board,
        view.card_number,
        view.card_count,
        () if cue.kind in ("tumble", "fallen") else landed,
        settling and not board.finished,
        cue.kind == "deal",
        tall,
    )
    told = view.settlement if settling or sale is None else None
    naming, going = isinstance(view.phase, Naming), None
    if gavel and isinstance(view.phase, Auction) and view.phase.leader is not None:
        going = Going(gavel, view.phase.leader, view.phase.bid)
    tray = TrayProps(
        names, cue, board, sale, view.throw, view.throws_left, told, view.result, naming, going, picked, tall
    )
    floor = Floor(view.players, view.banker, view.phase, view.calls, view.settlement, settling, view.sealed_bet)
    chips = ChipsProps(view.players, seats, view.seat, view.banker, view.awaited, view.settlement)
    panes = (
        Pane("card", layout.card, draw_card, card),
        Pane("dice", layout.dice, draw_tray, tray, die_at),
        Pane("bids", layout.bids, draw_bid_board if layout.grand else draw_bid_column, BidsProps(floor, names, gavel)),
        Pane("chips", layout.chips, draw_chip_places, StacksProps(chips, floor))
        if layout.grand
        else Pane("chips", layout.chips, draw_chip_rows, chips),
    )
    return (*panes, Pane("coach", layout.coach, draw_coach, _coach(view, cue))) if layout.coach else panes


def _coach(view: View, cue: Cue) -> CoachProps:
    if cue.settling:
        return CoachProps("settled", advice_on(replace(before_throw(view, named=cue.named), throws_left=1)), 0, 0)
    advice, sale = advice_on(view), view.sale
    if isinstance(view.phase, Opening | Auction):
        return CoachProps("auction", advice, view.standing_bid + CHIP, view.throws_left)
    if sale is None:
        return CoachProps("over", None, 0, 0)
    return CoachProps("bets" if isinstance(view.phase, Betting) else "rolling", advice, sale.stake, view.throws_left)
