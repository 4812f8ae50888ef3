"""The bottom row of every screen."""

from textual.geometry import Size

from tui.cursor import Cursor
from tui.render import theme
from tui.render.lines import Line, fit, line_width
from tui.widgets.choices import KeyTarget
from tui.widgets.panel import Panel

FooterProps = tuple[tuple[str, str, str], ...]
"""For each key: how it is shown, what it does, and the key that a click on it presses."""

_FIELD_KEYS = (("Enter", "confirm", "enter"), ("Ctrl+C", "quit", ""))
_KEY_NAMES = {"tab": "Tab", "escape": "Esc", "left": "←", "right": "→", "pagedown": "PgDn", "backspace": "Bksp"}


def footer_props(cursor: Cursor) -> FooterProps:
    question, choice = cursor.question, cursor.choice
    if question.field:
        return _FIELD_KEYS
    keys = []
    if choice:
        if len(question.choices) > 1:
            arrows_taken = question.menu or any(extra.key == "left" for extra in question.extras)
            keys.append(("↑↓" if arrows_taken else "←→", "choose", ""))
        if question.menu and question.choices[-1].group:
            keys.append(("Tab", "other list", "tab"))
        keys.append(("Enter", "confirm", "enter"))
        if choice.amount_input and not choice.why_not:
            keys.append(("←→ 0-9" if question.menu else "↑↓ 0-9", "amount", ""))
        elif choice.turn:
            keys.append(("←→", "change", "right"))
    if question.back:
        keys.append(("Esc", "back", "escape"))
    keys += [(_KEY_NAMES.get(extra.key, extra.key), extra.label, extra.key) for extra in question.extras if extra.label]
    return tuple(keys)


def draw_footer(keys: FooterProps, width: int, height: int) -> list[Line]:
    return [fit([span for _, spans in _fitting(keys, width) for span in spans], width, theme.BAR)]


def _fitting(keys: FooterProps, width: int) -> list[tuple[str, Line]]:
    """Those at the front are the most obvious, and go first when room is short."""
    drawn = [(key, ((f" {shown}", theme.BAR_TITLE), (f" {does} ", theme.BAR))) for shown, does, key in keys]
    while sum(line_width(spans) for _, spans in drawn) > width:
        del drawn[0]
    return list(drawn)


class FooterPanel(Panel):
    """The keys that work now. Each can be clicked."""

    draw = draw_footer

    def target_at(self, props: FooterProps, size: Size, x: int, y: int) -> KeyTarget | None:
        for key, spans in _fitting(props, size.width):
            x -= line_width(spans)
            if x < 0:
                return KeyTarget(key) if key else None
        return None
