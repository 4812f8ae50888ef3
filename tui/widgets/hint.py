"""The line under the choices."""

from typing import NamedTuple

from tui.render import theme
from tui.render.lines import Line, fit, wrap
from tui.widgets.panel import Panel


class HintProps(NamedTuple):
    text: str
    is_notice: bool


def draw_hint(hint: HintProps, width: int, height: int) -> list[Line]:
    style, marker = (theme.TITLE, "▸ ") if hint.is_notice else (theme.MUTED, "")
    first, *rest = [hint.text] if height == 1 else wrap(hint.text, width - 4)
    return [fit(((f" {marker}{first}", style),), width), fit(((f"   {' '.join(rest)}", style),), width)]


class HintPanel(Panel):
    """What the highlighted choice will do, or a notice."""

    draw = draw_hint
