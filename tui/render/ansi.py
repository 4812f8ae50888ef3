"""A text style at one colour depth, as terminal codes.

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
    """The SGR parameters that select one text style at one colour depth."""

    __slots__ = ("background", "bold", "codes", "foreground", "of_space", "rich_style")

    def __init__(self, style: TextStyle, depth: Depth) -> None:
        self.rich_style = Style(color=style.colour, bgcolor=style.on, bold=style.bold)
        self.bold = style.bold
        self.foreground = self.background = ""
        """Both empty unless a change to or from this style can leave out what stays the same."""
        if depth in ("true", "256"):
            foreground, background = "38;" + _colour(style.colour, depth), "48;" + _colour(style.on, depth)
            self.codes = _joined("1" if style.bold else "", style.effects, foreground, background)
            seen_on_a_space = style if style.effects else _on(style.on)
            if not style.effects:
                self.foreground, self.background = foreground, background
        else:
            self.codes = style.basic if depth == "16" else style.mono
            seen_on_a_space = style if _SHOWN_ON_A_SPACE.intersection(self.codes.split(";")) else theme.TEXT
        self.of_space: AnsiStyle = self if seen_on_a_space is style else ansi_style(seen_on_a_space, depth)
        """Stands for all the styles that draw the same space as this one."""


@cache
def ansi_style(style: TextStyle, depth: Depth) -> AnsiStyle:
    return AnsiStyle(style, depth)


def default_style(depth: Depth) -> AnsiStyle:
    return ansi_style(theme.TEXT, depth)


@cache
def transition(old: AnsiStyle | None, new: AnsiStyle) -> str:
    """The shortest codes that change from one style to another."""
    if old is not None and old.codes == new.codes:
        return ""
    if old is None or not (old.foreground and new.foreground):
        return f"\x1b[0;{new.codes}m" if new.codes else "\x1b[0m"
    weight = "" if old.bold == new.bold else "1" if new.bold else "22"
    foreground = "" if new.foreground == old.foreground else new.foreground
    background = "" if new.background == old.background else new.background
    return f"\x1b[{_joined(weight, foreground, background)}m"


@cache
def _on(background: str) -> TextStyle:
    return theme.TEXT if background == theme.BACKGROUND else TextStyle(theme.TEXT.colour, background)


def _joined(*codes: str) -> str:
    return ";".join(filter(None, codes))


def _colour(colour: str, depth: Depth) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    if depth == "true":
        return f"2;{red};{green};{blue}"

    def distance(index: int) -> int:
        r, g, b = _PALETTE[index]
        return 3 * (r - red) ** 2 + 4 * (g - green) ** 2 + 2 * (b - blue) ** 2

    return f"5;{min(_PALETTE, key=distance)}"
