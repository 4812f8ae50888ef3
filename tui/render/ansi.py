"""An ink at one colour depth, as terminal codes.

Rich and Textual cache a style's codes whatever the colour depth, so the first client would decide for all.
Here the depth is part of every key.
"""

from functools import cache

from rich.style import Style

from tui.render import theme
from tui.render.terminal_caps import Depth
from tui.render.theme import TextStyle

_CUBE = (0, 95, 135, 175, 215, 255)
_PALETTE = {16 + n: (_CUBE[n // 36], _CUBE[n // 6 % 6], _CUBE[n % 6]) for n in range(216)} | {
    232 + n: (8 + 10 * n,) * 3 for n in range(24)
}
_SHOWN_ON_A_SPACE = {"4", "7", *map(str, range(40, 48)), *map(str, range(100, 108))}


class AnsiStyle:
    __slots__ = ("background", "blank", "bold", "codes", "foreground", "style")

    def __init__(self, style: TextStyle, depth: Depth) -> None:
        self.style = Style(color=style.colour, bgcolor=style.on, bold=style.bold)
        self.bold = style.bold
        self.foreground = self.background = ""
        if depth in ("true", "256"):
            self.foreground, self.background = "38;" + _colour(style.colour, depth), "48;" + _colour(style.on, depth)
            self.codes = f"{'1;' * style.bold}{self.foreground};{self.background}"
            self.blank = self.background
            """Pens with the same `blank` draw the same space."""
        else:
            self.codes = style.basic if depth == "16" else style.mono
            self.blank = self.codes if _SHOWN_ON_A_SPACE.intersection(self.codes.split(";")) else ""


@cache
def ansi_style(style: TextStyle, depth: Depth) -> AnsiStyle:
    return AnsiStyle(style, depth)


def default_style(depth: Depth) -> AnsiStyle:
    return ansi_style(theme.TEXT, depth)


@cache
def transition(old: AnsiStyle | None, new: AnsiStyle) -> str:
    """The shortest codes that put one pen down and take another up."""
    if old is not None and old.codes == new.codes:
        return ""
    if old is None or not (old.foreground and new.foreground):
        return f"\x1b[0;{new.codes}m" if new.codes else "\x1b[0m"
    weight = "" if old.bold == new.bold else "1" if new.bold else "22"
    foreground = new.foreground * (new.foreground != old.foreground)
    background = new.background * (new.background != old.background)
    return f"\x1b[{';'.join(filter(None, (weight, foreground, background)))}m"


def _colour(colour: str, depth: Depth) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    if depth == "true":
        return f"2;{red};{green};{blue}"

    def distance(index: int) -> int:
        r, g, b = _PALETTE[index]
        return 3 * (r - red) ** 2 + 4 * (g - green) ** 2 + 2 * (b - blue) ** 2

    return f"5;{min(_PALETTE, key=distance)}"
