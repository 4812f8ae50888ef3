"""A review's figures over time, as a line for each player."""

from collections.abc import Sequence

from engine.game import Review
from tui.kit import theme
from tui.kit.lines import Line, Span, pad
from tui.kit.shapes import framed
from tui.kit.theme import Ink

_INKS = (theme.GOLD, theme.GOOD, theme.BAD, theme.SPEECH, theme.STRONG, Ink("#6fa8ff", basic="32"))
_MARK_EVERY = 9


def draw_chart(facts: tuple[Review, tuple[str, ...]], width: int, height: int) -> list[Line]:
    """Each line carries its player's number now and then, so the chart reads with no colour."""
    review, names = facts
    rows, top = height - 2, max(1, *map(max, review.series))
    figures = [f"{review.unit}{round(top * (rows - 1 - y) / (rows - 1)):,}" for y in range(rows)]
    margin = len(figures[0])
    span = width - 4 - (margin + 2) - (17 + margin)
    cells: list[list[Span]] = [[(" ", theme.TEXT)] * span for _ in range(rows)]
    for seat in sorted(range(len(names)), key=lambda seat: review.series[seat][-1]):
        levels = [rows - 1 - round(value * (rows - 1) / top) for value in _stretched(review.series[seat], span)]
        _trace(cells, levels, seat)
    ranked = sorted(range(len(names)), key=lambda seat: -review.series[seat][-1])
    legend = [
        (f"  {seat + 1} {pad(names[seat], 12)} {f'{review.unit}{review.series[seat][-1]:,}':>{margin}}", _INKS[seat])
        for seat in ranked
    ]
    body: list[Line] = [
        ((f"{figures[y] if y in (0, rows - 1) else '':>{margin}} ┤", theme.FAINT), *cells[y], *legend[y : y + 1])
        for y in range(rows)
    ]
    return framed(body, width, height, f"{review.measure} over the game")


def _stretched(series: Sequence[int], span: int) -> list[int]:
    return [series[min(x * len(series) // span, len(series) - 1)] for x in range(span - 1)] + [series[-1]]


def _trace(cells: list[list[Span]], levels: Sequence[int], seat: int) -> None:
    ink = _INKS[seat]
    for x, (was, now) in enumerate(zip([levels[0], *levels], levels, strict=False)):
        if was == now:
            cells[now][x] = (str(seat + 1) if x % _MARK_EVERY == seat else "─", ink)
            continue
        for y in range(min(was, now), max(was, now)):
            cells[y][x] = ("│", ink)
        cells[was][x], cells[now][x] = (("╮", ink), ("╰", ink)) if now > was else (("╯", ink), ("╭", ink))
