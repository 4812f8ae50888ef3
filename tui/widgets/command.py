"""A shell command shown so that selecting it with the mouse gives something that runs."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from tui.render import theme
from tui.render.lines import BLANK, Line, Span, cut, line_width, pad, width_of
from tui.render.shapes import framed, rule
from tui.widgets.panel import Panel


def command_lines(command: str, width: int) -> list[Line]:
    """Lines that are continued end in a backslash in the last column, where no padding can follow it."""
    pieces = []
    while width_of(command) > width:
        head = cut(command, width - 1)
        head = head[: head.rfind(" ") + 1] if " " in head[1:] else head
        pieces.append(pad(head, width - 1) + "\\")
        command = command[len(head) :]
    return [((piece, theme.GREAT),) for piece in (*pieces, command)]


def open_sided(body: Sequence[Line], width: int, height: int, title: str, note: Sequence[Span] = ()) -> list[Line]:
    """As `framed`, but the body gets the whole width, and a selection picks up no border."""
    rows = [*body[: height - 2], *[BLANK] * (height - 2 - len(body))]
    return [rule(width, ((title, theme.GOLD),), note), *rows, rule(width)]


class CommandProps(NamedTuple):
    title: str
    command: str
    note: str
    second: str = ""
    """Another command, shown below if it fits on one line."""


def _lines(props: CommandProps, width: int) -> list[Line]:
    second = command_lines(props.second, width) if props.second else []
    return command_lines(props.command, width) + (second if len(second) == 1 else [])


def draw_command(props: CommandProps, width: int, height: int) -> list[Line]:
    lines = _lines(props, width)
    box = framed if max(map(line_width, lines)) <= width - 4 else open_sided
    return box(lines, width, height, props.title, ((props.note, theme.MUTED),))


class CommandPanel(Panel):
    """A shell command to copy, such as an invitation."""

    draw = draw_command

    def content_height(self, props: CommandProps, available: Size) -> int:
        return len(_lines(props, available.width)) + 2
