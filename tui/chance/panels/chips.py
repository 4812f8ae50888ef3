"""The players' chips, as rows, as stacks in the large layout, or as a list in the stacked one."""

from textual.geometry import Size

from tui.chance.panels.chip_list import ChipListProps, draw_chip_list
from tui.chance.panels.chip_rows import draw_chip_rows
from tui.chance.panels.chip_stacks import StacksProps, draw_chip_stacks
from tui.chance.panels.player_summary import ChipsProps
from tui.render.lines import Line
from tui.widgets.panel import Panel


def draw_chips(props: ChipsProps | StacksProps | ChipListProps, width: int, height: int) -> list[Line]:
    if isinstance(props, StacksProps):
        return draw_chip_stacks(props, width, height)
    if isinstance(props, ChipListProps):
        return draw_chip_list(props, width, height)
    return draw_chip_rows(props, width, height)


class ChipsPanel(Panel):
    """Each player's money, cards and LAST CHANCE chip."""

    draw = draw_chips

    def content_height(self, props: ChipsProps | StacksProps | ChipListProps, available: Size) -> int:
        return 1 + len(props.players) if isinstance(props, ChipsProps) else 0
