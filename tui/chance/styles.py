"""The styles of the card, the dice tray and the chips. Each background has a near match among the 256 colours."""

from typing import NamedTuple

from tui.render.theme import BACKGROUND, TextStyle

_DARK_RED = "#5c1020"
_DARK_GREEN = "#094f4c"
_IVORY = "#f2ecdc"
_GOLD = "#e9b949"
_MINT = "#a5f0d8"
_PEACH = "#ffaf87"
_PIP = "#1b1b1b"

CARD_EDGE = TextStyle("#d7af5f", _DARK_RED, basic="31")
CARD_TITLE = TextStyle(_GOLD, _DARK_RED, bold=True, basic="1", mono="1")
CARD_TEXT = TextStyle(_IVORY, _DARK_RED, bold=True, basic="1", mono="1")
CARD_SOFT = TextStyle("#d7a5a5", _DARK_RED)
CARD_PATTERN = TextStyle("#9c4550", _DARK_RED, basic="31", mono="2")
CARD_NEW = TextStyle(_MINT, _DARK_RED, bold=True, basic="1;36", mono="1")
CARD_JOKER = TextStyle("#ffd75f", _DARK_RED, basic="35")
CARD_MISSED = TextStyle(_PEACH, _DARK_RED, bold=True, basic="1;31", mono="1")

TRAY_EDGE = TextStyle("#5fafa5", _DARK_GREEN, basic="32", mono="2")
TRAY_TITLE = TextStyle(_IVORY, _DARK_GREEN, bold=True, basic="1", mono="1")
TRAY_TEXT = TextStyle("#cfe6df", _DARK_GREEN)
TRAY_GOLD = TextStyle("#ffd75f", _DARK_GREEN, bold=True, basic="1", mono="1")
TRAY_GOOD = TextStyle(_MINT, _DARK_GREEN, bold=True, basic="1;36", mono="1")
TRAY_BAD = TextStyle(_PEACH, _DARK_GREEN, bold=True, basic="1;31", mono="1")


class DieStyles(NamedTuple):
    face: TextStyle
    on_card: TextStyle
    in_tray: TextStyle


def _die(colour: str, pips: str = _PIP, basic: str = "7", frame_edge: str = "") -> DieStyles:
    return DieStyles(
        TextStyle(pips, colour, basic=basic, mono="7"),
        TextStyle(colour, _DARK_RED, basic=frame_edge),
        TextStyle(colour, _DARK_GREEN, basic=frame_edge),
    )


PLAIN_DIE = _die(_IVORY)
TUMBLING_DIE = _die(_IVORY, pips="#a8a294")
KEPT_DIE = _die(_MINT, basic="30;46", frame_edge="36")
PICKED_DIE = _die("#ffd75f", basic="30;43", frame_edge="33")


class ChipStyle(NamedTuple):
    value: int
    glyph: str
    style: TextStyle
    pair: TextStyle
    """For a lower half block: one chip with a darker one on top of it."""
    in_tray: TextStyle


def _chip(value: int, glyph: str, colour: str, shade: str, basic: str) -> ChipStyle:
    on = (BACKGROUND, shade, _DARK_GREEN)
    return ChipStyle(value, glyph, *[TextStyle(colour, background, basic=basic) for background in on])


CHIPS = (
    _chip(1_000, "■", _GOLD, "#af8700", "33"),
    _chip(500, "◆", "#c08cf5", "#875fd7", "35"),
    _chip(100, "○", "#87c3ff", "#5f87d7", "36"),
)

HELD_CARD = TextStyle("#f06a7c", basic="31")
BANKER = TextStyle("#17130a", _IVORY, bold=True, basic="7", mono="7")
