"""A pane drawn down to cells, once for all the viewers who share its facts, its place and their look."""

from functools import lru_cache

from tui.render.pane import Pane
from tui.render.rows import rows_of
from tui.render.terminal_caps import TerminalCaps


class Drawing:
    """Told apart by identity, so that nothing after this point compares or hashes a pane's facts."""

    __slots__ = ("box", "caps", "pane", "rows")

    def __init__(self, pane: Pane, caps: TerminalCaps) -> None:
        self.pane = pane
        self.caps = caps
        self.box = box = pane.box
        self.rows = rows_of(pane.draw, pane.props, box.width, box.height, caps)


Picture = tuple[Drawing, ...]
"""A whole screen. A later drawing covers an earlier one."""

drawing_of = lru_cache(maxsize=4096)(Drawing)
