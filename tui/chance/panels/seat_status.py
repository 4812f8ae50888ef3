"""What each seat has said or staked this turn, in a few words."""

from engine.chance import (
    Auction,
    Bet,
    Betting,
    BidMade,
    Call,
    Naming,
    Opening,
    Over,
    Phase,
    Player,
    PricedOut,
    Rolling,
    Sale,
    Settlement,
)
from engine.game import Result, Seat, Value
from engine.wording import dollars, ordinal
from tui.render import theme
from tui.render.lines import Line, Span, line_width


class TurnState(Value, frozen=True):
    """The turn as everyone sees it, with the viewer's own bet for as long as it is sealed."""

    players: tuple[Player, ...]
    banker: Seat
    phase: Phase
    calls: tuple[Call, ...]
    settlement: Settlement | None
    settling: bool
    """The settlement is this turn's, and is being shown."""
    sealed_bet: Bet | None
    open_bets: bool = False


def status_line(turn: TurnState, seat: Seat, width: int) -> Line:
    """At most `width` cells, which must be 15 or more."""
    phase, settlement = turn.phase, turn.settlement
    if isinstance(phase, Over):
        return _placing(phase.result, turn.players[seat], seat)
    if turn.settling and settlement and settlement.gains[seat]:
        return _outcome(settlement, seat)
    if turn.players[seat].out:
        return (("out of the game", theme.FAINT),)
    match phase:
        case Opening() if seat == turn.banker:
            return (("banker, opens…", theme.GOLD),)
        case Opening():
            return _outcome(settlement, seat) if settlement and settlement.gains[seat] else ()
        case Auction():
            return _calls(turn, phase, seat, width)
        case Betting(sale) | Rolling(sale) | Naming(sale) if seat == sale.roller:
            return _stake(sale, width)
        case Betting(waiting=waiting) if seat in waiting or not turn.open_bets:
            return (("deciding…", theme.FAINT),) if seat in waiting else _sealed(turn.sealed_bet, seat, width)
        case Betting(bets=bets) | Rolling(bets=bets) | Naming(bets=bets):
            return next((_bet_label(bet) for bet in bets if bet.seat == seat), (("no side bet", theme.FAINT),))


def _calls(turn: TurnState, auction: Auction, seat: Seat, width: int) -> Line:
    """The seat's bids in order, as many as fit, and then where it stands."""
    bids = [call.amount for call in turn.calls if isinstance(call, BidMade) and call.seat == seat]
    said: list[Span]
    if seat == auction.leader:
        said = [(f" {dollars(bids.pop())} ", theme.FOCUS), (" leads", theme.GOLD)]
    elif seat in auction.sitting_out:
        said = [("priced out" if PricedOut(seat) in turn.calls else "sits out", theme.MUTED)]
    else:
        said = [("passes", theme.MUTED) if seat in auction.passed else ("deciding…", theme.FAINT)]
    while bids and line_width(said) + len(earlier := f"{dollars(bids.pop())} ") <= width:
        said.insert(0, (earlier, theme.FAINT))
    return tuple(said)


def _stake(sale: Sale, width: int) -> Line:
    if sale.how == "last_chance":
        return ((" LAST CHANCE ", theme.FOCUS),)
    stake = dollars(sale.stake)
    return (" ROLLS ", theme.FOCUS), (f" for {stake}" if len(stake) + 12 <= width else f" {stake}", theme.STRONG)


def _sealed(own: Bet | None, seat: Seat, width: int) -> Line:
    if own and own.seat == seat:
        return *_bet_label(own), (" sealed" if width >= 19 else " ■", theme.SPEECH)
    return (("■ sealed", theme.SPEECH),)


def _bet_label(bet: Bet) -> Line:
    side = ("▲ YES", theme.GREAT) if bet.on == "yes" else ("▼ NO ", theme.DANGER)
    return side, (f" {dollars(bet.amount)}", theme.TEXT)


def _outcome(settlement: Settlement, seat: Seat) -> Line:
    won = settlement.gains[seat] > 0
    if seat == settlement.sale.roller:
        words = "made the card" if won else "missed it"
    else:
        words = f"{'won' if won else 'lost'} on {'Yes' if won == settlement.made else 'No'}"
    return ((f"✓ {words}", theme.GOOD) if won else (f"✗ {words}", theme.BAD),)


def _placing(result: Result, player: Player, seat: Seat) -> Line:
    if seat in result.winners:
        return ((" ★ WINNER ★ ", theme.FOCUS),)
    why = ", went broke" if player.out else "" if player.cards else ", no card"
    return (ordinal(result.places[seat]), theme.TEXT), (why, theme.MUTED)
