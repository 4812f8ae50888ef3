"""Each game's user interface, by the game's name."""

from collections.abc import Iterable, Mapping

from tui.chance import CHANCE_UI
from tui.pages.lobby import LOBBY_KEYS
from tui.presenter import GameUi
from tui.stand import STAND_UI

GAME_UIS: Mapping[str, GameUi] = {"chance": CHANCE_UI, "stand": STAND_UI}


def check_game_uis(games: Iterable[str], game_uis: Mapping[str, GameUi]) -> None:
    """Raise `ValueError` unless each game has a user interface, with a hot key that nothing else has."""
    taken = set(LOBBY_KEYS)
    for name in games:
        if name not in game_uis:
            raise ValueError(f"The game {name} has no user interface.")
        if (key := game_uis[name].hot_key) in taken:
            raise ValueError(f"The hot key of {name}, {key}, is taken in the lobby.")
        taken.update(key)
