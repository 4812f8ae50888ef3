"""The auction and the side bets: as a column beside the players, or where there is room as a board of its own."""

from typing import NamedTuple

from engine.chance import (
    MAX_SIDE_BET,
    Auction,
    Betting,
    BidMade,
    Naming,
    Opening,
    Over,
    Passed,
    Rolling,
    SatOut,
    signed,
)
from tui.chance.panels.seat_status import Floor, doing
from tui.chance.wording import dollars
from tui.render import theme
from tui.render.lines import Line, Span, fit, gap, pad
from tui.render.shapes import framed, rule

_GAVEL: tuple[Line, ...] = (
    (),
    (("going once", theme.TITLE),),
    (("going twice", theme.DANGER),),
    (("last call!", theme.DANGER),),
)
_HOW = {"bid": "the top bid", "unbid": "no bids: the richest", "last_chance": "all in"}
_NAME = 13
_DOING = 17


class BidsProps(NamedTuple):
    floor: Floor
    names: tuple[str, ...]
    gavel: int
    """From 0, while there is time, to 3."""


def gavel_at(seconds_left: int | None) -> int:
    return 0 if seconds_left is None or seconds_left > 5 else 1 if seconds_left > 3 else 2 if seconds_left > 1 else 3


def gavel_by_passes(auction: Auction, awaited: int) -> int:
    """Where no clock runs, as against bots, the auctioneer counts the rivals who drop away."""
    return 0 if auction.leader is None or not auction.passed else 1 if awaited > 1 else 2


def draw_bid_column(props: BidsProps, width: int, height: int) -> list[Line]:
    """Each seat's row is level with its row of chips."""
    floor = props.floor
    header = rule(width, ((_title(floor), theme.GOLD),), _GAVEL[props.gavel])
    return [header, *[(gap(2), *doing(floor, seat, width - 2)) for seat in range(len(floor.players))]]


def draw_bid_board(props: BidsProps, width: int, height: int) -> list[Line]:
    floor, room = props.floor, width - 4
    if isinstance(floor.phase, Opening | Auction):
        body = _ladder(props, room, height - 2)
    elif isinstance(floor.phase, Over):
        body = _standings(props, floor.phase, room)
    else:
        body = _wagers(props, floor.phase, room)
    note = _GAVEL[props.gavel]
    if isinstance(floor.phase, Betting):
        note = (("sealed until all are in", theme.MUTED),)
    elif floor.settlement and isinstance(floor.phase, Opening):
        note = (("how the last turn paid", theme.MUTED),)
    return framed(body, width, height, _title(floor), note)


def _title(floor: Floor) -> str:
    return (
        "Bids"
        if isinstance(floor.phase, Opening | Auction)
        else "Places"
        if isinstance(floor.phase, Over)
        else "Side bets"
    )


def _bar(share: float, width: int, style: theme.TextStyle) -> Span:
    return "━" * max(round(min(share, 1) * width), 1), style


def _ladder(props: BidsProps, width: int, height: int) -> list[Line]:
    """Call by call, the latest last. Passes that a raise has cancelled are the first to give up their rows."""
    floor = props.floor
    if not floor.calls:
        return _recap(props) or [((f"{props.names[floor.banker]}, the banker, speaks first.", theme.MUTED),)]
    top = max((place for place, call in enumerate(floor.calls) if isinstance(call, BidMade)), default=-1)
    shown = list(enumerate(floor.calls))
    stale = [(place, call) for place, call in shown if place < top and not isinstance(call, BidMade)]
    for dropped in stale[: max(len(shown) - height, 0)]:
        shown.remove(dropped)
    richest = max(player.cash for player in floor.players)
    rows: list[Line] = []
    for place, call in shown[-height:]:
        name = pad(props.names[call.seat], _NAME)
        if isinstance(call, BidMade):
            text, bar = (theme.STRONG, theme.GOLD) if place == top else (theme.MUTED, theme.FAINT)
            amount = (f"{dollars(call.amount):>8} ", text)
            leads = (" leads" * (place == top), theme.GOLD)
            rows.append(((name, text), amount, _bar(call.amount / richest, width - _NAME - 15, bar), leads))
        else:
            words = (
                "passes" if isinstance(call, Passed) else "sits out" if isinstance(call, SatOut) else "is priced out"
            )
            rows.append(((f"{name}{words:>8}", theme.MUTED if place > top else theme.FAINT),))
    return rows


def _recap(props: BidsProps) -> list[Line]:
    settlement = props.floor.settlement
    if settlement is None:
        return []
    floor = props.floor._replace(settling=True)
    return [
        ((pad(props.names[seat], _NAME), theme.MUTED), *fit(doing(floor, seat, _DOING), _DOING), _gain(gain))
        for seat, gain in enumerate(settlement.gains)
        if gain
    ]


def _gain(amount: int) -> Span:
    return f"{signed(amount):>9}", theme.GREAT if amount > 0 else theme.DANGER


def _wagers(props: BidsProps, phase: Betting | Rolling | Naming, width: int) -> list[Line]:
    floor, sale = props.floor, phase.sale
    bets = {} if isinstance(phase, Betting) else {bet.seat: bet for bet in phase.bets}
    rows: list[Line] = []
    for seat, player in enumerate(floor.players):
        gain = floor.settlement.gains[seat] if floor.settling and floor.settlement else 0
        if player.out and not gain:
            continue
        tail: Line = ()
        if gain:
            tail = (_gain(gain),)
        elif seat == sale.roller:
            tail = ((_HOW[sale.how], theme.MUTED),)
        elif bet := bets.get(seat):
            style = theme.GOOD if bet.on == "yes" else theme.BAD
            tail = (_bar(bet.amount / MAX_SIDE_BET, min(width - _NAME - _DOING, 20), style),)
        name = (pad(props.names[seat], _NAME), theme.STRONG if seat == sale.roller else theme.TEXT)
        rows.append((name, *fit(doing(floor, seat, _DOING), _DOING), *tail))
    return rows


def _standings(props: BidsProps, over: Over, width: int) -> list[Line]:
    floor, rows = props.floor, []
    richest = max(player.cash for player in floor.players)
    for seat in sorted(range(len(floor.players)), key=over.result.places.__getitem__):
        cash, won = floor.players[seat].cash, seat in over.result.winners
        style = theme.STRONG if won else theme.TEXT
        bar = (_bar(cash / richest, width - _NAME - _DOING - 9, theme.GOLD if won else theme.FAINT),) if cash else ()
        name = (pad(props.names[seat], _NAME), style)
        rows.append((name, *fit(doing(floor, seat, _DOING), _DOING), (f"{dollars(cash):>8} ", style), *bar))
    return rows
