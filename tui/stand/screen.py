"""The table of Last Stand."""

from textual.app import ComposeResult
from textual.widget import Widget

from tui.screens.game import GameScreen
from tui.stand.panels.columns import ColumnsPanel
from tui.stand.panels.dice import DicePanel
from tui.stand.panels.hand import HandPanel
from tui.stand.panels.props import TableProps
from tui.widgets.lesson import LessonPanel, least_lesson_rows
from tui.widgets.log import ChatPanel, LogPanel
from tui.widgets.panel import Group
from tui.widgets.row_plan import REST, RowPlan, Rows

_LAYOUTS = (("-wide", 146, 34), ("-large", 120, 34), ("-medium", 80, 23), ("-stacked", 0, 0))
"""Each layout's class, and the least width and height for it."""


class StandScreen(GameScreen):
    """The boards, the dice, the hand, the log and the chat, in a grid, or in a small window one above another."""

    CSS_PATH = "screen.tcss"

    _is_stacked = False

    def compose_body(self) -> ComposeResult:
        self.columns, self.dice, self.hand = ColumnsPanel(), DicePanel(), HandPanel()
        self.lesson, self.chat = LessonPanel(), ChatPanel()
        self.log_panel = LogPanel(self.chat)
        self.table = Group(self.columns, self.dice, self.hand, self.lesson, self.log_panel, self.chat, id="table")
        yield self.table

    def show_table(self, props: TableProps) -> None:
        self.columns.props, self.dice.props, self.hand.props = props.columns, props.dice, props.hand
        if self._is_stacked:
            self.table.plan_rows(self._stacked())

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
        self._is_stacked = self.has_class("-stacked")
        self.table.plan_rows(self._stacked() if self._is_stacked else None)

    def _stacked(self) -> RowPlan:
        """First the piles and a row each of dice and hand, then titles on the viewer's cards, then the pictures."""
        boards, dice, hand, log, table = self.columns, self.dice, self.hand, self.log_panel, self.page.table
        if text := self.page.lesson_text:
            first = [Rows(self.lesson, least_lesson_rows(text, self.app.size.width))]
            words = more_words = most_words = []
        else:
            first, chat_rows = [], 1 if table.code else 0
            words = [Rows(self.chat, 1 if table.chat else 0), Rows(boards, 7), Rows(log, 1), Rows(self.chat, chat_rows)]
            more_words, most_words = [Rows(log, 2)], [Rows(self.chat, 2 * chat_rows), Rows(log, 3, 4)]
        return (
            *(*first, Rows(boards, 1, 6), Rows(dice, 1), Rows(hand, 1), *words, Rows(boards, 1, 11), Rows(boards, 15)),
            *(Rows(dice, 4), Rows(hand, 2), *more_words, Rows(dice, 5), Rows(hand, 4)),
            *(Rows(boards, 1, 18), *most_words, Rows(boards, 1, REST)),
        )
