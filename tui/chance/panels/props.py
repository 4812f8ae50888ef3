"""From a scene to its panels. This runs for every viewer on every key, so it only picks out props."""

from functools import lru_cache

from msgspec.structs import replace

from engine.chance import CHIP, Auction, Betting, NameJoker, Naming, Opening, View
from engine.lobby.views import SeatView
from tui.chance.animation import NO_ANIMATION, Keyframe, before_throw, keyframe_at, view_at
from tui.chance.layout import Layout, layout_of
from tui.chance.panels.bids import BidsProps, closing_call_at, closing_call_by_passes, draw_bid_board, draw_bid_column
from tui.chance.panels.card import CardProps, draw_card
from tui.chance.panels.chip_rows import draw_chip_rows
from tui.chance.panels.chip_stacks import StacksProps, draw_chip_stacks
from tui.chance.panels.coach import CoachProps, draw_coach
from tui.chance.panels.dice import die_at, draw_tray
from tui.chance.panels.dice_content import AuctionClosing, TrayProps
from tui.chance.panels.player_summary import ChipsProps
from tui.chance.panels.seat_status import TurnState
from tui.chance.questions.advice import advice_on
from tui.presenter import Scene
from tui.render.pane import Box, Pane


def panes_of(scene: Scene, area: Box) -> tuple[tuple[Pane, ...], Box]:
    table, moment = scene.table, scene.moment
    view, keyframe = table.position, NO_ANIMATION
    if moment:
        keyframe = keyframe_at(moment.events, moment.frame)
        view = view_at(keyframe, moment.events, moment.before.position or view, view)
    closing_call = 0
    if isinstance(view.phase, Auction):
        timed = table.deadline is not None or scene.seconds_left is not None
        closing_call = (
            closing_call_at(scene.seconds_left) if timed else closing_call_by_passes(view.phase, len(view.awaited))
        )
    picked = scene.focus.value.face if scene.focus and isinstance(scene.focus.value, NameJoker) else None
    layout = layout_of(area, len(table.seats), table.coach)
    return _panes(view, table.seats, layout, keyframe, closing_call, picked, tall=not scene.ascii), layout.log


@lru_cache(maxsize=4096)
def _panes(
    view: View,
    seats: tuple[SeatView, ...],
    layout: Layout,
    keyframe: Keyframe,
    closing_call: int,
    picked: int | None,
    *,
    tall: bool,
) -> tuple[Pane, ...]:
    names, sale, settling = tuple([seat.name for seat in seats]), view.sale, keyframe.settling
    landed = view.throw.slots if view.throw else ()
    board = view.board
    card = CardProps(
        board,
        view.card_number,
        view.card_count,
        () if keyframe.kind in ("tumble", "fallen") else landed,
        settling and not board.finished,
        keyframe.kind == "deal",
        tall,
    )
    settlement = view.settlement if settling or sale is None else None
    naming, closing = isinstance(view.phase, Naming), None
    if closing_call and isinstance(view.phase, Auction) and view.phase.leader is not None:
        closing = AuctionClosing(closing_call, view.phase.leader, view.phase.bid)
    tray = TrayProps(
        names,
        keyframe,
        board,
        sale,
        view.throw,
        view.throws_left,
        settlement,
        view.result,
        naming,
        closing,
        picked,
        tall,
    )
    turn = TurnState(view.players, view.banker, view.phase, view.calls, view.settlement, settling, view.sealed_bet)
    chips = ChipsProps(view.players, seats, view.seat, view.banker, view.awaited, view.settlement)
    panes = (
        Pane("card", layout.card, draw_card, card),
        Pane("dice", layout.dice, draw_tray, tray, die_at),
        Pane(
            "bids",
            layout.bids,
            draw_bid_board if layout.large else draw_bid_column,
            BidsProps(turn, names, closing_call),
        ),
        Pane("chips", layout.chips, draw_chip_stacks, StacksProps(chips, turn))
        if layout.large
        else Pane("chips", layout.chips, draw_chip_rows, chips),
    )
    return (*panes, Pane("coach", layout.coach, draw_coach, _coach(view, keyframe))) if layout.coach else panes


def _coach(view: View, keyframe: Keyframe) -> CoachProps:
    if keyframe.settling:
        return CoachProps("settled", advice_on(replace(before_throw(view, named=keyframe.named), throws_left=1)), 0, 0)
    advice, sale = advice_on(view), view.sale
    if isinstance(view.phase, Opening | Auction):
        return CoachProps("auction", advice, view.standing_bid + CHIP, view.throws_left)
    if sale is None:
        return CoachProps("over", None, 0, 0)
    return CoachProps("bets" if isinstance(view.phase, Betting) else "rolling", advice, sale.stake, view.throws_left)
