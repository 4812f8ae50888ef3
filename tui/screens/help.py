"""The rules and the keys."""

from textual.app import ComposeResult

from tui.pages.help import HelpPage
from tui.screens.base import PageScreen
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel
from tui.widgets.row_plan import CONTENT, REST, Rows


class HelpScreen(PageScreen[HelpPage]):
    """The topics beside or above the text of the highlighted one."""

    CSS_PATH = "help.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.topics, self.reader = MenuPanel(self.cursor), ReaderPanel()
        self.both = Group(self.topics, self.reader, id="help")
        yield self.both

    def page_changed(self) -> None:
        self._pages_turned = self.page.pages_turned
        topics, reader = self.topics, self.reader
        stacked = Rows(topics, 4), Rows(reader, 1, 16), Rows(topics, 4, CONTENT), Rows(reader, 1, REST)
        self.both.plan_rows(None if self.has_class("-w60") else stacked)

    def update_body(self) -> None:
        self.topics.show_choices("Topics")
        self.reader.show_topic(self.page.topics[self.cursor.index])
        while self._pages_turned < self.page.pages_turned:
            self._pages_turned += 1
            self.reader.next_screenful()

    def text_panel(self) -> Panel:
        return self.reader
