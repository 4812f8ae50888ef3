"""A board: six columns, numbered like the faces of a die. Each is listed from the bottom up."""

from engine.game import IllegalAction
from engine.stand.cards import Card, Cards

Board = tuple[Cards, ...]

COLUMNS = (1, 2, 3, 4, 5, 6)
STARTING_HEIGHT = 3
EMPTY_BOARD: Board = ((),) * len(COLUMNS)


def column_of(board: Board, column: int) -> Cards:
    if not 1 <= column <= len(COLUMNS):
        raise IllegalAction("The columns are numbered 1 to 6.")
    return board[column - 1]


def card_at(board: Board, column: int, row: int) -> Card:
    """Row 0 is the bottom of a column."""
    cards = column_of(board, column)
    if not 0 <= row < len(cards):
        raise IllegalAction(f"Column {column} has no card there.")
    return cards[row]


def with_column(board: Board, column: int, cards: Cards) -> Board:
    return (*board[: column - 1], cards, *board[column:])


def stacked(board: Board, column: int, cards: Cards) -> Board:
    return with_column(board, column, column_of(board, column) + cards)


def moved(board: Board, column: int, row: int, to: int) -> Board:
    card = card_at(board, column, row)
    cards = board[column - 1]
    return stacked(with_column(board, column, cards[:row] + cards[row + 1 :]), to, (card,))


def cards_on(board: Board) -> Cards:
    return tuple(card for column in board for card in column)


def in_columns(cards: Cards) -> Board:
    """A starting board, filled one column at a time."""
    return tuple(cards[start : start + STARTING_HEIGHT] for start in range(0, len(cards), STARTING_HEIGHT))
