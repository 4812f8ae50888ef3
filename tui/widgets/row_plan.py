"""A layout for small windows, where a stylesheet cannot say which panel gives way to which."""

from typing import NamedTuple

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import Layout, WidgetPlacement
from textual.widget import Widget

CONTENT = -1
"""As many rows as the panel's `content_height` asks for."""
REST = 9999


class Rows(NamedTuple):
    """A widget's claim to this many rows in all, or to as many up to `most` as are left. It is met whole or not."""

    widget: Widget
    least: int
    most: int = 0


RowPlan = tuple[Rows, ...]
"""Claims, the most important first. A widget may make several, each larger than its last."""


class RowPlanLayout(Layout):
    """Stacks widgets at full width, in the order of the tree. One that gets no rows is not shown."""

    name = "row-plan"

    def __init__(self, plan: RowPlan) -> None:
        self.plan = plan

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> list[WidgetPlacement]:
        heights = {claim.widget: 0 for claim in self.plan}
        for widget, *bounds in self.plan:
            least, most = [widget.get_content_height(size, size, size.width) if n == CONTENT else n for n in bounds]
            room = size.height - sum(heights.values()) + heights[widget]
            if least <= room:
                heights[widget] = max(heights[widget], min(max(least, most), room))
        placements, y = [], 0
        for widget in parent.walk_children(Widget):
            if height := heights.get(widget):
                placements.append(WidgetPlacement(Region(0, y, size.width, height), NULL_OFFSET, NULL_SPACING, widget))
                y += height
        return placements
