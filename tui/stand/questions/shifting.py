"""Targets for MOVE ONE CARD and COMBINE TWO: a column of any board, and then where it goes."""

from collections.abc import Iterable
from functools import lru_cache, partial

from engine.game import Seat
from engine.stand import COLUMNS, Card, CombineTwo, MoveOneCard
from tui.stand.questions.click_targets import Highlight, OnBoard
from tui.stand.questions.hints import effect_hint
from tui.stand.questions.losses import hits_by_column
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext, first
from tui.stand.questions.other_boards import other_boards

Shift = MoveOneCard | CombineTwo

_KNOCKOUT = 10
_OWN_WEIGHT = 3
_TALLNESS = 0.001
"""Tall columns are hit less often, which settles ties."""


def best_shift(context: PromptContext, card: Card) -> Shift:
    return _best(context, [play for owner in context.view.living for play in _scores(context, card, owner).items()])


def shift(context: PromptContext, card: Card, owner: Seat | None = None) -> MoveMenu:
    owner = best_shift(context, card).owner if owner is None else owner
    scores, board = _scores(context, card, owner), context.view.players[owner].board
    columns = sorted({play.column for play in scores})
    options = []
    for column in columns:
        play = _best(context, [item for item in scores.items() if item[0].column == column])
        label = board[column - 1][-1] if card is Card.MOVE_ONE_CARD else f"Column {column}"
        hint = effect_hint(context, play, f"From column {column}, best onto {play.to}.")
        then = partial(_onto, context, card, owner, column)
        options.append(MenuOption(label, then, str(column), hint, Highlight(cursor=OnBoard(owner, column))))
    owners = [seat for seat in context.view.living if _scores(context, card, seat)]
    options += other_boards(context, owner, owners, partial(shift, context, card))
    what = "Move which top card" if card is Card.MOVE_ONE_CARD else "Lift which column"
    default = columns.index(_best(context, scores.items()).column)
    return MoveMenu(f"{what} of {context.whose(owner)} board?", options, default, owner, "column")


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
    return MoveMenu(f"{what} onto {where}?", options, first(play == best for play in plays), owner, "column")


def _best(context: PromptContext, scores: Iterable[tuple[Shift, float]]) -> Shift:
    return max(scores, key=lambda item: (item[0] == context.default, item[1]))[0]


def _scores(context: PromptContext, card: Card, owner: Seat) -> dict[Shift, float]:
    heights = tuple(map(len, context.view.players[owner].board))
    return _score_plays(card, owner, heights, tuple(hits_by_column(context.view, owner)), owner == context.seat)


@lru_cache(maxsize=256)
def _score_plays(
    card: Card, owner: Seat, heights: tuple[int, ...], asked: tuple[int, ...], own: bool
) -> dict[Shift, float]:
    """Every play of the card on one board, and what it is worth to the one who plays it."""

    def health(columns: list[int]) -> float:
        left = [height - min(height, hits) for height, hits in zip(columns, asked, strict=True)]
        return sum(left) + _TALLNESS * sum([height * height for height in left]) if any(left) else -_KNOCKOUT

    filled = [column for column in COLUMNS if heights[column - 1]]
    plays: list[Shift]
    if card is Card.MOVE_ONE_CARD:
        plays = [MoveOneCard(owner, at, to) for at in filled for to in (at - 1, at + 1) if to in COLUMNS]
    else:
        plays = [CombineTwo(owner, at, to) for at in filled for to in filled if to != at]
    now, scores = health(list(heights)), {}
    for play in plays:
        after, moved = list(heights), 1 if card is Card.MOVE_ONE_CARD else heights[play.column - 1]
        after[play.column - 1] -= moved
        after[play.to - 1] += moved
        scores[play] = (health(after) - now) * (_OWN_WEIGHT if own else -1)
    return scores
