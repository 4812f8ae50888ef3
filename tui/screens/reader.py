"""One text to read."""

from textual.app import ComposeResult

from tui.pages.reader import ReaderPage
from tui.screens.base import PageScreen
from tui.widgets.panel import Panel
from tui.widgets.reader import ReaderPanel, has_long_command

_USUAL_WIDTH = 100


class ReaderScreen(PageScreen[ReaderPage]):
    """One topic in the middle of the window."""

    CSS_PATH = "reader.tcss"

    def page_classes(self) -> set[str]:
        return {"-long-command"} if has_long_command(self.page.topic, _USUAL_WIDTH) else set()

    def compose_body(self) -> ComposeResult:
        self.reader = ReaderPanel()
        yield self.reader

    def update_body(self) -> None:
        self.reader.show_topic(self.page.topic)

    def text_panel(self) -> Panel:
        return self.reader
