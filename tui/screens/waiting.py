"""A table before its game."""

from textual.app import ComposeResult
from textual.geometry import Size

from tui.entries import merged
from tui.pages.waiting import WaitingPage
from tui.render import theme
from tui.render.lines import Line
from tui.screens.base import PageScreen
from tui.widgets.command import CommandPanel, CommandProps
from tui.widgets.log import ChatPanel, LogProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel

_LONGEST_USUAL_INVITATION = 106


def draw_seal(props: tuple[str, str | None], width: int, height: int) -> list[Line]:
    seal, rejoin = props
    lines: list[Line] = [(("  Dice seal: ", theme.MUTED), (seal, theme.FAINT))]
    if rejoin:
        label = "  Your secret way back: "
        shown = rejoin if len(label + rejoin) <= width else "under ?, in This table."
        lines.append(((label, theme.MUTED), (shown, theme.TEXT)))
    return lines


class SealPanel(Panel):
    """The seal of the dice, and a guest's way back to the seat."""

    draw = draw_seal

    def content_height(self, props: tuple[str, str | None], available: Size) -> int:
        return 2 if props[1] else 1


class WaitingScreen(PageScreen[WaitingPage]):
    """The options beside the seats, then the invitation, and the chat with the rules in short."""

    CSS_PATH = "waiting.tcss"
    HAS_PROMPT = False

    def page_classes(self) -> set[str]:
        return {"-long-command"} if len(self.page.invitation) > _LONGEST_USUAL_INVITATION else set()

    def compose_body(self) -> ComposeResult:
        self.menu, self.seats = MenuPanel(self.cursor), MenuPanel(self.cursor, group=1)
        self.invitation, self.seal, self.rules, self.chat = CommandPanel(), SealPanel(), ReaderPanel(), ChatPanel()
        top, bottom = Group(self.menu, self.seats, id="menus"), Group(self.rules, self.chat, id="messages")
        yield Group(top, self.invitation, self.seal, bottom, id="waiting")

    def update_body(self) -> None:
        page, table = self.page, self.page.table
        taken, most = len(table.seats), page.game.max_seats
        self.menu.show_choices("The table")
        self.seats.show_choices("Seats", filler=("  empty seat",) * (most - taken), note=f"{taken} of {most}")
        if page.invitation:
            self.invitation.props = CommandProps("Invite a friend", page.invitation, "i copies it")
        self.seal.props = table.seal, self.navigator.connection.rejoin_line if page.is_seated else None
        self.rules.show_topic(self.navigator.game_uis[table.game].rules[0])
        self.chat.props = LogProps("Chat", merged(table.log, table.chat))

    def scroll_text(self, lines: int) -> bool:
        return self.rules.scroll_lines(lines)
