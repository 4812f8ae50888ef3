"""The lobby's own screen: the list of tables, who is here, and the chat."""

from collections.abc import Collection
from heapq import nsmallest
from itertools import islice
from typing import TYPE_CHECKING

from engine.lobby.clock import Alarm
from engine.lobby.house import House
from engine.lobby.talk import added, speaker_name
from engine.lobby.views import Entry, Listing, LobbyView

if TYPE_CHECKING:
    from engine.lobby.visit import Visit

TABLES_SHOWN = 60
PEOPLE_SHOWN = 60
_VIEWERS_A_SECOND = 200
"""However much changes, the list is redrawn for no more viewers than this, so its cost does not grow with the room."""
_ORDER = {"waiting": 0, "playing": 1, "finished": 2, "paused": 3}


def appeal(listing: Listing) -> tuple[int, int]:
    return _ORDER[listing.status], -listing.spectators


class Hall:
    def __init__(self, house: House, visits: "Collection[Visit]") -> None:
        self.listings: dict[str, Listing] = {}
        self.viewers: dict[Visit, None] = {}
        self._visits = visits
        self._chat: tuple[Entry, ...] = ()
        self._view: LobbyView | None = None
        self._next = Alarm(house.clock)

    def view(self) -> LobbyView:
        if self._view is None:
            self._view = LobbyView(
                tuple(nsmallest(TABLES_SHOWN, self.listings.values(), key=appeal)),
                len(self.listings),
                tuple([speaker_name(visit.person) for visit in islice(self._visits, PEOPLE_SHOWN)]),
                len(self._visits),
                self._chat,
            )
        return self._view

    def post(self, entry: Entry) -> None:
        self._chat = added(self._chat, entry)
        self.changed()

    def changed(self) -> None:
        self._view = None
        if self.viewers:
            self._next.ensure(max(len(self.viewers) / _VIEWERS_A_SECOND, len(self.listings) / 2000), self._show)

    def _show(self) -> None:
        for visit in self.viewers:
            visit.see_lobby(self.view())
