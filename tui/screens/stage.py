"""The app's one screen, which gives each pane of the page a panel."""

from itertools import zip_longest

from tui.render.block import Picture
from tui.textual_patches import PaintedScreen, SharedApp
from tui.widgets.panel import Panel


class Stage(PaintedScreen):
    def __init__(self, app: SharedApp) -> None:
        super().__init__()
        self._owner = app
        self._panels: list[Panel] = []
        """Mounting is slow and a widget is large, so panels go from page to page and are made only when short."""

    @property
    def picture(self) -> Picture:
        return tuple([panel.shown for panel in self._panels if panel.shown])

    def show(self, picture: Picture) -> None:
        if (short := len(picture) - len(self._panels)) > 0:
            with self._owner.as_active_app():
                self._panels += [Panel(composited=self._owner.is_headless) for _ in range(short)]
                self.mount(*self._panels[-short:])
        for panel, drawing in zip_longest(self._panels, picture):
            if panel.shown is not drawing:
                panel.drawing = drawing

    def panel(self, name: str) -> Panel:
        return next(panel for panel in self._panels if panel.shown and panel.shown.pane.name == name)
