"""The app's one screen, which gives each pane of the page a panel."""

from collections.abc import Sequence

from tui.internals import PaintedScreen, SharedApp
from tui.kit.look import Look
from tui.kit.pane import Box, Pane
from tui.screen.panel import Panel, Showing

_NOWHERE = Box(0, 0, 0, 0)


class Stage(PaintedScreen):
    def __init__(self, app: SharedApp) -> None:
        super().__init__()
        self.panels: list[Panel] = []
        """Those in use, in the order of their panes."""
        self._owner = app
        self._showing: list[Showing | None] = []
        self._spare: list[Panel] = []

    def show(self, panes: Sequence[Pane], look: Look) -> None:
        if len(panes) != len(self.panels):
            self._keep(len(panes))
        for index, pane in enumerate(panes):
            showing = (pane, look)
            if showing != self._showing[index]:
                panel = self.panels[index]
                self._showing[index] = panel.showing = showing
                if panel.box != pane.box:
                    with self._owner.as_active_app():
                        panel.place(pane.box)

    def panel(self, name: str) -> Panel:
        return next(panel for panel in self.panels if panel.showing and panel.showing[0].name == name)

    def _keep(self, count: int) -> None:
        """Mounting is slow and a widget is large, so panels go from page to page and are made only when short."""
        with self._owner.as_active_app():
            while len(self.panels) > count:
                panel = self.panels.pop()
                self._showing.pop()
                panel.showing = None
                panel.place(_NOWHERE)
                self._spare.append(panel)
            new = [Panel() for _ in range(count - len(self.panels) - len(self._spare))]
            if new:
                self.mount(*new)
            self._spare[:0] = reversed(new)
            while len(self.panels) < count:
                self.panels.append(self._spare.pop())
                self._showing.append(None)
