"""What a player in plain mode is told unasked. The rest is in `describe.py`, and in the log."""

from engine.chance import (
    Auction,
    AuctionOpened,
    BetSettled,
    BetShown,
    Betting,
    CardTurned,
    Event,
    JokerDeclined,
    JokerNamed,
    Naming,
    Opening,
    Passed,
    PricedOut,
    SatOut,
    Thrown,
    View,
)
from engine.chance.narration import narrate
from engine.lobby.views import TableView
from engine.wording import counted, dollars, percent
from tui.chance.questions.advice import coach_advice
from tui.chance.wording import face_list, needed_dice


def news(table: TableView) -> list[str]:
    """One move. The others' passes, side bets and throws are left out, and how the card came out is told."""
    return list(filter(None, (_sentence(table, event) for event in table.events)))


def reminders(table: TableView) -> list[str]:
    view: View = table.position
    if view.me is None:
        return []
    cards = f" and {counted(len(view.me.cards), 'card')}" if view.me.cards else ""
    parts = [f"You have {dollars(view.me.cash)}{cards}."]
    if isinstance(view.phase, Naming) and view.throw:
        parts.append(f"The free dice show {face_list(view.throw.free)}.")
    if isinstance(view.phase, Opening | Auction | Betting) and (advice := coach_advice(table)):
        parts.append(f"Chance to make it: {percent(advice.chance)}.")
        if not isinstance(view.phase, Betting):
            limit = advice.best_bid_limit
            parts.append(f"Bids beat bets up to {dollars(limit)}." if limit else "A side bet beats bidding.")
    return parts


def _sentence(table: TableView, event: Event) -> str:
    match event:
        case AuctionOpened(board=board):
            view: View = table.position
            card = "Same card" if any(board.filled) else f"Card {view.card_number} of {view.card_count}"
            return f"{card}: {needed_dice(board)} in {board.card.rolls} rolls, for {dollars(board.card.payoff)}."
        case CardTurned() | BetShown(bet=None) | Passed() | SatOut():
            return ""
        case PricedOut(seat) | BetShown(seat) | Thrown(seat) | JokerNamed(seat) | JokerDeclined(seat):
            return narrate(event, table.names) if seat == table.seat else ""
        case BetSettled(bet) if bet.seat != table.seat:
            return ""
    return narrate(event, table.names)
