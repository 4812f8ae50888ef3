"""What is happening and who is awaited, for a viewer who is not being asked."""

from engine.chance import Auction, Betting, Naming, Opening, Over, PricedOut, Rolling, View
from engine.lobby.views import TableView
from engine.wording import dollars
from tui.chance.wording import names_or_count, needed_dice
from tui.question import Question


def waiting_question(table: TableView) -> Question:
    view: View = table.position
    text = _waiting_text(table, view)
    return Question(text, id=text, note=_viewer_note(view))


def _waiting_text(table: TableView, view: View) -> str:
    seats = table.seats
    match view.phase:
        case Opening():
            return f"{seats[view.banker].name}, the banker, opens the auction."
        case Auction(bid, leader):
            lead = "No bids yet" if leader is None else f"{seats[leader].name} bids {dollars(bid)}"
            if leader is not None and leader == view.seat:
                lead = f"You lead with {dollars(bid)}"
            return f"{lead}. Waiting for {_awaited(table, view, 22)}."
        case Betting():
            return f"Side bets. Waiting for {_awaited(table, view, 38)}."
        case Rolling(sale):
            return f"{seats[sale.roller].name} needs {needed_dice(view.board)}."
        case Naming(sale):
            return f"{seats[sale.roller].name} may name the joker."
        case Over(result):
            return result.reason


def _awaited(table: TableView, view: View, room: int) -> str:
    return names_or_count([table.seats[seat].name for seat in view.awaited], room)


def _viewer_note(view: View) -> str:
    """What the viewer has riding on the wait."""
    seat, phase, sale = view.seat, view.phase, view.sale
    if seat is None or isinstance(phase, Over):
        return ""
    if view.players[seat].out:
        return "You are out of money and out of the game, but welcome to watch."
    if isinstance(phase, Auction):
        if seat == phase.leader:
            return "If nobody tops your bid, the dice are yours."
        if seat in phase.sitting_out:
            priced_out = PricedOut(seat) in view.calls
            return f"{'You cannot top the bid' if priced_out else 'You are sitting out'}. Side bets come next."
        return "You passed. You are asked again if someone raises." if seat in phase.passed else ""
    if sale is None:
        return "Once the banker has spoken, anyone may bid."
    if seat == sale.roller:
        return f"The dice are yours for {dollars(sale.stake)}. You roll once the others have bet."
    bet = view.sealed_bet or next((bet for bet in view.bets if bet.seat == seat), None)
    if bet is None:
        return "You have no side bet on this turn."
    hope = "made" if bet.on == "yes" else "missed"
    return f"You bet {dollars(bet.amount)} on {bet.on.title()}: you win if the card is {hope}."
