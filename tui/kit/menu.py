"""A question's choices drawn as a list."""

from typing import NamedTuple

from tui.kit import theme
from tui.kit.lines import Line, clip, fit, pad, paragraph, spread, width_of
from tui.kit.page import Cursor
from tui.kit.pane import Box, Pane
from tui.kit.shapes import framed


class Nth(NamedTuple):
    """A spot that stands for a choice by its place in the question. A click on it chooses at once."""

    place: int


class Item(NamedTuple):
    place: int
    label: str
    detail: str
    key: str
    allowed: bool


class Menu(NamedTuple):
    title: str
    items: tuple[Item, ...]
    focus: int | None
    """An index into the items."""
    if_empty: str
    note: str


def menu_pane(box: Box, cursor: Cursor, title: str, *, group: int = 0, if_empty: str = "", note: str = "") -> Pane:
    items: list[Item] = []
    focus = None
    for place, choice in enumerate(cursor.question.choices):
        if choice.group == group:
            detail = choice.detail
            if place == cursor.place:
                focus = len(items)
            if choice.dial:
                amount = cursor.amount if place == cursor.place and cursor.amount is not None else choice.dial.start
                detail = f"◂ {choice.dial.show(amount)} ▸"
            items.append(Item(place, choice.label, detail, choice.key, not choice.why_not))
    return Pane(f"menu-{group}", box, _draw, Menu(title, tuple(items), focus, if_empty, note), _spot_at)


def _first_shown(menu: Menu, rows: int) -> int:
    return max(0, min((menu.focus or 0) - rows // 2, len(menu.items) - rows))


def _draw(menu: Menu, width: int, height: int) -> list[Line]:
    rows, inner = height - 2, width - 4
    first = _first_shown(menu, rows)
    keyed = any(item.key for item in menu.items)
    shown = enumerate(menu.items[first : first + rows], first)
    body = [_item(item, index == menu.focus, keyed, inner) for index, item in shown]
    more = len(menu.items) - first - rows
    note = " · ".join(filter(None, (menu.note, f"↑ {first}" * (first > 0), f"↓ {more} more" * (more > 0))))
    body = body or paragraph(menu.if_empty, inner, theme.MUTED)
    return framed(body, width, height, menu.title, ((note, theme.MUTED),) if note else ())


def _item(item: Item, focused: bool, keyed: bool, width: int) -> Line:
    ink = theme.FOCUS if focused else theme.TEXT if item.allowed else theme.FAINT
    marker = ("▸ " if focused else "  ", ink)
    key = (pad(item.key, 2) if keyed else "", ink if focused else theme.GOLD)
    label = (item.label if item.allowed else f"({item.label})", ink)
    if not item.detail:
        return fit((marker, key, label), width, ink)
    detail = clip(item.detail, max(width - 6 - width_of(label[0]), width // 2))
    return spread((marker, key, label), ((f" {detail} ", ink if focused else theme.MUTED),), width, ink)


def _spot_at(menu: Menu, width: int, height: int, x: int, y: int) -> Nth | None:
    index = _first_shown(menu, height - 2) + y - 1
    return Nth(menu.items[index].place) if 0 < y < height - 1 and index < len(menu.items) else None
