"""The Textual app that each connection gets."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, NoReturn, Protocol

from textual import events
from textual.app import SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.driver import Driver

from engine.lobby.clock import ResettableTimer
from tui.connection import PaintPriority
from tui.cursor import Cursor
from tui.keyboard_layout import KeyboardLayout
from tui.late_keys import CONFIRM
from tui.line_editor import NOT_ESCAPE
from tui.navigator import Navigator
from tui.render.diff import TerminalDiffer
from tui.render.scheduler import FrameScheduler
from tui.screens.base import PageScreen
from tui.screens.lookup import screen_class_for
from tui.textual_patches import SharedApp

_REPAINT_KEY = "ctrl+l"
_QUIT_KEY = "ctrl+c"
_WIDTHS = [(width, f"-w{width}") for width in (60, 80, 100, 110)]
_HEIGHTS = [(height, f"-h{height}") for height in (20, 24, 26, 30, 34, 38, 44, 48)]


class Terminal(Protocol):
    """The far end of one connection."""

    @property
    def congested(self) -> bool: ...

    def send_frame(self, text: str, *, title: str, bell: bool, mouse: bool) -> None: ...

    def send_together(self, sends: Callable[[], object]) -> None: ...

    def copy(self, text: str) -> None: ...

    def failed(self, error: Exception) -> None: ...


class LastCallApp(SharedApp, inherit_bindings=False):
    """Shows the screen of the navigator's page, gives it the input, and sends its frames to the terminal."""

    CSS_PATH: ClassVar = ["app.tcss", "screens/game.tcss"]
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(_QUIT_KEY, "disconnect", priority=True),
        Binding(_REPAINT_KEY, "repaint", priority=True),
    ]

    def __init__(
        self,
        navigator: Navigator,
        terminal: Terminal,
        scheduler: FrameScheduler,
        driver: Callable[..., Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver)
        self.navigator = navigator
        self.cursor = Cursor(navigator)
        self._terminal = terminal
        self._scheduler = scheduler
        self._keyboard = KeyboardLayout()
        self._differ = TerminalDiffer()
        self._paint_context = self.active_context()
        self._next_frame = ResettableTimer(navigator.clock)
        self._page_screen: PageScreen[Any] | None = None
        """None while one is being mounted, and once the connection has ended."""
        self._stopped = False
        self._wanted: PaintPriority | None = None
        """The most urgent cause of a frame since the last one."""
        self._waiting_input: events.Event | None = None
        """The latest, until it has been handled."""

    def get_default_screen(self) -> PageScreen[Any]:
        screen = self._new_screen()
        self.prepare_first_screen(screen)
        return screen

    async def on_mount(self) -> None:
        await self._adopt_screen()
        self.navigator.attach(self)

    def on_unmount(self) -> None:
        self.stop_painting()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._take_input(event)
            if event is self._waiting_input:
                self._waiting_input = None
            return
        size = self.size
        await super().on_event(event)
        if self.size != size:
            self.action_repaint()

    def post_input(self, event: events.Event) -> None:
        self._waiting_input = event
        self.post_message(event)

    def after_input(self, call: Callable[[], object]) -> None:
        """Once all the input so far has been handled."""
        if self._waiting_input:
            self.call_later(call)
        else:
            call()

    def action_disconnect(self) -> None:
        self.navigator.quit()

    def action_repaint(self) -> None:
        self._differ.reset()
        self.changed(PaintPriority.PLAYER)

    def changed(self, priority: PaintPriority) -> None:
        if self._wanted is None or priority < self._wanted:
            self._wanted = priority
        if not self._stopped:
            self._scheduler.request(self.paint, priority)

    def copy(self, text: str) -> None:
        self._terminal.copy(text)

    def stop_painting(self) -> None:
        self._page_screen, self._stopped = None, True
        self._next_frame.clear()
        self._scheduler.withdraw(self.paint)

    def paint(self) -> bool:
        """Send a frame, or else begin a change of screen and return True.

        Frames for a congested link are dropped. Its owner has the app repaint once it has caught up.
        """
        screen, navigator = self._page_screen, self.navigator
        if screen is None or self._terminal.congested:
            return False
        try:
            size = self.size
            if not screen.is_current_for(size) and type(screen) is not screen_class_for(navigator, size):
                self._page_screen = None
                self.call_later(self._switch_screen)
                return True
            page, cursor = navigator.page, self.cursor
            only_time, self._wanted, asked = self._wanted is PaintPriority.TIME, None, cursor.question
            # Asked first: an animation that ends while the page is drawn must still get its last frame.
            if (seconds := page.next_frame_in()) is None:
                self._next_frame.clear()
            else:
                self._next_frame.set(seconds, self._time_passed)
            frame = self._paint_context.run(screen.frame, size, only_time)
            text = self._differ.update(frame, (size, navigator.caps), screen.caret())
            is_same_question = only_time and cursor.question is asked
            if is_same_question or not screen.SHOWS_QUESTION or navigator.late_keys.has_nothing_to_follow(page):
                self._send(text)
            else:
                shown = page, cursor.question, cursor.focus, partial(self._send, text)
                self._terminal.send_together(partial(navigator.late_keys.present, *shown))
        except Exception as error:
            self.crashed(error)
        return False

    def crashed(self, error: Exception) -> None:
        self.stop_painting()
        self._terminal.failed(error)

    def _send(self, text: str) -> None:
        navigator = self.navigator
        mouse = navigator.setting("mouse") == "on"
        self._terminal.send_frame(text, title=navigator.title, bell=navigator.take_bell(), mouse=mouse)

    async def _take_input(self, event: events.Event) -> None:
        await self._switch_screen()
        # A move asks for no frame until it is stored, but what is shown is out of date all the same.
        is_shown, self._wanted = self._wanted is None, PaintPriority.OWN
        if isinstance(event, events.Key) and (self.navigator.reopen_field(event.key) or event.key == NOT_ESCAPE):
            return
        if isinstance(event, events.Key) and event.key == _REPAINT_KEY:  # It leaves the notice standing.
            await self.dispatch_input(event)
        elif screen := self._page_screen:
            with self.navigator.handling_input():
                if not (is_shown and screen.keeps_question(self.size)):
                    screen.prepare_for_input(self.size)
                if isinstance(event, events.Key):
                    self._translate(event, typing=screen.is_typing)
                key = self._check_not_late(event) if screen.SHOWS_QUESTION else ""
                await self.dispatch_input(event)
                if key != CONFIRM or self.cursor.question.choices:
                    self.navigator.report_activity()

    def _check_not_late(self, event: events.Event) -> str:
        """Gives the key as the guard knows it. Text is never late."""
        navigator, cursor = self.navigator, self.cursor
        if isinstance(event, events.Paste) or navigator.editor(cursor.question):
            return ""
        if isinstance(event, events.Key):
            key = event.character.lower() if event.character and event.is_printable else event.key
            key = CONFIRM if key in (" ", "space") else key
        else:
            key = CONFIRM if isinstance(event, events.MouseDown) else "wheel"
        if key != _QUIT_KEY:
            navigator.late_keys.check(key, navigator.page, cursor.question, cursor.focus)
        return key

    def _translate(self, event: events.Key, *, typing: bool) -> None:
        """Outside a field, a key is known by its place on the keyboard, and Ctrl changes no arrow."""
        character, question = event.character, self.cursor.question
        if typing:
            self._keyboard.notice(character or "")
        elif event.key in ("ctrl+left", "ctrl+right"):
            event.key = event.key.removeprefix("ctrl+")
        elif character and not character.isspace() and not (character.isascii() and character.isalnum()):
            if any(choice.key == character for choice in (*question.choices, *question.extras)):
                return
            if (key := self._keyboard.key_for(character)) != character:
                event.key, event.character = {"+": "plus", "-": "minus"}.get(key, key), key

    async def _switch_screen(self) -> None:
        """To the one that the page needs. A screen serves one page after another of its kind."""
        if self._page_screen and self._page_screen.is_current_for(self.size):
            return
        while not self._stopped and type(self.screen) is not screen_class_for(self.navigator, self.size):
            self._page_screen = None
            await self.replace_screen(self._new_screen())
        if self._page_screen is None and not self._stopped:
            await self._adopt_screen()
            self.navigator.changed()

    async def _adopt_screen(self) -> None:
        screen = self.screen
        assert isinstance(screen, PageScreen)
        await screen.wait_until_mounted()
        self._page_screen = None if self._stopped else screen

    def _new_screen(self) -> PageScreen[Any]:
        return screen_class_for(self.navigator, self.size)(self.navigator, self.cursor, self.size)

    def _time_passed(self) -> None:
        self.changed(PaintPriority.TIME)

    # These three would act on the server's machine. Nothing calls them, and nothing can come of it if it does.

    def open_url(self, url: str, *, new_tab: bool = True) -> NoReturn:
        raise PermissionError("Links are never opened.")

    def save_screenshot(
        self, filename: str | None = None, path: str | None = None, time_format: str | None = None
    ) -> NoReturn:
        raise PermissionError("Screenshots are never saved.")

    def suspend(self) -> NoReturn:
        raise SuspendNotSupported("The app is never suspended.")
