"""The auction and the side bets: as a column beside the players, or where there is room as a board of its own."""

from msgspec.structs import replace

from engine.chance import MAX_SIDE_BET, Auction, Betting, BidMade, Naming, Opening, Over, Passed, Rolling, SatOut
from engine.game import Value
from engine.wording import dollars, signed
from tui.chance.panels.seat_status import TurnState, status_line
from tui.render import theme
from tui.render.lines import Line, Span, fit, gap, pad
from tui.render.shapes import framed, rule
from tui.widgets.panel import Panel

_CLOSING_CALLS: tuple[Line, ...] = (
    (),
    (("going once", theme.TITLE),),
    (("going twice", theme.DANGER),),
    (("last call!", theme.DANGER),),
)
_SALE_LABELS = {"bid": "the top bid", "unbid": "no bids: the richest", "last_chance": "all in"}
_NAME_WIDTH = 13
_STATUS_WIDTH = 17


class BidsProps(Value, frozen=True):
    turn: TurnState
    names: tuple[str, ...]
    closing_call: int
    """From 0, while there is time, to 3."""
    large: bool


def closing_call_at(seconds_left: int | None) -> int:
    return 0 if seconds_left is None or seconds_left > 5 else 1 if seconds_left > 3 else 2 if seconds_left > 1 else 3


def closing_call_by_passes(auction: Auction, awaited: int) -> int:
    """Where no clock runs, as against bots, the auctioneer counts the rivals who drop away."""
    return 0 if auction.leader is None or not auction.passed else 1 if awaited > 1 else 2


def draw_bids(props: BidsProps, width: int, height: int) -> list[Line]:
    return (_draw_board if props.large else _draw_column)(props, width, height)


def _draw_column(props: BidsProps, width: int, height: int) -> list[Line]:
    """Each seat's row is level with its row of chips."""
    turn = props.turn
    header = rule(width, ((_title(turn), theme.GOLD),), _CLOSING_CALLS[props.closing_call])
    return [header, *[(gap(2), *status_line(turn, seat, width - 2)) for seat in range(len(turn.players))]]


def _draw_board(props: BidsProps, width: int, height: int) -> list[Line]:
    turn, room = props.turn, width - 4
    if isinstance(turn.phase, Opening | Auction):
        body = _bid_history(props, room, height - 2)
    elif isinstance(turn.phase, Over):
        body = _standings(props, turn.phase, room)
    else:
        body = _side_bets(props, turn.phase, room)
    note = _CLOSING_CALLS[props.closing_call]
    if isinstance(turn.phase, Betting):
        note = (("shown as they are placed" if turn.open_bets else "sealed until all are in", theme.MUTED),)
    elif turn.settlement and isinstance(turn.phase, Opening):
        note = (("how the last turn paid", theme.MUTED),)
    return framed(body, width, height, _title(turn), note)


def _title(turn: TurnState) -> str:
    return (
        "Bids"
        if isinstance(turn.phase, Opening | Auction)
        else "Places"
        if isinstance(turn.phase, Over)
        else "Side bets"
    )


def _bar(share: float, width: int, style: theme.TextStyle) -> Span:
    return "━" * max(round(min(share, 1) * width), 1), style


def _bid_history(props: BidsProps, width: int, height: int) -> list[Line]:
    """Call by call, the latest last. Passes that a raise has cancelled are the first to give up their rows."""
    turn = props.turn
    if not turn.calls:
        return _last_payouts(props) or [((f"{props.names[turn.banker]}, the banker, speaks first.", theme.MUTED),)]
    top = max((place for place, call in enumerate(turn.calls) if isinstance(call, BidMade)), default=-1)
    shown = list(enumerate(turn.calls))
    stale = [(place, call) for place, call in shown if place < top and not isinstance(call, BidMade)]
    for dropped in stale[: max(len(shown) - height, 0)]:
        shown.remove(dropped)
    richest = max(player.cash for player in turn.players)
    rows: list[Line] = []
    for place, call in shown[-height:]:
        name = pad(props.names[call.seat], _NAME_WIDTH)
        if isinstance(call, BidMade):
            text, bar = (theme.STRONG, theme.GOLD) if place == top else (theme.MUTED, theme.FAINT)
            amount = (f"{dollars(call.amount):>8} ", text)
            leads = (" leads" if place == top else "", theme.GOLD)
            rows.append(((name, text), amount, _bar(call.amount / richest, width - _NAME_WIDTH - 15, bar), leads))
        else:
            words = (
                "passes" if isinstance(call, Passed) else "sits out" if isinstance(call, SatOut) else "is priced out"
            )
            rows.append(((f"{name}{words:>8}", theme.MUTED if place > top else theme.FAINT),))
    return rows


def _last_payouts(props: BidsProps) -> list[Line]:
    settlement = props.turn.settlement
    if settlement is None:
        return []
    turn = replace(props.turn, settling=True)
    return [
        (
            (pad(props.names[seat], _NAME_WIDTH), theme.MUTED),
            *fit(status_line(turn, seat, _STATUS_WIDTH), _STATUS_WIDTH),
            _gain(gain),
        )
        for seat, gain in enumerate(settlement.gains)
        if gain
    ]


def _gain(amount: int) -> Span:
    return f"{signed(amount):>9}", theme.GREAT if amount > 0 else theme.DANGER


def _side_bets(props: BidsProps, phase: Betting | Rolling | Naming, width: int) -> list[Line]:
    turn, sale = props.turn, phase.sale
    bets = {bet.seat: bet for bet in phase.bets}
    rows: list[Line] = []
    for seat, player in enumerate(turn.players):
        gain = turn.settlement.gains[seat] if turn.settling and turn.settlement else 0
        if player.out and not gain:
            continue
        tail: Line = ()
        if gain:
            tail = (_gain(gain),)
        elif seat == sale.roller:
            tail = ((_SALE_LABELS[sale.how], theme.MUTED),)
        elif bet := bets.get(seat):
            style = theme.GOOD if bet.on == "yes" else theme.BAD
            tail = (_bar(bet.amount / MAX_SIDE_BET, min(width - _NAME_WIDTH - _STATUS_WIDTH, 20), style),)
        name = (pad(props.names[seat], _NAME_WIDTH), theme.STRONG if seat == sale.roller else theme.TEXT)
        rows.append((name, *fit(status_line(turn, seat, _STATUS_WIDTH), _STATUS_WIDTH), *tail))
    return rows


def _standings(props: BidsProps, over: Over, width: int) -> list[Line]:
    turn, rows = props.turn, []
    richest = max(player.cash for player in turn.players)
    for seat in sorted(range(len(turn.players)), key=over.result.places.__getitem__):
        cash, won = turn.players[seat].cash, seat in over.result.winners
        style = theme.STRONG if won else theme.TEXT
        bar = (
            (_bar(cash / richest, width - _NAME_WIDTH - _STATUS_WIDTH - 9, theme.GOLD if won else theme.FAINT),)
            if cash
            else ()
        )
        name = (pad(props.names[seat], _NAME_WIDTH), style)
        rows.append(
            (name, *fit(status_line(turn, seat, _STATUS_WIDTH), _STATUS_WIDTH), (f"{dollars(cash):>8} ", style), *bar)
        )
    return rows


class BidsPanel(Panel):
    """Who has bid what in the auction, and then the side bets."""

    draw = draw_bids
