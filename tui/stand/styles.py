"""The colours of the cards. A family's colour only helps to find a card: its title says all."""

from typing import NamedTuple

from engine.stand import Card
from tui.render import theme
from tui.render.theme import TextStyle

_TOP = "#343d42"
_UNDER = "#1c2428"
_IVORY = theme.DIE.on
_BLACK = theme.DIE.colour
_GREY = "#4a555a"


class FamilyStyles(NamedTuple):
    line: TextStyle
    dim_line: TextStyle
    edge: TextStyle
    band: TextStyle


def _family(colour: str, dim: str, basic: str) -> FamilyStyles:
    return FamilyStyles(
        TextStyle(colour, basic=basic),
        TextStyle(dim, basic="2", mono="2"),
        TextStyle(colour, _TOP, basic=basic),
        TextStyle(_BLACK, colour, bold=True, basic="1;7", mono="1;7"),
    )


_ATTACK = _family("#d7c787", "#87875f", "33")
_DEFENCE = _family("#5fafd7", "#5f7f9f", "36")
_REROLL = _family("#af87d7", "#7f5f97", "35")
_BOARD = _family("#87c787", "#5f875f", "32")
_NOPE = _family("#ff87af", "#97607f", "1;35")

FAMILIES = {
    Card.ADD_ONE_DIE: _ATTACK,
    Card.ADD_TWO_DICE: _ATTACK,
    Card.EXTRA_TURN: _ATTACK,
    Card.ONE_REMOVES_TWO: _ATTACK,
    Card.LOSE_ONE_DIE: _DEFENCE,
    Card.LOSE_TWO_DICE: _DEFENCE,
    Card.NO_ODDS: _DEFENCE,
    Card.NO_EVENS: _DEFENCE,
    Card.REROLL_ONE_DIE: _REROLL,
    Card.REROLL_ALL_DICE: _REROLL,
    Card.MOVE_ONE_CARD: _BOARD,
    Card.COMBINE_TWO: _BOARD,
    Card.REORDER: _BOARD,
    Card.REVIVE: _BOARD,
    Card.NOPE: _NOPE,
}

TOP = TextStyle(_IVORY, _TOP, basic="1", mono="1")
TOP_SIGN = TextStyle(theme.BAD.colour, _TOP, bold=True, basic="1;31", mono="1")
IDLE = TextStyle(theme.FAINT.colour, _UNDER, basic="2", mono="2")
TAKEN = TextStyle(_BLACK, _IVORY, bold=True, basic="1;7", mono="1;7")

SPENT_DIE = TextStyle("#c3cbcd", _GREY, basic="2;7", mono="2;7")
SPENT_EDGE = TextStyle(_GREY, basic="2", mono="2")
BLANK_DIE = TextStyle(theme.MUTED.colour, theme.BAR.on, basic="2;7", mono="2;7")
BLANK_EDGE = TextStyle(theme.BAR.on, basic="2", mono="2")
MARKED_DIE = TextStyle(_BLACK, theme.GOOD.colour, basic="30;46", mono="7")
DOUBLED_DIE = TextStyle(_BLACK, theme.BAD.colour, basic="37;41", mono="7")
DIE_KEY = TextStyle("#8a6410", _IVORY, basic="7", mono="7")
