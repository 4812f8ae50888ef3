"""What the prompt and the menus share: they take the focus, and move the highlight."""

from string import digits
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from tui.cursor import Cursor
from tui.textual_patches import InputMessage
from tui.widgets.panel import Panel

PAGE_STEP = 10


class ChoiceTarget(NamedTuple):
    """A click target that stands for a choice, by its index in the question."""

    choice: int


class HighlightTarget(NamedTuple):
    """A click target that moves the highlight to a choice, to bring it into view."""

    choice: int


class ArrowTarget(NamedTuple):
    """A click target that turns a choice's value down or up."""

    choice: int
    step: int


class KeyTarget(NamedTuple):
    """A click target that stands for pressing a key."""

    key: str


class ChoicesPanel(Panel, can_focus=True):
    """A panel that shows some of a question's choices, and takes the keys that pick among them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose"),
        Binding("home", "jump(-9999)"),
        Binding("end", "jump(9999)"),
        Binding("backspace", "type_digit('')"),
        *(Binding(digit, f"type_digit('{digit}')") for digit in digits),
    ]

    class Chosen(InputMessage):
        """The highlighted choice was confirmed."""

    def __init__(self, cursor: Cursor, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.cursor = cursor

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def action_move(self, steps: int) -> None:
        self.cursor.move(steps)

    def action_jump(self, steps: int) -> None:
        self.cursor.move(steps, wrap=False)

    def action_sideways(self, step: int) -> None:
        self.cursor.turn_amount(step)

    def action_type_digit(self, digit: str) -> None:
        self.cursor.type_digit(digit)
