"""The bots. Each is a function of one seat's view, with no memory."""

from collections.abc import Callable, Sequence
from random import Random

from engine.chance.actions import Action
from engine.chance.bots import easy, expert, normal
from engine.chance.view import View
from engine.game import Level, Seat

__all__ = ["choose", "thinks_long"]

_LEVELS: dict[Level, Callable[[View, Seat, Random], Action]] = {
    "easy": easy.choose,
    "normal": normal.choose,
    "expert": expert.choose,
}


def choose(level: Level, view: View, legal: Sequence[Action], rng: Random) -> Action:
    if len(legal) == 1:
        return legal[0]
    assert view.seat is not None
    return _LEVELS[level](view, view.seat, rng)


def thinks_long(level: Level, view: View) -> bool:
    return level == "expert" and expert.thinks_long(view)
