"""From a laid-out screen to the blocks that the differ takes."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tui.render.block import Block, Frame
from tui.render.strips import block_of
from tui.render.terminal_caps import TerminalCaps
from tui.widgets.panel import Group, Panel


class FrameBuilder:
    """Takes each widget's place from Textual's layout, and its lines from the widget."""

    def __init__(self) -> None:
        self._placed: list[tuple[Widget, Region, Region]] = []
        self._caps: TerminalCaps | None = None
        """What the panels' blocks were drawn for. None after a layout."""

    def place(self, widgets: Iterable[tuple[Widget, Region, Region]]) -> None:
        """Each with its region and the visible part of that, back to front."""
        self._placed = [placed for placed in widgets if placed[2].area and not isinstance(placed[0], Group)]
        self._caps = None

    def build(self, caps: TerminalCaps) -> Frame:
        unchanged, self._caps = caps == self._caps, caps
        return tuple(
            [
                ((unchanged and widget.block) or widget.draw_at(visible, caps))
                if isinstance(widget, Panel)
                else _stock_block(widget, region, visible, caps)
                for widget, region, visible in self._placed
            ]
        )


def _stock_block(widget: Widget, region: Region, visible: Region, caps: TerminalCaps) -> Block:
    return block_of(widget.render_lines(visible.translate(-region.offset)), visible, caps)
