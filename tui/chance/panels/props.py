"""From a scene to its panels. This runs for every viewer on every key, so it only picks out props."""

from msgspec.structs import replace

from engine.chance import CHIP, Auction, Betting, NameJoker, Naming, Opening, Over, View
from engine.game import Value
from engine.lobby.views import SeatView
from tui.chance.animation import NO_ANIMATION, Keyframe, before_throw, keyframe_at, view_at
from tui.chance.panels.bids import BidsProps, closing_call_at, closing_call_by_passes
from tui.chance.panels.card import CardProps
from tui.chance.panels.chip_stacks import StacksProps
from tui.chance.panels.coach import CoachProps
from tui.chance.panels.dice_content import AuctionClosing, TrayProps
from tui.chance.panels.player_summary import ChipsProps
from tui.chance.panels.seat_status import TurnState
from tui.chance.questions.advice import advice_on
from tui.presenter import Scene


class TableProps(Value, frozen=True):
    card: CardProps
    dice: TrayProps
    bids: BidsProps
    chips: ChipsProps | StacksProps
    coach: CoachProps | None


def table_props(scene: Scene) -> TableProps:
    table, playback = scene.table, scene.playback
    view, keyframe = table.position, NO_ANIMATION
    if playback:
        keyframe = keyframe_at(playback.events, playback.frame)
        view = view_at(keyframe, playback.events, playback.before.position or view, view)
    if table.result and isinstance(view.phase, Over) and view.phase.result != table.result:
        view = replace(view, phase=replace(view.phase, result=table.result))  # Somebody forfeited.
    closing_call = 0
    if isinstance(view.phase, Auction):
        timed = table.deadline is not None or scene.seconds_left is not None
        closing_call = (
            closing_call_at(scene.seconds_left) if timed else closing_call_by_passes(view.phase, len(view.awaited))
        )
    picked = scene.focus.value.face if scene.focus and isinstance(scene.focus.value, NameJoker) else None
    return _props(view, table.seats, keyframe, closing_call, picked, table.coach, scene.large, not scene.ascii)


def _props(
    view: View,
    seats: tuple[SeatView, ...],
    keyframe: Keyframe,
    closing_call: int,
    picked: int | None,
    coach: bool,
    large: bool,
    tall: bool,
) -> TableProps:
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
    turn = TurnState(
        view.players, view.banker, view.phase, view.calls, view.settlement, settling, view.sealed_bet, view.open_bets
    )
    chips = ChipsProps(view.players, seats, view.seat, view.banker, view.awaited, view.settlement)
    return TableProps(
        card,
        tray,
        BidsProps(turn, names, closing_call, large),
        StacksProps(chips, turn) if large else chips,
        _coach(view, keyframe) if coach else None,
    )


def _coach(view: View, keyframe: Keyframe) -> CoachProps:
    if keyframe.settling:
        return CoachProps("settled", advice_on(replace(before_throw(view, named=keyframe.named), throws_left=1)), 0, 0)
    advice, sale = advice_on(view), view.sale
    if isinstance(view.phase, Opening | Auction):
        return CoachProps("auction", advice, view.standing_bid + CHIP, view.throws_left)
    if sale is None:
        return CoachProps("over", None, 0, 0)
    return CoachProps("bets" if isinstance(view.phase, Betting) else "rolling", advice, sale.stake, view.throws_left)
