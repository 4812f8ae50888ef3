"""Cards side by side, a row high. Those whose titles do not fit close up to their symbols."""

from collections.abc import Sequence
from functools import lru_cache

from engine.stand import Card, Cards
from tui.render import theme
from tui.render.lines import Line, line_width
from tui.stand.panels.cards import CardMark, ShownCard, card_chip
from tui.stand.wording import ranked

FanRow = list[tuple[int | None, Line]]
"""Each card's place in the fan, and its drawing."""

_COUNT_WIDTH = 4
_NAMING_ORDER = {CardMark.NONE: 1, CardMark.IDLE: 2}
"""A card to which something is happening keeps its title longest."""


def grouped(cards: Cards, *, unknown: int = 0, arrived: Cards = (), focus: Card | None = None) -> tuple[ShownCard, ...]:
    """One of each title, with its number of copies. Those that have just arrived come first."""
    shown = [
        ShownCard(card, CardMark.ARRIVED if card in arrived else CardMark.NONE, card is focus, "", times(count))
        for card in sorted(dict.fromkeys(ranked(cards)), key=lambda card: card not in arrived)
        if (count := cards.count(card))
    ]
    return (*shown, ShownCard(None, tail=times(unknown))) if unknown else tuple(shown)


def times(copies: int) -> str:
    return f"×{copies}" if copies > 1 else ""


@lru_cache(maxsize=2048)
def fan(cards: tuple[ShownCard, ...], width: int, rows: int = 1) -> list[FanRow]:
    """The highlighted card always has its title. What cannot fit at all becomes a count."""
    by_need = sorted(range(len(cards)), key=lambda place: _NAMING_ORDER.get(cards[place].mark, 0))
    for named in range(len(cards), -1, -1):
        chips = [card_chip(one, named=one.focused or place in by_need[:named]) for place, one in enumerate(cards)]
        if len(laid := _flow(chips, width)) <= rows:
            return laid
    laid = _flow(chips, width - _COUNT_WIDTH)
    focus = next((y for y, row in enumerate(laid) if any(cards[place or 0].focused for place, _ in row)), 0)
    laid = laid[max(focus + 1 - rows, 0) :][:rows]
    laid[-1].append((None, ((f" +{len(cards) - sum(map(len, laid))}", theme.MUTED),)))
    return laid


def fan_line(row: FanRow) -> Line:
    return tuple([span for _, chip in row for span in chip])


def place_in_fan(row: FanRow, x: int) -> int | None:
    for place, chip in row:
        if 0 <= x < line_width(chip):
            return place
        x -= line_width(chip)
    return None


def _flow(chips: Sequence[Line], width: int) -> list[FanRow]:
    rows: list[FanRow] = [[]]
    used = 0
    for place, chip in enumerate(chips):
        if used + line_width(chip) > width:
            rows.append([])
            used = 0
        rows[-1].append((place, chip))
        used += line_width(chip)
    return rows
