"""Accepting the suggested board, or swapping its cards two at a time."""

from functools import partial

from engine.stand import Arrange, Board
from tui.stand.click_targets import Glance, OnBoard
from tui.stand.questions.menu import Ask, Menu, Option, first
from tui.stand.questions.places import place_hint, place_key, places


def arrange(ask: Ask, board: Board) -> Menu:
    action = Arrange(board)
    if action == ask.default:
        text, hint = "Arrange your board.", "The strongest cards are on top, where they reach your hand first."
    else:
        text, hint = "Swapped.", "Play with the board as it stands. Esc takes a swap back."
    options = [Option("Ready", action, "r", hint, Glance(action))]
    options += [
        Option(
            card,
            partial(_swap, ask, board, place),
            place_key(board, place),
            place_hint(board, place),
            Glance(action, place),
        )
        for place, card in places(ask.seat, board)
    ]
    return Menu(f"{text} Ready, or pick a card to swap?", options, board=ask.seat, close_up=True)


def _swap(ask: Ask, board: Board, held: OnBoard) -> Menu:
    shown = Arrange(board)
    options = [
        Option(
            card,
            partial(_swapped, ask, board, held, place),
            place_key(board, place),
            hint="Leave it where it is." if place == held else place_hint(board, place),
            glance=Glance(shown, place, (held,)),
        )
        for place, card in places(ask.seat, board)
    ]
    default = first(option.glance.cursor == held for option in options)
    return Menu(f"Swap {options[default].label} with which card?", options, default, ask.seat, close_up=True)


def _swapped(ask: Ask, board: Board, one: OnBoard, other: OnBoard) -> Menu:
    columns = [list(cards) for cards in board]
    here, there = columns[one.column - 1], columns[other.column - 1]
    here[one.row], there[other.row] = there[other.row], here[one.row]
    return arrange(ask, tuple(map(tuple, columns)))
