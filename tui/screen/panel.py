"""A reactive panel on Textual's Line API: the bids, the chips, a board's columns, the prompt, the log."""

from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.look import Look
from tui.kit.pane import Box, Pane
from tui.screen.rows import Row, rows_of

Showing = tuple[Pane, Look]


class Panel(Widget):
    showing: var[Showing | None] = var(None, init=False)
    """The panel's own slice of the view. Setting an equal one does nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.box = Box(0, 0, 0, 0)
        self._rows: tuple[Row, ...] = ()
        self._painted: tuple[Row, ...] = ()

    def watch_showing(self, showing: Showing | None) -> None:
        if showing is None:
            self._rows = self._painted = ()
            return
        pane, look = showing
        self._rows = rows_of(pane.draw, pane.facts, pane.box.width, pane.box.height, look)

    def place(self, box: Box) -> None:
        self.box = box
        self.display = bool(box.width)
        if box.width:
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height

    def take_changed_lines(self) -> list[int]:
        """The lines that differ from when this was last asked."""
        rows, painted = self._rows, self._painted
        if rows is painted:
            return []
        self._painted = rows
        if len(rows) != len(painted):
            return list(range(len(rows)))
        return [y for y, row in enumerate(rows) if row is not painted[y]]

    def render_line(self, y: int) -> Row:
        return self._rows[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A panel draws its own frame and colours, so Textual's pass for those is left out."""
        lines = (self._rows[y] if y < len(self._rows) else Strip.blank(crop.right) for y in crop.line_range)
        return [line.crop(crop.x, crop.right) for line in lines]
