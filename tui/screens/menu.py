"""One menu."""

from textual.app import ComposeResult

from tui.pages.menu import MenuPage
from tui.screens.base import PageScreen
from tui.widgets.banner import BannerPanel, BannerProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group


class MenuScreen(PageScreen[MenuPage]):
    """A menu in the middle of the window, under the banner if there is room."""

    CSS_PATH = "menu.tcss"
    HAS_PROMPT = False

    def page_classes(self) -> set[str]:
        return {"-wide"} if self.page.wide else set()

    def compose_body(self) -> ComposeResult:
        self.banner, self.menu = BannerPanel(), MenuPanel(self.cursor)
        yield self.banner
        yield Group(self.menu, classes="centred")

    def update_body(self) -> None:
        question = self.cursor.question
        self.menu.show_choices(question.text)
        rows = len(question.choices) + 2
        self.banner.props = None if self.has_class("-narrow") else BannerProps((), self.navigator.caps.ascii, rows)
