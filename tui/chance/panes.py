"""From a scene to its panes. This runs for every viewer on every key, so it only picks facts out."""

from functools import lru_cache

from msgspec.structs import replace

from engine.chance import CHIP, Auction, Betting, NameJoker, Naming, Opening, View
from engine.lobby.views import SeatView
from tui.chance.advice import advice_on
from tui.chance.bids_pane import BidsFacts, draw_bid_board, draw_bid_column, gavel_at, gavel_by_passes
from tui.chance.card_pane import CardFacts, draw_card
from tui.chance.chip_places import PlacesFacts, draw_chip_places
from tui.chance.chip_rows import draw_chip_rows
from tui.chance.coach_pane import CoachFacts, draw_coach
from tui.chance.cues import STILL, Cue, before_throw, cue_at, view_at
from tui.chance.doings import Floor
from tui.chance.layout import Layout, layout_of
from tui.chance.purses import ChipsFacts
from tui.chance.tray_pane import die_at, draw_tray
from tui.chance.tray_story import Going, TrayFacts
from tui.kit.pane import Box, Pane
from tui.kit.presenter import Scene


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
    card = CardFacts(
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
    tray = TrayFacts(
        names, cue, board, sale, view.throw, view.throws_left, told, view.result, naming, going, picked, tall
    )
    floor = Floor(view.players, view.banker, view.phase, view.calls, view.settlement, settling, view.sealed_bet)
    chips = ChipsFacts(view.players, seats, view.seat, view.banker, view.awaited, view.settlement)
    panes = (
        Pane("card", layout.card, draw_card, card),
        Pane("dice", layout.dice, draw_tray, tray, die_at),
        Pane("bids", layout.bids, draw_bid_board if layout.grand else draw_bid_column, BidsFacts(floor, names, gavel)),
        Pane("chips", layout.chips, draw_chip_places, PlacesFacts(chips, floor))
        if layout.grand
        else Pane("chips", layout.chips, draw_chip_rows, chips),
    )
    return (*panes, Pane("coach", layout.coach, draw_coach, _coach(view, cue))) if layout.coach else panes


def _coach(view: View, cue: Cue) -> CoachFacts:
    if cue.settling:
        return CoachFacts("settled", advice_on(replace(before_throw(view, named=cue.named), throws_left=1)), 0, 0)
    advice, sale = advice_on(view), view.sale
    if isinstance(view.phase, Opening | Auction):
        return CoachFacts("auction", advice, view.standing_bid + CHIP, view.throws_left)
    if sale is None:
        return CoachFacts("over", None, 0, 0)
    return CoachFacts("bets" if isinstance(view.phase, Betting) else "rolling", advice, sale.stake, view.throws_left)
