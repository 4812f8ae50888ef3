"""From a laid-out screen to the blocks that the differ takes."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tui.render.block import Block, Frame
from tui.render.strips import block_of
from tui.render.terminal_caps import TerminalCaps
from tui.widgets.panel import Group, Panel


class _StockWidget:
    """One of Textual's own, which is asked for its lines in every frame."""

    block = None

    def __init__(self, widget: Widget, region: Region) -> None:
        self._widget, self._offset = widget, region.offset

    def draw_at(self, visible: Region, caps: TerminalCaps) -> Block:
        return block_of(self._widget.render_lines(visible.translate(-self._offset)), visible, caps)


class FrameBuilder:
    """Takes each widget's place from Textual's layout, and its lines from the widget."""

    def __init__(self) -> None:
        self._placed: list[tuple[Panel | _StockWidget, Region]] = []
        self._caps: TerminalCaps | None = None
        """What the panels' blocks were drawn for. None after a layout."""

    def place(self, widgets: Iterable[tuple[Widget, Region, Region]]) -> None:
        """Each with its region and the visible part of that, back to front."""
        self._placed = [
            (widget if isinstance(widget, Panel) else _StockWidget(widget, region), visible)
            for widget, region, visible in widgets
            if visible.area and not isinstance(widget, Group)
        ]
        self._caps = None

    def build(self, caps: TerminalCaps) -> Frame:
        unchanged, self._caps = caps == self._caps, caps
        return tuple([(unchanged and one.block) or one.draw_at(visible, caps) for one, visible in self._placed])
