"""What a page asks. The screens draw it as buttons, and plain mode reads it out as a numbered list."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.game import Refused


class AmountInput(NamedTuple):
    """An amount that goes with a choice. Arrows turn it and digits set it."""

    values: Sequence[int]
    start: int
    unit: str = ""

    def show(self, amount: int) -> str:
        return f"{self.unit}{amount:,}"

    def meant(self, typed: int) -> int:
        """Where all amounts are hundreds, 12 is short for 1,200."""
        return typed * 100 if typed < 100 <= self.values[0] else typed

    def check(self, amount: int) -> None:
        if amount not in self.values:
            step = self.values[1] - self.values[0] if len(self.values) > 1 else 1
            steps = f", in steps of {self.show(step)}" if step > 1 else ""
            raise Refused(f"Choose from {self.show(self.values[0])} to {self.show(self.values[-1])}{steps}.")


@dataclass(slots=True)
class Choice:
    """One thing that a person may do."""

    label: str
    do: Callable[..., object]
    """Takes the amount if there is an `amount_input`, and otherwise nothing. May raise `Refused`."""
    key: str = ""
    """A hot key, which chooses at once: a lower-case letter, a digit, or a name such as "tab"."""
    hint: str | Callable[[int], str] = ""
    """What choosing it will do, in one line. It may depend on the amount."""
    why_not: str = ""
    """If set, the choice is shown but not allowed."""
    amount_input: AmountInput | None = None
    click_target: Hashable = None
    """What stands for this choice in a panel. One click there highlights it, and a second chooses it."""
    value: Any = None
    """For the page's own use, such as previewing the highlighted choice."""
    detail: str = ""
    """In a menu, shown to the right of the label."""
    group: int = 0
    """Which of a page's menus it is in."""
    aside: str = ""
    """In a menu, shown between the label and the detail, as far as there is room. Plain mode leaves it out."""
    turn: Callable[[int], object] | None = None
    """In a menu, what the left and right arrows do. Takes -1 or 1."""
    lasts: bool = False
    """It means the same in every question of one topic, so its key is good even if it was pressed on an earlier one."""

    def explain(self, amount: int | None = None) -> str:
        if self.why_not or isinstance(self.hint, str):
            return self.why_not or str(self.hint)
        return self.hint(amount if amount is not None else self.amount_input.start if self.amount_input else 0)

    def choose(self, amount: int | None = None) -> None:
        if self.why_not:
            raise Refused(self.why_not)
        if self.amount_input is None:
            self.do()
        else:
            amount = self.amount_input.start if amount is None else amount
            self.amount_input.check(amount)
            self.do(amount)


@dataclass(slots=True)
class Field:
    """A line of text to type."""

    label: str
    submit: Callable[[str], object]
    """May raise `Refused`, which keeps the text for another try."""
    limit: int
    start: str = ""
    """Offered as it is. Typing replaces it."""


class WinChance(NamedTuple):
    name: str
    chance: float
    trend: int
    """1 if it last rose, -1 if it fell, and otherwise 0."""


@dataclass(slots=True)
class Question:
    """What a page asks now. The one source of both the screens' prompt and plain mode's list."""

    text: str
    """What is happening and who is awaited, or what is asked."""
    choices: Sequence[Choice] = ()
    default: int = 0
    """The choice highlighted at first, which must be safe and sensible."""
    id: Hashable = None
    """When it changes, the highlight goes back to the default and plain mode asks anew."""
    extras: Sequence[Choice] = ()
    """Reached by their keys only, and listed at the foot of the screen."""
    back: Callable[[], object] | None = None
    """What Esc does."""
    note: str = ""
    """Shown where the hint goes when the highlighted choice has none."""
    field: Field | None = None
    menu: bool = False
    """The screen draws the choices as lists, rather than leaving them to a row of buttons."""
    win_chances: tuple[WinChance, ...] = ()
    """For a spectator. The screens show them where the buttons would be."""
    topic: Hashable = None
    """Shared by questions that differ only in their figures, as in one auction. A typed amount is good in them all."""
