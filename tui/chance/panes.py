"""The panes of the table."""

from collections.abc import Sequence

from tui.chance.sentences import describe
from tui.kit.lines import Line, paragraph
from tui.kit.pane import Box, Pane
from tui.kit.presenter import Scene


def _draw(said: tuple[str, ...], width: int, height: int) -> list[Line]:
    return [line for sentence in said for line in paragraph(sentence, width)]


def panes_of(scene: Scene, area: Box) -> tuple[Sequence[Pane], Box]:
    top, log = area.split_top(14)
    return (Pane("card", top, _draw, tuple(describe(scene.table))),), log
