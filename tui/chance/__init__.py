"""The screens of Last Chance."""

from tui.chance.lesson import LESSON
from tui.chance.presenter import ChancePresenter
from tui.chance.rules_text import RULES
from tui.presenter import GameUi

__all__ = ["CHANCE_UI"]

CHANCE_UI = GameUi(ChancePresenter, RULES, LESSON)
