"""What the screens and plain mode share: a person, with an usher, on an errand."""

from collections.abc import Callable
from typing import NamedTuple

from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from server.handlers.base import Handler
from server.handlers.channel import INTERNAL_ERROR, ClientChannel
from server.limits import Limits
from server.runtime.logs import log_failure
from tui.connection import ConnectionInfo
from tui.navigator import Navigator
from tui.render.terminal_caps import detect_caps


class SessionConfig(NamedTuple):
    lobby: Lobby
    limits: Limits
    person: Person
    errand: Callable[[Navigator], object]
    """Takes the person where they asked to go, or raises `Refused`."""
    origin: str = ""
    ssh: str | None = None
    rejoin_secret: str | None = None
    admin: Callable[[str], str] | None = None


class InteractiveHandler(Handler):
    def __init__(self, channel: ClientChannel, arrival: SessionConfig, *, plain: bool) -> None:
        super().__init__(channel)
        client = channel.client
        caps = detect_caps(client.pty.term if client.pty else "dumb", client.variables)
        connection = ConnectionInfo(self.finish, caps, arrival.ssh, arrival.rejoin_secret, arrival.admin, plain)
        self.navigator = Navigator(arrival.lobby, arrival.person, connection, key=client.key, origin=arrival.origin)
        self._idle = ResettableTimer(self.navigator.clock)
        try:
            arrival.errand(self.navigator)
        except BaseException:
            self.navigator.end()
            raise
        self._stay_awake(arrival.limits.idle_seconds / 2)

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

    def _stay_awake(self, seconds: float) -> None:
        """Watching a game in play is not idling."""
        table = self.navigator.session.table
        if table and table.status == "playing" and self.navigator.session.seat_state is None:
            self.channel.reset_idle_timer()
        self._idle.set(seconds, lambda: self._stay_awake(seconds))
