"""An ink at one colour depth, as terminal codes.

Rich and Textual cache a style's codes whatever the colour depth, so the first client would decide for all.
Here the depth is part of every key.
"""

from functools import cache

from rich.style import Style

from tui.kit import theme
from tui.kit.look import Depth
from tui.kit.theme import Ink

_CUBE = (0, 95, 135, 175, 215, 255)
_PALETTE = {16 + n: (_CUBE[n // 36], _CUBE[n // 6 % 6], _CUBE[n % 6]) for n in range(216)} | {
    232 + n: (8 + 10 * n,) * 3 for n in range(24)
}
_SHOWN_ON_A_SPACE = {"4", "7", *map(str, range(40, 48)), *map(str, range(100, 108))}


class Pen:
    __slots__ = ("background", "blank", "bold", "codes", "foreground", "style")

    def __init__(self, ink: Ink, depth: Depth) -> None:
        self.style = Style(color=ink.colour, bgcolor=ink.on, bold=ink.bold)
        self.bold = ink.bold
        self.foreground = self.background = ""
        if depth in ("true", "256"):
            self.foreground, self.background = "38;" + _colour(ink.colour, depth), "48;" + _colour(ink.on, depth)
            self.codes = f"{'1;' * ink.bold}{self.foreground};{self.background}"
            self.blank = self.background
            """Pens with the same `blank` draw the same space."""
        else:
            self.codes = ink.basic if depth == "16" else ink.mono
            self.blank = self.codes if _SHOWN_ON_A_SPACE.intersection(self.codes.split(";")) else ""


@cache
def pen_for(ink: Ink, depth: Depth) -> Pen:
    return Pen(ink, depth)


def paper(depth: Depth) -> Pen:
    return pen_for(theme.TEXT, depth)


@cache
def change(old: Pen | None, new: Pen) -> str:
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
