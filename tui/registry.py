"""Each game's screens, by the game's name."""

from collections.abc import Mapping

from tui.chance import CHANCE_UI
from tui.presenter import GameUi
from tui.stand import STAND_UI

GAME_UIS: Mapping[str, GameUi] = {"chance": CHANCE_UI, "stand": STAND_UI}
