"""What the dice on the table would cost each seat."""

from engine.game import Seat
from engine.stand.board import COLUMNS
from engine.stand.public_state import Table


def hits_by_column(table: Table, seat: Seat) -> list[int]:
    """How many cards the dice ask of each of a board's columns, whether or not it has them."""
    asked = [0] * len(COLUMNS)
    for die in table.dice:
        if die.target == seat and table.counts(die.face):
            asked[die.face - 1] += 1 + die.doubled
    return asked


def loss(table: Table, seat: Seat) -> int:
    for die in table.dice:
        if die.target == seat:
            return sum(map(min, hits_by_column(table, seat), map(len, table.players[seat].board)))
    return 0


def is_knocked_out(table: Table, seat: Seat) -> bool:
    return 0 < loss(table, seat) == table.players[seat].cards_left
