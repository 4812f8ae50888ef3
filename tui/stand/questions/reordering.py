"""Targets for REORDER: a column of any board, and then its cards from the top down."""

from functools import partial

from engine.game import Seat
from engine.stand import Cards, Reorder
from engine.stand.losses import hits_by_column
from engine.wording import listed
from tui.stand.questions.click_targets import Highlight, OnBoard
from tui.stand.questions.hints import explained
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, digit, first
from tui.stand.questions.other_boards import other_boards
from tui.stand.wording import HINT_WIDTH, first_fitting, ranked


def reorder(context: PromptContext, owner: Seat | None = None) -> MoveMenu:
    mixed = [
        (seat, column)
        for seat in context.view.living
        for column, cards in enumerate(context.view.players[seat].board, 1)
        if len(set(cards)) > 1
    ]
    best = max((place for place in mixed if owner in (None, place[0])), key=lambda place: _priority(context, *place))
    owner = best[0]
    columns = [column for seat, column in mixed if seat == owner]
    options = [
        MenuOption(
            f"Column {column}",
            partial(_stack, context, owner, column, ()),
            str(column),
            _from_the_top(_top_down(context, owner, column)),
            Highlight(cursor=OnBoard(owner, column)),
        )
        for column in columns
    ]
    options += other_boards(context, owner, sorted({seat for seat, _ in mixed}), partial(reorder, context))
    return MoveMenu(
        f"Reorder which column of {context.whose(owner)} board?", options, columns.index(best[1]), owner, "column"
    )


def _stack(context: PromptContext, owner: Seat, column: int, placed: Cards) -> MoveMenu:
    cards = _top_down(context, owner, column)
    rest = list(cards)
    for card in placed:
        rest.remove(card)
    order, goal = (*placed, *rest), _goal(context, owner, column)
    play = Reorder(owner, column, order[::-1])
    shown = None if order == cards else play
    picked = tuple(OnBoard(owner, column, len(cards) - 1 - depth) for depth in range(len(placed)))
    why_not = "" if shown else "The column is in that order already."
    options = [MenuOption("Play it", play, "", _from_the_top(order), Highlight(shown, None, picked), why_not)]
    titles = tuple(dict.fromkeys(rest)) if len(set(rest)) > 1 else ()
    for place, card in enumerate(titles):
        click_target = OnBoard(owner, column, len(rest) - 1 - rest.index(card))
        then = partial(_stack, context, owner, column, (*placed, card))
        options.append(MenuOption(card, then, digit(place), explained(card), Highlight(shown, click_target, picked)))
    if not titles:
        text = "Restack the column like this?" if shown else "That is the old order. Go back to change it."
        return MoveMenu(text, options, 0, owner, close_up=True)
    if goal[: len(placed)] == placed and order != goal:
        default = 1 + first(card is goal[len(placed)] for card in titles)
    else:
        default = 0 if shown else 2
    text = "Play it, or say which card comes next." if placed else f"Which card goes on top of column {column}?"
    return MoveMenu(text, options, default, owner, close_up=True)


def _top_down(context: PromptContext, owner: Seat, column: int) -> Cards:
    return context.view.players[owner].board[column - 1][::-1]


def _is_default(context: PromptContext, owner: Seat, column: int) -> bool:
    return isinstance(context.default, Reorder) and (context.default.owner, context.default.column) == (owner, column)


def _goal(context: PromptContext, owner: Seat, column: int) -> Cards:
    """From the top down: one's own strongest card comes up, or an opponent's weakest."""
    if isinstance(context.default, Reorder) and _is_default(context, owner, column):
        return context.default.order[::-1]
    cards = list(_top_down(context, owner, column))
    top = ranked(cards)[0 if owner == context.seat else -1]
    cards.remove(top)
    return (top, *cards)


def _priority(context: PromptContext, owner: Seat, column: int) -> tuple[bool, ...]:
    gains = _goal(context, owner, column) != _top_down(context, owner, column)
    return (
        _is_default(context, owner, column),
        gains,
        hits_by_column(context.view, owner)[column - 1] > 0,
        owner == context.seat,
    )


def _from_the_top(cards: Cards) -> str:
    wordings = [f"From the top: {', '.join(cards[:count])} and {len(cards) - count} more." for count in (3, 2)]
    return first_fitting(HINT_WIDTH, f"From the top: {listed(cards)}.", *wordings)
