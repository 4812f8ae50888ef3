"""Text to read, which scrolls."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from engine.text_width import width_of
from tui.presenter import Topic, is_command
from tui.render import theme
from tui.render.lines import BLANK, Line, wrap
from tui.render.shapes import framed
from tui.widgets.command import command_lines, open_sided
from tui.widgets.panel import Panel

_LONGEST_TERM = 24
_SCREENFUL = 15


class ReaderProps(NamedTuple):
    topic: Topic
    top: int


@lru_cache(maxsize=256)
def _lines(topic: Topic, width: int) -> tuple[Line, ...]:
    """For a box of this width."""
    lines: list[Line] = []
    in_list = False
    for text in topic.paragraphs:
        if is_command(text):
            lines += command_lines(text, width)
            continue
        term, colon, _ = text.partition(": ")
        has_term = bool(colon) and len(term) <= _LONGEST_TERM
        if lines and not (has_term and in_list):
            lines.append(BLANK)
        in_list = has_term
        first, *rest = wrap(text, width - 4, indent=2 if has_term else 0)
        picked = len(term) + 1 if has_term else 0
        lines.append(((first[:picked], theme.STRONG), (first[picked:], theme.TEXT)))
        lines += [((line, theme.TEXT),) for line in rest]
    return tuple(lines)


def draw_reader(props: ReaderProps, width: int, height: int) -> list[Line]:
    lines = _lines(props.topic, width)
    more = len(lines) - props.top > height - 2
    note = (("↓ more: PgDn" if more else "↑ PgUp", theme.GOLD),) if more or props.top else ()
    box = open_sided if has_long_command(props.topic, width) else framed
    return box(lines[props.top :], width, height, props.topic.title, note)


def has_long_command(topic: Topic, width: int) -> bool:
    return any(is_command(text) and width_of(text) > width - 4 for text in topic.paragraphs)


class ReaderPanel(Panel):
    """One topic, scrolled to some line. It starts again at the top when the topic changes."""

    draw = draw_reader

    _topic: Topic | None = None
    _top = 0

    def show_topic(self, topic: Topic) -> None:
        self._top = self._top if topic == self._topic else 0
        self._topic = topic
        self.scroll_lines(0)

    def scroll_lines(self, lines: int) -> bool:
        """False if all of it is in view."""
        if self._topic is None:
            return False
        self._top = min(max(self._top + lines, 0), self._last_top())
        self.props = ReaderProps(self._topic, self._top)
        return self._last_top() > 0

    def next_screenful(self) -> None:
        """From the end it goes back to the start."""
        self.scroll_lines(-self._top if self._top == self._last_top() else _SCREENFUL)

    def content_height(self, props: ReaderProps, available: Size) -> int:
        return len(_lines(props.topic, available.width)) + 2

    def _last_top(self) -> int:
        width, height = self.outer_size
        return max(len(_lines(self._topic, width)) - height + 2, 0) if width and self.display else 0
