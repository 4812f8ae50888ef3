"""The base of our widgets."""

from collections.abc import Hashable
from typing import Any, ClassVar

from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip

from tui.render.block import Block, Draw, draw_block
from tui.render.terminal_caps import TerminalCaps
from tui.textual_patches import InputMessage, LightWidget, Slice


class Group(LightWidget):
    """A container that draws nothing, and only gives the stylesheet a box to place its children in."""


class Panel(LightWidget):
    """A widget that holds one slice of the view, and is redrawn only when that slice changes.

    `draw` depends on its arguments alone, and `props` holds all that it needs and no more, so viewers with equal props
    share one drawing. It draws any border itself. The stylesheet only places it.
    """

    draw: ClassVar[Draw]
    props: Slice[Hashable] = Slice(None)
    """None leaves the panel blank."""

    block: Block | None = None
    """As last drawn. None once that is out of date."""

    class Clicked(InputMessage):
        """A click on a panel. `target` is what was drawn there, if it stands for anything."""

        def __init__(self, target: Hashable) -> None:
            super().__init__()
            self.target = target

    _shown: Hashable = None
    _caps = TerminalCaps()
    _measured_height: int | None = None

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

    def draw_at(self, region: Region, caps: TerminalCaps) -> Block:
        self._caps = caps
        self.block = draw_block(_draw_nothing if self._shown is None else type(self).draw, self._shown, region, caps)
        return self.block

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = self.draw_at(self.region, self._caps).rows
        return [row.crop(crop.x, crop.right) for row in rows[crop.y : crop.bottom]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._available = Size(width, container.height)
        self._measured_height = self._wanted_height()
        return self._measured_height

    def focus_on_click(self) -> bool:
        """The focus follows the highlight, which the click may move."""
        return False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        target = None if self._shown is None else self.target_at(self._shown, self.outer_size, event.x, event.y)
        self.post_message(self.Clicked(target))

    def _wanted_height(self) -> int:
        return 0 if self._shown is None else self.content_height(self._shown, self._available)


def _draw_nothing(props: None, width: int, height: int) -> tuple[()]:
    return ()
