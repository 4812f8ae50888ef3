"""What happened while the person was away."""

from textual.geometry import Size

from engine.lobby.views import Entry
from tui.render import theme
from tui.render.lines import Line, paragraph
from tui.render.shapes import framed
from tui.widgets.panel import Panel

_MOST_ROWS = 6


def _body(notices: tuple[Entry, ...], width: int, rows: int) -> tuple[list[Line], int]:
    """The latest first, as many whole ones as fit, and how many that leaves out."""
    lines: list[Line] = []
    for shown, notice in enumerate(reversed(notices)):
        more = paragraph(notice.text, width - 4, theme.STRONG)
        if lines and len(lines) + len(more) > rows:
            return lines, len(notices) - shown
        lines += more
    return lines, 0


def draw_notices(notices: tuple[Entry, ...], width: int, height: int) -> list[Line]:
    lines, left_out = _body(notices, width, height - 2)
    more = ((f"+{left_out} in History", theme.MUTED),) if left_out else ()
    return framed(lines, width, height, "While you were away", more, style=theme.GOLD)


class NoticesPanel(Panel):
    """The notices that awaited the person."""

    draw = draw_notices

    def content_height(self, props: tuple[Entry, ...], available: Size) -> int:
        return len(_body(props, available.width, _MOST_ROWS)[0]) + 2
