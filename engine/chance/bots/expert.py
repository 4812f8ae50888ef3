"""A player that plays for first place, not for money, and expects its rivals to do the same."""

from random import Random

from engine.chance.actions import Action, Bid, LastChance
from engine.chance.bots.auction_forecast import rival_bidders, sales_by_bid
from engine.chance.bots.bidding import bet, bid_towards, drop_out
from engine.chance.bots.turn_model import EDGE, Mix, TurnModel, bet_timidly, model_of
from engine.chance.bots.win_estimate import WEIGHTS, Weights
from engine.chance.events import BidMade
from engine.chance.money import CHIP, Dollars
from engine.chance.odds import joker_options
from engine.chance.phases import Auction, Betting, Naming, Opening
from engine.chance.rolling import joker_action
from engine.chance.stakes import Sale
from engine.chance.view import View
from engine.game import Seat

_JUMP_PER_BID = 0.12
"""Each bid so far widens the next jump. Small jumps buy cheaply from the timid, but against equals only waste time."""
ROUNDS_WHILE_BETTING = 48
"""Of fictitious play. Each round adds a wager to the mix from which a sealed bet on the last card is drawn."""
_PATIENCE = 7
"""For this many bids it stops short of its limit where that should be enough. Any longer, and an auction crawls."""
_SMALL_LIMIT = 2_000
"""In a duel, once the rival has bought the dice, it names a price up to this at once. Starting low saves little."""


def choose(view: View, seat: Seat, rng: Random, weights: Weights = WEIGHTS, edge: float = EDGE) -> Action:
    if isinstance(view.phase, Naming) and view.throw:
        return joker_action(joker_options(view.board, view.throw)[0].face)
    model = model_of(view, weights, edge)
    if isinstance(view.phase, Betting):
        mix = side_bets(model, view, view.phase, seat)
        (wager,) = rng.choices(list(mix), list(mix.values()))
        return bet("yes" if wager > 0 else "no", abs(wager), view, view.players[seat].cash)
    return _call(model, view, view.phase if isinstance(view.phase, Auction) else Auction(), seat, rng)


def thinks_long(view: View) -> bool:
    """With several rivals it works out what each of them will bid and bet."""
    return isinstance(view.phase, Opening | Auction | Betting) and sum(not player.out for player in view.players) > 2


def side_bets(model: TurnModel, view: View, betting: Betting, seat: Seat) -> Mix:
    """How often it makes each wager. A sealed one that could be worked out could also be topped by $100."""
    sale = betting.sale
    if not view.open_bets:
        return model.sealed_mixes(sale, ROUNDS_WHILE_BETTING)[seat]
    placed: dict[Seat, Mix] = {
        other: {0: 1.0} for other in model.living if other not in (*betting.waiting, sale.roller)
    }
    placed |= {each.seat: {each.gain(made=True): 1.0} for each in betting.bets}

    def worth_once_answered(wager: int) -> float:
        return model.worths(seat, sale, model.mixes(sale, 1, placed | {seat: {wager: 1.0}}))[wager]

    return {max(model.wagers[seat], key=worth_once_answered): 1.0}


def _call(model: TurnModel, view: View, auction: Auction, seat: Seat, rng: Random) -> Action:
    leader = model.richest_rival(seat) if auction.leader is None else auction.leader
    if model.calls_last_chance(seat, leader, auction.bid):
        return LastChance()
    limit = model.limit(seat, leader)
    if limit <= auction.bid:
        return drop_out(may_return=model.is_last_card)  # There, who leads can change everything.
    if bid := _closing_bid(model, view, auction, seat, limit):
        return Bid(bid)
    if auction.leader is None:
        return Bid(CHIP)  # Nobody has shown interest, so the card may go for nothing.
    bids = sum(isinstance(call, BidMade) for call in view.calls)
    if bids < _PATIENCE:
        limit, _ = _best_bid(model, auction, seat, limit)
    return bid_towards(limit, view, rng.uniform(0.05, 0.2) + _JUMP_PER_BID * bids)


def _closing_bid(model: TurnModel, view: View, auction: Auction, seat: Seat, limit: Dollars) -> Dollars | None:
    """A bid to make at once, because whoever names the final price first has the better of it."""
    if len(model.living) == 2:
        last = view.settlement
        rival_bids = last is not None and last.sale.roller != seat and last.sale.how == "bid"
        return _best_bid(model, auction, seat, limit)[0] if rival_bids and limit <= _SMALL_LIMIT else None

    def as_keen(rival: Seat) -> bool:
        theirs = model.limit(rival, seat)
        return theirs > auction.bid + CHIP and theirs >= min(limit, model.limit(seat, rival))

    rivals = rival_bidders(model, auction, seat)
    if bet_timidly(view) or not any(map(as_keen, rivals)):
        return None
    bid, sale = _best_bid(model, auction, seat, max(limit, *(model.limit(seat, rival) for rival in rivals)))
    return bid if sale.roller == seat else None


def _best_bid(model: TurnModel, auction: Auction, seat: Seat, most: Dollars) -> tuple[Dollars, Sale]:
    """The bid that turns out best among experts, and how the auction then ends."""
    sales = sales_by_bid(model, auction, seat, most)
    return max(sales.items(), key=lambda entry: (model.worth(seat, entry[1]), entry[0]))
