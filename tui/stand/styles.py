"""The colours of the mats, the cards and the dice. Each background has a near match among the 256 colours."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from engine.game import Value
from engine.stand import Card
from tui.render import theme
from tui.render.theme import TextStyle

_IVORY = theme.DIE.on
_PARCHMENT = "#d7d3b4"
_BLACK = theme.DIE.colour
_GREY = "#4a555a"


class Mat(Value, frozen=True):
    """The cloth under a board or the dice, with the colours that read on it."""

    cloth: str
    edge: str
    soft: str
    basic_edge: str
    border: str = "╭─╮╰─╯│"
    """Three glyphs for the top, three for the foot, and one for the sides."""


FELT = Mat("#094f4c", "#5fafa5", "#afd7d0", "32")
CLARET = Mat("#5c1020", "#d7af5f", "#d7afaf", "31", "╔═╗╚═╝║")
TRAY = Mat("#33302b", "#af875f", "#c6bca8", "33")
BARE = Mat("#1c2428", "#4a555a", "#87969a", "2")
"""Of a player who is out."""


@cache
def on_mat(style: TextStyle, mat: Mat) -> TextStyle:
    """A style with no background of its own takes the mat's."""
    if style.on != theme.BACKGROUND:
        return style
    if style is theme.RULE:
        return TextStyle(mat.edge, mat.cloth, basic=mat.basic_edge)
    return replace(style, colour=mat.soft if style in (theme.MUTED, theme.FAINT) else style.colour, on=mat.cloth)


class Family(NamedTuple):
    """Cards of one purpose. They share a colour, and a symbol that says the same where there is none."""

    name: str
    symbol: str
    purpose: str
    edge: TextStyle
    band: TextStyle
    shade: str
    face: TextStyle
    covered: tuple[TextStyle, TextStyle]
    """Cards under the top one take turns at these, so that each can be told from the next."""


def _family(name: str, symbol: str, purpose: str, colours: tuple[str, str, str], basic: int) -> Family:
    light, shade, ink = colours
    return Family(
        name,
        symbol,
        purpose,
        TextStyle(light, basic=f"3{basic}"),
        TextStyle(_BLACK, light, basic=f"30;4{basic}", mono="7"),
        shade,
        TextStyle(ink, _IVORY, bold=True, basic="7", mono="7"),
        (TextStyle(ink, _IVORY, basic=f"3{basic}"), TextStyle(ink, _PARCHMENT, basic=f"3{basic}")),
    )


_ATTACK = _family("attack", "✦", "Yellow cards make the dice take more.", ("#ffd75f", "#d7af00", "#6b3000"), 3)
_DEFEND = _family("defend", "−", "Blue cards make the dice take less.", ("#87c3ff", "#5f87d7", "#002587"), 4)
_REROLL = _family("reroll", "●", "Purple cards throw dice again.", ("#d7afff", "#af87d7", "#5f0087"), 5)
_BUILD = _family("build", "≡", "Green cards change a board's columns.", ("#afd787", "#5faf5f", "#005f00"), 2)
_NOPE = _family("stop", "!", "The pink card, NOPE, stops another card.", ("#ffafd7", "#d75f87", "#87004f"), 7)

ALL_FAMILIES = (_ATTACK, _DEFEND, _REROLL, _BUILD, _NOPE)
FAMILIES = {
    Card.ADD_ONE_DIE: _ATTACK,
    Card.ADD_TWO_DICE: _ATTACK,
    Card.EXTRA_TURN: _ATTACK,
    Card.ONE_REMOVES_TWO: _ATTACK,
    Card.LOSE_ONE_DIE: _DEFEND,
    Card.LOSE_TWO_DICE: _DEFEND,
    Card.NO_ODDS: _DEFEND,
    Card.NO_EVENS: _DEFEND,
    Card.REROLL_ONE_DIE: _REROLL,
    Card.REROLL_ALL_DICE: _REROLL,
    Card.MOVE_ONE_CARD: _BUILD,
    Card.COMBINE_TWO: _BUILD,
    Card.REORDER: _BUILD,
    Card.REVIVE: _BUILD,
    Card.NOPE: _NOPE,
}


@cache
def two_edges(upper: str, lower: str | None) -> TextStyle:
    """For an upper half block: one card's edge above the next one's."""
    return TextStyle(upper, lower or theme.BACKGROUND)


SUMMARY = TextStyle("#444444", _IVORY, basic="7", mono="7")
IDLE = TextStyle("#b2b8ba", "#3a4246", basic="2", mono="2")
BACK = TextStyle("#87afd7", "#1c4587", basic="34")
HIT = TextStyle("#260c03", "#ff5f3f", bold=True, basic="1;37;41", mono="1")
PILE_SHADE = "#b5b08f"
HIT_SHADE = "#d73f1f"

BANNER_GOLD = TextStyle("#17130a", theme.GOLD.colour, bold=True, basic="1;7", mono="1;7")
BANNER_RED = TextStyle(_IVORY, "#c4001a", bold=True, basic="1;37;41", mono="1;7")

CHIP_DIE = TextStyle(_BLACK, _IVORY, bold=True, basic="1;7", mono="1;7")
TUMBLING_DIE = TextStyle("#a8a294", _IVORY, basic="7", mono="7")
SPENT_DIE = TextStyle("#c3cbcd", _GREY, basic="2;7", mono="2;7")
SPENT_EDGE = TextStyle(_GREY, basic="2", mono="2")
MARKED_DIE = TextStyle(_BLACK, theme.GOOD.colour, basic="30;46", mono="7")
DOUBLED_DIE = TextStyle(_BLACK, theme.BAD.colour, basic="37;41", mono="7")
