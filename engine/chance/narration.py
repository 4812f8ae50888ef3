"""Events as sentences for the log, and how long they take to sink in."""

from collections.abc import Iterable, Sequence

from engine.chance import events as e
from engine.chance.board import Board
from engine.chance.cards import DICE, JOKER
from engine.chance.stakes import Sale, Settlement
from engine.wording import dollars, listed

_SECONDS: dict[type, float] = {
    e.CardTurned: 1.5,
    e.BidMade: 1.0,
    e.Passed: 0.3,
    e.SatOut: 0.3,
    e.LastChanceCalled: 2.0,
    e.Sold: 0.8,
    e.BetSealed: 0.2,
    e.BetShown: 0.3,
    e.Thrown: 1.4,
    e.JokerNamed: 0.9,
    e.JokerDeclined: 0.6,
    e.Settled: 1.6,
    e.WentBroke: 1.2,
}
_LONGEST_DWELL = 4.5


def dwell(events: Sequence[e.Event]) -> float:
    return min(sum(_SECONDS.get(type(event), 0.0) for event in events), _LONGEST_DWELL)


def narrate(event: e.Event, names: Sequence[str]) -> str:
    match event:
        case e.BankerChosen(seat):
            return f"{names[seat]} is the banker."
        case e.CardTurned(card, number, of):
            return f"Card {number} of {of}: {_spaced(card.faces)} in {card.rolls} rolls pays {dollars(card.payoff)}."
        case e.AuctionOpened(board=board):
            article = "a " if len(board.needs) == 1 else ""
            return f"The card is up again. It needs {article}{_spaced(board.needs)}." if any(board.filled) else ""
        case e.BidMade(seat, amount):
            return f"{names[seat]} bids {dollars(amount)}."
        case e.Passed(seat):
            return f"{names[seat]} passes."
        case e.SatOut(seat):
            return f"{names[seat]} sits this auction out."
        case e.PricedOut(seat):
            return f"{names[seat]} cannot top that."
        case e.LastChanceCalled(seat, stake):
            return f"{names[seat]} calls LAST CHANCE and stakes everything: {dollars(stake)}!"
        case e.Sold(sale):
            return _sold(sale, names[sale.roller])
        case e.BetSealed():
            return ""
        case e.BetShown(seat, bet):
            return f"{names[seat]} " + (
                f"bets {dollars(bet.amount)} on {bet.on.title()}." if bet else "makes no side bet."
            )
        case e.Thrown(seat, throw, board):
            faces = _spaced(die.face for die in throw.dice)
            kept = _spaced(die.face for die in throw.dice if die.slot is not None)
            landing = f"keeps {kept}" if kept else "no match yet" if JOKER in board.needs else "no match"
            return f"{names[seat]} throws {faces} ({throw.number} of {board.card.rolls}): {landing}."
        case e.JokerNamed(seat, face, board=board):
            return f"{names[seat]} makes the joker a {face}: {_tally(board)}."
        case e.JokerDeclined(seat):
            return f"{names[seat]} leaves the joker open."
        case e.Settled(settlement):
            return _settled(settlement, names[settlement.sale.roller])
        case e.BetSettled(bet, won):
            return f"{names[bet.seat]} {'wins' if won else 'loses'} {dollars(bet.amount)} on {bet.on.title()}."
        case e.WentBroke(seat):
            return f"{names[seat]} is broke, and out of the game."
        case e.GameEnded(result):
            winners = [names[seat] for seat in result.winners]
            if len(winners) > 1:
                return f"{listed(winners)} share the win."
            return f"{winners[0]} wins the game." if winners else result.reason


def _spaced(faces: Iterable[int]) -> str:
    return " ".join("J" if face == JOKER else str(face) for face in faces)


def _tally(board: Board) -> str:
    return f"{sum(board.filled)} of {DICE} dice are on the card"


def _sold(sale: Sale, name: str) -> str:
    match sale.how:
        case "bid":
            return f"Sold to {name} for {dollars(sale.stake)}."
        case "unbid":
            return f"No bids, so {name}, the richest, must roll for {dollars(sale.stake)}."
        case "last_chance":
            return f"{name} takes the dice, and must make the card or go out."


def _settled(settlement: Settlement, name: str) -> str:
    if settlement.made:
        return f"{name} makes the card and wins {dollars(settlement.board.card.payoff)}!"
    return f"{name} misses the card and loses {dollars(settlement.sale.stake)}."
