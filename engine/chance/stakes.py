"""Who has what riding on a turn, and how it came out."""

from typing import Literal

from engine.chance.actions import Side
from engine.chance.board import Board, Throw
from engine.chance.money import Dollars
from engine.game import Seat, Value


class Sale(Value, frozen=True):
    roller: Seat
    stake: Dollars
    """Stays in the roller's cash until the settlement."""
    how: Literal["bid", "unbid", "last_chance"]
    """With "unbid", nobody bid and the card fell to the richest player."""


class Bet(Value, frozen=True):
    """One seat's side bet."""

    seat: Seat
    on: Side
    amount: Dollars

    def gain(self, made: bool) -> Dollars:
        return self.amount if (self.on == "yes") == made else -self.amount


class Settlement(Value, frozen=True):
    turn: int
    sale: Sale
    bets: tuple[Bet, ...]
    board: Board
    """As the roller left it."""
    throw: Throw
    """The roller's last."""
    made: bool
    gains: tuple[Dollars, ...]
    """Each seat's change in cash."""
    broke: tuple[Seat, ...]
    """The seats that it put out of the game."""


def gains(seats: int, sale: Sale, bets: tuple[Bet, ...], payoff: Dollars, made: bool) -> tuple[Dollars, ...]:
    changes = [0] * seats
    changes[sale.roller] = payoff if made else -sale.stake
    for bet in bets:
        changes[bet.seat] = bet.gain(made)
    return tuple(changes)
