"""The players and their chips, one row each."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.chance import chip_stacks
from tui.chance import styles
from tui.chance.panels.player_summary import ChipsProps, Purse, cards_of, cash_of, gain_of, purses_of
from tui.chance.wording import dollars
from tui.render import theme
from tui.render.lines import Line, fit, gap, line_width, width_of
from tui.render.shapes import rule

_FIXED = 11
"""The arrow, the cards, the LAST CHANCE chip and the gaps."""

_LEGEND = (
    ("B", styles.BANKER),
    (" banker  ", theme.FAINT),
    ("★", theme.GOLD),
    (" ahead  ", theme.FAINT),
    ("▮", styles.HELD_CARD),
    (" card  ", theme.FAINT),
    ("LC", theme.GOLD),
    (" last chance", theme.FAINT),
)


class _Columns(NamedTuple):
    label: int
    cash: int
    gain: int
    stacks: int
    style: Literal["each", "counts", "none"]
    """One way of drawing chips for the whole table, so that the rows can be compared."""


def draw_chip_rows(props: ChipsProps, width: int, height: int) -> list[Line]:
    purses = purses_of(props)
    label = 2 + max(_label_width(purse.name, purse.tag) for purse in purses)
    cash = 2 + max(7, *[len(dollars(purse.cash)) for purse in purses])
    gain = 1 + max(7, *[len(gain_of(purse)[0]) for purse in purses])
    stacks = width - _FIXED - label - cash - gain
    columns = _Columns(label, cash, gain, stacks, "none")
    for style in ("counts", "each"):
        if all(line_width(_stacks(purse.cash, style)) <= stacks for purse in purses):
            columns = columns._replace(style=style)
    return [rule(width, (("Chips", theme.GOLD),), _LEGEND), *[_row(purse, columns) for purse in purses]]


def _tag(name: str, tag: str) -> str:
    return "" if not tag else f" ({tag})" if width_of(name + tag) <= 14 else f" {tag}"


def _label_width(name: str, tag: str) -> int:
    return width_of(name + _tag(name, tag))


def _name_style(purse: Purse) -> theme.TextStyle:
    if purse.out:
        return theme.FAINT
    return theme.TITLE if purse.tag == "you" else theme.TEXT


@lru_cache(maxsize=4096)
def _row(purse: Purse, columns: _Columns) -> Line:
    gain, gain_style = gain_of(purse)
    cash, cash_style = cash_of(purse)
    banker = (gap(1), ("B", styles.BANKER)) if purse.banker else ()
    label = ((purse.name, _name_style(purse)), (_tag(purse.name, purse.tag), theme.FAINT), *banker)
    return (
        ("▸ " if purse.awaited else "  ", theme.TITLE),
        *fit(label, columns.label),
        (f"{'★' * purse.leading}{cash}".rjust(columns.cash), cash_style),
        (gain.rjust(columns.gain), gain_style),
        *fit((gap(1), *_stacks(purse.cash, columns.style)), columns.stacks + 2),
        *fit((cards_of(purse, 3),), 4),
        ("LC", theme.GOLD) if purse.last_chance else ("--", theme.FAINT),
    )


@lru_cache(maxsize=1024)
def _stacks(cash: int, style: str) -> Line:
    if style == "none" or not cash:
        return ()
    counts = chip_stacks(cash)
    if style == "each":
        return tuple((chip.glyph * counts[chip.value], chip.style) for chip in styles.CHIPS)
    return tuple(
        ((f"{chip.glyph}{counts[chip.value]}" if counts[chip.value] else "").ljust(room), chip.style)
        for chip, room in zip(styles.CHIPS, (4, 3, 2), strict=True)
    )
