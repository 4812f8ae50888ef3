"""A pane drawn down to cells, once for all the viewers who share its facts, its place and their look."""

from functools import lru_cache

from tui.kit.look import Look
from tui.kit.pane import Pane
from tui.screen.rows import rows_of


class Drawing:
    """Told apart by identity, so that nothing after this point compares or hashes a pane's facts."""

    __slots__ = ("box", "look", "pane", "rows")

    def __init__(self, pane: Pane, look: Look) -> None:
        self.pane = pane
        self.look = look
        self.box = box = pane.box
        self.rows = rows_of(pane.draw, pane.facts, box.width, box.height, look)


Picture = tuple[Drawing, ...]
"""A whole screen. A later drawing covers an earlier one."""

drawing_of = lru_cache(maxsize=4096)(Drawing)
