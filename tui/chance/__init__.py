"""The screens of Last Chance."""

from tui.chance.lesson import LESSON
from tui.chance.presenter import ChancePresenter
from tui.chance.rules import RULES
from tui.kit.presenter import GameScreens

__all__ = ["CHANCE_SCREENS"]

CHANCE_SCREENS = GameScreens(ChancePresenter, RULES, LESSON)
