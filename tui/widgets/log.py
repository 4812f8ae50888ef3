"""The log and the chat, drawn and scrolled back."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec.structs import replace
from textual.geometry import Size

from engine.game import Value
from engine.lobby.views import Entry
from tui.entries import entry_text
from tui.render import theme
from tui.render.lines import BLANK, Line, fit, gap, paragraph, wrap
from tui.render.shapes import framed, rule
from tui.widgets.panel import EnlargeTarget, Panel, ScrollTarget

FRAMED_FROM = 5
_DIVIDED_FROM = 6
_STYLES = {"event": theme.TEXT, "notice": theme.MUTED, "announcement": theme.TITLE}
_CHAT_LABEL = (" Chat ", theme.BAR)
_LABEL_WIDTH = len(_CHAT_LABEL[0]) + 1


class LogProps(Value, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    if_empty: str = ""
    chat: tuple[Entry, ...] = ()
    """Where the chat has no panel of its own, it has rows of this one, which no move can push it out of."""
    back: int = 0
    """How many lines are scrolled out of view at the foot."""


def draw_log(props: LogProps, width: int, height: int) -> list[Line]:
    chat_rows = _chat_rows(props, width, height)
    if not _has_frame(props, height):
        chat = _latest(props.chat, width - _LABEL_WIDTH - 1, chat_rows)
        log = _latest(props.entries, width - 2, height - chat_rows, dim=True)
        return [
            *[(gap(_LABEL_WIDTH - 1) if y else _CHAT_LABEL, gap(1), *line) for y, line in enumerate(chat)],
            *[(gap(1), *line) for line in log or paragraph(props.if_empty, width - 2, theme.FAINT)],
        ][:height]
    rows = height - 2 - (chat_rows + 1 if chat_rows else 0)
    lines = _last_lines(props.entries, width - 4, rows + props.back + 1)
    lines = lines[: len(lines) - props.back]
    notes = ["< earlier"] if len(lines) > rows and (props.back or props.title == "Chat") else []
    notes += [f"> {props.back} later"] if props.back else []
    body = lines[-rows:] or paragraph(props.if_empty, width - 4, theme.FAINT)
    body += [*[BLANK] * (rows + 1 - len(body)), *_latest(props.chat, width - 4, chat_rows)]
    box = framed(body, width, height, props.title, ((" · ".join(notes), theme.MUTED),) if notes else ())
    if chat_rows:
        box[rows + 1] = (("├", theme.RULE), *rule(width - 2, (("Chat", theme.GOLD),)), ("┤", theme.RULE))
    return box


def _has_frame(props: LogProps, height: int) -> bool:
    return height >= (_DIVIDED_FROM if props.chat else FRAMED_FROM)


def _chat_rows(props: LogProps, width: int, height: int) -> int:
    """As many as the chat can fill, up to about a third."""
    if not props.chat:
        return 0
    if _has_frame(props, height):
        most, inner = max((height - 1) // 3, 1), width - 4
    else:
        most, inner = max(height // 2, 1), width - _LABEL_WIDTH - 1
    return len(_last_lines(props.chat, inner, most))


def _last_lines(entries: tuple[Entry, ...], width: int, rows: int, *, dim: bool = False) -> list[Line]:
    lines: list[Line] = []
    for entry in reversed(entries):
        if len(lines) >= rows:
            break
        lines[:0] = _lines(entry, width, dim=dim and bool(lines))
    return lines[max(len(lines) - rows, 0) :]


def _latest(entries: tuple[Entry, ...], width: int, rows: int, *, dim: bool = False) -> list[Line]:
    """For a few rows that do not scroll. Of an entry too long for them, the start says more than the end."""
    if rows and entries and len(last := _lines(entries[-1], width, dim=False)) > rows:
        return [*last[: rows - 1], fit((*last[rows - 1], ("…", theme.MUTED)), width)]
    return _last_lines(entries, width, rows, dim=dim)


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


class EntriesPanel(Panel):
    """Entries, the latest last. Scrolled back, it stays on the same lines while more arrive."""

    draw = draw_log

    _latest: LogProps | None = None
    _back = 0

    def show_entries(self, props: LogProps | None) -> None:
        before, self._latest = self._latest, props
        if self._back and props and before and before.entries:
            newest = before.entries[-1].serial
            self.scroll_lines(-self._line_count([entry for entry in props.entries if entry.serial > newest]))
        else:
            self.props, self._back = props, 0

    def scroll_lines(self, lines: int) -> bool:
        props = self._latest
        if props is None or props.chat or self.outer_size.height < FRAMED_FROM:
            return False
        furthest = max(self._line_count(list(props.entries)) - self.outer_size.height + 2, 0)
        self._back = min(max(self._back - lines, 0), furthest)
        self.props = replace(props, back=self._back)
        return True

    def show_the_latest(self) -> None:
        self.props, self._back = self._latest, 0

    def target_at(self, props: LogProps, size: Size, x: int, y: int) -> Hashable:
        if props.chat or size.height < FRAMED_FROM:
            return EnlargeTarget(self)
        on_later = y == 0 and props.back and x >= size.width - len(f"> {props.back} later ─╮")
        return ScrollTarget(self, 1 if on_later or y > size.height // 2 else -1)

    def _line_count(self, entries: list[Entry]) -> int:
        return sum(len(_lines(entry, self.outer_size.width - 4, dim=False)) for entry in entries)


class ChatPanel(EntriesPanel):
    """What people have said."""


class LogPanel(EntriesPanel):
    """What has happened. A click on its rows of chat opens the chat's own panel."""

    def __init__(self, chat: ChatPanel) -> None:
        super().__init__()
        self._chat = chat

    def target_at(self, props: LogProps, size: Size, x: int, y: int) -> Hashable:
        rows = _chat_rows(props, *size)
        if rows and (y >= size.height - rows - 2 if _has_frame(props, size.height) else y < rows):
            return EnlargeTarget(self._chat)
        return super().target_at(props, size, x, y)
