"""A question's choices drawn as a list."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui.cursor import Cursor
from tui.render import theme
from tui.render.lines import Line, fit, gap, line_width, pad, paragraph, spread, width_of, words_of, wrap
from tui.render.shapes import framed_with_note, rule
from tui.widgets.choices import PAGE_STEP, ArrowTarget, ChoicesPanel, ChoiceTarget, HighlightTarget

_FRAMED_FROM = 3
_LEAST_ASIDE = 8
_LEAST_COLUMN = 28
"""Asides line up after the labels. A label longer than this and than half the row has its aside on a second line."""


class MenuItem(NamedTuple):
    choice: int
    label: str
    aside: str
    detail: str
    key: str
    allowed: bool
    turns: bool
    focused: bool


class MenuProps(NamedTuple):
    title: str
    items: tuple[MenuItem, ...]
    """Those in view."""
    filler: tuple[str, ...]
    note: str
    length: int
    """How many items there are, in view or not."""
    earlier: int | None
    later: int | None
    """The choices that a click on the frame brings into view."""


def draw_menu(menu: MenuProps, width: int, height: int) -> list[Line]:
    note = ((menu.note, theme.MUTED),) if menu.note else ()
    if height < _FRAMED_FROM:
        return [rule(width, ((f"▸ {menu.title}", theme.GOLD),), note)]
    body = [line for _, line in _body(menu.title, menu.items, width)]
    style = theme.FAINT if menu.items else theme.MUTED
    body += [line for text in menu.filler for line in paragraph(text, width - 4, style)]
    return framed_with_note(body, width, height, "" if _heading(menu.title, width) else menu.title, note)


def _heading(title: str, width: int) -> list[Line]:
    """A title too long for the frame stands inside it."""
    return paragraph(title, width - 4, theme.GOLD) if width_of(title) > width - 5 else []


def _body(title: str, items: Sequence[MenuItem], width: int) -> list[tuple[MenuItem | None, Line]]:
    keyed = any(item.key for item in items)
    taken = [width_of(item.label) + 2 for item in items if item.aside]
    column = max([cells for cells in taken if cells <= max(width // 2, _LEAST_COLUMN)], default=0)
    return [
        *[(None, line) for line in _heading(title, width)],
        *[(item, line) for item in items for line in _draw_item(item, keyed, column, width - 4)],
    ]


def _draw_item(item: MenuItem, keyed: bool, column: int, width: int) -> list[Line]:
    """On one line if the label and the detail fit there. The aside gets what room they leave."""
    style = theme.FOCUS if item.focused else theme.TEXT if item.allowed else theme.FAINT
    lesser = style if item.focused else theme.MUTED
    label, indent = item.label if item.allowed else f"({item.label})", 4 if keyed else 2
    marks = (
        ("▸ " if item.focused else "  ", style),
        (pad(item.key, 2) if keyed else "", style if item.focused else theme.GOLD),
    )

    def ending_in(left: Line, detail: str, taken: int) -> Line:
        right = f" {detail} " if detail else ""
        if item.aside and width - indent - taken - width_of(right) > _LEAST_ASIDE:
            left = (*left, gap(indent + taken - line_width(left), style), (item.aside, lesser))
            right = f" {right}"
        return spread(left, ((right, lesser),), width, style)

    is_aligned = not item.aside or width_of(item.label) < column
    if is_aligned and indent + width_of(label) + (width_of(item.detail) + 2 if item.detail else 0) <= width:
        return [ending_in((*marks, (label, style)), item.detail, column)]
    first, *rest = wrap(label, width - indent)
    lines = [fit((*marks, (first, style)), width, style), *[((pad(" " * indent + one, width), style),) for one in rest]]
    if item.detail or item.aside:
        *upper, last = wrap(item.detail, width - 2)
        lines += [((pad(f"{one} ", width, ">"), lesser),) for one in upper]
        lines.append(ending_in((gap(indent, style),) if item.aside else (), last, 0))
    return lines


class MenuPanel(ChoicesPanel):
    """One group of a question's choices, as a list. Left and right turn a value, or go to the other list.

    A click on its frame scrolls it. Given a single row it shows only its title, and a click there goes to it.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
        Binding("tab", "next_list(1)"),
        Binding("shift+tab", "next_list(-1)"),
        Binding("pageup", f"jump(-{PAGE_STEP})"),
        Binding("pagedown", f"jump({PAGE_STEP})"),
    ]

    draw = draw_menu

    def __init__(self, cursor: Cursor, *, group: int = 0, id: str | None = None) -> None:
        super().__init__(cursor, id=id)
        self.group = group
        self._indexes: Sequence[int] = ()

    def show_choices(
        self, title: str, *, indexes: Sequence[int] | None = None, filler: tuple[str, ...] = (), note: str = ""
    ) -> None:
        """Given the group's `indexes`, it looks at no choice that is out of view. The filler follows the last item."""
        cursor, (width, height) = self.cursor, self.outer_size
        if indexes is None:
            indexes = [index for index, choice in enumerate(cursor.question.choices) if choice.group == self.group]
        self._indexes = indexes
        if height < _FRAMED_FROM:
            first_choice = indexes[0] if indexes else None
            note = note or ("" if indexes else "none")
            self.props = MenuProps(title, (), filler, note, len(indexes), None, first_choice)
            return
        rows = height - 2
        focus = indexes.index(cursor.index) if cursor.index in indexes else 0
        first = max(0, min(focus - rows // 2, len(indexes) - rows))
        items = [self._item(index) for index in indexes[first : first + rows]]
        while len(items) > 1 and len(_body(title, items, width)) > rows:
            if focus - first > first + len(items) - 1 - focus:
                first, items = first + 1, items[1:]
            else:
                items.pop()
        end = first + len(items)
        more = len(indexes) - end
        notes = (note, f"↑ {first}" if first else "", f"↓ {more} more" if more else "")
        earlier, later = indexes[first - 1] if first else None, indexes[end] if more else None
        note = " · ".join(filter(None, notes))
        self.props = MenuProps(title, tuple(items), filler, note, len(indexes), earlier, later)

    def content_height(self, props: MenuProps, available: Size) -> int:
        choices = len(self.cursor.question.choices)
        items = [self._item(index) for index in self._indexes[: available.height] if index < choices]
        filler = [line for text in props.filler for line in wrap(text, available.width - 4)]
        return len(_body(props.title, items, available.width)) + len(filler) + 2

    def target_at(self, props: MenuProps, size: Size, x: int, y: int) -> Hashable:
        if y in (0, size.height - 1):
            edge = words_of(draw_menu(props, *size)[y])
            down = x >= edge.index("↓") - 1 if "↓" in edge else y > 0 and "↑" not in edge
            wanted = props.later if down or props.earlier is None else props.earlier
            return None if wanted is None else HighlightTarget(wanted)
        body = _body(props.title, props.items, size.width)
        item, line = body[y - 1] if y <= len(body) else (None, ())
        if item is None:
            return None
        end = size.width - 3
        if item.turns and item.detail in words_of(line):
            for step, arrow in ((-1, end - width_of(item.detail)), (1, end - 1)):
                if abs(x - arrow) <= 1:
                    return ArrowTarget(item.choice, step)
        return ChoiceTarget(item.choice)

    def action_sideways(self, step: int) -> None:
        """In a menu an amount takes effect as it is turned."""
        choice = self.cursor.choice
        if self.cursor.turn_amount(step):
            self.action_choose()
        elif choice and choice.turn:
            choice.turn(step)
        else:
            self.cursor.switch_group()

    def action_next_list(self, step: int) -> None:
        if not self.cursor.switch_group():
            self.cursor.move(step)

    def _item(self, index: int) -> MenuItem:
        choice, focused = self.cursor.question.choices[index], index == self.cursor.index
        detail, turns = choice.detail, bool(choice.amount_input or choice.turn)
        if amounts := choice.amount_input:
            amount = self.cursor.amount if focused else None
            detail = amounts.show(amounts.start if amount is None else amount)
        detail = f"◂ {detail} ▸" if turns else detail
        return MenuItem(index, choice.label, choice.aside, detail, choice.key, not choice.why_not, turns, focused)
