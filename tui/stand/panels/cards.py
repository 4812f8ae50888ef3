"""One card, at each of the sizes that it is drawn in. Its title is never shortened: it is whole, or left out."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Literal

from engine.game import Value
from engine.stand import Card
from tui.render import theme
from tui.render.lines import Line, Span, gap, wrap
from tui.render.theme import TextStyle
from tui.stand import styles
from tui.stand.wording import SUMMARIES

Glyphs = Literal["blocks", "lines", "ascii"]
"""What cards' edges are made of. Two edges in a half block need more than 16 colours."""


class CardMark(IntEnum):
    """What is happening to a card, shown by a sign and a colour."""

    NONE = auto()
    THREATENED = auto()
    """The dice will take it."""
    ARRIVED = auto()
    """The last dice brought it to this hand."""
    MOVED = auto()
    PICKED = auto()
    DROPPED = auto()
    IDLE = auto()
    """It cannot be played now."""


class ShownCard(Value, frozen=True):
    card: Card | None
    """None shows its back."""
    mark: CardMark = CardMark.NONE
    focused: bool = False
    key: str = ""
    tail: str = ""
    """A few cells after the title, such as the number of copies."""


_SIGNS = {
    CardMark.THREATENED: "▼",
    CardMark.ARRIVED: "↑",
    CardMark.MOVED: "»",
    CardMark.PICKED: "◆",
    CardMark.DROPPED: "✗",
}
_FILLS = {
    CardMark.THREATENED: styles.HIT,
    CardMark.MOVED: theme.ON_GOOD,
    CardMark.PICKED: theme.ON_GOOD,
    CardMark.DROPPED: styles.HIT,
    CardMark.IDLE: styles.IDLE,
}


def title_rows(width: int) -> int:
    """How many rows the longest title takes on a card of this width, margin included. 0 if some word cannot fit."""
    return 1 if width >= 16 else 2 if width >= 12 else 3 if width >= 8 else 0


@lru_cache(maxsize=4096)
def card_face(shown: ShownCard, width: int, height: int, depth: int = 0) -> tuple[Line, ...]:
    """The first cell of each row is a margin, for a sign. `depth` counts the cards that lie on this one."""
    card, inner = shown.card, width - 1
    if card is None:
        return ((gap(1), ("░" * inner, styles.BACK)),) * height
    family, fill = styles.FAMILIES[card], _fill(shown)
    paper = fill or (family.covered[depth % 2] if depth else family.face)
    if not 0 < title_rows(width) <= height:
        words = [shown.tail if 0 < len(shown.tail) <= inner else _sign(shown) or family.symbol, *[""] * height]
        return tuple([(gap(1), (text.center(inner), paper)) for text in words[:height]])
    title = wrap(card.value, inner)
    rows: list[Line]
    if height > title_rows(width) and inner >= 9:
        paper = fill or family.face
        summary = wrap(SUMMARIES[card], max(inner - 2, 11))
        summary = summary if len(title) + len(summary) < height and inner >= 11 else []
        above = [""] * ((height - 1 - len(title) - len(summary)) // 2)
        named, key = f"{family.symbol} {family.name}", _key(shown)
        band = f"{key} {named if len(f'{key} {named} {shown.tail}'.rstrip()) <= inner else family.symbol}"
        rows = [
            ((band + shown.tail.rjust(inner - len(band)), fill or family.band),),
            *[((text.center(inner), paper),) for text in (*above, *title)],
            *[((text.center(inner), fill or styles.SUMMARY),) for text in summary],
        ]
        rows += [(gap(inner, paper),)] * (height - len(rows))
    else:
        *upper, last = [
            f" {text}" if max(map(len, title)) < inner - 1 else text for text in [*title, *[""] * height][:height]
        ]
        corner = f"{shown.tail} {_key(shown)}".strip() or family.symbol
        corner = corner if len(last) + len(corner) <= inner else ""
        rows = [((text.ljust(inner), paper),) for text in upper]
        rows.append(((last.ljust(inner - len(corner)), paper), (corner, fill or family.band)))
    return tuple([(gap(1) if y else card_margin(shown), *row) for y, row in enumerate(rows)])


@lru_cache(maxsize=2048)
def card_chip(shown: ShownCard, *, named: bool) -> Line:
    """A card in one row, as wide as its title or else as its symbol."""
    tail = f" {shown.tail}" if shown.tail and named else shown.tail
    if shown.card is None:
        return gap(1), (f"?{shown.tail}", styles.BACK)
    family, fill = styles.FAMILIES[shown.card], _fill(shown)
    lead = card_margin(shown), (_key(shown), theme.TITLE)
    if named:
        return *lead, (family.symbol, fill or family.band), (shown.card.value + tail, fill or family.face)
    return *lead, (family.symbol + tail, fill or family.band)


def card_edges(cards: Sequence[ShownCard], width: int, depth: int, glyphs: Glyphs) -> list[Line]:
    """Cards that lie under others, two to a row."""
    colours = [_edge_colour(shown, place, width) for place, shown in enumerate(cards, depth)]
    rows: list[Line] = []
    for place, (upper, lower) in enumerate(zip_longest(colours[::2], colours[1::2])):
        signs = [sign for shown in cards[2 * place : 2 * place + 2] if (sign := _sign(shown))]
        lead = (signs[0], theme.STRONG) if signs else gap(1)
        if glyphs != "blocks":
            rows.append((lead, (("═" if lower else "─") * (width - 1), styles.two_edges(upper, None))))
        else:
            rows.append((lead, ("▀" * (width - 1), styles.two_edges(upper, lower))))
    return rows


@cache
def colour_keys() -> tuple[Line, ...]:
    """What the colours mean, the roomiest wording first."""
    return tuple(
        tuple([span for one in styles.ALL_FAMILIES for span in (gap(between), (form.format(one), one.edge))][1:])
        for form, between in (("{0.symbol} {0.name}", 2), ("{0.symbol}{0.name}", 1))
    )


def _edge_colour(shown: ShownCard, depth: int, width: int) -> str:
    if shown.card is None:
        return styles.BACK.colour if depth % 2 else styles.BACK.on
    if shown.mark is CardMark.THREATENED and depth % 2:
        return styles.HIT_SHADE
    family = styles.FAMILIES[shown.card]
    if fill := _fill(shown):
        return fill.on
    if not title_rows(width):
        return styles.PILE_SHADE if depth % 2 else family.face.on
    return family.shade if depth % 2 else family.band.on


def _fill(shown: ShownCard) -> TextStyle | None:
    return theme.FOCUS if shown.focused and shown.mark is not CardMark.THREATENED else _FILLS.get(shown.mark)


def _sign(shown: ShownCard) -> str:
    return "▸" if shown.focused else _SIGNS.get(shown.mark, "")


def card_margin(shown: ShownCard) -> Span:
    return _sign(shown) or " ", theme.TITLE


def _key(shown: ShownCard) -> str:
    """A bare digit would be read as a number of copies."""
    return f"{shown.key})" if shown.key else ""
