"""A reactive panel on Textual's Line API: the bids, the chips, a board's columns, the prompt, the log."""

from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.render.block import Drawing


class Panel(Widget):
    drawing: var[Drawing | None] = var(None, init=False)
    """The panel's own slice of the view. None while the page has no use for this panel."""

    def __init__(self, *, composited: bool) -> None:
        """Only a `composited` panel is placed and painted by Textual, which costs more than the rest of a frame."""
        super().__init__()
        self.shown: Drawing | None = None
        self._composited = composited

    def watch_drawing(self, new: Drawing | None) -> None:
        old, self.shown = self.shown, new
        if not self._composited:
            return
        self.display = new is not None
        if new and old and old.box == new.box:
            changed = (y for y, row in enumerate(new.rows) if row is not old.rows[y])
            self.refresh(*(Region(0, y, new.box.width, 1) for y in changed))
        elif new:
            self.styles.offset = (new.box.x, new.box.y)
            self.styles.width, self.styles.height = new.box.width, new.box.height
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.shown.rows[y] if self.shown and y < len(self.shown.rows) else Strip.blank(self.size.width)
