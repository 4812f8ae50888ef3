"""The screens of Last Chance."""

from tui.chance.lesson import LESSON
from tui.chance.presenter import ChancePresenter
from tui.chance.rules_text import RULES
from tui.chance.screen import ChanceScreen
from tui.presenter import GameUi

__all__ = ["CHANCE_UI"]

CHANCE_UI = GameUi(ChancePresenter, ChanceScreen, RULES, hot_key="c", lesson=LESSON)
