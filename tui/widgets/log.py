"""The log and the chat, drawn."""

from functools import lru_cache
from typing import NamedTuple

from engine.lobby.views import Entry
from tui.render import theme
from tui.render.lines import Line, paragraph, wrap
from tui.render.pane import Box, Pane
from tui.render.shapes import framed

_FRAMED_FROM = 5
_STYLES = {"event": theme.TEXT, "notice": theme.MUTED, "announcement": theme.TITLE}


class MessagesProps(NamedTuple):
    title: str
    entries: tuple[Entry, ...]
    if_empty: str


def talk_pane(name: str, box: Box, title: str, entries: tuple[Entry, ...], if_empty: str = "") -> Pane:
    return Pane(name, box, _draw, MessagesProps(title, entries[-box.height :], if_empty))


def merged(log: tuple[Entry, ...], chat: tuple[Entry, ...]) -> tuple[Entry, ...]:
    if not chat or not log or chat[-1].serial < log[0].serial:
        return chat + log if len(log) < 50 else log
    return tuple(sorted(log + chat, key=lambda entry: entry.serial))


def entry_text(entry: Entry) -> str:
    """Only people's words begin with a name in angle brackets, and no name can hold those."""
    if entry.kind == "announcement":
        return f"Announcement: {entry.text}"
    return f"<{entry.speaker}{', watching' * (entry.kind == 'gallery')}> {entry.text}" if entry.speaker else entry.text


def _draw(talk: MessagesProps, width: int, height: int) -> list[Line]:
    has_frame = height >= _FRAMED_FROM
    rows, inner = (height - 2, width - 4) if has_frame else (height, width - 2)
    lines: list[Line] = []
    for entry in reversed(talk.entries):
        if len(lines) >= rows:
            break
        lines[:0] = _lines(entry, inner, dim=bool(lines) and not has_frame)
    lines = lines[-rows:] or paragraph(talk.if_empty, inner, theme.FAINT)
    return framed(lines, width, height, talk.title) if has_frame else [((" ", theme.TEXT), *line) for line in lines]


@lru_cache(maxsize=4096)
def _lines(entry: Entry, width: int, *, dim: bool) -> tuple[Line, ...]:
    """With no frame to set the log apart, its older events are dim."""
    first, *rest = wrap(entry_text(entry), width, indent=2)
    if not entry.speaker:
        style = theme.MUTED if dim and entry.kind == "event" else _STYLES[entry.kind]
        return tuple([((line, style),) for line in (first, *rest)])
    name, bracket, words = first.partition(">")
    # A bar marks the later lines, or a long message could be made to look like the game's own words.
    later = [(("│ ", theme.SPEECH), (line[2:], theme.TEXT)) for line in rest]
    return ((name + bracket, theme.SPEECH), (words, theme.TEXT)), *later
