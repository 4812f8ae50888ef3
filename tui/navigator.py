"""Which page a person is on, and what they have just been told. The screens and plain mode share it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.session import Session
from engine.lobby.views import Alert
from tui.connection import ConnectionInfo, Frontend, PaintPriority
from tui.late_keys import LateKeyGuard
from tui.line_editor import CancelledLine, LineEditor
from tui.link import Link
from tui.page import Heading, Page
from tui.pages.starting import StartingPage
from tui.presenter import GameUi
from tui.question import Field, Question
from tui.render.terminal_caps import Depth, TerminalCaps
from tui.settings import SETTINGS

INBOX_KEY = "!"
_BELL_GAP = 4.0


class Navigator:
    """Holds one connection's stack of pages, its notice and its open text field."""

    def __init__(self, session: Session, connection: ConnectionInfo, game_uis: Mapping[str, GameUi]) -> None:
        self.session = session
        self.connection = connection
        self.game_uis = game_uis
        self.clock = session.clock
        self.link = Link(session)
        self.late_keys = LateKeyGuard(self.clock, self.link)
        self.notice = ""
        self.field: Field | None = None
        """A line being typed over the page, such as a chat message."""
        self.bookmarks: dict[Page, int] = {}
        """Where the highlight was on a page that another has been opened over."""
        self.base: Page = StartingPage()
        """The lobby or a table. Other pages open on top of it."""
        self.page: Page = self.base
        """The one on top."""
        self.move_pending = False
        """A move has been sent, and the table has yet to show it or refuse it."""
        self.is_newcomer = session.me.is_new
        """On a first visit, until a lesson is begun or a move is made."""
        self._above: list[Page] = []
        self._frontend: Frontend | None = None
        self._editor: LineEditor | None = None
        self._cancelled = CancelledLine(self.clock.now)
        self._bell = False
        self._rung_at = self._notified_at = float("-inf")
        self._read_settings()

    @property
    def is_awaited(self) -> bool:
        return self.base.awaits_answer

    @property
    def is_waiting_for_the_disk(self) -> bool:
        return self.move_pending or self.session.is_match_starting

    @property
    def title(self) -> str:
        return "Your turn! Last Call" if self.base.awaits_answer else "Last Call"

    def heading(self) -> Heading:
        heading = self.page.heading()
        if self._above and self.is_awaited:
            heading = replace(heading, aside="YOUR TURN: Esc goes back", keeps_aside=True)
        if count := self.inbox_count:
            return replace(heading, badge=f"{INBOX_KEY} inbox {count}")
        return heading

    @property
    def inbox_count(self) -> int:
        inbox = self.session.inbox
        return len(inbox.offers) + inbox.unread

    def attach(self, frontend: Frontend) -> None:
        self._frontend = frontend
        frontend.changed(PaintPriority.OWN)

    def switch_mode(self, *, plain: bool) -> None:
        self.connection.plain, self.field = plain, None
        for page in (self.base, *self._above):
            page.mode_switched()

    def changed(self, priority: PaintPriority | None = None) -> None:
        if self._frontend:
            if priority is None:
                priority = PaintPriority.PLAYER if self.base.is_seated else PaintPriority.SPECTATOR
            self._frontend.changed(priority)

    @contextmanager
    def handling_input(self) -> Iterator[None]:
        """Around one key, click or line. The old notice goes, a refusal becomes the new one, and a frame follows."""
        had_notice, self.notice = self.notice, ""
        was_pending = self.move_pending
        try:
            yield
        except Refused as refusal:
            self.notice, self.move_pending = str(refusal), was_pending
        # A move's own frame follows as soon as it is stored, and one frame is enough.
        if was_pending or had_notice or self.notice or not self.move_pending:
            self.changed(PaintPriority.OWN)

    def report_activity(self, *, typing: bool = False) -> None:
        """After a key other than an answer, for the seat's time bank."""
        if self.base.is_seated and not self.move_pending:
            is_elsewhere = typing or self.field is not None or self.page is not self.base
            self.session.report.activity(occupied=is_elsewhere or self.base.question().back is not None)

    def ask(self, field: Field) -> None:
        self.field = field

    def editor(self, question: Question) -> LineEditor | None:
        """What has been typed into the open field. It lasts while the field does, whatever the screen."""
        field = self.field or question.field
        if field is None:
            self._editor = None
        elif self._editor is None or self._editor.field is not field:
            self._editor = LineEditor(field)
        return self._editor

    def cancel_field(self) -> None:
        self._cancelled.keep(self._editor if self.field else None)
        self.field = None

    def reopen_field(self, key: str) -> bool:
        """True if this key shows that the field was cancelled by half of a sequence."""
        if editor := self._cancelled.restored_by(key):
            self.field, self._editor = editor.field, editor
            self.changed(PaintPriority.OWN)
        return editor is not None

    def submit(self, field: Field, text: str) -> None:
        field.submit(text)
        if self.field is field:
            self.field = None

    def inform(self, text: str) -> None:
        self.notice = text
        self.changed()

    def alert(self, alert: Alert) -> None:
        """It is only told: the page, its question and its keys stay as they are."""
        plain, text = self.connection.plain, alert.text
        self.notify(text)
        if alert.kind == "message" and plain:  # It is read out with the chat.
            self.session.contacts.mark_read()
            return
        if alert.kind == "message":
            text += f" Press {INBOX_KEY} to read it."
        elif alert.kind == "offer":
            text += " Type inbox to answer." if plain else f" Press {INBOX_KEY} to answer."
        self.notice = f"{self.notice} {text}".strip() if plain else text

    def notify(self, text: str) -> None:
        if self.connection.notify and (style := self.setting("notifications")) != "off":
            self.connection.notify(style, text)

    def copy(self, text: str) -> None:
        if self._frontend:
            self._frontend.copy(text)
        if not self.connection.plain:
            self.inform("Sent to your clipboard. If it is not there, hold Shift and select the line.")

    def open(self, page: Page) -> None:
        self._above.append(page)
        self.page = page

    def back(self) -> None:
        if self._above:
            page = self._above.pop()
            self.page = self._above[-1] if self._above else self.base
            self.bookmarks.pop(page, None)
            self._discard(page)

    def back_to_base(self) -> None:
        while self._above:
            self.back()

    def replace_base(self, page: Page, *, keep_above: bool = False) -> None:
        if not keep_above:
            self.back_to_base()
        self._discard(self.base)
        self.bookmarks.pop(self.base, None)
        self.base, self.page = page, self._above[-1] if self._above else page

    def holds(self, page: Page) -> bool:
        return page is self.base or page in self._above

    def setting(self, name: str) -> str:
        return self._settings[name]

    def choose_setting(self, name: str, value: object) -> None:
        self.session.save_setting(name, value)
        self._read_settings()

    def set_terminal_caps(self, caps: TerminalCaps) -> None:
        if caps != self.connection.caps:
            self.connection.caps = caps
            self._read_settings()
            self.changed(PaintPriority.OWN)

    def ring(self, notification: str = "") -> None:
        now = self.clock.now()
        if now - self._rung_at >= _BELL_GAP and self.setting("bell") == "on":
            self._bell, self._rung_at = True, now
        if notification and now - self._notified_at >= _BELL_GAP:
            self._notified_at = now
            self.notify(notification)

    def take_bell(self) -> bool:
        bell, self._bell = self._bell, False
        return bell

    def quit(self) -> None:
        self.connection.leave(f"Thanks for playing Last Call.{self.reconnect_hint()}", 0)

    def reconnect_hint(self) -> str:
        seated = any(table.status != "finished" for table in self.session.own_tables())
        if self.connection.ssh and (seated or self.session.me.is_in_a_tournament) and not self.session.is_banned:
            kept = "seat" if seated else "place in the tournament"
            return f"\nYour {kept} is kept. To go back to it: {self.connection.rejoin_line or self.connection.ssh}"
        return ""

    def end(self) -> None:
        self._frontend = None
        self.link.connect(None)
        self.session.end()
        self.replace_base(StartingPage())
        self.field = self._editor = None
        self._cancelled.keep(None)
        self.connection.notify = None
        self.connection.leave, self.connection.use_plain_mode = _do_nothing, None

    def _discard(self, page: Page) -> None:
        page.close()
        self.clock.later(0, page.break_cycles)  # Not at once, since one of its own choices may be what closed it.

    def _read_settings(self) -> None:
        self._settings = {
            name: chosen if (chosen := self.session.setting(name)) in setting.values else setting.values[0]
            for name, setting in SETTINGS.items()
        }
        colours, glyphs, terminal = self.setting("colours"), self.setting("glyphs"), self.connection.caps
        depth = terminal.depth if colours == "auto" else cast(Depth, colours)
        self.caps = replace(terminal, depth=depth) if glyphs == "auto" else TerminalCaps(depth, glyphs == "ascii")


def _do_nothing(message: str, status: int) -> None:
    pass
