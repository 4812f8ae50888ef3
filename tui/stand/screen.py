"""The table of Last Stand."""

from textual.app import ComposeResult
from textual.widget import Widget

from tui.screens.game import GameScreen
from tui.stand.panels.columns import ColumnsPanel
from tui.stand.panels.dice import DicePanel
from tui.stand.panels.hand import HandPanel
from tui.stand.panels.props import TableProps
from tui.widgets.lesson import LessonPanel
from tui.widgets.log import ChatPanel, LogPanel
from tui.widgets.panel import Group

_LAYOUTS = (("-wide", 146, 34), ("-large", 120, 34), ("-medium", 80, 23), ("-tall", 0, 28), ("-small", 0, 0))
"""Each layout's class, and the least width and height for it."""


class StandScreen(GameScreen):
    """The boards, the dice, the hand, the log and the chat, in a grid."""

    CSS_PATH = "screen.tcss"

    def compose_body(self) -> ComposeResult:
        self.columns, self.dice, self.hand = ColumnsPanel(), DicePanel(), HandPanel()
        self.lesson, self.chat = LessonPanel(), ChatPanel()
        self.log_panel = LogPanel(self.chat)
        self.table = Group(self.columns, self.dice, self.hand, self.lesson, self.log_panel, self.chat, id="table")
        yield self.table

    def show_table(self, props: TableProps) -> None:
        self.columns.props, self.dice.props, self.hand.props = props

    def has_room_for_chat(self) -> bool:
        return True

    def page_classes(self) -> set[str]:
        width, height = self.app.size
        layout = next(name for name, least_width, least in _LAYOUTS if width >= least_width and height >= least)
        return super().page_classes() | {layout, "-chat" if self.page.table.code else "-no-chat"}

    def page_changed(self) -> None:
        """A grid is filled in the order of its children, and the layouts need different ones."""
        super().page_changed()
        order: list[Widget] = [self.columns, self.dice, self.hand, self.lesson, self.log_panel, self.chat]
        if self.has_class("-large"):
            order = [self.columns, self.dice, self.chat, self.hand, self.lesson, self.log_panel]
        elif self.has_class("-wide"):
            order = [self.columns, self.dice, self.lesson, self.log_panel, self.hand, self.chat]
        self.table.sort_children(key=order.index)
