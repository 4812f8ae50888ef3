"""A question's choices drawn as a list."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui.cursor import Cursor
from tui.render import theme
from tui.render.lines import Line, clip, fit, pad, paragraph, spread, width_of
from tui.render.shapes import framed
from tui.widgets.choices import PAGE_STEP, ArrowTarget, ChoicesPanel, ChoiceTarget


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


def draw_menu(menu: MenuProps, width: int, height: int) -> list[Line]:
    inner = width - 4
    keyed = any(item.key for item in menu.items)
    column = max([width_of(item.label) + 2 for item in menu.items if item.aside], default=0)
    body = [_draw_item(item, keyed, column, inner) for item in menu.items]
    body += [line for text in menu.filler for line in paragraph(text, inner, theme.FAINT if body else theme.MUTED)]
    return framed(body, width, height, menu.title, ((menu.note, theme.MUTED),) if menu.note else ())


def _draw_item(item: MenuItem, keyed: bool, column: int, width: int) -> Line:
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
    return spread(left, ((f"  {detail} " if item.aside else f" {detail} ", lesser),), width, style)


class MenuPanel(ChoicesPanel):
    """One group of a question's choices, as a list. Left and right turn a value, or go to the other list."""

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

    def show_choices(
        self, title: str, *, indexes: Sequence[int] | None = None, filler: tuple[str, ...] = (), note: str = ""
    ) -> None:
        """Given the group's `indexes`, it looks at no choice that is out of view. The filler follows the last item."""
        cursor, rows = self.cursor, max(self.outer_size.height - 2, 0)
        if indexes is None:
            indexes = [index for index, choice in enumerate(cursor.question.choices) if choice.group == self.group]
        focus = indexes.index(cursor.index) if cursor.index in indexes else 0
        first = max(0, min(focus - rows // 2, len(indexes) - rows))
        items = tuple([self._item(index) for index in indexes[first : first + rows]])
        more = len(indexes) - first - rows
        notes = (note, f"↑ {first}" if first else "", f"↓ {more} more" if more > 0 else "")
        self.props = MenuProps(title, items, filler, " · ".join(filter(None, notes)), len(indexes))

    def content_height(self, props: MenuProps, available: Size) -> int:
        return props.length + 2

    def target_at(self, props: MenuProps, size: Size, x: int, y: int) -> ChoiceTarget | ArrowTarget | None:
        if not 0 < y <= len(props.items):
            return None
        item, end = props.items[y - 1], size.width - 3
        if item.turns and abs(x - (end - width_of(item.detail))) <= 1:
            return ArrowTarget(item.choice, -1)
        return ArrowTarget(item.choice, 1) if item.turns and abs(x - (end - 1)) <= 1 else ChoiceTarget(item.choice)

    def action_turn(self, steps: int) -> None:
        """In a menu an amount takes effect as it is turned."""
        if self.cursor.turn_amount(steps):
            self.action_choose()

    def action_sideways(self, step: int) -> None:
        choice = self.cursor.choice
        if choice and choice.amount_input:
            self.action_turn(step)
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
