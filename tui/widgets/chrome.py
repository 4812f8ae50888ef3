"""What surrounds every page: the header, the prompt and the keys."""

from typing import NamedTuple

from tui.page import Countdown, Heading
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, centre, cut, fit, gap, line_width, spread, width_of, wrap
from tui.render.shapes import meter, rule
from tui.widgets.menu import Nth

_HURRY = 5


class Button(NamedTuple):
    label: str
    key: str
    allowed: bool


class Typing(NamedTuple):
    label: str
    text: str
    caret: int
    offered: bool


class Asking(NamedTuple):
    text: str
    buttons: tuple[Button, ...]
    focus: int
    countdown: Countdown | None


class Hint(NamedTuple):
    text: str
    is_notice: bool


class KeyName(NamedTuple):
    """A spot that stands for pressing a key."""

    key: str


Keys = tuple[tuple[str, str, str], ...]
"""For each: how the key is shown, what it does, and the key that a click on it presses."""


def draw_header(heading: Heading, width: int, height: int) -> list[Line]:
    left = ((f" {heading.title.upper()}  ", theme.BAR_TITLE), (heading.detail, theme.BAR_STRONG))
    parts = heading.aside.split(" · ")
    while len(parts) > 1 and line_width(left) + width_of(" · ".join(parts)) + 3 > width:
        parts.pop()
    return [spread(left, ((f"  {' · '.join(parts)} ", theme.BAR),), width, theme.BAR)]


def draw_prompt(asking: Asking, width: int, height: int) -> list[Line]:
    clock: Line = ()
    if asking.countdown:
        seconds, whole = asking.countdown
        style = theme.DANGER if seconds <= _HURRY else theme.GOLD
        clock = (gap(1), *meter(seconds / whole, 8, style), (f"{seconds:>3} s ", style))
    text = ((f" {asking.text}", theme.STRONG if asking.buttons else theme.GOLD),)
    buttons = tuple([span for _, spans in _buttons(asking, width) for span in spans])
    if not buttons and line_width(text) + line_width(clock) > width:
        first, *rest = wrap(asking.text, width - line_width(clock) - 1)
        text, buttons = ((f" {first}", theme.GOLD),), ((f" {' '.join(rest)}", theme.GOLD),)
    lines = [spread(text, clock, width), fit(buttons, width)]
    return lines if height == 2 else [rule(width), lines[0], BLANK, lines[1], BLANK]


def button_at(asking: Asking, width: int, height: int, x: int, y: int) -> Nth | KeyName | None:
    if y != (1 if height == 2 else 3):
        return None
    for click_target, spans in _buttons(asking, width):
        if x < line_width(spans):
            under = cut("".join([text for text, _ in spans]), x + 1)[-1:]
            if click_target == Nth(asking.focus) and under in ("◂", "▸"):
                return KeyName("down" if under == "◂" else "up")
            return click_target
        x -= line_width(spans)
    return None


def _buttons(asking: Asking, width: int) -> list[tuple[Nth | KeyName, Line]]:
    """The page of buttons that holds the highlighted one."""
    drawn = [_button(button, index == asking.focus) for index, button in enumerate(asking.buttons)]
    if sum(map(line_width, drawn)) <= width:
        return [(Nth(index), spans) for index, spans in enumerate(drawn)]
    first, used, last = 0, 0, len(drawn)
    for index, spans in enumerate(drawn):
        used += line_width(spans)
        if used > width - 8 and index > first:
            if index > asking.focus:
                last = index
                break
            first, used = index, line_width(spans)
    shown: list[tuple[Nth | KeyName, Line]] = [(Nth(index), drawn[index]) for index in range(first, last)]
    if first:
        shown.insert(0, (KeyName("left"), ((" ‹", theme.TITLE),)))
    if last < len(drawn):
        shown.append((KeyName("right"), ((f" {len(drawn) - last} ›", theme.TITLE),)))
    return shown


def _button(button: Button, focused: bool) -> Line:
    label = button.label
    if focused:
        return gap(1), (f"[{label}]" if button.allowed else f"({label})", theme.FOCUS), gap(1)
    if not button.allowed:
        return gap(1), (f"({label})", theme.FAINT), gap(1)
    at = label.lower().find(button.key) if len(button.key) == 1 else -1
    if at < 0:
        return gap(1), (f" {label} ", theme.BUTTON), gap(1)
    key = (label[at], theme.BUTTON_KEY)
    return gap(1), (f" {label[:at]}", theme.BUTTON), key, (f"{label[at + 1 :]} ", theme.BUTTON), gap(1)


def draw_hint(hint: Hint, width: int, height: int) -> list[Line]:
    style = theme.TITLE if hint.is_notice else theme.MUTED
    first, *rest = [hint.text] if height == 1 else wrap(hint.text, width - 4)
    return [fit(((f" {'▸ ' * hint.is_notice}{first}", style),), width), fit(((f"   {' '.join(rest)}", style),), width)]


def draw_typing(typing: Typing, width: int, height: int) -> list[Line]:
    label: Span = (f" {typing.label} ", theme.BAR_TITLE)
    if typing.offered:
        return [fit((label, (typing.text, theme.BAR_STRONG), (" ", theme.CARET)), width, theme.BAR)]
    before, after = typing.text[: typing.caret], typing.text[typing.caret :] + " "
    while width_of(before) > width - width_of(label[0]) - 6:
        before = before[1:]
    caret = after[0] if width_of(after[0]) else " "
    return [
        fit((label, (before, theme.BAR_STRONG), (caret, theme.CARET), (after[1:], theme.BAR_STRONG)), width, theme.BAR)
    ]


def draw_keys(keys: Keys, width: int, height: int) -> list[Line]:
    return [fit([span for _, spans in _keys(keys, width) for span in spans], width, theme.BAR)]


def key_at(keys: Keys, width: int, height: int, x: int, y: int) -> KeyName | None:
    for key, spans in _keys(keys, width):
        x -= line_width(spans)
        if x < 0:
            return KeyName(key) if key else None
    return None


def _keys(keys: Keys, width: int) -> list[tuple[str, Line]]:
    """Those at the front are the most obvious, and go first when room is short."""
    drawn = [(key, ((f" {shown}", theme.BAR_TITLE), (f" {does} ", theme.BAR))) for shown, does, key in keys]
    while sum(line_width(spans) for _, spans in drawn) > width:
        del drawn[0]
    return list(drawn)


def draw_too_small(size: tuple[int, int], width: int, height: int) -> list[Line]:
    text = f"This window is too small: {size[0]}x{size[1]}. Make it at least 80x24 to go on, or Ctrl+C to quit."
    lines = [centre(((line, theme.STRONG),), width) for line in wrap(text, width)]
    return [*[BLANK] * ((height - len(lines)) // 2), *lines]
