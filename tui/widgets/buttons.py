"""A question's choices as buttons, on as many rows and pages as the width calls for."""

from collections.abc import Hashable
from functools import lru_cache

from engine.game import Value
from tui.render import theme
from tui.render.lines import Line, gap, line_width, wrap
from tui.widgets.choices import ArrowTarget, ChoiceTarget, HighlightTarget
from tui.widgets.panel import NARROW_BELOW

AMOUNT_PAGE_STEP = 5
_PAGER_WIDTH = 8


class Button(Value, frozen=True):
    label: str
    key: str
    allowed: bool
    amount: str = ""


ButtonRow = list[tuple[Hashable, Line]]
"""Each piece of a row, with what a click on it points at."""


_Drawn = tuple[list[ButtonRow], int]
"""A button's rows, and the width of the last."""


@lru_cache(maxsize=1024)
def button_rows(buttons: tuple[Button, ...], focus: int, width: int) -> list[ButtonRow]:
    """All the buttons if they fit on a row, or in a narrow window on two. Otherwise the highlighted one's page."""
    narrow = width < NARROW_BELOW
    most_rows = 2 if narrow else 1

    def drawn(room: int) -> list[_Drawn]:
        return [_measured(button, index, index == focus, room, narrow) for index, button in enumerate(buttons)]

    if len(rows := _flow(drawn(width), width)) <= most_rows:
        return rows
    room = width - _PAGER_WIDTH
    each, first = drawn(room), 0
    for last in range(1, len(each) + 1):
        if last == len(each) or len(_flow(each[first : last + 1], room)) > most_rows:
            if last > focus:
                break
            first = last
    rows = _flow(each[first:last], room)
    if first:
        rows[0].insert(0, (HighlightTarget(first - 1), ((" ‹", theme.TITLE),)))
    if last < len(each):
        rows[-1].append((HighlightTarget(last), ((f" {len(each) - last} ›", theme.TITLE),)))
    return rows


def _flow(buttons: list[_Drawn], width: int) -> list[ButtonRow]:
    rows: list[ButtonRow] = []
    used = 0
    for button, more in buttons:
        if rows and len(button) == 1 and used + more <= width:
            rows[-1] += button[0]
            used += more
        else:
            rows += map(list, button)
            used = more
    return rows


@lru_cache(maxsize=2048)
def _measured(button: Button, index: int, focused: bool, width: int, narrow: bool) -> _Drawn:
    rows = _draw(button, index, focused, width, narrow)
    return rows, sum([line_width(spans) for _, spans in rows[-1]])


def _draw(button: Button, index: int, focused: bool, width: int, narrow: bool) -> list[ButtonRow]:
    """One row, unless the label is wider than that."""
    target, after = ChoiceTarget(index), () if narrow else (gap(1),)
    if focused and button.amount:
        *upper, label = wrap(button.label, width - len(button.amount) - 14)
        pieces = [(target, f"{' ' if upper else '['}{label}"), *_amount(button.amount, index, narrow)]
        last: ButtonRow = [(points_at, ((text, theme.FOCUS),)) for points_at, text in pieces]
        above: list[ButtonRow] = [[(target, (gap(1), (f" {line} ", theme.FOCUS)))] for line in upper]
        return [*above, [(target, (gap(1),)), *last, (target, after)]]
    lines = wrap(f"{button.label} {button.amount}".rstrip(), width - 3 - len(after))
    return [[(target, (gap(1), *_face(line, button, focused), *after))] for line in lines]


def _amount(amount: str, index: int, narrow: bool) -> list[tuple[Hashable, str]]:
    """A narrow window may be a phone's, where a finger needs more room and there are no page keys."""
    down, up, choice = ArrowTarget(index, -1), ArrowTarget(index, 1), ChoiceTarget(index)
    if not narrow:
        return [(down, " ◂"), (choice, amount), (up, "▸]")]
    far_down, far_up = ArrowTarget(index, -AMOUNT_PAGE_STEP), ArrowTarget(index, AMOUNT_PAGE_STEP)
    return [(far_down, " «"), (down, " ◂ "), (choice, amount), (up, " ▸ "), (far_up, "»]")]


def _face(label: str, button: Button, focused: bool) -> Line:
    if focused:
        return ((f"[{label}]" if button.allowed else f"({label})", theme.FOCUS),)
    if not button.allowed:
        return ((f"({label})", theme.FAINT),)
    at = label.lower().find(button.key) if len(button.key) == 1 else -1
    if at < 0:
        return ((f" {label} ", theme.BUTTON),)
    return (f" {label[:at]}", theme.BUTTON), (label[at], theme.BUTTON_KEY), (f"{label[at + 1 :]} ", theme.BUTTON)
