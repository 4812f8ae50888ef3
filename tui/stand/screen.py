"""The table of Last Stand."""

from textual.app import ComposeResult
from textual.geometry import Size

from tui.screens.game import GameScreen
from tui.stand.panels.columns import ColumnsPanel
from tui.stand.panels.dice import DicePanel
from tui.stand.panels.hand import HandPanel
from tui.stand.panels.props import TableProps
from tui.widgets.panel import Group

_LARGE_WIDTH = 114
_LARGE_HEIGHTS = {2: 26, 3: 35, 4: 40}
"""By the number of seats."""


class StandScreen(GameScreen):
    """The columns, above the dice and the hand."""

    CSS_PATH = "screen.tcss"

    _shows_hand = True

    def compose_body(self) -> ComposeResult:
        self.columns, self.dice, self.hand = ColumnsPanel(), DicePanel(), HandPanel()
        yield self.columns
        yield Group(self.dice, self.hand, id="dice-and-hand")
        yield self.compose_messages()

    def show_table(self, props: TableProps) -> None:
        if self._shows_hand != (props.hand is not None):
            self.hand.display = self._shows_hand = props.hand is not None
        self.columns.props, self.dice.props, self.hand.props = props

    @staticmethod
    def is_large(size: Size, seats: int) -> bool:
        return size.width >= _LARGE_WIDTH and size.height >= _LARGE_HEIGHTS[seats]

    def has_room_for_chat(self) -> bool:
        has_short_log = self.has_class("-large") and not self.has_class("-seats-2") and not self.has_class("-h44")
        return self.has_class("-w110", "-h30") and not has_short_log
