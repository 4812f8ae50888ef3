"""A question's choices drawn as a list."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.page import Cursor
from tui.render import theme
from tui.render.lines import Line, clip, fit, pad, paragraph, spread, width_of
from tui.render.pane import Box, Pane
from tui.render.shapes import framed


class Nth(NamedTuple):
    """A spot that stands for a choice by its place in the question. A click on it chooses at once."""

    place: int


class Arrow(NamedTuple):
    """A spot that turns a choice's value down or up."""

    place: int
    step: int


class Item(NamedTuple):
    place: int
    label: str
    aside: str
    detail: str
    key: str
    allowed: bool
    turns: bool
    focused: bool


class Menu(NamedTuple):
    title: str
    items: tuple[Item, ...]
    """Those in view."""
    filler: tuple[str, ...]
    note: str


def menu_pane(
    box: Box,
    cursor: Cursor,
    title: str,
    *,
    group: int = 0,
    places: Sequence[int] | None = None,
    filler: tuple[str, ...] = (),
    note: str = "",
) -> Pane:
    """Given the group's `places`, it looks at no choice that is out of view. The filler follows the last item."""
    choices, rows = cursor.question.choices, box.height - 2
    if places is None:
        places = [place for place, choice in enumerate(choices) if choice.group == group]
    focus = places.index(cursor.place) if cursor.place in places else 0
    first = max(0, min(focus - rows // 2, len(places) - rows))
    items = tuple([_item(cursor, place) for place in places[first : first + rows]])
    more = len(places) - first - rows
    note = " · ".join(filter(None, (note, f"↑ {first}" * (first > 0), f"↓ {more} more" * (more > 0))))
    return Pane(f"menu-{group}", box, _draw, Menu(title, items, filler, note), _spot_at)


def _item(cursor: Cursor, place: int) -> Item:
    choice, focused = cursor.question.choices[place], place == cursor.place
    detail, turns = choice.detail, bool(choice.amount_input or choice.turn)
    if choice.amount_input:
        detail = choice.amount_input.show(
            cursor.amount if focused and cursor.amount is not None else choice.amount_input.start
        )
    detail = f"◂ {detail} ▸" if turns else detail
    return Item(place, choice.label, choice.aside, detail, choice.key, not choice.why_not, turns, focused)


def _draw(menu: Menu, width: int, height: int) -> list[Line]:
    inner = width - 4
    keyed = any(item.key for item in menu.items)
    column = max([width_of(item.label) + 2 for item in menu.items if item.aside], default=0)
    body = [_draw_item(item, keyed, column, inner) for item in menu.items]
    body += [line for text in menu.filler for line in paragraph(text, inner, theme.FAINT if body else theme.MUTED)]
    return framed(body, width, height, menu.title, ((menu.note, theme.MUTED),) if menu.note else ())


def _draw_item(item: Item, keyed: bool, column: int, width: int) -> Line:
    style = theme.FOCUS if item.focused else theme.TEXT if item.allowed else theme.FAINT
    lesser = style if item.focused else theme.MUTED
    label = item.label if item.allowed else f"({item.label})"
    left = (
        ("▸ " if item.focused else "  ", style),
        (pad(item.key, 2) if keyed else "", style if item.focused else theme.GOLD),
        (pad(label, column) if item.aside else label, style),
        (item.aside, lesser),
    )
    if not item.detail:
        return fit(left, width, style)
    detail = clip(item.detail, max(width - 6 - width_of(label), width // 2))
    return spread(left, ((f"{' ' * bool(item.aside)} {detail} ", lesser),), width, style)


def _spot_at(menu: Menu, width: int, height: int, x: int, y: int) -> Nth | Arrow | None:
    if not 0 < y <= len(menu.items):
        return None
    item, end = menu.items[y - 1], width - 3
    if item.turns and abs(x - (end - width_of(item.detail))) <= 1:
        return Arrow(item.place, -1)
    return Arrow(item.place, 1) if item.turns and abs(x - (end - 1)) <= 1 else Nth(item.place)
