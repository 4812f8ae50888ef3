"""Accepting the suggested board, or swapping its cards two at a time."""

from functools import partial

from engine.stand import Arrange, Board
from tui.stand.questions.click_targets import Highlight, OnBoard
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, first
from tui.stand.questions.places import place_hint, place_key, places


def arrange(context: PromptContext, board: Board) -> MoveMenu:
    action = Arrange(board)
    if action == context.default:
        text, hint = "Arrange your board.", "The strongest cards are on top, where they reach your hand first."
    else:
        text, hint = "Swapped.", "Play with the board as it stands. Esc takes a swap back."
    options = [MenuOption("Ready", action, "r", hint, Highlight(action))]
    options += [
        MenuOption(
            card,
            partial(_swap, context, board, place),
            place_key(board, place),
            place_hint(board, place),
            Highlight(action, place),
        )
        for place, card in places(context.seat, board)
    ]
    return MoveMenu(f"{text} Ready, or pick a card to swap?", options, board=context.seat, close_up=True)


def _swap(context: PromptContext, board: Board, held: OnBoard) -> MoveMenu:
    shown = Arrange(board)
    options = [
        MenuOption(
            card,
            partial(_swapped, context, board, held, place),
            place_key(board, place),
            hint="Leave it where it is." if place == held else place_hint(board, place),
            highlight=Highlight(shown, place, (held,)),
        )
        for place, card in places(context.seat, board)
    ]
    default = first(option.highlight.cursor == held for option in options)
    return MoveMenu(f"Swap {options[default].label} with which card?", options, default, context.seat, close_up=True)


def _swapped(context: PromptContext, board: Board, one: OnBoard, other: OnBoard) -> MoveMenu:
    columns = [list(cards) for cards in board]
    here, there = columns[one.column - 1], columns[other.column - 1]
    here[one.row], there[other.row] = there[other.row], here[one.row]
    return arrange(context, tuple(map(tuple, columns)))
