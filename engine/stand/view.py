"""What one seat, or a spectator, may know."""

from msgspec.structs import astuple

from engine.game import Seat
from engine.stand.board import Board
from engine.stand.cards import Cards
from engine.stand.public_state import Table
from engine.stand.state import State


class View(Table, frozen=True):
    """The public table, with the viewer's own secrets added."""

    seat: Seat | None = None
    hand: Cards = ()
    """The viewer's whole hand: the known cards, and then the ones that the others have not seen."""
    draft: Board | None = None
    """While arranging: the suggested board, or the viewer's own once it is handed in."""


def view_of(state: State, seat: Seat | None) -> View:
    fields = astuple(state.table)
    if seat is not None:
        fields += (seat, state.hand(seat), state.secrets[seat].draft)
    return View(*fields)
