"""The screens of Last Stand."""

from tui.presenter import GameUi
from tui.stand.lesson import LESSON
from tui.stand.presenter import StandPresenter
from tui.stand.rules_text import RULES
from tui.stand.screen import StandScreen

__all__ = ["STAND_UI"]

STAND_UI = GameUi(StandPresenter, StandScreen, RULES, hot_key="s", lesson=LESSON)
