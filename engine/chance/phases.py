"""The steps of a turn. All that a phase holds is public."""

from engine.chance.money import Dollars
from engine.chance.stakes import Bet, Sale
from engine.game import Result, Seat, Tagged


class Opening(Tagged, frozen=True):
    """The banker has the first word."""


class Auction(Tagged, frozen=True):
    """Anyone may bid, in any order."""

    bid: Dollars = 0
    leader: Seat | None = None
    passed: tuple[Seat, ...] = ()
    """Those who have let the standing bid be."""
    sitting_out: tuple[Seat, ...] = ()


class Betting(Tagged, frozen=True, omit_defaults=True):
    sale: Sale
    waiting: tuple[Seat, ...]
    """Those who have yet to answer."""
    bets: tuple[Bet, ...] = ()
    """With open bets, those placed so far."""


class Rolling(Tagged, frozen=True):
    """The roller is about to throw."""

    sale: Sale
    bets: tuple[Bet, ...]


class Naming(Tagged, frozen=True):
    """The roller may give the jokers a number."""

    sale: Sale
    bets: tuple[Bet, ...]
    faces: tuple[int, ...]


class Over(Tagged, frozen=True):
    result: Result


Phase = Opening | Auction | Betting | Rolling | Naming | Over
