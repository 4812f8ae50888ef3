"""The lobby's view: the list of tables, who is here, and the chat."""

from collections.abc import Collection
from contextlib import suppress
from heapq import nsmallest
from itertools import islice

from engine.game import Refused
from engine.lobby.accounts.person import Subscriber
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.tables.messages import TableMessages, speaker_name
from engine.lobby.views import Entry, Listing, LiveGame, LobbyView, PublicResult, added
from engine.lobby.watching.interest import Interest

TABLES_SHOWN = 60
PEOPLE_SHOWN = 60
RESULTS_SHOWN = 12
_LIVE_SECONDS = 2.0
_LIVE_VIEWERS_A_SECOND = 20
"""The live game's latest line is renewed less often in a fuller lobby."""
_VIEWERS_A_SECOND = 200
"""However much changes, the list is redrawn for no more viewers than this, so its cost does not grow with the room."""
_ORDER = {"waiting": 0, "playing": 1, "finished": 2, "paused": 3}


def sort_key(listing: Listing) -> tuple[bool, int, int]:
    """A slow game is not much to watch, so it comes after the rest once it has started."""
    return listing.is_slow and listing.status != "waiting", _ORDER[listing.status], -listing.spectators


class TableDirectory:
    """Builds the lobby's view once for all its viewers, and sends it at a bounded rate."""

    def __init__(self, context: LobbyContext, sessions: Collection[Subscriber]) -> None:
        self.listings: dict[str, Listing] = {}
        self.viewers: dict[Subscriber, None] = {}
        self._sessions = sessions
        self._chat: tuple[Entry, ...] = ()
        self._view: LobbyView | None = None
        self._next = ResettableTimer(context.clock)
        self._context = context
        self._logs: dict[str, TableMessages] = {}
        self._interests: dict[str, Interest | None] = {}
        self._results: tuple[PublicResult, ...] | None = None
        self._next_line = ResettableTimer(context.clock)

    def view(self) -> LobbyView:
        if self._view is None:
            self._view = LobbyView(
                tuple(nsmallest(TABLES_SHOWN, self.listings.values(), key=sort_key)),
                len(self.listings),
                tuple([speaker_name(session.person) for session in islice(self._sessions, PEOPLE_SHOWN)]),
                len(self._sessions),
                self._chat,
                self._live_game(),
                self._latest_results(),
            )
        return self._view

    def put(self, listing: Listing, messages: TableMessages, interest: Interest | None) -> None:
        """`interest` is None for a table with no game to watch."""
        code = listing.code
        if self.listings.get(code) != listing or self._interests[code] != interest:
            self.listings[code], self._logs[code], self._interests[code] = listing, messages, interest
            self.changed()

    def remove(self, code: str) -> None:
        self.listings.pop(code, None)
        self._logs.pop(code, None)
        self._interests.pop(code, None)
        self.changed()

    def played(self, code: str) -> None:
        """A table's log has grown."""
        if self._view and self._view.live and self._view.live.listing.code == code:
            self._next_line.ensure(max(_LIVE_SECONDS, len(self.viewers) / _LIVE_VIEWERS_A_SECOND), self.changed)

    def results_changed(self) -> None:
        """A public match has ended, or stored ones have been changed."""
        self._results = None
        self.changed()

    def post(self, entry: Entry) -> None:
        self._chat = added(self._chat, entry)
        self.changed()

    def changed(self) -> None:
        self._view = None
        if self.viewers:
            self._next.ensure(max(len(self.viewers) / _VIEWERS_A_SECOND, len(self.listings) / 2000), self._show)

    def _live_game(self) -> LiveGame | None:
        playing = {code: interest for code, interest in self._interests.items() if interest}
        if not playing:
            return None
        best = max(playing, key=playing.__getitem__)
        events = (entry.text for entry in reversed(self._logs[best].log) if entry.kind == "event")
        return LiveGame(self.listings[best], next(events, "The game has just begun."))

    def _latest_results(self) -> tuple[PublicResult, ...]:
        if self._results is None:
            with suppress(Refused):  # The next view tries again.
                stored = self._context.store.public_results(RESULTS_SHOWN)
                self._results = tuple([result for result in stored if result.game in self._context.games])
        return self._results or ()

    def _show(self) -> None:
        for session in self.viewers:
            session.send_lobby_view(self.view())
