"""The steps taken so far towards answering one prompt."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.stand import AbilityOffer, Action, Arrange, Assign, Discard, NopeWindow, Reroll, View, preview
from tui.question import Choice
from tui.stand.questions.abilities import offer
from tui.stand.questions.arranging import arrange
from tui.stand.questions.card_windows import card_window, nope_window
from tui.stand.questions.click_targets import InTray
from tui.stand.questions.discarding import discard
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext
from tui.stand.questions.rolling import aim, reroll

_STEPS_KEPT = 40
"""Marking and swapping can go on for ever, so the oldest steps but the first are forgotten."""


class MoveBuilder:
    """The stack of menus that a player goes through to make one move."""

    __slots__ = ("_menus", "steps")

    def __init__(self, context: PromptContext) -> None:
        self._menus = [_first_menu(context)]
        self.steps = 0
        """Goes up with every step, forwards or back."""

    @property
    def menu(self) -> MoveMenu:
        return self._menus[-1]

    @property
    def begun(self) -> bool:
        return len(self._menus) > 1

    def choices(self, send: Callable[[Action], object]) -> Sequence[Choice]:
        return [self._choice(option, send) for option in self.menu.options]

    def as_arranged(self, view: View) -> View:
        """The view with the swaps made so far."""
        action = self.menu.options[0].highlight.action
        return preview(view, action) if isinstance(action, Arrange) else view

    def back(self) -> None:
        if self.begun:
            self._menus.pop()
            self.steps += 1

    def _choice(self, option: MenuOption, send: Callable[[Action], object]) -> Choice:
        label, then, key, hint, highlight, why_not = option
        do = partial(self._go, then) if callable(then) else partial(send, then)
        # Marking or turning a die commits to nothing, so the presenter takes the first click on it.
        click_target = None if callable(then) and isinstance(highlight.cursor, InTray) else highlight.cursor
        return Choice(str(label), do, key, hint, why_not, click_target=click_target, value=highlight)

    def _go(self, step: Callable[[], MoveMenu]) -> None:
        menu = step()
        # A lone option that only leads on is no question. A lone action stays, to show its effect before it is played.
        while len(menu.options) == 1 and callable(onward := menu.options[0].then):
            menu = onward()
        self._menus.append(menu)
        del self._menus[1:-_STEPS_KEPT]
        self.steps += 1


def _first_menu(context: PromptContext) -> MoveMenu:
    match context.view.phase, context.default:
        case _, Arrange(board):
            return arrange(context, board)
        case _, Reroll(dice):
            return reroll(context, dice)
        case _, Assign(targets):
            return aim(context, targets[:1] * len(targets) if context.guided else targets)
        case _, Discard(cards):
            return discard(context, cards)
        case AbilityOffer(), _:
            return offer(context)
        case NopeWindow() as chain, _:
            return nope_window(context, chain)
    return card_window(context)
