"""A lesson's words, at its table."""

from textual.geometry import Size

from tui.render import theme
from tui.render.lines import Line, paragraph, wrap
from tui.render.shapes import framed
from tui.render.theme import TextStyle
from tui.widgets.panel import Panel

_TEACHING = TextStyle("#a5ece6")
"""Unlike the question, which at 80 by 24 comes on the very next line."""
_HEIGHT = 5
_LEAST_LOG_HEIGHT = 2


def least_lesson_rows(text: str, width: int) -> int:
    return len(wrap(text, width - 2))


def draw_lesson(text: str, width: int, height: int) -> list[Line]:
    lines = paragraph(text, width - 4, _TEACHING)
    if len(lines) > height - 2:
        return [(("┃ ", theme.GREAT), *line) for line in paragraph(text, width - 2, _TEACHING)]
    return framed(lines, width, height, "Lesson", style=theme.GOOD)


class LessonPanel(Panel):
    """What the lesson says at this step."""

    draw = draw_lesson

    def content_height(self, props: str, available: Size) -> int:
        height = max(_HEIGHT, len(wrap(props, available.width - 4)) + 2)
        return height if available.height >= height + _LEAST_LOG_HEIGHT else available.height
