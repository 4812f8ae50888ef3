"""The steps taken so far towards answering one prompt."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.stand import AbilityOffer, Action, Arrange, Assign, CardWindow, Discard, NopeWindow, Reroll, View, preview
from tui.question import Choice
from tui.stand.questions.abilities import offer
from tui.stand.questions.arranging import arrange
from tui.stand.questions.card_windows import card_window, nope_window
from tui.stand.questions.click_targets import ClickTarget, InTray, OnBoard
from tui.stand.questions.discarding import discard
from tui.stand.questions.menu import MenuOption, MoveMenu, PromptContext
from tui.stand.questions.rolling import aim, reroll

_STEPS_KEPT = 40
"""Marking and swapping can go on for ever, so the oldest steps but the first are forgotten."""


class MoveBuilder:
    """The stack of menus that a player goes through to make one move."""

    __slots__ = ("_context", "_is_sent", "_menus", "_path", "steps")

    def __init__(self, context: PromptContext) -> None:
        self._context = context
        self._menus = [_first_menu(context)]
        self._path: list[list[MenuOption]] = []
        """The option that was taken from each menu but the last, with any lone ones that it led through."""
        self._is_sent = False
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
            self._path.pop()
            self.steps += 1

    def can_resume(self, view: View) -> bool:
        """Whether this is a card half played in a window that may open again, as it does after a rival's card."""
        before = self._context.view
        is_played = self._is_sent and view.hand != before.hand
        is_same_window = (view.turn, view.step) == (before.turn, before.step)
        return self.begun and isinstance(before.phase, CardWindow) and is_same_window and not is_played

    def resume(self, earlier: "MoveBuilder", cursor: ClickTarget | None) -> None:
        """Take an interrupted move's steps again, as far as they are still open, and highlight what it had."""
        if not all(self._retake(taken) for step in earlier._path for taken in step):
            return
        for place, option in enumerate(self.menu.options):
            if cursor is not None and option.highlight.cursor == cursor and not option.why_not:
                self._menus[-1] = self.menu._replace(default=place)

    def _retake(self, taken: MenuOption) -> bool:
        """The way there may differ: another board can come up first, and a card can have moved to a sub-menu."""
        target, is_same = taken.highlight.cursor, partial(_is_same, taken)
        if target is None or (self._path and any(map(is_same, self._path[-1][1:]))):
            return True
        if isinstance(target, OnBoard):
            self._take(partial(_points_at, OnBoard(target.seat)))
            return target == OnBoard(target.seat) or self._take(is_same)
        if self._take(is_same):
            return True
        return self._take(partial(_points_at, None)) and (any(map(is_same, self._path[-1])) or self._take(is_same))

    def _take(self, is_wanted: Callable[[MenuOption], bool]) -> bool:
        for option in self.menu.options:
            if is_wanted(option) and callable(option.then) and not option.why_not:
                self._go(option, option.then)
                return True
        return False

    def _play(self, send: Callable[[Action], object], action: Action) -> None:
        send(action)
        self._is_sent = True

    def _choice(self, option: MenuOption, send: Callable[[Action], object]) -> Choice:
        label, then, key, hint, highlight, why_not = option
        do = partial(self._go, option, then) if callable(then) else partial(self._play, send, then)
        # Marking or turning a die commits to nothing, so the presenter takes the first click on it.
        click_target = None if callable(then) and isinstance(highlight.cursor, InTray) else highlight.cursor
        return Choice(str(label), do, key, hint, why_not, click_target=click_target, value=highlight)

    def _go(self, option: MenuOption, step: Callable[[], MoveMenu]) -> None:
        menu, taken = step(), [option]
        # A lone option that only leads on is no question. A lone action stays, to show its effect before it is played.
        while len(menu.options) == 1 and callable(onward := menu.options[0].then):
            taken.append(menu.options[0])
            menu = onward()
        self._menus.append(menu)
        self._path.append(taken)
        del self._menus[1:-_STEPS_KEPT], self._path[: 1 - len(self._menus)]
        self.steps += 1


def _is_same(taken: MenuOption, option: MenuOption) -> bool:
    return option.label == taken.label and option.highlight.cursor == taken.highlight.cursor


def _points_at(target: ClickTarget | None, option: MenuOption) -> bool:
    return option.highlight.cursor == target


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
