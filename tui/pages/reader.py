"""Text to read, which scrolls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tui.page import Cursor, Heading, Page
from tui.presenter import Topic
from tui.question import Choice, Question
from tui.render import theme
from tui.render.lines import BLANK, Line, width_of, wrap
from tui.render.pane import Box, Pane
from tui.render.shapes import framed
from tui.widgets.command import command_lines, is_command, open_sided

if TYPE_CHECKING:
    from tui.navigator import Navigator

_LONGEST_TERM = 24


class Reading(NamedTuple):
    topic: Topic
    top: int


class Scroll:
    """A place in a topic, which starts again at the top when the topic changes."""

    def __init__(self) -> None:
        self._topic: Topic | None = None
        self._top = self._last = 0

    def pane(self, box: Box, topic: Topic) -> Pane:
        self._last = max(len(_lines(topic, box.width)) - box.height + 2, 0)
        self._top = min(self._top, self._last) if topic == self._topic else 0
        self._topic = topic
        return Pane("text", box, _draw, Reading(topic, self._top))

    def move(self, lines: int) -> bool:
        self._top = min(max(self._top + lines, 0), self._last)
        return self._last > 0

    def turn(self) -> None:
        """On by a screenful, and from the end back to the start."""
        self._top = 0 if self._top == self._last else min(self._top + 15, self._last)


class ReaderPage(Page):
    def __init__(self, navigator: "Navigator", title: str, topic: Topic, choices: Sequence[Choice] = ()) -> None:
        self._navigator = navigator
        self._title = title
        self._topic = topic
        self._choices = [Choice("Back", navigator.back), *choices]
        self._scroll = Scroll()

    def heading(self) -> Heading:
        return Heading("Last Call", self._title, self._navigator.session.person.name)

    def question(self) -> Question:
        return Question("", self._choices, back=self._navigator.back, extras=(Choice("", self._navigator.back, "q"),))

    def panes(self, area: Box, cursor: Cursor) -> Sequence[Pane]:
        width = area.width if _has_long_command(self._topic, 100) else min(area.width, 100)
        return (self._scroll.pane(area.centred(width, len(_lines(self._topic, width)) + 2), self._topic),)

    def describe(self) -> Sequence[str]:
        return [self._topic.title, *self._topic.paragraphs]

    def scroll(self, lines: int) -> bool:
        return self._scroll.move(lines)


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
        first, *rest = wrap(text, width - 4, indent=2 * has_term)
        picked = len(term) + 1 if has_term else 0
        lines.append(((first[:picked], theme.STRONG), (first[picked:], theme.TEXT)))
        lines += [((line, theme.TEXT),) for line in rest]
    return tuple(lines)


def _draw(reading: Reading, width: int, height: int) -> list[Line]:
    lines = _lines(reading.topic, width)
    more = len(lines) - reading.top > height - 2
    note = (("↓ more: PgDn" if more else "↑ PgUp", theme.GOLD),) if more or reading.top else ()
    box = open_sided if _has_long_command(reading.topic, width) else framed
    return box(lines[reading.top :], width, height, reading.topic.title, note)


def _has_long_command(topic: Topic, width: int) -> bool:
    return any(is_command(text) and width_of(text) > width - 4 for text in topic.paragraphs)
