"""The log and the chat, drawn."""

from functools import lru_cache
from typing import NamedTuple

from engine.lobby.views import Entry
from tui.entries import entry_text, merged
from tui.render import theme
from tui.render.lines import Line, paragraph, wrap
from tui.render.shapes import framed
from tui.widgets.panel import Panel

_FRAMED_FROM = 5
_STYLES = {"event": theme.TEXT, "notice": theme.MUTED, "announcement": theme.TITLE}


class LogProps(NamedTuple):
    title: str
    entries: tuple[Entry, ...]
    if_empty: str = ""
    chat: tuple[Entry, ...] = ()
    """Shown among the entries, where the chat has no panel of its own."""


def draw_log(props: LogProps, width: int, height: int) -> list[Line]:
    has_frame = height >= _FRAMED_FROM
    rows, inner = (height - 2, width - 4) if has_frame else (height, width - 2)
    lines: list[Line] = []
    for entry in reversed(_with_fresh_chat(props.entries, props.chat, height)):
        if len(lines) >= rows:
            break
        lines[:0] = _lines(entry, inner, dim=bool(lines) and not has_frame)
    lines = lines[-rows:] or paragraph(props.if_empty, inner, theme.FAINT)
    return framed(lines, width, height, props.title) if has_frame else [((" ", theme.TEXT), *line) for line in lines]


def _with_fresh_chat(log: tuple[Entry, ...], chat: tuple[Entry, ...], rows: int) -> tuple[Entry, ...]:
    """In a short log a few moves would push a message out unread, so the latest one lingers at the foot."""
    entries = merged(log[-rows:], chat[-rows:])
    if chat and log and (len(log) < 8 or chat[-1].serial > log[-8].serial):
        return (*[entry for entry in entries if entry is not chat[-1]], chat[-1])
    return entries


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


class LogPanel(Panel):
    """What has happened, the latest last."""

    draw = draw_log


class ChatPanel(Panel):
    """What people have said, the latest last."""

    draw = draw_log
