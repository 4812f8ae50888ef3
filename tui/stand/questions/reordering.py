"""Targets for REORDER: a column of any board, and then its cards from the top down."""

from functools import partial

from engine.game import Seat
from engine.stand import Cards, Reorder
from tui.presenter import listed
from tui.stand.click_targets import Glance, OnBoard
from tui.stand.questions.effects import explained
from tui.stand.questions.losses import force
from tui.stand.questions.menu import Ask, Menu, Option, digit, first
from tui.stand.questions.other_boards import other_boards
from tui.stand.titles import ranked
from tui.stand.wording import HINT_ROOM, first_fitting


def reorder(ask: Ask, owner: Seat | None = None) -> Menu:
    mixed = [
        (seat, column)
        for seat in ask.view.living
        for column, cards in enumerate(ask.view.players[seat].board, 1)
        if len(set(cards)) > 1
    ]
    best = max((place for place in mixed if owner in (None, place[0])), key=lambda place: _promise(ask, *place))
    owner = best[0]
    columns = [column for seat, column in mixed if seat == owner]
    options = [
        Option(
            f"Column {column}",
            partial(_stack, ask, owner, column, ()),
            str(column),
            _from_the_top(_top_down(ask, owner, column)),
            Glance(cursor=OnBoard(owner, column)),
        )
        for column in columns
    ]
    options += other_boards(ask, owner, sorted({seat for seat, _ in mixed}), partial(reorder, ask))
    return Menu(f"Reorder which column of {ask.whose(owner)} board?", options, columns.index(best[1]), owner, "column")


def _stack(ask: Ask, owner: Seat, column: int, placed: Cards) -> Menu:
    cards = _top_down(ask, owner, column)
    rest = list(cards)
    for card in placed:
        rest.remove(card)
    order, goal = (*placed, *rest), _goal(ask, owner, column)
    play = Reorder(owner, column, order[::-1])
    shown = None if order == cards else play
    picked = tuple(OnBoard(owner, column, len(cards) - 1 - depth) for depth in range(len(placed)))
    why_not = "" if shown else "The column is in that order already."
    options = [Option("Play it", play, "", _from_the_top(order), Glance(shown, None, picked), why_not)]
    titles = tuple(dict.fromkeys(rest)) if len(set(rest)) > 1 else ()
    for place, card in enumerate(titles):
        click_target = OnBoard(owner, column, len(rest) - 1 - rest.index(card))
        then = partial(_stack, ask, owner, column, (*placed, card))
        options.append(Option(card, then, digit(place), explained(card), Glance(shown, click_target, picked)))
    if not titles:
        text = "Restack the column like this?" if shown else "That is the old order. Go back to change it."
        return Menu(text, options, 0, owner, close_up=True)
    if goal[: len(placed)] == placed and order != goal:
        default = 1 + first(card is goal[len(placed)] for card in titles)
    else:
        default = 0 if shown else 2
    text = "Play it, or say which card comes next." if placed else f"Which card goes on top of column {column}?"
    return Menu(text, options, default, owner, close_up=True)


def _top_down(ask: Ask, owner: Seat, column: int) -> Cards:
    return ask.view.players[owner].board[column - 1][::-1]


def _is_default(ask: Ask, owner: Seat, column: int) -> bool:
    return isinstance(ask.default, Reorder) and (ask.default.owner, ask.default.column) == (owner, column)


def _goal(ask: Ask, owner: Seat, column: int) -> Cards:
    """From the top down: one's own strongest card comes up, or an opponent's weakest."""
    if isinstance(ask.default, Reorder) and _is_default(ask, owner, column):
        return ask.default.order[::-1]
    cards = list(_top_down(ask, owner, column))
    top = ranked(cards)[0 if owner == ask.seat else -1]
    cards.remove(top)
    return (top, *cards)


def _promise(ask: Ask, owner: Seat, column: int) -> tuple[bool, ...]:
    gains = _goal(ask, owner, column) != _top_down(ask, owner, column)
    return _is_default(ask, owner, column), gains, force(ask.view, owner)[column - 1] > 0, owner == ask.seat


def _from_the_top(cards: Cards) -> str:
    wordings = [f"From the top: {', '.join(cards[:count])} and {len(cards) - count} more." for count in (3, 2)]
    return first_fitting(HINT_ROOM, f"From the top: {listed(cards)}.", *wordings)
