"""A review's figures over time. Each player has a band, all on one scale, so none hides another."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from engine.game import Review
from tui.render import theme
from tui.render.lines import BLANK, Line, gap, pad, width_of
from tui.render.shapes import framed_with_note
from tui.render.theme import TextStyle
from tui.widgets.panel import Panel

_STYLES = (
    theme.GOLD,
    theme.GOOD,
    theme.BAD,
    theme.SPEECH,
    TextStyle("#6fa8ff", basic="34"),
    TextStyle("#a3c76d", basic="32"),
)
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_PLAIN_EIGHTHS = str.maketrans(_EIGHTHS, " __..::##")
_TALLEST_BAND = 5


class ChartProps(NamedTuple):
    review: Review
    names: tuple[str, ...]
    order: tuple[int, ...]
    """The seats, from the top down."""
    ascii: bool


def draw_chart(props: ChartProps, width: int, height: int) -> list[Line]:
    review, names, order, ascii = props
    rows, top = (height - 2) // len(names), max(1, *map(max, review.series))
    highest = f"{review.unit}{top:,}"
    margin = max(map(width_of, names)) + 1
    span = width - 4 - margin - len(highest) - 1
    body: list[Line] = []
    for seat in order:
        series, style = review.series[seat], _STYLES[seat % len(_STYLES)]
        band = _band(_stretched(series, span), top, rows)
        *upper, foot = [row.translate(_PLAIN_EIGHTHS) for row in band] if ascii else band
        figure = pad(f"{review.unit}{series[-1]:,}", len(highest) + 1, ">")
        body += [(gap(margin), (row, style)) if row.strip() else BLANK for row in upper]
        body.append(((pad(names[seat], margin), style), (foot, style), (figure, theme.STRONG)))
    title = f"{review.measure} over the game"
    title = title if len(title) <= width - 5 else review.measure
    return framed_with_note(body, width, height, title, ((f"peak {highest}", theme.MUTED),))


def _stretched(series: Sequence[int], span: int) -> list[int]:
    return [series[x * len(series) // span] for x in range(span - 1)] + [series[-1]]


def _band(values: Sequence[int], top: int, rows: int) -> list[str]:
    """Top row first. A little is left free above the peak, to part it from the band above."""
    tallest = 8 * rows - min(rows, 3)
    levels = [max(round(value * tallest / top), value > 0) for value in values]
    return ["".join([_EIGHTHS[min(max(level - 8 * row, 0), 8)] for level in levels]) for row in reversed(range(rows))]


class ChartPanel(Panel):
    """Each player's fortune over a finished game."""

    draw = draw_chart

    def content_height(self, props: ChartProps, available: Size) -> int:
        """The bands are all of one height, and leave room for the text below."""
        at_most, players = max(available.height * 3 // 5 - 1, available.height - 13), len(props.names)
        return players * min(max((at_most - 2) // players, 1), _TALLEST_BAND) + 2
