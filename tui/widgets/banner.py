"""The sign over the door."""

from typing import NamedTuple

from tui.render import theme
from tui.render.lines import BLANK, Line, beside, centre, fit, gap
from tui.render.pane import Box, Pane
from tui.render.shapes import die
from tui.render.theme import TextStyle

TAGLINE = "Two dice games. No install. Pull up a chair."

_LETTERS = {
    "L": ("#   ", "#   ", "#   ", "#   ", "####"),
    "A": (" ## ", "#  #", "####", "#  #", "#  #"),
    "S": (" ###", "#   ", " ## ", "   #", "### "),
    "T": ("#####", "  #  ", "  #  ", "  #  ", "  #  "),
    "C": (" ###", "#   ", "#   ", "#   ", " ###"),
    " ": ("  ",) * 5,
}
_DOTS = [" ".join(_LETTERS[letter][row] for letter in "LAST CALL") for row in range(5)]
_GLOW = tuple([TextStyle(colour, basic="1", mono="1") for colour in ("#ffd96b", "#f7b32b", "#d98a1f")])
_LARGE_HEIGHT = 7


class Sign(NamedTuple):
    words: tuple[str, ...]
    ascii: bool


def sign_pane(box: Box, words: tuple[str, ...], *, ascii: bool) -> Pane:
    return Pane("sign", box, _draw, Sign(words, ascii))


def under_the_sign(area: Box, width: int, height: int, *, ascii: bool) -> tuple[tuple[Pane, ...], Box]:
    """A box in the middle of the area, and the sign above it if there is room."""
    if height + _LARGE_HEIGHT > area.height:
        return (), area.centred(width, height)
    sign, rest = area.centred(area.width, height + _LARGE_HEIGHT).split_top(_LARGE_HEIGHT)
    return (sign_pane(sign, (), ascii=ascii),), rest.centred(width, height)


def _small() -> list[Line]:
    """Two rows of dots to a line."""
    dots = [" " * len(_DOTS[0]), *_DOTS]
    halves = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
    rows = ["".join(halves[a + b] for a, b in zip(dots[y], dots[y + 1], strict=True)) for y in (0, 2, 4)]
    return [((row, style),) for row, style in zip(rows, _GLOW, strict=True)]


def _draw(sign: Sign, width: int, height: int) -> list[Line]:
    if height < _LARGE_HEIGHT:
        spelled = [BLANK, (("  L A S T   C A L L", theme.TITLE),), (("  " + "=" * 17, theme.GOLD),)]
        letters = [fit((gap(2), *line), 48) for line in (spelled if sign.ascii else _small())]
        words = [BLANK, *[((line, theme.MUTED),) for line in sign.words], BLANK, BLANK]
        return [(*left, *fit(right, width - 48)) for left, right in zip(letters, words, strict=False)]
    large = [((row.replace("#", "█"), _GLOW[(y + 1) // 2]),) for y, row in enumerate(_DOTS)]
    lines = [centre(line, width) for line in beside([die(5), large, die(6)], 4)]
    lines += [BLANK, *[centre(((line, theme.MUTED),), width) for line in sign.words]]
    return [*[BLANK] * ((height - len(lines) + 1) // 2), *lines]
