"""One person's way through the room: which page they are on, and what they have just been told."""

from collections.abc import Callable
from typing import cast

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.lobby import Lobby
from engine.lobby.views import LobbyView, TableView
from tui.connection import ConnectionInfo, Frontend, PaintPriority
from tui.page import Heading, Page
from tui.pages.lobby import LobbyPage
from tui.pages.starting import StartingPage
from tui.pages.table import TablePage
from tui.pages.waiting import WaitingPage
from tui.question import Field
from tui.render.terminal_caps import Depth, TerminalCaps
from tui.settings import SETTINGS

_BELL_GAP = 4.0


class Navigator:
    """The lobby's `Viewer` for a person."""

    def __init__(
        self, lobby: Lobby, person: Person, connection: ConnectionInfo, *, key: str | None = None, origin: str = ""
    ) -> None:
        self.connection = connection
        self.clock = lobby.context.clock
        self.store = lobby.context.store
        self.notice = ""
        self.field: Field | None = None
        """A line being typed over the page, such as a chat message."""
        self.bookmarks: dict[Page, int] = {}
        self.base: Page = StartingPage()
        """The lobby or a table. Other pages open on top of it."""
        self._above: list[Page] = []
        self._front: Frontend | None = None
        self._answer_due = False
        self._bell = False
        self._rung_at = float("-inf")
        self.session = lobby.enter(person, self, key=key, origin=origin)
        self.caps = self._caps()
        self.is_newcomer = not (person.saved or person.table_codes or person.settings)
        """On a first visit, until a lesson is begun."""

    @property
    def page(self) -> Page:
        return self._above[-1] if self._above else self.base

    @property
    def is_awaited(self) -> bool:
        return isinstance(self.base, TablePage) and self.base.awaits_answer

    @property
    def is_match_starting(self) -> bool:
        """A new game is on its way to the disk. The page in view is about to go, so nothing on it may be chosen."""
        table = self.session.table
        return table is not None and table.is_starting and not table.context.disk_failing

    @property
    def is_waiting_for_the_disk(self) -> bool:
        return self.is_match_starting or self._answer_due

    @property
    def title(self) -> str:
        return "Your turn! Last Call" if self.is_awaited else "Last Call"

    def heading(self) -> Heading:
        heading = self.page.heading()
        return heading._replace(aside="YOUR TURN: Esc goes back") if self._above and self.is_awaited else heading

    def attach(self, front: Frontend) -> None:
        self._front = front
        front.changed(PaintPriority.OWN)

    def changed(self, priority: PaintPriority | None = None) -> None:
        if self._front:
            seated = isinstance(self.base, TablePage | WaitingPage) and self.base.table.seat is not None
            self._front.changed(
                priority if priority is not None else PaintPriority.PLAYER if seated else PaintPriority.ONLOOKER
            )

    def run_action(self, action: Callable[[], object]) -> None:
        """Do what the person asked, or tell them why not."""
        had_notice, self.notice = self.notice, ""
        already_due = self._answer_due
        try:
            action()
        except Refused as refusal:
            self.notice, self._answer_due = str(refusal), already_due
        # A move's own frame follows as soon as it is stored, and one frame is enough.
        if already_due or had_notice or self.notice or not self._answer_due:
            self.changed(PaintPriority.OWN)

    def await_answer(self) -> None:
        self._answer_due = True

    def submit(self, field: Field, text: str) -> None:
        field.submit(text)
        if self.field is field:
            self.field = None

    def ask(self, field: Field) -> None:
        self.field = field

    def copy(self, text: str) -> None:
        if self._front:
            self._front.copy(text)
        if not self.connection.plain:
            self.inform("Sent to your clipboard. If it is not there, hold Shift and select the line.")

    def open(self, page: Page) -> None:
        self._above.append(page)

    def back(self) -> None:
        if self._above:
            page = self._above.pop()
            self.bookmarks.pop(page, None)
            self._discard(page)

    def holds(self, page: Page) -> bool:
        return page is self.base or page in self._above

    def setting(self, name: str) -> str:
        values, chosen = SETTINGS[name].values, self.session.person.settings.get(name)
        return cast(str, chosen) if chosen in values else values[0]

    def choose_setting(self, name: str, value: object) -> None:
        self.session.person.settings[name] = value
        self.session.lobby.people.save(self.session.person)
        self.caps = self._caps()

    def ring(self) -> None:
        now = self.clock.now()
        if now - self._rung_at >= _BELL_GAP and self.setting("bell") == "on":
            self._bell, self._rung_at = True, now

    def take_bell(self) -> bool:
        bell, self._bell = self._bell, False
        return bell

    def quit(self) -> None:
        self.connection.leave(f"Thanks for playing Last Call.{self.reconnect_hint()}", 0)

    def reconnect_hint(self) -> str:
        person = self.session.person
        seated = any(table.status != "finished" for table in self.session.own_tables())
        if (
            self.connection.ssh
            and seated
            and not self.session.lobby.sanctions.against("ban", person.key, person.origin)
        ):
            return f"\nYour seat is kept. To go back to it: {self.connection.rejoin_line or self.connection.ssh}"
        return ""

    def end(self) -> None:
        self._front = None
        self.session.end()
        self._replace_base(StartingPage())
        self.field = None
        self.connection.leave = _nothing

    def show_lobby(self, view: LobbyView) -> None:
        if isinstance(self.base, LobbyPage):
            self.base.view = view
        else:
            self._replace_base(LobbyPage(self, view))
        if not self._above:
            self.changed()

    def show_table(self, view: TableView) -> None:
        base, answered = self.base, self._answer_due
        self._answer_due = False
        if view.position is None:
            if isinstance(base, WaitingPage) and base.table.code == view.code:
                base.update(view)
            else:
                self._replace_base(WaitingPage(self, view))
        elif isinstance(base, TablePage) and base.table.match_id == view.match_id:
            base.update(view)
        else:
            self._replace_base(TablePage(self, view))
        self.changed(PaintPriority.OWN if answered else None)

    def refused(self, reason: str) -> None:
        self._answer_due = False
        if isinstance(self.base, TablePage):
            self.base.ask_again()
        self.inform(reason)

    def inform(self, text: str) -> None:
        self.notice = text
        self.changed()

    def dismiss(self, reason: str) -> None:
        self.connection.leave(reason + self.reconnect_hint() * bool(self.connection.rejoin_line), 1)

    def _replace_base(self, page: Page) -> None:
        while self._above:
            self.back()
        self._discard(self.base)
        self.bookmarks.clear()
        self.base = page

    def _discard(self, page: Page) -> None:
        page.close()
        self.clock.later(0, page.dismantle)  # Not at once, since one of its own choices may be what closed it.

    def _caps(self) -> TerminalCaps:
        colours, glyphs, terminal = self.setting("colours"), self.setting("glyphs"), self.connection.caps
        depth = terminal.depth if colours == "auto" else cast(Depth, colours)
        return TerminalCaps(depth, terminal.ascii if glyphs == "auto" else glyphs == "ascii")


def _nothing(words: str, status: int) -> None:
    pass
