"""The base of our widgets."""

from collections.abc import Hashable
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.layout import Layout
from textual.strip import Strip

from tui.render.block import Block, Draw, draw_block
from tui.render.strips import strip_of
from tui.render.terminal_caps import TerminalCaps
from tui.textual_patches import InputMessage, LightWidget, Slice
from tui.widgets.row_plan import RowPlan, RowPlanLayout

NARROW_BELOW = 80
_USUAL_CAPS = TerminalCaps()


class Group(LightWidget):
    """A container that draws nothing, and only gives the stylesheet a box to place its children in."""

    _planned: RowPlanLayout | None = None

    @property
    def layout(self) -> Layout:
        return self._planned or super().layout

    def plan_rows(self, plan: RowPlan | None) -> None:
        """Place the children by this plan, or with None by the stylesheet again."""
        if plan != (self._planned and self._planned.plan):
            self._planned = RowPlanLayout(plan) if plan else None
            self.refresh(layout=True)


class Panel(LightWidget):
    """A widget that holds one slice of the view, and is redrawn only when that slice changes.

    `draw` depends on its arguments alone, and `props` holds all that it needs and no more, so viewers with equal props
    share one drawing. It draws any border itself. The stylesheet only places it.
    """

    # Textual gives a widget a hundred attributes. In slots, those that every frame reads lie together in memory.
    __slots__ = ("_caps", "_measured_height", "_reactive_props", "_shown", "block")

    draw: ClassVar[Draw]
    props: Slice[Hashable] = Slice(None)
    """None leaves the panel blank."""

    class Clicked(InputMessage):
        """A click on a panel. `target` is what was drawn there, if it stands for anything."""

        def __init__(self, target: Hashable, panel: "Panel | None" = None) -> None:
            super().__init__()
            self.target, self.panel = target, panel

    class Wheeled(InputMessage):
        """The wheel was turned over a panel, by 1 for down or -1 for up."""

        def __init__(self, panel: "Panel", step: int, target: Hashable) -> None:
            super().__init__()
            self.panel, self.step, self.target = panel, step, target

    def __init__(self, *, id: str | None = None) -> None:
        self._reactive_props = None
        self._shown: Hashable = None
        self._caps = _USUAL_CAPS
        self._measured_height: int | None = None
        self.block: Block | None = None
        """As last drawn. None once that is out of date."""
        super().__init__(id=id)

    def watch_props(self, props: Hashable) -> None:
        self._shown, self.block = props, None
        if self._measured_height is not None and self._measured_height != self._wanted_height():
            self.refresh(layout=True)

    def content_height(self, props: Any, available: Size) -> int:
        """For `height: auto`, and for an `auto` row of a grid."""
        return 0

    def target_at(self, props: Any, size: Size, x: int, y: int) -> Hashable:
        """What a click at this place in the panel points at."""
        return None

    def scroll_lines(self, lines: int) -> bool:
        """False if the panel does not scroll."""
        return False

    def draw_at(self, region: Region, caps: TerminalCaps) -> Block:
        props, self._caps = self._shown, caps
        self.block = block = draw_block(_draw_nothing if props is None else type(self).draw, props, region, caps)
        return block

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = self.draw_at(self.region, self._caps).rows
        return [strip_of(row).crop(crop.x, crop.right) for row in rows[crop.y : crop.bottom]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._available = Size(width, container.height)
        self._least_height = int(least.value) if (least := self.styles.min_height) else 0
        self._measured_height = self._wanted_height()
        return self._measured_height

    def focus_on_click(self) -> bool:
        """The focus follows the highlight, which the click may move."""
        return False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        self.post_message(self.Clicked(self._target_of(event), self))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.post_message(self.Wheeled(self, -1, self._target_of(event)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.post_message(self.Wheeled(self, 1, self._target_of(event)))

    def _target_of(self, event: events.MouseEvent) -> Hashable:
        return None if self._shown is None else self.target_at(self._shown, self.outer_size, event.x, event.y)

    def _wanted_height(self) -> int:
        """No less than the stylesheet's `min-height`, so that a change within that costs no layout."""
        wanted = 0 if self._shown is None else self.content_height(self._shown, self._available)
        return max(wanted, self._least_height)


class ScrollTarget(NamedTuple):
    """A click target that scrolls a panel by a screenful: 1 for down, or -1 for up."""

    panel: Panel
    direction: int


class EnlargeTarget(NamedTuple):
    """A click target that gives a panel the whole body of the screen."""

    panel: Panel


def _draw_nothing(props: None, width: int, height: int) -> tuple[()]:
    return ()
