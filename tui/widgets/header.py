"""The top row of every screen."""

from engine.text_width import width_of
from tui.page import Heading
from tui.render import theme
from tui.render.lines import Line, line_width, spread
from tui.widgets.panel import Panel


def draw_header(heading: Heading, width: int, height: int) -> list[Line]:
    left = ((f" {heading.title.upper()}  ", theme.BAR_TITLE), (heading.detail, theme.BAR_STRONG))
    parts = heading.aside.split(" · ")
    while len(parts) > 1 and line_width(left) + width_of(" · ".join(parts)) + 3 > width:
        parts.pop()
    return [spread(left, ((f"  {' · '.join(parts)} ", theme.BAR),), width, theme.BAR)]


class HeaderPanel(Panel):
    """Where the person is."""

    draw = draw_header
