"""Text to read, which scrolls."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from engine.text_width import width_of
from tui.presenter import Topic, is_command
from tui.render import theme
from tui.render.lines import BLANK, Line, paragraph, wrap
from tui.render.shapes import framed_with_note
from tui.widgets.command import command_lines, open_sided
from tui.widgets.panel import Panel, ScrollTarget

_LONGEST_TERM = 24
_NAMES_PAGE_KEYS_FROM = 55
"""A narrower box may be on a phone, which has none."""


class ReaderProps(NamedTuple):
    topic: Topic
    top: int
    head: tuple[Line, ...] = ()


@lru_cache(maxsize=256)
def _lines(topic: Topic, head: tuple[Line, ...], width: int) -> tuple[Line, ...]:
    """For a box of this width."""
    lines = [*([] if _title_fits(topic, width) else paragraph(topic.title, width - 4, theme.GOLD)), *head]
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


def _title_fits(topic: Topic, width: int) -> bool:
    return width_of(topic.title) <= width - 5


def draw_reader(props: ReaderProps, width: int, height: int) -> list[Line]:
    topic, top, head = props
    lines = _lines(topic, head, width)
    more = len(lines) - top > height - 2
    down, up = ("PgDn", "PgUp") if width >= _NAMES_PAGE_KEYS_FROM else (">", "<")
    note = ((f"↓ more: {down}" if more else f"↑ {up}", theme.GOLD),) if more or top else ()
    box = open_sided if has_long_command(topic, width) else framed_with_note
    return box(lines[top:], width, height, topic.title if _title_fits(topic, width) else "", note)


def has_long_command(topic: Topic, width: int) -> bool:
    return any(is_command(text) and width_of(text) > width - 4 for text in topic.paragraphs)


class ReaderPanel(Panel):
    """One topic, scrolled to some line. It starts again at the top when the topic changes."""

    draw = draw_reader

    _topic: Topic | None = None
    _head: tuple[Line, ...] = ()
    _top = 0

    def show_topic(self, topic: Topic, head: tuple[Line, ...] = ()) -> None:
        """`head` is drawn as it is, above the paragraphs: a table, say. It has the panel's width less 4."""
        self._top = self._top if topic == self._topic else 0
        self._topic, self._head = topic, head
        self.scroll_lines(0)

    def scroll_lines(self, lines: int) -> bool:
        """False if all of it is in view."""
        if self._topic is None:
            return False
        self._top = min(max(self._top + lines, 0), self._last_top())
        self.props = ReaderProps(self._topic, self._top, self._head)
        return self._last_top() > 0

    def next_screenful(self) -> None:
        """From the end it goes back to the start."""
        self.scroll_lines(-self._top if self._top == self._last_top() else max(self.outer_size.height - 3, 1))

    def content_height(self, props: ReaderProps, available: Size) -> int:
        return len(_lines(props.topic, props.head, available.width)) + 2

    def target_at(self, props: ReaderProps, size: Size, x: int, y: int) -> ScrollTarget:
        """The upper half goes back and the lower half goes on. The frame does what its note says."""
        goes_back = props.top == self._last_top() if y in (0, size.height - 1) else props.top and y < size.height // 2
        return ScrollTarget(self, -1 if goes_back else 1)

    def _last_top(self) -> int:
        width, height = self.outer_size
        if self._topic is None or not width:
            return 0
        return max(len(_lines(self._topic, self._head, width)) - height + 2, 0)
