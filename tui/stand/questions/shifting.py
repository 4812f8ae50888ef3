"""Targets for MOVE ONE CARD and COMBINE TWO: a column of any board, and then where it goes."""

from collections.abc import Iterable, Mapping
from functools import partial

from engine.game import Seat
from engine.stand import PASS, Card
from engine.stand.gains import Shift, gain_of, shift_scores
from tui.stand.questions.click_targets import Highlight, OnBoard
from tui.stand.questions.hints import effect_hint
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, first
from tui.stand.questions.other_boards import other_boards

_PASS = MenuOption("Pass", PASS, "p", "No move here would gain you anything, so you may as well keep the card.")


def shift(context: PromptContext, card: Card, owner: Seat | None = None) -> MoveMenu:
    owners = [seat for seat in context.view.living if _scores(context, card, seat)]
    if owner is None:
        best = _best(context, [item for seat in owners for item in _scores(context, card, seat).items()])
        owner = best.owner if _gains(context, best) or context.seat not in owners else context.seat
    scores, board = _scores(context, card, owner), context.view.players[owner].board
    columns = sorted({play.column for play in scores})
    options = []
    for column in columns:
        play = _best(context, [item for item in scores.items() if item[0].column == column])
        label = board[column - 1][-1] if card is Card.MOVE_ONE_CARD else f"Column {column}"
        hint = (
            f"From column {column}."
            if context.unaided
            else effect_hint(context, play, f"From column {column}, best onto {play.to}.")
        )
        then = partial(_onto, context, card, owner, column)
        options.append(MenuOption(label, then, str(column), hint, Highlight(cursor=OnBoard(owner, column))))
    options += other_boards(context, owner, owners, partial(shift, context, card))
    what = "Move which top card" if card is Card.MOVE_ONE_CARD else "Lift which column"
    best = _best(context, scores.items())
    menu = MoveMenu(f"{what} of {context.whose(owner)} board?", options, columns.index(best.column), owner, "column")
    return _with_default(context, menu, best)


def _onto(context: PromptContext, card: Card, owner: Seat, column: int) -> MoveMenu:
    plays = {play: worth for play, worth in _scores(context, card, owner).items() if play.column == column}
    options = [
        MenuOption(
            f"Column {play.to}",
            play,
            str(play.to),
            effect_hint(context, play),
            Highlight(play, OnBoard(owner, play.to)),
        )
        for play in plays
    ]
    top = context.view.players[owner].board[column - 1][-1]
    what = f"Move {top}" if card is Card.MOVE_ONE_CARD else f"Stack column {column}"
    best = _best(context, plays.items())
    where = "which column" if len(plays) > 1 else f"column {best.to}, like this"
    menu = MoveMenu(f"{what} onto {where}?", options, first(play == best for play in plays), owner, "column")
    return _with_default(context, menu, best)


def _best(context: PromptContext, scores: Iterable[tuple[Shift, float]]) -> Shift:
    if context.unaided:
        return next(iter(scores))[0]
    return max(scores, key=lambda item: (item[0] == context.default, item[1]))[0]


def _scores(context: PromptContext, card: Card, owner: Seat) -> Mapping[Shift, float]:
    return shift_scores(context.view, context.seat, card, owner)


def _gains(context: PromptContext, play: Shift) -> bool:
    return context.unaided or play == context.default or gain_of(context.view, context.seat, play).score > 0


def _with_default(context: PromptContext, menu: MoveMenu, best: Shift) -> MoveMenu:
    """If even the best move gains nothing, the highlight is on Pass."""
    if _gains(context, best):
        return menu
    return menu._replace(options=[*menu.options, _PASS], default=len(menu.options))
