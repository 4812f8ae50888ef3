"""Each player's chance to win, on one line."""

from functools import lru_cache

from engine.analysis import chance_text
from tui.question import WinChance
from tui.render import theme
from tui.render.lines import Line, clip, gap, line_width
from tui.render.shapes import meter

_TRENDS = {1: ("↑", theme.GOOD), 0: (" ", theme.TEXT), -1: ("↓", theme.DANGER)}
_FORMS = ((" Est. to win", 10, 16), (" Est. to win", 5, 16), (" To win", 5, 10), (" To win", 0, 10), (" Win", 0, 5))
"""A title, the width of each bar and that of a name, from the fullest line to the shortest."""


@lru_cache(maxsize=256)
def win_chances_line(chances: tuple[WinChance, ...], width: int) -> Line:
    """In the order of the seats, or where they do not all fit, the likeliest first."""
    alive = [one for one in chances if one.chance]
    for form in _FORMS:
        if line_width(line := _line(alive, *form)) <= width:
            return line
    alive.sort(key=lambda one: -one.chance)
    while line_width(line := _line(alive, *_FORMS[-1])) > width and alive:
        alive.pop()
    return line


def _line(chances: list[WinChance], title: str, bar: int, name_width: int) -> Line:
    line: Line = ((f"{title}:", theme.MUTED),)
    for name, chance, trend in chances:
        line += (gap(2 if bar else 1), (f"{clip(name, name_width)} ", theme.TEXT))
        if bar:
            line += (*meter(chance, bar, theme.GOLD), gap(1))
        line += ((f"{chance_text(chance):>3}", theme.STRONG), _TRENDS[trend])
    return line
