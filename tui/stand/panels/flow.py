"""Card titles run together as a list, over a given number of rows."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.stand import Card, Cards
from tui.render import theme
from tui.render.lines import Line, Span, line_width
from tui.render.theme import TextStyle
from tui.stand.titles import ranked, title

_COMMA: Span = (", ", theme.FAINT)


class Item(NamedTuple):
    words: str
    style: TextStyle
    cards: int
    card: Card | None = None


def items_of(
    cards: Cards, style: TextStyle, *, unknown: int = 0, fresh: Cards = (), focus: Card | None = None
) -> list[Item]:
    """Cards just picked up come first, then those that cannot be seen."""
    items = []
    for card in dict.fromkeys(ranked(cards)):
        count = cards.count(card)
        words = "▸" * (card is focus) + "↑" * (card in fresh) + title(card) + (f" ×{count}" if count > 1 else "")
        items.append(Item(words, theme.FOCUS if card is focus else theme.GOLD if card in fresh else style, count, card))
    if unknown:
        items.insert(0, Item(f"{unknown} unknown", theme.SPEECH, unknown))
    return sorted(items, key=lambda item: item.card not in fresh)


def flowed(items: Sequence[Item], width: int, rows: int) -> list[list[Item]]:
    """What does not fit becomes a count, at the end of the last row."""
    lines: list[list[Item]] = [[]]
    for place, item in enumerate(items):
        later = sum(other.cards for other in items[place + 1 :])
        if _span([*lines[-1], item]) > width and len(lines) < rows:
            lines.append([])
        reserve = len(f" +{later}") if later and len(lines) == rows else 0
        if _span([*lines[-1], item]) + reserve > width:
            lines[-1].append(Item(f"+{later + item.cards}", theme.MUTED, 0))
            break
        lines[-1].append(item)
    return lines


def line_of(items: Sequence[Item]) -> Line:
    spans: list[Span] = []
    for place, item in enumerate(items):
        spans += (_COMMA if item.cards and items[place - 1].cards else (" ", theme.TEXT), (item.words, item.style))
    return tuple(spans[1:])


def item_at(items: Sequence[Item], x: int) -> Item | None:
    return next((item for place, item in enumerate(items) if 0 <= x < _span(items[: place + 1])), None)


def _span(items: Sequence[Item]) -> int:
    return line_width(line_of(items))
