"""What is shown in a window that no page fits."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from tui.page import Page
from tui.render import theme
from tui.render.lines import BLANK, Line, centre, wrap
from tui.screens.base import PageScreen
from tui.widgets.panel import Group, Panel

SMALLEST = Size(40, 18)


def fits(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


def draw_too_small(size: Size, width: int, height: int) -> list[Line]:
    """The key comes first, since the rest may not fit."""
    text = (
        f"Press p for plain mode. This window is too small: {size.width}x{size.height}. "
        f"The screens need {SMALLEST.width}x{SMALLEST.height}. Ctrl+C quits."
    )
    lines = [centre(((line, theme.STRONG),), width) for line in wrap(text, width)]
    return [*[BLANK] * ((height - len(lines)) // 2), *lines]


class TooSmallPanel(Panel):
    """Says how large the window is, and how large it must be."""

    draw = draw_too_small


class TooSmallScreen(PageScreen[Page]):
    """Takes no input but the key or the click for plain mode, since the person cannot see what it would do."""

    SHOWS_QUESTION = False

    def compose(self) -> ComposeResult:
        self.message = TooSmallPanel()
        self.body = Group(self.message, id="body")
        yield self.body

    def update_panels(self) -> None:
        self.message.props = self.app.size

    def prepare_for_input(self, size: Size) -> None:
        self.disable_messages(events.Paste, events.MouseScrollUp, events.MouseScrollDown, Panel.Wheeled)

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        if event.character in ("p", "P"):
            self._use_plain_mode()

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        message.stop().prevent_default()
        self._use_plain_mode()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False

    def _use_plain_mode(self) -> None:
        if use_plain_mode := self.navigator.connection.use_plain_mode:
            use_plain_mode()
