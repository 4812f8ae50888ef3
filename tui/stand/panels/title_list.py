"""Card titles run together as a list, over a given number of rows."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.stand import Card, Cards
from tui.render import theme
from tui.render.lines import Line, Span, line_width
from tui.render.theme import TextStyle
from tui.stand.wording import ranked, title

_COMMA: Span = (", ", theme.FAINT)


class ListedTitle(NamedTuple):
    words: str
    style: TextStyle
    cards: int
    card: Card | None = None


def items_of(
    cards: Cards, style: TextStyle, *, unknown: int = 0, just_picked_up: Cards = (), focus: Card | None = None
) -> list[ListedTitle]:
    """Cards just picked up come first, then those that cannot be seen."""
    items = []
    for card in dict.fromkeys(ranked(cards)):
        count = cards.count(card)
        signs = ("▸" if card is focus else "") + ("↑" if card in just_picked_up else "")
        words = signs + title(card) + (f" ×{count}" if count > 1 else "")
        items.append(
            ListedTitle(
                words, theme.FOCUS if card is focus else theme.GOLD if card in just_picked_up else style, count, card
            )
        )
    if unknown:
        items.insert(0, ListedTitle(f"{unknown} unknown", theme.SPEECH, unknown))
    return sorted(items, key=lambda item: item.card not in just_picked_up)


def wrap_titles(items: Sequence[ListedTitle], width: int, rows: int) -> list[list[ListedTitle]]:
    """What does not fit becomes a count, at the end of the last row."""
    lines: list[list[ListedTitle]] = [[]]
    for place, item in enumerate(items):
        later = sum(other.cards for other in items[place + 1 :])
        if _width([*lines[-1], item]) > width and len(lines) < rows:
            lines.append([])
        reserve = len(f" +{later}") if later and len(lines) == rows else 0
        if _width([*lines[-1], item]) + reserve > width:
            lines[-1].append(ListedTitle(f"+{later + item.cards}", theme.MUTED, 0))
            break
        lines[-1].append(item)
    return lines


def line_of(items: Sequence[ListedTitle]) -> Line:
    spans: list[Span] = []
    for place, item in enumerate(items):
        spans += (_COMMA if item.cards and items[place - 1].cards else (" ", theme.TEXT), (item.words, item.style))
    return tuple(spans[1:])


def item_at(items: Sequence[ListedTitle], x: int) -> ListedTitle | None:
    return next((item for place, item in enumerate(items) if 0 <= x < _width(items[: place + 1])), None)


def _width(items: Sequence[ListedTitle]) -> int:
    return line_width(line_of(items))
