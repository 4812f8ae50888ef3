"""The games that the room offers."""

from engine.chance import LAST_CHANCE
from engine.game import AnyGame
from engine.stand import LAST_STAND

_ALL: tuple[AnyGame, ...] = (LAST_CHANCE, LAST_STAND)
GAMES = {game.name: game for game in _ALL}
