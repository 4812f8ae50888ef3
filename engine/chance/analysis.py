"""Last Chance's prices: what each action adds to the seat's cash this turn, on average."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from engine.analysis import Price, Unit
from engine.chance.actions import Action, Bid, DeclineJoker, LastChance, NameJoker, NoBet, Pass, SideBet, SitOut
from engine.chance.betting import SIDES
from engine.chance.board import name_joker
from engine.chance.coach import Advice, advise, chance_now
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars, in_chips
from engine.chance.phases import Auction, Betting, Naming, Opening, Over, Rolling
from engine.chance.stakes import Bet, Sale
from engine.chance.state import richest
from engine.chance.view import View
from engine.chance.win_chances import EXPERT_SHARPNESS, SHARPNESS, chances_with, unseen_bettors, win_chances
from engine.game import Seat
from engine.wording import dollars, percent, signed

_LIMITS_TRIED = 20
"""How many prices stand for all those at which the rivals might stop bidding."""


class ChanceAnalysis:
    """Implements `Analysis` for Last Chance."""

    unit: Unit = "dollars"
    least_cost = 10.0

    def prices(self, view: View, actions: Sequence[Action]) -> Sequence[Price[Action]]:
        seat, advice = view.seat, advise(view)
        assert seat is not None and advice is not None
        if view.sale is None:
            return list(map(_AuctionPrices(view, seat, advice).price, actions))
        if isinstance(view.phase, Betting):
            return [_bet_price(view, seat, view.sale, advice, action) for action in actions]
        return [_roller_price(view, view.sale, action) for action in actions]

    def win_chances(self, view: View, *, among_experts: bool = False) -> tuple[float, ...]:
        return win_chances(view, EXPERT_SHARPNESS if among_experts else SHARPNESS)

    def odds(self, view: View, names: Sequence[str]) -> str:
        if isinstance(view.phase, Over):
            return ""
        roller = names[view.sale.roller] if view.sale else "A roller"
        return f"{roller} makes the card {percent(chance_now(view))} of the time."

    def describe(self, view: View, action: Action, names: Sequence[str]) -> str:
        standing = f" at {dollars(view.standing_bid)}" if view.standing_bid else ""
        match action:
            case Bid(amount):
                return f"bid {dollars(amount)}"
            case Pass():
                return f"pass{standing}"
            case SitOut():
                return f"sit out{standing}"
            case LastChance():
                return "call LAST CHANCE"
            case SideBet(on, amount):
                return f"bet {dollars(amount)} on {on.title()}"
            case NoBet():
                return "make no bet"
            case NameJoker(face):
                return f"name {face} as the joker"
            case DeclineJoker():
                return "decline the joker"
        return "roll"

    def is_alternative(self, view: View, played: Action, other: Action) -> bool:
        """No bid is priced above the least one, and no side bet above one that leans further to the likelier side."""
        if isinstance(other, Bid):
            return other.amount == view.standing_bid + CHIP
        if isinstance(view.phase, Betting):
            return (_on_yes(other) - _on_yes(played)) * (chance_now(view) - 0.5) > 0
        return True

    def is_superseded(self, view: View, played: Action, next_view: View) -> bool:
        """Only a seat's last word in an auction decides anything."""
        return isinstance(next_view.phase, Opening | Auction) and next_view.turn == view.turn


def _on_yes(action: Action) -> Dollars:
    if isinstance(action, SideBet):
        return action.amount if action.on == "yes" else -action.amount
    return 0


def _bet_price(view: View, seat: Seat, sale: Sale, advice: Advice, action: Action) -> Price[Action]:
    if not isinstance(action, SideBet):
        return Price(action, 0.0, "dollars", True, "No bet gains nothing.", _chance_betting(view, seat, sale, None))
    worth = advice.bet_worth(action.on, action.amount)
    wins = advice.chance if action.on == "yes" else 1 - advice.chance
    reason = f"{action.on.title()} wins {percent(wins)} of the time: {_on_average(worth)}."
    bet = Bet(seat, action.on, action.amount)
    return Price(action, worth, "dollars", True, reason, _chance_betting(view, seat, sale, bet))


def _chance_betting(view: View, seat: Seat, sale: Sale, bet: Bet | None) -> float:
    unseen = [other for other in unseen_bettors(view, sale) if other != seat]
    return chances_with(view, sale, (*view.bets, bet) if bet else view.bets, unseen)[seat]


def _roller_price(view: View, sale: Sale, action: Action) -> Price[Action]:
    if isinstance(view.phase, Naming) and view.throw:
        board = name_joker(view.board, view.throw, action.face)[0] if isinstance(action, NameJoker) else view.board
        view = replace(view, board=board, phase=Rolling(sale, view.bets))
    odds = chance_now(view)
    worth = odds * view.board.card.payoff - (1 - odds) * sale.stake
    reason = f"The card is then made {percent(odds)} of the time: {_on_average(worth)}."
    return Price(action, worth, "dollars", True, reason, win_chances(view)[sale.roller])


class _AuctionPrices:
    """Weighs rolling against the side bet that it rules out.

    The keenest rival is taken to stop at any price, all equally likely, up to the one at which it would rather bet.
    """

    def __init__(self, view: View, seat: Seat, advice: Advice) -> None:
        self._view, self._seat, self._advice = view, seat, advice
        self._auction = auction = view.phase if isinstance(view.phase, Auction) else Auction()
        self._cash = view.players[seat].cash
        self._betting = self._best_bet(self._cash)
        self._others = [other for other, player in enumerate(view.players) if other != seat and not player.out]
        self._rivals = [view.players[other] for other in self._others if other not in auction.sitting_out]
        top = max([auction.bid, *(self._limit(rival.cash) for rival in self._rivals)])
        self._stops = [
            in_chips(auction.bid + (top + CHIP - auction.bid) * (step + 0.5) / _LIMITS_TRIED)
            for step in range(_LIMITS_TRIED)
        ]

    def price(self, action: Action) -> Price[Action]:
        if isinstance(action, Bid):
            return self._bid(action)
        if isinstance(action, LastChance):
            worth, sale = self._advice.bid_worth(self._cash), Sale(self._seat, self._cash, "last_chance")
            reason = f"It is {_on_average(worth)}, and puts you out {percent(1 - self._advice.chance)} of the time."
            return Price(action, worth, "dollars", True, reason, self._chance_rolling(sale))
        return self._leaving(action)

    def _bid(self, bid: Bid) -> Price[Action]:
        standing = self._advice.bid_worth(bid.amount)
        worth = fmean([standing if stop <= bid.amount else self._once_outbid(stop) for stop in self._stops])
        is_final = not any(rival.cash > bid.amount or rival.last_chance for rival in self._rivals)
        reason = f"At {percent(self._advice.chance)}, rolling for {dollars(bid.amount)} is {_on_average(standing)}."
        return Price(bid, worth, "dollars", is_final, reason, self._chance_rolling(Sale(self._seat, bid.amount, "bid")))

    def _once_outbid(self, price: Dollars) -> float:
        return max(self._advice.bid_worth(price), self._betting) if price <= self._cash else self._betting

    def _leaving(self, action: Action) -> Price[Action]:
        view, seat, leader = self._view, self._seat, self._auction.leader
        roller = richest(view.players, view.banker) if leader is None else leader
        is_final = isinstance(view.phase, Auction) and view.awaited == (seat,)
        if roller == seat:
            rolling = self._advice.bid_worth(CHIP)
            unbid = 1.0 if is_final else self._stops.count(0) / _LIMITS_TRIED
            if unbid == 1:
                reason = f"With no bid the card falls to you for {dollars(CHIP)}: {_on_average(rolling)}."
                chance = self._chance_rolling(Sale(seat, CHIP, "unbid"))
                return Price(action, rolling, "dollars", is_final, reason, chance)
            worth = unbid * rolling + (1 - unbid) * self._betting
            roller = max(self._others, key=lambda other: view.players[other].cash)
        else:
            worth = self._betting
        sale = Sale(roller, max(self._auction.bid, CHIP), "bid")
        bets = [None, *(Bet(seat, on, min(self._cash, MAX_SIDE_BET)) for on in SIDES)]
        chance = max(_chance_betting(view, seat, sale, bet) for bet in bets)
        reason = f"That leaves a side bet, which at best is {_on_average(self._betting)}."
        return Price(action, worth, "dollars", is_final, reason, chance)

    def _chance_rolling(self, sale: Sale) -> float:
        return chances_with(self._view, sale, (), self._others)[self._seat]

    def _best_bet(self, cash: Dollars) -> float:
        return self._advice.bet_worth(self._advice.best_side, min(cash, MAX_SIDE_BET))

    def _limit(self, cash: Dollars) -> Dollars:
        odds = self._advice.chance
        return in_chips(min(cash, (odds * self._advice.payoff - self._best_bet(cash)) / (1 - odds)))


def _on_average(worth: float) -> str:
    return f"{signed(round(worth))} on average"
