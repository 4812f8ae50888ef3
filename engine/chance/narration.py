"""Events as sentences for the log, and how long they take to read."""

from collections.abc import Iterable, Sequence

from engine.chance.board import Board
from engine.chance.cards import DICE, JOKER
from engine.chance.events import (
    AuctionOpened,
    BankerChosen,
    BetSealed,
    BetSettled,
    BetShown,
    BidMade,
    CardTurned,
    Event,
    GameEnded,
    JokerDeclined,
    JokerNamed,
    LastChanceCalled,
    Passed,
    PricedOut,
    SatOut,
    Settled,
    Sold,
    Thrown,
    WentBroke,
)
from engine.chance.stakes import Sale, Settlement
from engine.wording import dollars, listed

_SECONDS: dict[type, float] = {
    CardTurned: 1.5,
    BidMade: 1.0,
    Passed: 0.3,
    SatOut: 0.3,
    LastChanceCalled: 2.0,
    Sold: 0.8,
    BetSealed: 0.2,
    BetShown: 0.3,
    Thrown: 1.4,
    JokerNamed: 0.9,
    JokerDeclined: 0.6,
    Settled: 1.6,
    WentBroke: 1.2,
}
_LONGEST_DWELL = 4.5


def dwell(events: Sequence[Event]) -> float:
    return min(sum(_SECONDS.get(type(event), 0.0) for event in events), _LONGEST_DWELL)


def narrate(event: Event, names: Sequence[str]) -> str:
    match event:
        case BankerChosen(seat):
            return f"{names[seat]} is the banker."
        case CardTurned(card, number, of):
            return f"Card {number} of {of}: {_spaced(card.faces)} in {card.rolls} rolls pays {dollars(card.payoff)}."
        case AuctionOpened(board=board):
            article = "a " if len(board.needs) == 1 else ""
            return f"The card is up again. It needs {article}{_spaced(board.needs)}." if any(board.filled) else ""
        case BidMade(seat, amount):
            return f"{names[seat]} bids {dollars(amount)}."
        case Passed(seat):
            return f"{names[seat]} passes."
        case SatOut(seat):
            return f"{names[seat]} sits this auction out."
        case PricedOut(seat):
            return f"{names[seat]} cannot top that."
        case LastChanceCalled(seat, stake):
            return f"{names[seat]} calls LAST CHANCE and stakes everything: {dollars(stake)}!"
        case Sold(sale):
            return _sold(sale, names[sale.roller])
        case BetSealed():
            return ""
        case BetShown(seat, bet):
            return f"{names[seat]} " + (
                f"bets {dollars(bet.amount)} on {bet.on.title()}." if bet else "makes no side bet."
            )
        case Thrown(seat, throw, board):
            faces = _spaced(die.face for die in throw.dice)
            kept = _spaced(die.face for die in throw.dice if die.slot is not None)
            landing = f"keeps {kept}" if kept else "no match yet" if JOKER in board.needs else "no match"
            return f"{names[seat]} throws {faces} ({throw.number} of {board.card.rolls}): {landing}."
        case JokerNamed(seat, face, board=board):
            return f"{names[seat]} makes the joker a {face}: {_progress(board)}."
        case JokerDeclined(seat):
            return f"{names[seat]} leaves the joker open."
        case Settled(settlement):
            return _settled(settlement, names[settlement.sale.roller])
        case BetSettled(bet, won):
            return f"{names[bet.seat]} {'wins' if won else 'loses'} {dollars(bet.amount)} on {bet.on.title()}."
        case WentBroke(seat):
            return f"{names[seat]} is broke, and out of the game."
        case GameEnded(result):
            winners = [names[seat] for seat in result.winners]
            if len(winners) > 1:
                return f"{listed(winners)} share the win."
            return f"{winners[0]} wins the game." if winners else result.reason


def _spaced(faces: Iterable[int]) -> str:
    return " ".join("J" if face == JOKER else str(face) for face in faces)


def _progress(board: Board) -> str:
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
