"""The screens of Last Stand."""

from tui.kit.presenter import GameScreens
from tui.stand.lesson import LESSON
from tui.stand.presenter import StandPresenter
from tui.stand.reference import RULES

__all__ = ["STAND_SCREENS"]

STAND_SCREENS = GameScreens(StandPresenter, RULES, LESSON)
