"""A word in large letters, laid over the boards for a NOPE, a knock-out or a win."""

from typing import Literal

from engine.game import Seat, Value
from tui.render.large_letters import large_letters
from tui.render.lines import Line, centre, line_width, width_of
from tui.stand import styles

BANNER_ROWS = 6
"""With its large letters, its caption and both rims."""
LEAST_BANNER_ROWS = 4
"""With its large letters and its caption."""
_SPARKS = ("✦ · * · ", "· ★ · ✦ ", "* · ✦ · ")


class Banner(Value, frozen=True):
    word: Literal["NOPE!", "KNOCKOUT", "YOU WIN!", "WINNER"]
    caption: str
    over: Seat | None = None
    """The board that it lies on. With none, the middle of the table."""
    frame: int = 0


def draw_banner(banner: Banner, width: int, height: int, *, ascii: bool) -> list[Line]:
    """As large as fits in this room, and no larger than it needs."""
    is_win = banner.word in ("YOU WIN!", "WINNER")
    style = styles.BANNER_GOLD if is_win else styles.BANNER_RED
    rows = [*large_letters(banner.word, style)]
    if ascii or height < LEAST_BANNER_ROWS or line_width(rows[0]) + 2 > width:
        rows = [((" ".join(banner.word), style),)]
    rows.append(((banner.caption, style),))
    size = min(max(line_width(rows[0]), width_of(banner.caption)) + 8, width)
    if is_win and 2 * size > width:  # It stays, so it must leave no stubs of words beside it.
        size = width
    rims = [(_SPARKS[(banner.frame + shift) % len(_SPARKS)] * size)[: size - 2] if is_win else "" for shift in (0, 1)]
    if height > len(rows):
        rows.insert(0, ((rims[0], style),))
    if height > len(rows) + 1:
        rows.append(((rims[1], style),))
    return [centre(row, size, style) for row in rows]
