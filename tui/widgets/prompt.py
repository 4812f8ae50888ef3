"""A question as its text, a clock and buttons."""

from collections.abc import Hashable
from functools import lru_cache
from typing import ClassVar

from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.geometry import Size

from engine.game import Value
from tui.cursor import Cursor
from tui.page import Countdown
from tui.question import Choice, WinChance
from tui.render import theme
from tui.render.lines import BLANK, Line, fit, gap, line_width, wrap
from tui.render.shapes import meter, rule
from tui.widgets.buttons import AMOUNT_PAGE_STEP, Button, ButtonRow, button_rows
from tui.widgets.choices import PAGE_STEP, ChoicesPanel
from tui.widgets.panel import NARROW_BELOW
from tui.widgets.win_chances import win_chances_line

_URGENT_SECONDS = 5
_SPACED_HEIGHT = 5


class PromptProps(Value, frozen=True):
    text: str
    buttons: tuple[Button, ...]
    focus: int
    countdown: Countdown | None
    win_chances: tuple[WinChance, ...] = ()


def prompt_props(cursor: Cursor, countdown: Countdown | None) -> PromptProps:
    focus, choices = cursor.index, cursor.question.choices
    buttons = [_button(choice, cursor.amount if index == focus else None) for index, choice in enumerate(choices)]
    return PromptProps(cursor.question.text, tuple(buttons), focus, countdown, cursor.question.win_chances)


def _button(choice: Choice, amount: int | None) -> Button:
    if (amounts := choice.amount_input) and not choice.why_not:
        return Button(choice.label, choice.key, True, amounts.show(amounts.start if amount is None else amount))
    return Button(choice.label, choice.key, not choice.why_not)


def draw_prompt(prompt: PromptProps, width: int, height: int) -> list[Line]:
    return [tuple([span for _, spans in row for span in spans]) for row in _rows(prompt, width, height)]


def _rows(prompt: PromptProps, width: int, height: int) -> list[ButtonRow]:
    text, buttons = _parts(prompt, width)
    if prompt.win_chances and len(text) < height:  # They claim no row, so that they never cause a layout.
        buttons = [[(None, win_chances_line(prompt.win_chances, width))]]
    spare = height - len(text) - len(buttons)
    above: list[Line] = []
    below: list[Line] = []
    if width < NARROW_BELOW:
        above = [rule(width)] if spare else []
    elif height >= _SPACED_HEIGHT and spare >= 2:
        above, below = [rule(width)], [BLANK]
    words: list[ButtonRow] = [[(None, line)] for line in (*above, *text, *below)]
    return [*words, *buttons]


@lru_cache(maxsize=32)
def _parts(prompt: PromptProps, width: int) -> tuple[list[Line], list[ButtonRow]]:
    """The lines of the text, of which the first makes room for the clock, and the rows of the buttons."""
    clock = _clock(prompt.countdown, width) if prompt.countdown else BLANK
    first, *rest = _text(prompt.text, theme.STRONG if prompt.buttons else theme.GOLD, width, line_width(clock))
    text = [(*first, *clock), *rest] if prompt.text or clock else []
    return text, button_rows(prompt.buttons, prompt.focus, width)


@lru_cache(maxsize=512)
def _clock(countdown: Countdown, width: int) -> Line:
    style = theme.DANGER if countdown.seconds <= _URGENT_SECONDS else theme.GOLD
    bar = (gap(1), *meter(countdown.seconds / countdown.of, 8, style)) if width >= NARROW_BELOW else ()
    return *bar, (f"{countdown.seconds:>3} s ", style)


@lru_cache(maxsize=1024)
def _text(text: str, style: theme.TextStyle, width: int, clock_width: int) -> list[Line]:
    first = wrap(text, width - 1 - clock_width)[0]
    rest = wrap(text[len(first) :].lstrip(), width - 1)
    return [
        fit(((f" {first}", style),), max(width - clock_width, 0)),
        *[((f" {line}", style),) for line in rest if line],
    ]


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

    def content_height(self, props: PromptProps, available: Size) -> int:
        text, buttons = _parts(props, available.width)
        return len(text) + len(buttons)

    def target_at(self, props: PromptProps, size: Size, x: int, y: int) -> Hashable:
        rows = _rows(props, *size)
        for target, spans in rows[y] if y < len(rows) else ():
            x -= line_width(spans)
            if x < 0:
                return target
        return None

    def action_turn_or_pass(self, steps: int) -> None:
        if not self.cursor.turn_amount(steps):
            raise SkipAction

    def action_page(self, direction: int) -> None:
        if not self.cursor.turn_amount(-direction * AMOUNT_PAGE_STEP):
            self.action_jump(direction * PAGE_STEP)
