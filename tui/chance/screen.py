"""The table of Last Chance."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from tui.chance.panels.bids import BidsPanel
from tui.chance.panels.card import CardPanel
from tui.chance.panels.chip_stacks import MIN_PLAYER_WIDTH
from tui.chance.panels.chips import ChipsPanel
from tui.chance.panels.coach import CoachPanel
from tui.chance.panels.dice import DicePanel
from tui.chance.panels.props import TableProps
from tui.screens.game import GameScreen
from tui.widgets.panel import Group

_LARGE = Size(110, 40)


class ChanceScreen(GameScreen):
    """The card, the dice, the bids, the chips and the coach, in a grid."""

    CSS_PATH = "screen.tcss"

    def compose_body(self) -> ComposeResult:
        self.card, self.dice, self.coach = CardPanel(), DicePanel(), CoachPanel()
        self.chips, self.bids = ChipsPanel(), BidsPanel()
        self.table = Group(self.card, self.dice, self.coach, self.chips, self.bids, self.compose_messages(), id="table")
        yield self.table

    def show_table(self, props: TableProps) -> None:
        self.card.props, self.dice.props, self.bids.props, self.chips.props, self.coach.props = props

    @staticmethod
    def is_large(size: Size, seats: int) -> bool:
        return size.width >= max(_LARGE.width, seats * MIN_PLAYER_WIDTH) and size.height >= _LARGE.height

    def has_room_for_chat(self) -> bool:
        return super().has_room_for_chat() and not self.has_class("-large")

    def page_changed(self) -> None:
        """A grid is filled in the order of its children, and the two layouts need different ones."""
        super().page_changed()
        order: list[Widget] = [self.card, self.dice, self.coach, self.chips, self.bids, self.messages]
        if self.has_class("-large", "-coach"):
            order = [self.card, self.bids, self.coach, self.dice, self.messages, self.chips]
        elif self.has_class("-large"):
            order = [self.card, self.bids, self.coach, self.messages, self.dice, self.chips]
        self.table.sort_children(key=order.index)
