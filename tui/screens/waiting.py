"""A table before its game."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size

from tui.entries import merged
from tui.pages.waiting import WaitingPage
from tui.render import theme
from tui.render.lines import Line, wrap
from tui.screens.base import PageScreen
from tui.widgets.command import CommandPanel, CommandProps
from tui.widgets.log import ChatPanel, LogProps
from tui.widgets.menu import MenuPanel
from tui.widgets.panel import Group, Panel
from tui.widgets.reader import ReaderPanel
from tui.widgets.row_plan import CONTENT, REST, RowPlan, Rows

_LONGEST_USUAL_INVITATION = 106


def draw_seal(props: tuple[str, str | None], width: int, height: int) -> list[Line]:
    seal, rejoin = props
    label = "  Dice seal: "
    first, *rest = wrap(seal, width - len(label))
    lines: list[Line] = [((label, theme.MUTED), (first, theme.FAINT))]
    lines += [((" " * len(label) + line, theme.FAINT),) for line in rest]
    if rejoin:
        label = "  Your secret way back: "
        shown = next(text for text in (rejoin, "under ?, in This table.", "under ?") if len(label + text) <= width)
        lines.append(((label, theme.MUTED), (shown, theme.TEXT)))
    return lines


class SealPanel(Panel):
    """The seal of the dice, and a guest's way back to the seat."""

    draw = draw_seal

    def content_height(self, props: tuple[str, str | None], available: Size) -> int:
        return len(draw_seal(props, available.width, 0))


def draw_rating(sentence: str, width: int, height: int) -> list[Line]:
    return [((f"  {sentence}", theme.TEXT),)]


class RatingPanel(Panel):
    """Whether the game will be rated, and why not."""

    draw = draw_rating


class WaitingScreen(PageScreen[WaitingPage]):
    """The options beside the seats, then the invitation, and the chat with the rules in short."""

    CSS_PATH = "waiting.tcss"
    HAS_PROMPT = False

    chat: ChatPanel

    def page_classes(self) -> set[str]:
        return {"-long-command"} if len(self.page.invitation) > _LONGEST_USUAL_INVITATION else set()

    def compose_body(self) -> ComposeResult:
        self.menu, self.seats = MenuPanel(self.cursor), MenuPanel(self.cursor, group=1)
        self.invitation, self.seal, self.rules, self.chat = CommandPanel(), SealPanel(), ReaderPanel(), ChatPanel()
        self.menus, bottom = Group(self.menu, self.seats, id="menus"), Group(self.rules, self.chat, id="messages")
        self.rating = RatingPanel()
        self.waiting = Group(self.menus, self.rating, self.invitation, self.seal, bottom, id="waiting")
        yield self.waiting

    def enlargeable(self) -> Sequence[Panel]:
        return self.chat, self.seal, self.rules

    def update_body(self) -> None:
        page, table = self.page, self.page.table
        taken, most = len(table.seats), page.game.max_seats
        self.waiting.plan_rows(self._small_plan() if self.is_small else None)
        self.menu.show_choices("The table")
        self.rating.props = page.rating_sentence()
        if table.spectators:
            self.seats.show_choices("Seats", note=f"{taken} of {most} · {table.spectators:,} watching")
        else:
            self.seats.show_choices("Seats", filler=("  empty seat",) * (most - taken), note=f"{taken} of {most}")
        if page.invitation:
            self.invitation.props = CommandProps("Invite a friend", page.invitation, "i copies it", page.watch_line)
        self.seal.props = table.seal, self.navigator.connection.rejoin_line if page.is_seated else None
        self.rules.show_topic(self.navigator.game_uis[table.game].rules[0])
        self.chat.show_entries(LogProps("Chat", merged(table.log, table.chat)))

    def text_panel(self) -> Panel | None:
        return self.rules if self.rules.region else None

    def _small_plan(self) -> RowPlan:
        """In a narrow window the list that has the highlight comes first, and the other may shrink to its title."""
        needed = Rows(self.rating, 1), Rows(self.invitation, CONTENT), Rows(self.chat, 1)
        spare = Rows(self.chat, 5), Rows(self.seal, CONTENT), Rows(self.chat, 1, REST)
        if not self.has_class("-narrow"):
            return Rows(self.menus, 8), *needed, Rows(self.menus, 8, 11), *spare
        in_seats = self.cursor.choice and self.cursor.choice.group
        active, other = (self.seats, self.menu) if in_seats else (self.menu, self.seats)
        return Rows(active, 5), Rows(other, 1), *needed, Rows(active, 5, CONTENT), Rows(other, 4, CONTENT), *spare
