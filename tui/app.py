"""The Textual app that each connection gets."""

from collections.abc import Callable
from importlib.resources import files
from typing import NoReturn, Protocol

from textual import events
from textual.app import SuspendNotSupported
from textual.driver import Driver
from textual.geometry import Size

from engine.lobby.clock import ResettableTimer
from tui.connection import PaintPriority
from tui.controls import Controls
from tui.navigator import Navigator
from tui.render.diff import TerminalDiffer
from tui.render.renderer import PageRenderer
from tui.render.scheduler import FrameScheduler
from tui.screens.layout import LEAST
from tui.screens.stage import Stage
from tui.textual_patches import SharedApp


class Terminal(Protocol):
    """The far end of one connection."""

    @property
    def congested(self) -> bool: ...

    def send_frame(self, text: str, *, title: str, bell: bool, mouse: bool) -> None: ...

    def copy(self, text: str) -> None: ...

    def failed(self, error: Exception) -> None: ...


class LastCallApp(SharedApp, inherit_bindings=False):
    CSS = files(__package__).joinpath("app.tcss").read_text()

    def __init__(
        self,
        navigator: Navigator,
        terminal: Terminal,
        frames: FrameScheduler,
        driver: Callable[..., Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver)
        self.navigator = navigator
        self.stage: Stage | None = None
        self._terminal = terminal
        self._frames = frames
        self._controls = Controls(navigator)
        self._painter = TerminalDiffer()
        self._easel = PageRenderer(navigator, self._controls)
        self._window = Size(*LEAST)
        self._wake = ResettableTimer(navigator.clock)

    def get_default_screen(self) -> Stage:
        return Stage(self)

    def on_mount(self) -> None:
        assert isinstance(self.screen, Stage)
        self.stage, self._window = self.screen, self.size
        self.navigator.attach(self)

    def on_unmount(self) -> None:
        self.stop_painting()

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the controls. Textual's bindings, and so its palette, never see it."""
        if isinstance(event, events.Resize) and event.size != self._window:
            self._window = event.size
            self.repaint()
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key == "ctrl+c":
            self.navigator.quit()
        elif isinstance(event, events.Key) and event.key == "ctrl+l":
            self.repaint()
        elif self.stage and self._window.width >= LEAST[0] and self._window.height >= LEAST[1]:
            self.navigator.run_action(lambda: self._take(event))

    def changed(self, priority: PaintPriority) -> None:
        self._frames.request(self.paint, priority)

    def copy(self, text: str) -> None:
        self._terminal.copy(text)

    def repaint(self) -> None:
        self._painter.forget()
        self.changed(PaintPriority.PLAYER)

    def stop_painting(self) -> None:
        self.stage = None
        self._wake.clear()
        self._frames.withdraw(self.paint)

    def paint(self) -> None:
        """Frames for a congested link are dropped. Its owner asks for a `repaint` once it has caught up."""
        if self.stage is None or self._terminal.congested:
            return
        try:
            navigator, (width, height) = self.navigator, self._window
            # Asked first: a moment that ends while the page is drawn must still get its last frame.
            if (seconds := navigator.page.wake_in()) is None:
                self._wake.clear()
            else:
                self._wake.set(seconds, self._time_passed)
            self.stage.show(self._easel.draw(width, height))
            frame = self._painter.frame(self.stage.picture, (width, height, navigator.caps))
            self._terminal.send_frame(
                frame, title=navigator.title, bell=navigator.take_bell(), mouse=navigator.setting("mouse") == "on"
            )
        except Exception as error:
            self.crashed(error)

    def crashed(self, error: Exception) -> None:
        self.stop_painting()
        self._terminal.failed(error)

    def _time_passed(self) -> None:
        self.changed(PaintPriority.TIME)

    def _take(self, event: events.Event) -> None:
        self._easel.touch()
        match event:
            case events.Key():
                self._controls.press(event.key, event.character if event.is_printable else None)
            case events.Paste():
                self._controls.paste(event.text)
            case events.MouseScrollDown() | events.MouseScrollUp():
                self._controls.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
            case events.MouseDown(button=1):
                panes = [drawing.pane for drawing in self._easel.picture]
                self._controls.click_at(panes, int(event.screen_x), int(event.screen_y))

    # These three would act on the server's machine. Nothing calls them, and nothing can come of it if it does.

    def open_url(self, url: str, *, new_tab: bool = True) -> NoReturn:
        raise PermissionError("Links are never opened.")

    def save_screenshot(
        self, filename: str | None = None, path: str | None = None, time_format: str | None = None
    ) -> NoReturn:
        raise PermissionError("Screenshots are never saved.")

    def suspend(self) -> NoReturn:
        raise SuspendNotSupported("The app is never suspended.")
