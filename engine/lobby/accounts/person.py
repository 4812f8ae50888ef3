"""Somebody who is here, or has a seat to come back to."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from engine.lobby.daily_views import DailyTry
from engine.lobby.records.record import Kind
from engine.lobby.views import Alert, Inbox, LobbyView, Notice, TableView

_GUEST_NOTICES = 5


class Subscriber(Protocol):
    """A session, as the tables and the lobby's services see it."""

    @property
    def person(self) -> "Person": ...

    @property
    def table_code(self) -> str | None:
        """The table that it follows, if any."""

    def send_table_view(self, view: TableView) -> None: ...

    def send_lobby_view(self, view: LobbyView) -> None: ...

    def refresh(self) -> None:
        """Send the view of wherever it is again."""

    def go_to_lobby(self) -> None: ...

    def inform(self, text: str) -> None: ...

    def inbox_changed(self, alert: Alert | None) -> None: ...

    def refuse(self, reason: str) -> None: ...

    def switch_to(self, code: str) -> None:
        """Step away from wherever it is, and follow this table, where its person is being seated."""

    def table_removed(self, code: str, reason: str) -> None:
        """Go to the lobby, if it was at that table."""

    def hand_over(self) -> str | None:
        """Stop following the table where its person sits, leaving them present, and return that table's code."""

    def dismiss(self, reason: str) -> None: ...


@dataclass(slots=True, eq=False)
class Person:
    """An account, a guest or a program, with or without a connection."""

    id: str
    name: str
    kind: Kind
    settings: dict[str, Any] = field(default_factory=dict)
    ignored: dict[str, str] = field(default_factory=dict)
    saved: bool = False
    """Whether the store has been given the account. A key that only looks in leaves nothing behind."""
    is_deleted: bool = False
    unwritten: int = 0
    """Writes still on their way, until which the store would answer with old facts."""
    key: str | None = None
    """The one they last came with."""
    origin: str = ""
    """The address or network that they last came from."""
    session: Subscriber | None = None
    round_trip: float = 0.0
    """Of their latest connection, in seconds."""
    has_poor_link: bool = False
    """As the others are shown it."""
    table_codes: list[str] = field(default_factory=list)
    """Where they hold a seat, the latest last."""
    tournament_codes: list[str] = field(default_factory=list)
    """The unfinished tournaments that have them in their standings."""
    queue_codes: list[str] = field(default_factory=list)
    """Where they wait for a seat in the next game."""
    may_have_notices: bool = True
    """False once the store has been asked, until it is given another."""
    daily_try: DailyTry | None = None
    """The latest that was read or made."""
    unstored_notices: tuple[Notice, ...] = ()
    """A guest's, which last only as long as the guest."""
    inbox: Inbox = field(default_factory=Inbox)

    def keep_unstored(self, notice: Notice) -> None:
        self.unstored_notices = (*self.unstored_notices[-_GUEST_NOTICES:], notice)

    def notice_added(self) -> None:
        self.may_have_notices = True
        if self.session and self.session.table_code is None:
            self.session.refresh()
