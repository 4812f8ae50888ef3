"""The bots. Each is a function of one seat's view, with no memory."""

from collections.abc import Sequence
from random import Random

from engine.chance.actions import Action
from engine.chance.bots import normal
from engine.chance.view import View
from engine.game import Level

__all__ = ["choose"]


def choose(level: Level, view: View, legal: Sequence[Action], whim: Random) -> Action:
    if len(legal) == 1:
        return legal[0]
    assert view.seat is not None
    return normal.choose(view, view.seat, whim)
