"""Step 1: the auction, and LAST CHANCE."""

from functools import lru_cache

from msgspec.structs import replace

from engine.chance.actions import Action, Bid, LastChance, Pass, SitOut
from engine.chance.betting import open_betting
from engine.chance.events import AuctionOpened, BidMade, Call, LastChanceCalled, Passed, PricedOut, SatOut
from engine.chance.money import CHIP, Dollars
from engine.chance.phases import Auction, Opening
from engine.chance.stakes import Sale
from engine.chance.state import State, Transition, richest, with_events
from engine.game import IllegalAction, Seat
from engine.wording import dollars


def open_auction(state: State) -> Transition:
    prompt_id = state.prompt_id + 1
    state = replace(
        state, phase=Opening(), turn=state.turn + 1, prompt_id=prompt_id, auction_id=prompt_id, calls=(), throw=None
    )
    opened = (AuctionOpened(state.turn, state.board),)
    if len(state.living) == 1:  # With nobody to outbid, there is nothing to ask.
        return with_events(opened, _sell(state, Auction()))
    return state, opened


def bidders(state: State, auction: Auction) -> tuple[Seat, ...]:
    """Those who have yet to answer the standing bid."""
    answered = (auction.leader, *auction.passed, *auction.sitting_out)
    return tuple(seat for seat in state.living if seat not in answered)


def legal_calls(state: State, auction: Auction, seat: Seat) -> tuple[Action, ...]:
    cash = state.players[seat].cash
    if cash <= auction.bid:
        return Pass(), SitOut(), LastChance()  # Without the chip, the player was priced out and is not asked.
    return Pass(), SitOut(), *_bids_up_to(cash)[auction.bid // CHIP :]


@lru_cache(maxsize=256)
def _bids_up_to(cash: Dollars) -> tuple[Bid, ...]:
    return tuple(Bid(amount) for amount in range(CHIP, cash + 1, CHIP))


def call(state: State, auction: Auction, seat: Seat, action: Action) -> Transition:
    if seat == auction.leader:
        raise IllegalAction("You hold the high bid already.")
    if seat in auction.sitting_out:
        priced_out = PricedOut(seat) in state.calls
        raise IllegalAction(
            f"You cannot top {dollars(auction.bid)}, and your LAST CHANCE is spent."
            if priced_out
            else "You are sitting this auction out."
        )
    if seat in auction.passed:
        raise IllegalAction("You have passed. You may speak again if someone raises.")
    match action:
        case Bid(amount):
            return _raise_bid(state, auction, seat, amount)
        case Pass():
            return _advance(state, replace(auction, passed=(*auction.passed, seat)), Passed(seat))
        case SitOut():
            return _advance(state, replace(auction, sitting_out=(*auction.sitting_out, seat)), SatOut(seat))
        case LastChance():
            return _call_last_chance(state, auction, seat)
    raise IllegalAction("The card is up for auction: bid or pass.")


def _raise_bid(state: State, auction: Auction, seat: Seat, amount: Dollars) -> Transition:
    if amount <= auction.bid and auction.leader is not None:
        raise IllegalAction(f"Too low: the bid already stands at {dollars(auction.bid)}.")
    if amount < CHIP:
        raise IllegalAction(f"Too low: bids start at ${CHIP}.")
    if amount > state.players[seat].cash:
        raise IllegalAction(f"You have only {dollars(state.players[seat].cash)}.")
    if amount % CHIP:
        raise IllegalAction(f"Bids go in steps of ${CHIP}.")
    priced_out = tuple(
        other
        for other in state.living
        if other != seat and other not in auction.sitting_out
        if state.players[other].cash <= amount and not state.players[other].last_chance
    )
    raised = Auction(amount, seat, (), auction.sitting_out + priced_out)
    return _advance(state, raised, BidMade(seat, amount), *map(PricedOut, priced_out))


def _call_last_chance(state: State, auction: Auction, seat: Seat) -> Transition:
    caller = state.players[seat]
    if not caller.last_chance:
        raise IllegalAction("You have had your LAST CHANCE.")
    if caller.cash > auction.bid:
        raise IllegalAction("LAST CHANCE is for a player who cannot top the bid, and you can.")
    players = (*state.players[:seat], replace(caller, last_chance=False), *state.players[seat + 1 :])
    called = LastChanceCalled(seat, caller.cash)
    state = replace(state, players=players, calls=(*state.calls, called))
    return with_events((called,), open_betting(state, Sale(seat, caller.cash, "last_chance")))


def _advance(state: State, auction: Auction, *calls: Call) -> Transition:
    new_question = not isinstance(state.phase, Auction) or state.phase.bid != auction.bid
    state = replace(state, phase=auction, calls=state.calls + calls, prompt_id=state.prompt_id + new_question)
    return (state, calls) if bidders(state, auction) else with_events(calls, _sell(state, auction))


def _sell(state: State, auction: Auction) -> Transition:
    if auction.leader is None:
        return open_betting(state, Sale(richest(state.players, state.banker), CHIP, "unbid"))
    return open_betting(state, Sale(auction.leader, auction.bid, "bid"))
