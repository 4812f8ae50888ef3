"""The players and their chips, one row each."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from engine.chance import chip_stacks
from engine.game import Value
from engine.wording import dollars
from tui.chance import styles
from tui.chance.panels.player_summary import ChipsProps, PlayerSummary, cards_of, cash_of, gain_of, summaries_of
from tui.render import theme
from tui.render.lines import Line, fit, gap, line_width, width_of
from tui.render.shapes import rule

_FIXED_WIDTH = 11
"""The arrow, the cards, the LAST CHANCE chip and the gaps."""

_VALUES: Line = tuple(
    [span for chip in styles.CHIPS for span in ((" " + chip.glyph, chip.style), (dollars(chip.value), theme.FAINT))]
)
_BANKER: Line = (gap(1), ("B", styles.BANKER), (" banker", theme.FAINT))
_AHEAD: Line = ((" ★", theme.GOLD), (" ahead", theme.FAINT))
_CARD: Line = ((" ▮", styles.HELD_CARD), (" card", theme.FAINT))
_LAST_CHANCE: Line = ((" LC", theme.GOLD), (" last chance", theme.FAINT))


def chips_rule(summaries: list[PlayerSummary], width: int, *, shows_stacks: bool, shows_banker: bool = True) -> Line:
    """The title, and as much of a key to the marks as fits. The marks of a card come in when one is first won."""
    values, banker = [_VALUES] if shows_stacks else [], [_BANKER] if shows_banker else []
    if any(summary.cards for summary in summaries):
        wanted = [_AHEAD, _CARD, _LAST_CHANCE, *banker, *values]
    else:
        wanted = [*values, _LAST_CHANCE, *banker]
    legend: Line = ()
    for part in wanted:
        longer = (*legend, gap(1), *part) if legend else ((part[0][0].lstrip(), part[0][1]), *part[1:])
        legend = longer if line_width(longer) <= width - len("─ Chips  ─ ") else legend
    return rule(width, (("Chips", theme.GOLD),), legend)


class _RowLayout(Value, frozen=True):
    label: int
    cash: int
    gain: int
    stacks: int
    style: Literal["each", "counts", "none"]
    """One way of drawing chips for the whole table, so that the rows can be compared."""


def draw_chip_rows(props: ChipsProps, width: int, height: int) -> list[Line]:
    title, columns = _title_and_layout(replace(props, awaited=()), width)
    return [title, *[_row(summary, columns) for summary in summaries_of(props)]]


@lru_cache(maxsize=1024)
def _title_and_layout(props: ChipsProps, width: int) -> tuple[Line, _RowLayout]:
    """They stay the same for a whole turn."""
    summaries = summaries_of(props)
    label = 2 + max(_label_width(summary.name, summary.tag) for summary in summaries)
    cash = 2 + max(7, *[len(dollars(summary.cash)) for summary in summaries])
    gain = 1 + max(7, *[len(gain_of(summary)[0]) for summary in summaries])
    stacks = width - _FIXED_WIDTH - label - cash - gain
    columns = _RowLayout(label, cash, gain, stacks, "none")
    for style in ("counts", "each"):
        if all(line_width(_stacks(summary.cash, style)) <= stacks for summary in summaries):
            columns = replace(columns, style=style)
    return chips_rule(summaries, width, shows_stacks=columns.style != "none"), columns


def _tag(name: str, tag: str) -> str:
    return "" if not tag else f" ({tag})" if width_of(name + tag) <= 14 else f" {tag}"


def _label_width(name: str, tag: str) -> int:
    return width_of(name + _tag(name, tag))


def name_style(summary: PlayerSummary) -> theme.TextStyle:
    if summary.out:
        return theme.FAINT
    return theme.TITLE if summary.tag == "you" else theme.TEXT


@lru_cache(maxsize=2048)
def _row(summary: PlayerSummary, columns: _RowLayout) -> Line:
    gain, gain_style = gain_of(summary)
    cash, cash_style = cash_of(summary)
    banker = (gap(1), ("B", styles.BANKER)) if summary.banker else ()
    label = ((summary.name, name_style(summary)), (_tag(summary.name, summary.tag), theme.FAINT), *banker)
    return (
        ("▸ " if summary.awaited else "  ", theme.TITLE),
        *fit(label, columns.label),
        ((f"★{cash}" if summary.leading else cash).rjust(columns.cash), cash_style),
        (gain.rjust(columns.gain), gain_style),
        *fit((gap(1), *_stacks(summary.cash, columns.style)), columns.stacks + 2),
        *fit((cards_of(summary, 3),), 4),
        ("LC", theme.GOLD) if summary.last_chance else ("--", theme.FAINT),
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
