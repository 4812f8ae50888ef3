"""The steps taken so far towards answering one prompt."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.stand import AbilityOffer, Action, Arrange, Assign, Discard, NopeWindow, Reroll, View, preview
from tui.question import Choice
from tui.stand.click_targets import InTray
from tui.stand.questions.abilities import offer
from tui.stand.questions.arranging import arrange
from tui.stand.questions.discarding import discard
from tui.stand.questions.menu import Ask, Menu, Option
from tui.stand.questions.rolling import aim, reroll
from tui.stand.questions.windows import card_window, nope_window

_STEPS_KEPT = 40
"""Marking and swapping can go on for ever, so the oldest steps but the first are forgotten."""


class Dialogue:
    __slots__ = ("_trail", "steps")

    def __init__(self, ask: Ask) -> None:
        self._trail = [_opening(ask)]
        self.steps = 0
        """Goes up with every step, forwards or back."""

    @property
    def menu(self) -> Menu:
        return self._trail[-1]

    @property
    def begun(self) -> bool:
        return len(self._trail) > 1

    def choices(self, send: Callable[[Action], object]) -> Sequence[Choice]:
        return [self._choice(option, send) for option in self.menu.options]

    def as_arranged(self, view: View) -> View:
        """The view with the swaps made so far."""
        action = self.menu.options[0].glance.action
        return preview(view, action) if isinstance(action, Arrange) else view

    def back(self) -> None:
        if self.begun:
            self._trail.pop()
            self.steps += 1

    def _choice(self, option: Option, send: Callable[[Action], object]) -> Choice:
        label, then, key, hint, glance, why_not = option
        do = partial(self._go, then) if callable(then) else partial(send, then)
        # Marking or turning a die commits to nothing, so the presenter takes the first click on it.
        click_target = None if callable(then) and isinstance(glance.cursor, InTray) else glance.cursor
        return Choice(str(label), do, key, hint, why_not, click_target=click_target, value=glance)

    def _go(self, step: Callable[[], Menu]) -> None:
        menu = step()
        # A lone option that only leads on is no question. A lone action stays, to show its effect before it is played.
        while len(menu.options) == 1 and callable(onward := menu.options[0].then):
            menu = onward()
        self._trail.append(menu)
        del self._trail[1:-_STEPS_KEPT]
        self.steps += 1


def _opening(ask: Ask) -> Menu:
    match ask.view.phase, ask.default:
        case _, Arrange(board):
            return arrange(ask, board)
        case _, Reroll(dice):
            return reroll(ask, dice)
        case _, Assign(targets):
            return aim(ask, targets)
        case _, Discard(cards):
            return discard(ask, cards)
        case AbilityOffer(), _:
            return offer(ask)
        case NopeWindow() as chain, _:
            return nope_window(ask, chain)
    return card_window(ask)
