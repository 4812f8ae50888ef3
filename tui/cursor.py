"""The highlight in a page's question, and the amount that goes with it."""

from bisect import bisect_left
from collections.abc import Hashable

from tui.late_keys import Focus
from tui.navigator import Navigator
from tui.page import Page
from tui.question import AmountInput, Choice, Question

_MOST_DIGITS = 6


class Cursor:
    """Keeps the highlight on the same choice while the question's list changes, and resets it for a new question."""

    def __init__(self, navigator: Navigator) -> None:
        self.question = Question("")
        self.index = 0
        self.digits = ""
        """Typed so far towards an amount."""
        self._navigator = navigator
        self._asked: tuple[Page, Hashable] | None = None
        self._label = ""
        self._amount: int | None = None
        """What the highlighted amount was turned or typed to."""

    @property
    def choice(self) -> Choice | None:
        choices = self.question.choices
        return choices[self.index] if choices else None

    @property
    def amount(self) -> int | None:
        if (choice := self.choice) is None or choice.amount_input is None:
            return None
        return choice.amount_input.start if self._amount is None else self._amount

    @property
    def focus(self) -> Focus:
        return Focus(self.choice, self.amount, bool(self.digits))

    def update(self) -> None:
        """Ask the page for its question as it now stands."""
        page = self._navigator.page
        before = choice.amount_input if (choice := self.choice) else None
        self.question = question = page.question()
        choices = question.choices
        if self._asked != (page, question.id):
            same_page = self._asked is not None and self._asked[0] is page
            self._asked = (page, question.id)
            # An amount being set means the same after another player's raise. Nothing else carries over.
            kept = self._find_label() if same_page and self._amount is not None else None
            if kept is None or not self._carry_amount(before, choices[kept].amount_input):
                self.move_to(self._navigator.bookmarks.pop(page, question.default))
            else:
                self.index = kept
        elif choices and (self.index >= len(choices) or choices[self.index].label != self._label):
            found = self._find_label()
            self.move_to(self.index if found is None else found)

    def move_to(self, index: int) -> None:
        choices = self.question.choices
        self.index = min(index, max(len(choices) - 1, 0))
        self._label = choices[self.index].label if choices else ""
        self._amount, self.digits = None, ""

    def move(self, steps: int, *, wrap: bool = True) -> None:
        """Within the highlighted choice's group."""
        if choice := self.choice:
            group = [index for index, other in enumerate(self.question.choices) if other.group == choice.group]
            wanted = group.index(self.index) + steps
            self.move_to(group[wanted % len(group) if wrap else min(max(wanted, 0), len(group) - 1)])

    def switch_group(self) -> bool:
        """False if there is no other group."""
        group = self.choice.group if self.choice else 0
        other = next((index for index, other in enumerate(self.question.choices) if other.group != group), None)
        if other is not None:
            self.move_to(other)
        return other is not None

    def turn_amount(self, steps: int) -> bool:
        """False if the highlighted choice takes no amount."""
        if (choice := self.choice) is None or choice.amount_input is None or self.amount is None:
            return False
        values = choice.amount_input.values
        self._amount = values[min(max(bisect_left(values, self.amount) + steps, 0), len(values) - 1)]
        self.digits = ""
        return True

    def type_digit(self, digit: str) -> None:
        """With no digit, delete the last one."""
        choices = self.question.choices
        with_amounts = [index for index, choice in enumerate(choices) if choice.amount_input and not choice.why_not]
        if self.index not in with_amounts:
            # With two amounts, as for Yes and No, a bare number must not pick a side.
            if len(with_amounts) != 1 or not digit:
                return
            self.move_to(with_amounts[0])
        amount_input = choices[self.index].amount_input
        self.digits = (self.digits + digit)[:_MOST_DIGITS] if digit else self.digits[:-1]
        self._amount = amount_input.meant(int(self.digits)) if amount_input and self.digits else None

    def choose(self) -> None:
        if choice := self.choice:
            navigator, page = self._navigator, self._navigator.page
            self.digits = ""
            choice.choose(self.amount)
            self._amount = None
            if navigator.page is not page and navigator.holds(page):
                navigator.bookmarks[page] = self.index

    def _carry_amount(self, before: AmountInput | None, now: AmountInput | None) -> bool:
        """If a rival has taken that very amount, the next is offered. After a greater leap, none is."""
        if now is None or self._amount is None:
            return False
        if before is None or self._amount not in before.values or self._amount in now.values:
            return True
        following = bisect_left(before.values, self._amount) + 1
        if now.values[0] not in before.values[following : following + 1]:
            return False
        self._amount, self.digits = now.values[0], ""
        return True

    def _find_label(self) -> int | None:
        return next((index for index, one in enumerate(self.question.choices) if one.label == self._label), None)
