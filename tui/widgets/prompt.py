"""A question as a line of text, a clock and a row of buttons."""

from typing import ClassVar, NamedTuple

from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui.cursor import Cursor
from tui.page import Countdown
from tui.question import Choice
from tui.render import theme
from tui.render.lines import BLANK, Line, cut, fit, gap, line_width, spread, words_of, wrap
from tui.render.shapes import meter, rule
from tui.widgets.choices import PAGE_STEP, ChoicesPanel, ChoiceTarget, KeyTarget

_URGENT_SECONDS = 5
_AMOUNT_PAGE_STEP = 5


class Button(NamedTuple):
    label: str
    key: str
    allowed: bool


class PromptProps(NamedTuple):
    text: str
    buttons: tuple[Button, ...]
    focus: int
    countdown: Countdown | None


def prompt_props(cursor: Cursor, countdown: Countdown | None) -> PromptProps:
    focus, choices = cursor.index, cursor.question.choices
    buttons = [_button(choice, cursor.amount if index == focus else None) for index, choice in enumerate(choices)]
    return PromptProps(cursor.question.text, tuple(buttons), focus, countdown)


def _button(choice: Choice, amount: int | None) -> Button:
    label = choice.label
    if (amounts := choice.amount_input) and not choice.why_not:
        label += f" {amounts.show(amounts.start)}" if amount is None else f" ◂{amounts.show(amount)}▸"
    return Button(label, choice.key, not choice.why_not)


def draw_prompt(prompt: PromptProps, width: int, height: int) -> list[Line]:
    clock: Line = ()
    if prompt.countdown:
        seconds, whole = prompt.countdown
        style = theme.DANGER if seconds <= _URGENT_SECONDS else theme.GOLD
        clock = (gap(1), *meter(seconds / whole, 8, style), (f"{seconds:>3} s ", style))
    text = ((f" {prompt.text}", theme.STRONG if prompt.buttons else theme.GOLD),)
    buttons = tuple([span for _, spans in _visible_buttons(prompt, width) for span in spans])
    if not buttons and line_width(text) + line_width(clock) > width:
        first, *rest = wrap(prompt.text, width - line_width(clock) - 1)
        text, buttons = ((f" {first}", theme.GOLD),), ((f" {' '.join(rest)}", theme.GOLD),)
    lines = [spread(text, clock, width), fit(buttons, width)]
    return lines if height < 5 else [rule(width), lines[0], BLANK, lines[1], BLANK]


def _visible_buttons(prompt: PromptProps, width: int) -> list[tuple[ChoiceTarget | KeyTarget, Line]]:
    """The page of buttons that holds the highlighted one."""
    drawn = [_draw_button(button, index == prompt.focus) for index, button in enumerate(prompt.buttons)]
    if sum(map(line_width, drawn)) <= width:
        return [(ChoiceTarget(index), spans) for index, spans in enumerate(drawn)]
    first, used, last = 0, 0, len(drawn)
    for index, spans in enumerate(drawn):
        used += line_width(spans)
        if used > width - 8 and index > first:
            if index > prompt.focus:
                last = index
                break
            first, used = index, line_width(spans)
    shown: list[tuple[ChoiceTarget | KeyTarget, Line]] = [(ChoiceTarget(n), drawn[n]) for n in range(first, last)]
    if first:
        shown.insert(0, (KeyTarget("left"), ((" ‹", theme.TITLE),)))
    if last < len(drawn):
        shown.append((KeyTarget("right"), ((f" {len(drawn) - last} ›", theme.TITLE),)))
    return shown


def _draw_button(button: Button, focused: bool) -> Line:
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


class PromptPanel(ChoicesPanel):
    """What is happening, who is awaited and what the person can do. Up and down turn an amount."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "move(-1)"),
        Binding("right,tab", "move(1)"),
        Binding("up", "turn_or_pass(1)"),
        Binding("down", "turn_or_pass(-1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    draw = draw_prompt

    def target_at(self, props: PromptProps, size: Size, x: int, y: int) -> ChoiceTarget | KeyTarget | None:
        if y != (1 if size.height < 5 else 3):
            return None
        for target, spans in _visible_buttons(props, size.width):
            if x < line_width(spans):
                under = cut(words_of(spans), x + 1)[-1:]
                if target == ChoiceTarget(props.focus) and under in ("◂", "▸"):
                    return KeyTarget("down" if under == "◂" else "up")
                return target
            x -= line_width(spans)
        return None

    def action_turn_or_pass(self, steps: int) -> None:
        if not self.cursor.turn_amount(steps):
            raise SkipAction

    def action_page(self, direction: int) -> None:
        if not self.cursor.turn_amount(-direction * _AMOUNT_PAGE_STEP):
            self.action_jump(direction * PAGE_STEP)
