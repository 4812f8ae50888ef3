"""The rules and the keys."""

from textual.app import ComposeResult

from tui.pages.help import HelpPage
from tui.screens.base import PageScreen
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group
from tui.widgets.reader import ReaderPanel


class HelpScreen(PageScreen[HelpPage]):
    """The topics beside the text of the highlighted one."""

    CSS_PATH = "help.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.topics, self.reader = MenuPanel(self.cursor), ReaderPanel()
        yield Group(self.topics, self.reader, id="help")

    def page_changed(self) -> None:
        self._pages_turned = self.page.pages_turned

    def update_body(self) -> None:
        self.topics.show_choices("Topics")
        self.reader.show_topic(self.page.topics[self.cursor.index])
        while self._pages_turned < self.page.pages_turned:
            self._pages_turned += 1
            self.reader.next_screenful()

    def scroll_text(self, lines: int) -> bool:
        return self.reader.scroll_lines(lines)
