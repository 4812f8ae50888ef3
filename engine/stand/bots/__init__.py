"""The bots. Each is a function of one seat's view, with no memory of its own: the view holds every card seen."""

from collections.abc import Sequence
from random import Random

from engine.game import Level
from engine.stand.actions import Action
from engine.stand.bots import easy, expert, normal
from engine.stand.bots.strength import playing_evaluators
from engine.stand.view import View

__all__ = ["choose", "thinks_long"]


def choose(level: Level, view: View, legal: Sequence[Action], rng: Random) -> Action:
    if len(legal) == 1 or view.seat is None:
        return legal[0]
    match level:
        case "easy":
            return easy.choose(view, view.seat, legal, rng)
        case "normal":
            return normal.choose(view, view.seat, legal)
        case "expert":
            return expert.choose(view, view.seat, legal, playing_evaluators())


def thinks_long(level: Level, view: View) -> bool:
    """Any move of the expert's can be the one that fills its tables, even where most take a fraction of that."""
    return level == "expert"
