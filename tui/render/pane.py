"""A part of the screen, and what it is to show."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from tui.render.lines import Line


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def split_top(self, height: int) -> "tuple[Box, Box]":
        """The top rows, and the rest."""
        x, y, width, whole = self
        return Box(x, y, width, height), Box(x, y + height, width, whole - height)

    def split_left(self, width: int) -> "tuple[Box, Box]":
        x, y, whole, height = self
        return Box(x, y, width, height), Box(x + width, y, whole - width, height)

    def centred(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Pane(NamedTuple):
    """A panel is repainted only when its pane differs from the last, and equal panes are drawn once for all viewers.

    So `draw` is a module-level function that depends on its arguments alone, and `props` holds all that it
    needs and no more. A later pane covers an earlier one, though overlapping costs more.
    """

    name: str
    box: Box
    draw: Callable[[Any, int, int], Sequence[Line]]
    """Takes the facts, the width and the height. What it gives is padded or cut to fit."""
    props: Hashable
    target_at: Callable[[Any, int, int, int, int], Hashable | None] | None = None
    """Takes the same and then x and y within the box, and says what a click there points at."""
