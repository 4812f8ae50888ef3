"""What each card does to the table."""

from typing import TypeVar

from msgspec.structs import replace

from engine.game import IllegalAction, Seat
from engine.stand import actions
from engine.stand.board import Board, column_of, moved, stacked, with_column
from engine.stand.cards import DICE_CHANGE, Card, without
from engine.stand.public_state import Die, Table

T = TypeVar("T", bound=Table)


def effect(table: T, seat: Seat, play: actions.CardPlay) -> T:
    """The table once the card has happened, or `IllegalAction` for a bad target.

    A die to be rerolled is only lifted off its target: throwing it takes luck, which a table does not have.
    """
    match play:
        case actions.MoveOneCard(owner, column, to):
            return table.with_board(owner, _move_one_card(_board(table, owner), column, to))
        case actions.CombineTwo(owner, column, to):
            return table.with_board(owner, _combine_two(_board(table, owner), column, to))
        case actions.Reorder(owner, column):
            return table.with_board(owner, _reorder(_board(table, owner), play))
        case actions.RerollOneDie(index):
            return _with_die(table, index, replace(_die(table, index), target=None))
        case actions.RerollAllDice():
            return replace(table, dice=tuple(replace(die, target=None) for die in table.dice))
        case actions.OneRemovesTwo(index):
            if _die(table, index).doubled:
                raise IllegalAction("That die takes two already.")
            return _with_die(table, index, replace(table.dice[index], doubled=True))
        case actions.NoOdds():
            return replace(table, no_odds=True)
        case actions.NoEvens():
            return replace(table, no_evens=True)
        case actions.Revive():
            return _revive(table, seat, play)
        case actions.ExtraTurn():
            return replace(table, extra_turns=table.extra_turns + 1)
        case actions.AddOneDie() | actions.AddTwoDice() | actions.LoseOneDie() | actions.LoseTwoDice():
            return replace(table, dice_change=table.dice_change + DICE_CHANGE[play.card])


def _board(table: Table, owner: Seat) -> Board:
    if not 0 <= owner < len(table.players) or table.players[owner].out:
        raise IllegalAction("Choose the board of a player who is still in.")
    return table.players[owner].board


def _die(table: Table, index: int) -> Die:
    if not 0 <= index < len(table.dice):
        raise IllegalAction("There is no such die.")
    return table.dice[index]


def _with_die(table: T, index: int, die: Die) -> T:
    return replace(table, dice=(*table.dice[:index], die, *table.dice[index + 1 :]))


def _move_one_card(board: Board, column: int, to: int) -> Board:
    cards = column_of(board, column)
    if not cards:
        raise IllegalAction(f"Column {column} is empty.")
    if abs(column - to) != 1:
        raise IllegalAction("The card can only go to the column next to it.")
    return moved(board, column, len(cards) - 1, to)


def _combine_two(board: Board, column: int, to: int) -> Board:
    if not column_of(board, column) or not column_of(board, to) or column == to:
        raise IllegalAction("Choose two different columns that both hold cards.")
    return stacked(with_column(board, column, ()), to, board[column - 1])


def _reorder(board: Board, play: actions.Reorder) -> Board:
    cards = column_of(board, play.column)
    if sorted(play.order) != sorted(cards):
        raise IllegalAction(f"Those are not the cards of column {play.column}.")
    if play.order == cards:
        raise IllegalAction("The column is in that order already.")
    return with_column(board, play.column, play.order)


def _revive(table: T, seat: Seat, play: actions.Revive) -> T:
    player = table.players[seat]
    if play.revived is Card.REVIVE:
        raise IllegalAction("A REVIVE cannot bring back a REVIVE.")
    if play.revived not in player.discards:
        raise IllegalAction(f"There is no {play.revived} among your discards.")
    board = stacked(player.board, play.to, (play.revived,))
    return table.with_player(seat, replace(player, board=board, discards=without(player.discards, play.revived)))
