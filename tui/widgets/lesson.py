"""A lesson's words, at its table."""

from typing import NamedTuple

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


class LessonProps(NamedTuple):
    title: str
    text: str


def least_lesson_rows(text: str, width: int) -> int:
    return len(wrap(text, width - 2))


def draw_lesson(props: LessonProps, width: int, height: int) -> list[Line]:
    title, text = props
    lines = paragraph(text, width - 4, _TEACHING)
    if len(lines) > height - 2:
        return [(("┃ ", theme.GREAT), *line) for line in paragraph(text, width - 2, _TEACHING)]
    return framed(lines, width, height, title, style=theme.GOOD)


class LessonPanel(Panel):
    """What the lesson says at this step."""

    draw = draw_lesson

    def content_height(self, props: LessonProps, available: Size) -> int:
        height = max(_HEIGHT, len(wrap(props.text, available.width - 4)) + 2)
        return height if available.height >= height + _LEAST_LOG_HEIGHT else available.height
