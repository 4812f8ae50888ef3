"""How an auction would end after each call that one seat could make, if its rivals are experts."""

from engine.chance.bots.turn_model import TurnModel
from engine.chance.money import CHIP, Dollars
from engine.chance.phases import Auction
from engine.chance.stakes import Sale
from engine.game import Seat


def sales_by_bid(model: TurnModel, auction: Auction, seat: Seat, most: Dollars) -> dict[Dollars, Sale]:
    """For the bids that matter, lowest first: those at or just under a rival's limit, or a rival's cash."""
    amounts = {auction.bid + CHIP, most}
    for rival in rival_bidders(model, auction, seat):
        for amount in (model.limit(rival, seat), model.players[rival].cash):
            amounts |= {amount, amount - CHIP}
    allowed = sorted(amount for amount in amounts if auction.bid < amount <= most)
    return {amount: sale_without(model, Auction(amount, seat, (), auction.sitting_out), seat) for amount in allowed}


def sale_without(model: TurnModel, auction: Auction, seat: Seat) -> Sale:
    """If the seat says no more, and the keenest rival raises by $100 for as long as one will."""
    bidders, leader, bid = rival_bidders(model, auction, seat), auction.leader, auction.bid
    while True:
        limit, keenest = bid, None
        for rival in bidders:
            if rival == leader:
                continue
            against = model.richest_rival(rival) if leader is None else leader
            if model.calls_last_chance(rival, against, bid):
                return Sale(rival, model.players[rival].cash, "last_chance")
            if (own := model.limit(rival, against)) > limit:
                limit, keenest = own, rival
        if keenest is None:
            richest = max(model.living, key=lambda each: model.players[each].cash)
            return model.sale(richest if leader is None else leader, bid)
        leader, bid = keenest, bid + CHIP


def rival_bidders(model: TurnModel, auction: Auction, seat: Seat) -> list[Seat]:
    return [rival for rival in model.living if rival != seat and rival not in auction.sitting_out]
