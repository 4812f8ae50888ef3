"""What the screens and plain mode share: a person, with an usher, on an errand."""

from collections.abc import Callable
from typing import NamedTuple

from engine.lobby.clock import Alarm
from engine.lobby.lobby import Lobby
from engine.lobby.person import Person
from server.calls.call import Call
from server.door.hall import APOLOGY
from server.limits import Limits
from server.link import Link
from server.logs import log_failure
from tui.kit.look import look_of
from tui.usher import Usher
from tui.venue import Venue


class Arrival(NamedTuple):
    lobby: Lobby
    limits: Limits
    person: Person
    errand: Callable[[Usher], object]
    """Takes the person where they asked to go, or raises `Refused`."""
    origin: str = ""
    ssh: str | None = None
    rejoin_secret: str | None = None
    admin: Callable[[str], str] | None = None


class SeatedCall(Call):
    def __init__(self, link: Link, arrival: Arrival, *, plain: bool) -> None:
        super().__init__(link)
        caller = link.caller
        look = look_of(caller.pty.term if caller.pty else "dumb", caller.variables)
        venue = Venue(self.leave, look, arrival.ssh, arrival.rejoin_secret, arrival.admin, plain)
        self.usher = Usher(arrival.lobby, arrival.person, venue, key=caller.key, origin=arrival.origin)
        self._idle = Alarm(self.usher.clock)
        try:
            arrival.errand(self.usher)
        except BaseException:
            self.usher.end()
            raise
        self._stay_awake(arrival.limits.idle_seconds / 2)

    def input_ended(self) -> None:
        self.usher.quit()

    def dismissed(self, reason: str) -> None:
        self.leave(reason + self.usher.way_back(), 1)

    def failed(self, error: Exception) -> None:
        log_failure("connection_failed", error, address=self.link.caller.address, key=self.link.caller.key)
        self.dismissed(APOLOGY)

    def hung_up(self) -> None:
        self._idle.clear()
        self.usher.end()

    def _stay_awake(self, seconds: float) -> None:
        """Watching a game in play is not idling."""
        table = self.usher.visit.table
        if table and table.status == "playing" and self.usher.visit.chair is None:
            self.link.stir()
        self._idle.set(seconds, lambda: self._stay_awake(seconds))
