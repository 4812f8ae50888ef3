"""The bots. Each is a function of one seat's view, with no memory of its own."""

from collections.abc import Sequence
from random import Random

from engine.game import Level
from engine.stand.actions import Action
from engine.stand.bots import normal
from engine.stand.view import View

__all__ = ["choose", "thinks_long"]


def choose(level: Level, view: View, legal: Sequence[Action], whim: Random) -> Action:
    if len(legal) == 1 or view.seat is None:
        return legal[0]
    return normal.choose(view, view.seat, legal)


def thinks_long(level: Level, view: View) -> bool:
    return False
