"""A finished game, looked back on."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tui.pages.review import ReviewPage
from tui.screens.base import PageScreen
from tui.widgets.chart import ChartPanel, ChartProps
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel
from tui.widgets.row_plan import CONTENT, REST, Rows


class ReviewScreen(PageScreen[ReviewPage]):
    """The chart above the turning points."""

    CSS_PATH = "review.tcss"

    def compose_body(self) -> ComposeResult:
        self.chart, self.reader = ChartPanel(), ReaderPanel()
        self.both = Group(self.chart, self.reader, id="review")
        yield self.both

    def page_changed(self) -> None:
        plan = Rows(self.reader, 3), Rows(self.chart, CONTENT), Rows(self.reader, 3, REST)
        self.both.plan_rows(plan if self.is_small else None)

    def enlargeable(self) -> Sequence[Panel]:
        return self.reader, self.chart

    def update_body(self) -> None:
        if review := self.page.review:
            self.chart.props = ChartProps(review, self.page.names, self.page.order, self.navigator.caps.ascii)
            self.reader.show_topic(self.page.topic())

    def text_panel(self) -> Panel:
        return self.reader
