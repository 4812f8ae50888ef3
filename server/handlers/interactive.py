"""What the screens and plain mode share: a session in the lobby, and a navigator for its pages."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.lobby.accounts.names import MAX_WIDTH
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from engine.lobby.sanitize import sanitize
from server.handlers.base import Handler
from server.handlers.channel import INTERNAL_ERROR, ClientChannel
from server.limits import Limits
from server.runtime.logs import log_failure
from server.terminal.notifications import notification
from tui.connection import ConnectionInfo
from tui.navigator import Navigator
from tui.pages.table import TablePage
from tui.pages.tournament import TournamentPage
from tui.presenter import GameUi
from tui.render.terminal_caps import detect_caps
from tui.viewer import PageViewer


class SessionConfig(NamedTuple):
    lobby: Lobby
    limits: Limits
    person: Person
    open_first_page: Callable[[Navigator], object]
    """Takes the person where they asked to go, or raises `Refused`."""
    game_uis: Mapping[str, GameUi]
    origin: str = ""
    ssh: str | None = None
    rejoin_secret: str | None = None
    admin: Callable[[str], str] | None = None


class InteractiveHandler(Handler):
    """Handles one person's interactive channel, whether it shows screens or lines of text."""

    def __init__(self, channel: ClientChannel, config: SessionConfig, *, plain: bool) -> None:
        super().__init__(channel)
        client = channel.client
        caps = detect_caps(client.pty.term if client.pty else "dumb", client.variables)
        connection = ConnectionInfo(self.finish, caps, config.ssh, config.rejoin_secret, config.admin, plain)
        connection.key, connection.key_problem = client.key, client.key_problem
        connection.notify = self._notify
        wanted = sanitize(client.username[:MAX_WIDTH])
        if client.key and config.lobby.people.is_another_accounts(wanted, config.person):
            connection.taken_name = wanted
        open_session = partial(config.lobby.enter, config.person, key=client.key, origin=config.origin)
        self.navigator = PageViewer(open_session, connection, config.game_uis).navigator
        self._idle = ResettableTimer(self.navigator.clock)
        try:
            config.open_first_page(self.navigator)
        except BaseException:
            self.navigator.end()
            raise
        if client.key_problem:
            self.navigator.notice = f"You are a guest: {client.key_problem}. {self.navigator.notice}".rstrip()
        self._keep_active_while_watching(config.limits.idle_seconds / 2)

    def input_ended(self) -> None:
        self.navigator.quit()

    def dismissed(self, reason: str) -> None:
        self.finish(reason + self.navigator.reconnect_hint(), 1)

    def failed(self, error: Exception) -> None:
        log_failure("connection_failed", error, address=self.channel.client.address, key=self.channel.client.key)
        self.dismissed(INTERNAL_ERROR)

    def closed(self) -> None:
        self._idle.clear()
        self.navigator.end()

    def _notify(self, style: str, text: str) -> None:
        if (pty := self.channel.client.pty) and not self.channel.congested:
            self.channel.write(notification(style, text, term=pty.term, ascii_only=self.navigator.caps.ascii))

    def _keep_active_while_watching(self, seconds: float) -> None:
        """Watching a game in play is not idling, and nor is waiting for a round."""
        page = self.navigator.base
        if isinstance(page, TablePage) and page.table.status == "playing" and not page.is_seated:
            self.channel.reset_idle_timer()
        if isinstance(page, TournamentPage) and (page.is_entered or page.view.listing.status == "playing"):
            self.channel.reset_idle_timer()
        self._idle.set(seconds, lambda: self._keep_active_while_watching(seconds))
