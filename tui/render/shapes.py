"""Frames, rules, meters and dice. A glyph used anywhere needs its ASCII form in `PLAIN_GLYPHS`."""

from collections.abc import Sequence
from functools import cache

from tui.render import theme
from tui.render.lines import BLANK, Line, Span, fit, line_width, width_of
from tui.render.theme import TextStyle

_PIPS = {
    0: ("     ", "     ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def rule(width: int, left: Sequence[Span] = (), right: Sequence[Span] = (), style: TextStyle = theme.RULE) -> Line:
    """A horizontal line with words let into either end. The right ones go if there is no room."""
    head: Line = (("─ ", style), *left, (" ", style)) if left else ()
    tail: Line = ((" ", style), *right, (" ─", style)) if right else ()
    if line_width(head) + line_width(tail) > width:
        tail = ()
    return fit((*head, ("─" * (width - line_width(head) - line_width(tail)), style), *tail), width)


def framed(
    body: Sequence[Line],
    width: int,
    height: int,
    title: str = "",
    note: Sequence[Span] = (),
    style: TextStyle = theme.RULE,
) -> list[Line]:
    """A box of exactly this size. The body gets `width - 4` by `height - 2` cells."""
    heading = ((title, theme.GOLD if style is theme.RULE else style),) if title else ()
    rows = [*body[: height - 2], *[BLANK] * (height - 2 - len(body))]
    return [
        (("╭", style), *rule(width - 2, heading, note, style), ("╮", style)),
        *[(("│ ", style), *fit(row, width - 4), (" │", style)) for row in rows],
        (("╰" + "─" * (width - 2) + "╯", style),),
    ]


def framed_with_note(body: Sequence[Line], width: int, height: int, title: str, note: Sequence[Span]) -> list[Line]:
    """As `framed`, but a note that has no room beside the title goes in the bottom edge."""
    box = framed(body, width, height, title, note)
    if note and width_of(title) + line_width(note) + 8 > width and title:
        box[-1] = (("╰", theme.RULE), *rule(width - 2, (), note), ("╯", theme.RULE))
    return box


def meter(share: float, width: int, style: TextStyle = theme.GOLD) -> Line:
    full = round(min(max(share, 0), 1) * width)
    return ("━" * full, style), ("╌" * (width - full), theme.RULE)


def pips(face: int) -> tuple[str, str, str]:
    """Three rows of five cells. Face 0 is blank."""
    return _PIPS[face]


@cache
def die(face: int, style: TextStyle = theme.DIE, edge: TextStyle = theme.DIE_EDGE) -> tuple[Line, ...]:
    """A solid die of 7 by 5 cells. The edge's colour should be the style's background."""
    return (("▄" * 7, edge),), *[((f" {row} ", style),) for row in _PIPS[face]], (("▀" * 7, edge),)
