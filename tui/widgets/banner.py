"""The room's name in large letters."""

from typing import NamedTuple

from textual.geometry import Size

from tui.render import theme
from tui.render.lines import BLANK, Line, beside, centre, fit, gap, paragraph, width_of
from tui.render.shapes import die
from tui.render.theme import TextStyle
from tui.widgets.panel import Panel

_LETTERS = {
    "L": ("#   ", "#   ", "#   ", "#   ", "####"),
    "A": (" ## ", "#  #", "####", "#  #", "#  #"),
    "S": (" ###", "#   ", " ## ", "   #", "### "),
    "T": ("#####", "  #  ", "  #  ", "  #  ", "  #  "),
    "C": (" ###", "#   ", "#   ", "#   ", " ###"),
    " ": ("  ",) * 5,
}
_DOTS = [" ".join(_LETTERS[letter][row] for letter in "LAST CALL") for row in range(5)]
_GRADIENT = tuple([TextStyle(colour, basic="1", mono="1") for colour in ("#ffd96b", "#f7b32b", "#d98a1f")])
_LARGE_HEIGHT = 7
_LETTERS_WIDTH = 48
_WITH_DICE_WIDTH = 65


class BannerProps(NamedTuple):
    words: tuple[str, ...]
    ascii: bool
    leave_rows: int = 0
    """With `height: auto`, the banner is left out unless this many rows remain below it."""


def _small() -> list[Line]:
    """Two rows of dots to a line."""
    dots = [" " * len(_DOTS[0]), *_DOTS]
    halves = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
    rows = ["".join(halves[a + b] for a, b in zip(dots[y], dots[y + 1], strict=True)) for y in (0, 2, 4)]
    return [((row, style),) for row, style in zip(rows, _GRADIENT, strict=True)]


def draw_banner(props: BannerProps, width: int, height: int) -> list[Line]:
    if width < _LETTERS_WIDTH:
        lines: list[Line] = [(("L A S T   C A L L", theme.TITLE),), (("=" * 17, theme.GOLD),)]
    elif height < _LARGE_HEIGHT:
        spelled = [BLANK, (("  L A S T   C A L L", theme.TITLE),), (("  " + "=" * 17, theme.GOLD),)]
        letters = [(gap(2), *line) for line in (spelled if props.ascii else _small())]
        if any(width_of(line) > width - _LETTERS_WIDTH for line in props.words):
            return [centre(line, width - 2) for line in letters]
        words = [BLANK, *[((line, theme.MUTED),) for line in props.words], BLANK, BLANK]
        return [(*fit(left, _LETTERS_WIDTH), *right) for left, right in zip(letters, words, strict=False)]
    else:
        large = [((row.replace("#", "█"), _GRADIENT[(y + 1) // 2]),) for y, row in enumerate(_DOTS)]
        lines = [*(beside([die(5), large, die(6)], 4) if width >= _WITH_DICE_WIDTH else large), BLANK]
    said = [line for text in props.words for line in paragraph(text, width - 2, theme.MUTED)]
    lines += said if len(lines) + len(said) <= height else said[-1:] if len(props.words) > 1 else []
    return [*[BLANK] * ((height - len(lines) + 1) // 2), *[centre(line, width) for line in lines]]


class BannerPanel(Panel):
    """The room's name, with a line or two about it."""

    draw = draw_banner

    def content_height(self, props: BannerProps, available: Size) -> int:
        return _LARGE_HEIGHT if props.leave_rows + _LARGE_HEIGHT <= available.height else 0
