"""Choosing one card of a board, wherever it lies."""

from collections.abc import Callable, Iterator

from engine.game import Seat
from engine.stand import Board, Card
from tui.stand.questions.click_targets import OnBoard
from tui.stand.questions.hints import explained, place_of


def places(seat: Seat, board: Board) -> Iterator[tuple[OnBoard, Card]]:
    """As they are drawn: the top cards from left to right, then the cards under those, and so on."""
    for depth in range(max(map(len, board))):
        for column, cards in enumerate(board, 1):
            if depth < len(cards):
                yield OnBoard(seat, column, len(cards) - 1 - depth), cards[-1 - depth]


def place_key(board: Board, place: OnBoard) -> str:
    """A column's number picks its top card."""
    return str(place.column) if place.row == len(board[place.column - 1]) - 1 else ""


def place_hint(board: Board, place: OnBoard) -> Callable[[int], str]:
    cards = board[place.column - 1]
    return lambda _: explained(cards[place.row], place_of(cards, place.column, place.row))
