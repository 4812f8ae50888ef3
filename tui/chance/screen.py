"""The table of Last Chance."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from tui.chance.panels.bids import BidsPanel
from tui.chance.panels.card import CardPanel
from tui.chance.panels.chip_list import ChipListProps
from tui.chance.panels.chip_stacks import MIN_PLAYER_WIDTH
from tui.chance.panels.chips import ChipsPanel
from tui.chance.panels.coach import CoachPanel
from tui.chance.panels.dice import DicePanel
from tui.chance.panels.player_summary import ChipsProps
from tui.chance.panels.props import TableProps
from tui.screens.game import GameScreen
from tui.widgets.lesson import least_lesson_rows
from tui.widgets.panel import NARROW_BELOW, Group, Panel
from tui.widgets.row_plan import REST, RowPlan, Rows

_LARGE = Size(110, 40)
_GRID_ROWS = 17
"""Of the window, besides one for each seat, that the compact grid needs."""
_WIDEST_STACK = 80


class ChanceScreen(GameScreen):
    """The card, the dice, the bids, the chips and the coach, in a grid, or in a small window one above another."""

    CSS_PATH = "screen.tcss"

    _is_stacked = False

    def compose_body(self) -> ComposeResult:
        self.card, self.dice, self.coach = CardPanel(), DicePanel(), CoachPanel()
        self.chips, self.bids = ChipsPanel(), BidsPanel()
        self.table = Group(self.card, self.dice, self.coach, self.chips, self.bids, self.compose_messages(), id="table")
        yield self.table

    def show_table(self, props: TableProps) -> None:
        self.card.props, self.dice.props, self.bids.props = props.card, props.dice, props.bids
        self.coach.props, chips = props.coach, props.chips
        if self._is_stacked and isinstance(chips, ChipsProps):
            self.chips.props = ChipListProps(chips, props.bids.turn)
            self.table.plan_rows(self._stacked())
        else:
            self.chips.props = chips

    @staticmethod
    def is_large(size: Size, seats: int) -> bool:
        return size.width >= max(_LARGE.width, seats * MIN_PLAYER_WIDTH) and size.height >= _LARGE.height

    def has_room_for_chat(self) -> bool:
        return super().has_room_for_chat() and not self.has_class("-large")

    def page_classes(self) -> set[str]:
        width, height = self.app.size
        stacked = width < NARROW_BELOW or height < _GRID_ROWS + len(self.page.table.seats)
        return super().page_classes() | ({"-stacked"} if stacked else set())

    def enlargeable(self) -> Sequence[Panel]:
        return self.coach, self.chips, self.card, self.dice, self.chat, self.log_panel

    def page_changed(self) -> None:
        """A grid is filled in the order of its children, and the two layouts need different ones."""
        super().page_changed()
        order: list[Widget] = [self.card, self.dice, self.coach, self.chips, self.bids, self.messages]
        if self.has_class("-large", "-coach"):
            order = [self.card, self.bids, self.coach, self.dice, self.messages, self.chips]
        elif self.has_class("-large"):
            order = [self.card, self.bids, self.coach, self.messages, self.dice, self.chips]
        self.table.sort_children(key=order.index)
        self._is_stacked = self.has_class("-stacked")
        self.table.plan_rows(self._stacked() if self._is_stacked else None)

    def _stacked(self) -> RowPlan:
        """First a row or so of everything that a decision turns on, and then the pictures."""
        card, dice, chips, log, table = self.card, self.dice, self.chips, self.log_panel, self.page.table
        seats, coach = len(table.seats), [Rows(self.coach, rows) for rows in (1, 3)] if table.coach else []
        text, width = self.page.lesson_text, min(self.app.size.width, _WIDEST_STACK)
        lesson = [Rows(self.lesson, 1, least_lesson_rows(text, width))] if text else []
        chat = 1 if table.chat else 0
        return (
            *(*lesson, Rows(card, 1), Rows(dice, 1), Rows(chips, (seats + 1) // 2), *coach[:1], Rows(log, chat)),
            *(Rows(dice, 2), Rows(chips, seats), Rows(log, chat + 1), Rows(chips, seats + 1), *coach[1:]),
            *(Rows(card, 3), Rows(card, 5), Rows(dice, 5), Rows(log, chat + 2)),
            *(Rows(card, 8), Rows(log, 1, REST)),
        )
