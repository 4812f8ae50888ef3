"""A finished game, looked back on."""

from textual.app import ComposeResult

from tui.pages.review import ReviewPage
from tui.screens.base import PageScreen
from tui.widgets.chart import ChartPanel, ChartProps
from tui.widgets.panel import Group
from tui.widgets.reader import ReaderPanel


class ReviewScreen(PageScreen[ReviewPage]):
    """The chart above the turning points."""

    CSS_PATH = "review.tcss"

    def compose_body(self) -> ComposeResult:
        self.chart, self.reader = ChartPanel(), ReaderPanel()
        yield Group(self.chart, self.reader, id="review")

    def update_body(self) -> None:
        if review := self.page.review:
            self.chart.props = ChartProps(review, self.page.names, self.page.order, self.navigator.caps.ascii)
            self.reader.show_topic(self.page.topic())

    def scroll_text(self, lines: int) -> bool:
        return self.reader.scroll_lines(lines)
