"""A finished game, looked back on."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tui.pages.review import ReviewPage
from tui.screens.base import PageScreen
from tui.widgets.chart import ChartPanel, ChartProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel
from tui.widgets.row_plan import CONTENT, REST, Rows


class ReviewScreen(PageScreen[ReviewPage]):
    """The costliest decisions, above the chart and the turning points."""

    CSS_PATH = "review.tcss"
    HAS_PROMPT = False

    def compose_body(self) -> ComposeResult:
        self.menu, self.chart, self.reader = MenuPanel(self.cursor), ChartPanel(), ReaderPanel()
        self.panels = Group(self.menu, self.chart, self.reader, id="review")
        yield self.panels

    def enlargeable(self) -> Sequence[Panel]:
        return self.reader, self.chart

    def update_body(self) -> None:
        page, menu, chart, reader = self.page, self.menu, self.chart, self.reader
        question, seats = self.cursor.question, len(page.names)
        narrow = self.has_class("-narrow")
        menu.show_choices(question.text, note="" if narrow else page.total())
        reader.show_topic(page.topic())
        chart.props = page.reviewed and ChartProps(
            page.reviewed.review, page.names, page.order, self.navigator.caps.ascii
        )
        rows = len(question.choices) * (3 if narrow else 1) + 2  # In a narrow window a decision takes up to three.
        first = Rows(menu, 3, min(rows, 7)), Rows(reader, 3), Rows(chart, seats + 2), Rows(reader, 3, 6)
        later = Rows(menu, 3, CONTENT), Rows(reader, 3, 10), Rows(chart, 2 * seats + 2), Rows(chart, CONTENT)
        self.panels.plan_rows((*first, *later, Rows(reader, 3, REST)))

    def text_panel(self) -> Panel:
        return self.reader
