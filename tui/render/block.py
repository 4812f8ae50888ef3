"""A panel drawn down to cells, once for all the viewers who share its props, its region and their terminal's kind."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from textual.geometry import Region

from tui.render.lines import Line
from tui.render.packed import AnyRow, pack_lines
from tui.render.terminal_caps import TerminalCaps

Draw = Callable[[Any, int, int], Sequence[Line]]
"""A pure function of props, a width and a height. What it gives is padded or cut to fit."""


class Block:
    """Rows of cells at a place on the screen. Told apart by identity, so that no later step compares props."""

    __slots__ = ("region", "rows")

    def __init__(self, region: Region, rows: tuple[AnyRow, ...]) -> None:
        self.region = region
        self.rows = rows


Frame = tuple[Block, ...]
"""A whole screen. A later block covers an earlier one."""


@lru_cache(maxsize=2048)
def draw_block(draw: Draw, props: Hashable, region: Region, caps: TerminalCaps) -> Block:
    _, _, width, height = region
    return Block(region, pack_lines(draw(props, width, height), width, height, caps))
