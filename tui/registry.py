"""Each game's screens, by the game's name."""

from collections.abc import Mapping

from tui.chance import CHANCE_SCREENS
from tui.kit.presenter import GameScreens
from tui.stand import STAND_SCREENS

SCREENS: Mapping[str, GameScreens] = {"chance": CHANCE_SCREENS, "stand": STAND_SCREENS}
