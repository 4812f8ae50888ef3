"""The players' chips, as rows or, in the large layout, as stacks."""

from textual.geometry import Size

from tui.chance.panels.chip_rows import draw_chip_rows
from tui.chance.panels.chip_stacks import StacksProps, draw_chip_stacks
from tui.chance.panels.player_summary import ChipsProps
from tui.render.lines import Line
from tui.widgets.panel import Panel


def draw_chips(props: ChipsProps | StacksProps, width: int, height: int) -> list[Line]:
    if isinstance(props, StacksProps):
        return draw_chip_stacks(props, width, height)
    return draw_chip_rows(props, width, height)


class ChipsPanel(Panel):
    """Each player's money, cards and LAST CHANCE chip."""

    draw = draw_chips

    def content_height(self, props: ChipsProps | StacksProps, available: Size) -> int:
        return 0 if isinstance(props, StacksProps) else 1 + len(props.players)
