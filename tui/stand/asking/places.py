"""Choosing one card of a board, wherever it lies."""

from collections.abc import Callable, Iterator

from engine.game import Seat
from engine.stand import Board, Card
from tui.stand.asking.effects import explained, place_of
from tui.stand.spots import OnBoard


def places(seat: Seat, board: Board) -> Iterator[tuple[OnBoard, Card]]:
    """Column by column, each from the top down."""
    for column, cards in enumerate(board, 1):
        for row in reversed(range(len(cards))):
            yield OnBoard(seat, column, row), cards[row]


def place_hint(board: Board, place: OnBoard) -> Callable[[int], str]:
    cards = board[place.column - 1]
    return lambda _: explained(cards[place.row], place_of(cards, place.column, place.row))
