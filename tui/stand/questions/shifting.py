"""Targets for MOVE ONE CARD and COMBINE TWO: a column of any board, and then where it goes."""

from collections.abc import Iterable
from functools import lru_cache, partial

from engine.game import Seat
from engine.stand import COLUMNS, Card, CombineTwo, MoveOneCard
from tui.stand.click_targets import Glance, OnBoard
from tui.stand.questions.effects import effect_hint
from tui.stand.questions.losses import force
from tui.stand.questions.menu import Ask, Menu, Option, first
from tui.stand.questions.other_boards import other_boards

Shift = MoveOneCard | CombineTwo

_KNOCKOUT = 10
_OWN_WEIGHT = 3
_TALLNESS = 0.001
"""Tall columns are hit less often, which settles ties."""


def best_shift(ask: Ask, card: Card) -> Shift:
    return _best(ask, [play for owner in ask.view.living for play in _worths(ask, card, owner).items()])


def shift(ask: Ask, card: Card, owner: Seat | None = None) -> Menu:
    owner = best_shift(ask, card).owner if owner is None else owner
    worths, board = _worths(ask, card, owner), ask.view.players[owner].board
    columns = sorted({play.column for play in worths})
    options = []
    for column in columns:
        play = _best(ask, [item for item in worths.items() if item[0].column == column])
        label = board[column - 1][-1] if card is Card.MOVE_ONE_CARD else f"Column {column}"
        hint = effect_hint(ask, play, f"From column {column}, best onto {play.to}.")
        then = partial(_onto, ask, card, owner, column)
        options.append(Option(label, then, str(column), hint, Glance(cursor=OnBoard(owner, column))))
    owners = [seat for seat in ask.view.living if _worths(ask, card, seat)]
    options += other_boards(ask, owner, owners, partial(shift, ask, card))
    what = "Move which top card" if card is Card.MOVE_ONE_CARD else "Lift which column"
    default = columns.index(_best(ask, worths.items()).column)
    return Menu(f"{what} of {ask.whose(owner)} board?", options, default, owner, "column")


def _onto(ask: Ask, card: Card, owner: Seat, column: int) -> Menu:
    plays = {play: worth for play, worth in _worths(ask, card, owner).items() if play.column == column}
    options = [
        Option(f"Column {play.to}", play, str(play.to), effect_hint(ask, play), Glance(play, OnBoard(owner, play.to)))
        for play in plays
    ]
    top = ask.view.players[owner].board[column - 1][-1]
    what = f"Move {top}" if card is Card.MOVE_ONE_CARD else f"Stack column {column}"
    best = _best(ask, plays.items())
    where = "which column" if len(plays) > 1 else f"column {best.to}, like this"
    return Menu(f"{what} onto {where}?", options, first(play == best for play in plays), owner, "column")


def _best(ask: Ask, worths: Iterable[tuple[Shift, float]]) -> Shift:
    return max(worths, key=lambda item: (item[0] == ask.default, item[1]))[0]


def _worths(ask: Ask, card: Card, owner: Seat) -> dict[Shift, float]:
    heights = tuple(map(len, ask.view.players[owner].board))
    return _weighed(card, owner, heights, tuple(force(ask.view, owner)), owner == ask.seat)


@lru_cache(maxsize=256)
def _weighed(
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
    now, worths = health(list(heights)), {}
    for play in plays:
        after, moved = list(heights), 1 if card is Card.MOVE_ONE_CARD else heights[play.column - 1]
        after[play.column - 1] -= moved
        after[play.to - 1] += moved
        worths[play] = (health(after) - now) * (_OWN_WEIGHT if own else -1)
    return worths
