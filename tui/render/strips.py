"""Textual's strips to and from our rows: a stock widget's in the client's own colour depth, and a panel's."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tui.render import theme
from tui.render.block import Block
from tui.render.packed import AnyRow, pack_lines, unpack
from tui.render.terminal_caps import TerminalCaps
from tui.render.theme import TextStyle

_BRIGHT = 3 * 128
_COLOURFUL = 64


def block_of(strips: Sequence[Strip], region: Region, caps: TerminalCaps) -> Block:
    lines = [tuple([(segment.text, _text_style(segment.style)) for segment in strip]) for strip in strips]
    return Block(region, pack_lines(lines, *region.size, caps))


def strip_of(packed: AnyRow) -> Strip:
    row = unpack(packed)
    runs = groupby(zip(row.cells, row.styles, strict=True), key=lambda cell: cell[1])
    return Strip([Segment("".join(cell for cell, _ in run), ansi.rich_style) for ansi, run in runs], len(row.cells))


@lru_cache(maxsize=1024)
def _text_style(style: Style | None) -> TextStyle:
    """With 16 colours or none the terminal keeps its own background, so a bright one becomes reverse video."""
    style = style or Style.null()
    colour, background = _hex(style.color, theme.TEXT.colour), _hex(style.bgcolor, theme.BACKGROUND)
    if style.reverse:
        colour, background = background, colour
    effects = [code for code, on in (("3", style.italic), ("4", style.underline), ("9", style.strike)) if on]
    is_bright = sum(bytes.fromhex(background[1:])) > _BRIGHT
    mono = [*effects, *(code for code, on in (("1", style.bold), ("7", is_bright)) if on)]
    channels, basic = bytes.fromhex(colour[1:]), mono
    if not is_bright and max(channels) - min(channels) > _COLOURFUL:
        basic = [*mono, *Color.parse(colour).downgrade(ColorSystem.STANDARD).get_ansi_codes()]
    return TextStyle(colour, background, bool(style.bold), ";".join(basic), ";".join(mono), ";".join(effects))


def _hex(colour: Color | None, default: str) -> str:
    return default if colour is None or colour.is_default else colour.get_truecolor().hex
