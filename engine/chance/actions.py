"""What a player can do."""

from typing import Literal

from engine.chance.money import Dollars
from engine.game import Tagged

Side = Literal["yes", "no"]


class Bid(Tagged, frozen=True):
    amount: Dollars


class Pass(Tagged, frozen=True):
    """Let the standing bid be. It lapses at the next raise."""


class SitOut(Tagged, frozen=True, tag="sit_out"):
    """Pass for the rest of this auction."""


class LastChance(Tagged, frozen=True, tag="last_chance"):
    pass


class SideBet(Tagged, frozen=True, tag="side_bet"):
    on: Side
    amount: Dollars


class NoBet(Tagged, frozen=True, tag="no_bet"):
    pass


class Roll(Tagged, frozen=True):
    """Make one throw."""


class NameJoker(Tagged, frozen=True, tag="name_joker"):
    face: int


class DeclineJoker(Tagged, frozen=True, tag="decline_joker"):
    pass


Action = Bid | Pass | SitOut | LastChance | SideBet | NoBet | Roll | NameJoker | DeclineJoker
