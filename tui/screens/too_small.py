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


def draw_too_small(size: Size, width: int, height: int) -> list[Line]:
    text = (
        f"This window is too small: {size.width}x{size.height}. "
        f"Make it at least {SMALLEST.width}x{SMALLEST.height} to go on, or Ctrl+C to quit."
    )
    lines = [centre(((line, theme.STRONG),), width) for line in wrap(text, width)]
    return [*[BLANK] * ((height - len(lines)) // 2), *lines]


class TooSmallPanel(Panel):
    """Says how large the window is, and how large it must be."""

    draw = draw_too_small


class TooSmallScreen(PageScreen[Page]):
    """Takes no input, since the person cannot see what it would do."""

    def compose(self) -> ComposeResult:
        self.message = TooSmallPanel()
        self.body = Group(self.message, id="body")
        yield self.body

    def update_panels(self) -> None:
        self.message.props = self.app.size

    def prepare_for_input(self, size: Size) -> None:
        self.disable_messages(events.Key, events.Paste, events.MouseScrollUp, events.MouseScrollDown, Panel.Clicked)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return False
