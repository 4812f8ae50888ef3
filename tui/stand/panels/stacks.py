"""One column of a board, with its top card uppermost."""

from functools import lru_cache
from typing import NamedTuple

from engine.game import Value
from engine.stand import Card, Cards
from tui.render import theme
from tui.render.lines import Line, Span, gap, pad
from tui.stand.panels.cards import CardMark, covered_card, one_row_card, outlined_card
from tui.stand.wording import first_fitting


class Stack(Value, frozen=True):
    """One column's cards, with their marks."""

    cards: Cards
    """The top one first."""
    marks: tuple[CardMark, ...]
    """One for each card, or one for the bare place."""
    cursor: int | None = None
    """How deep the highlight lies."""
    lost: int = 0
    """How many cards the last dice took from here."""


class CardHeights(NamedTuple):
    """How many rows the first card shown takes, and how many each of the others."""

    first: int
    rest: int

    def holds(self, height: int) -> int:
        return 1 + (height - self.first) // self.rest


ONE_ROW_EACH = CardHeights(1, 1)
_ROOMY = 14
_ON_NOTHING = {CardMark.THREATENED: "▼ miss", CardMark.TAKEN: "▼ miss", CardMark.SPARED: "✗ miss"}


def depth_at(stack: Stack, heights: CardHeights, height: int, y: int) -> int:
    return _scrolled(stack, heights, height) + (0 if y < heights.first else 1 + (y - heights.first) // heights.rest)


@lru_cache(maxsize=4096)
def draw_stack(stack: Stack, heights: CardHeights, width: int, height: int) -> tuple[Line, ...]:
    """The first cell of each row is a margin for signs."""
    start = _scrolled(stack, heights, height)
    end = min(len(stack.cards), start + heights.holds(height))
    end -= end < len(stack.cards)  # The last row goes to the count of those out of sight.
    rows: list[Line] = []
    for depth in range(start, end):
        card, mark, focused = stack.cards[depth], stack.marks[depth], depth == stack.cursor
        tail = f"▲{start}" if depth == start and start else ""
        if mark is CardMark.UNCOVERED and heights.first + heights.rest * (len(stack.cards) - start - 1) < height:
            mark = CardMark.NONE  # There is room to say it in words, under the column.
        size = heights.first if depth == start else heights.rest
        if heights == ONE_ROW_EACH:
            drawn: tuple[Line, ...] = (one_row_card(card, width - 1, mark, top=depth == 0, focused=focused, tail=tail),)
        elif width < _ROOMY:
            # With no cell to spare, the highlight shows by its border alone.
            rows += _bordered(card, width, size, mark, focused, tail)
            continue
        else:
            drawn = _bordered(card, width - 1, size, mark, focused, tail)
        rows += [(_margin(stack, depth) if y == min(size - 1, 1) else gap(1), *line) for y, line in enumerate(drawn)]
    if not stack.cards:
        rows = _bare(stack, width - 1, heights.first)
    elif end < len(stack.cards):
        rows.append(_beneath(stack.marks[end:], width - 1, "<" if heights == ONE_ROW_EACH else "^"))
    elif stack.lost and len(rows) < height:
        rows.append(
            (gap(1), (pad(f"↑ lost {stack.lost}", width - 1, "<" if heights == ONE_ROW_EACH else "^"), theme.BAD))
        )
    return (*rows, *[(gap(width),)] * (height - len(rows)))


def _bordered(card: Card, width: int, size: int, mark: CardMark, focused: bool, tail: str) -> tuple[Line, ...]:
    if size == 1:
        return (covered_card(card, width, mark, focused=focused),)
    return outlined_card(card, width, size, mark, focused=focused, tail=tail)


def _scrolled(stack: Stack, heights: CardHeights, height: int) -> int:
    return max(0, min((stack.cursor or 0) + 2, len(stack.cards)) - heights.holds(height))


def _beneath(hidden: tuple[CardMark, ...], width: int, align: str) -> Line:
    if threatened := hidden.count(CardMark.THREATENED) + hidden.count(CardMark.TAKEN):
        words = f"{'▼' if CardMark.THREATENED in hidden else '↑'}{threatened} of {len(hidden)}"
        return gap(1), (pad(first_fitting(width, f"{words} more", words), width, align), theme.DANGER)
    edge = "▏" if align == "<" else ""
    return gap(1), (pad(f"{edge}+{len(hidden)} beneath", width, align), theme.MUTED)


def _margin(stack: Stack, depth: int) -> Span:
    return ("▸", theme.TITLE) if depth == stack.cursor else gap(1)


def _bare(stack: Stack, width: int, size: int) -> list[Line]:
    words = f"↑ lost {stack.lost}" if stack.lost else _ON_NOTHING.get(stack.marks[0], "")
    style = theme.FOCUS if stack.cursor == 0 else theme.BAD if stack.lost else theme.MUTED if words else theme.RULE
    middle: Line = (_margin(stack, 0), (pad(words or "·", width, "^"), style))
    if size == 1:
        return [middle]
    # The corners stand where a card's would, and narrow cards have no margin.
    margin, inner = (" ", width - 2) if width + 1 >= _ROOMY else ("", width - 1)
    return [
        ((f"{margin}╭{' ' * inner}╮", theme.RULE),),
        middle,
        *[(gap(width + 1),)] * (size - 3),
        ((f"{margin}╰{' ' * inner}╯", theme.RULE),),
    ]
