"""Where one connection is: in the lobby, at a table or at a tournament. It is sent the views of that place."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory
from engine.lobby.people.follows import Follows
from engine.lobby.people.messages import OwnChat
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import Table
from engine.lobby.tournaments.registry import TournamentRegistry
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.views import (
    EXHIBITION,
    Alert,
    LobbyView,
    NullViewer,
    TableView,
    Viewer,
)
from engine.lobby.watching.best_game import BestGame

T = TypeVar("T")


class Places(Protocol):
    """The part of the lobby that keeps track of who is where."""

    context: LobbyContext
    people: PersonRegistry
    follows: Follows
    sessions: dict[Subscriber, None]
    directory: TableDirectory
    tables: dict[str, Table]
    best_game: BestGame
    tournaments: TournamentRegistry


class SessionSubscriber:
    """The side of a session that the lobby's services hold. It moves from place to place, and calls the viewer."""

    __slots__ = ("_last_tournament", "_lobby", "_own_chat", "person", "table", "tournament", "viewer")

    def __init__(self, lobby: Places, person: Person, viewer: Viewer) -> None:
        self.person = person
        self.viewer = viewer
        self.table: Table | None = None
        self.tournament: Tournament | None = None
        """The one whose standings it is looking at."""
        self._lobby = lobby
        self._last_tournament = ""
        self._own_chat = OwnChat()

    @property
    def seat_state(self) -> SeatState | None:
        seat = self.table.seat_of(self.person) if self.table else None
        return None if self.table is None or seat is None else self.table.seats[seat]

    @property
    def table_code(self) -> str | None:
        return self.table.code if self.table else None

    def seated(self) -> tuple[Table, SeatState]:
        if self.table is None or (seat_state := self.seat_state) is None:
            raise Refused("You have no seat at this table.")
        return self.table, seat_state

    def send_table_view(self, view: TableView) -> None:
        chat = self._own_chat.of(view.chat, self.person)
        self._notify_viewer(self.viewer.show_table, view if chat is view.chat else replace(view, chat=chat))

    def send_lobby_view(self, view: LobbyView) -> None:
        chat = self._own_chat.of(view.chat, self.person)
        self._notify_viewer(self.viewer.show_lobby, view if chat is view.chat else replace(view, chat=chat))

    def inform(self, text: str) -> None:
        self._notify_viewer(self.viewer.inform, text)

    def inbox_changed(self, alert: Alert | None) -> None:
        self._notify_viewer(self.viewer.inbox_changed, alert)

    def refuse(self, reason: str) -> None:
        self._notify_viewer(self.viewer.refused, reason)

    def refresh(self) -> None:
        if self.tournament:
            self._notify_viewer(self.viewer.show_tournament, self.tournament.view(self.person))
        elif self.table is None:
            self.send_lobby_view(self._lobby.directory.view())
        else:
            self.table.broadcaster.show_to(self)

    def go_to_lobby(self) -> None:
        """Step away from the table, keeping any seat in a game that is not over."""
        self.require_open()
        self._step_away()
        self._lobby.directory.viewers[self] = None
        self.refresh()

    def go_to_tournament(self, tournament: Tournament) -> None:
        self.require_open()
        self._step_away()
        self.tournament, self._last_tournament = tournament, tournament.code
        tournament.viewers[self] = None
        self.refresh()

    def move_to(self, table: Table) -> None:
        self.require_open()
        if self.table is not table:
            self._step_away()
            self.table = table
        if table.stored_match:
            table.stored_match.load(True)
        if seat_state := self.seat_state:
            seat_state.present, seat_state.dropped_at = True, None
            if not (table.live_match and table.live_match.take_back(seat_state)):
                table.changed()
        else:
            table.spectators[self] = None
            table.broadcaster.show_soon()
            if self.person in table.group.queue:
                table.people_changed()
            self.refresh()

    def leave(self) -> None:
        """Give up the seat, which in a live game is walking out, and go to the lobby."""
        table, seat_state = self.table, self.seat_state
        if table and seat_state:
            self.table = None
            table.occupancy.vacate(seat_state)
        self._go_back_from(table)

    def switch_to(self, code: str) -> None:
        if self.table and self.table.code == code:
            self.table.spectators.pop(self, None)
        else:
            self._step_away()
            self.table = self._lobby.tables[code]

    def table_removed(self, code: str, reason: str) -> None:
        if self.table_code == code:
            table, self.table = self.table, None
            if self._lobby.best_game.moves_on(self) and code != EXHIBITION:
                self._lobby.best_game.send(self)
            else:
                self._go_back_from(table)
            self.inform(reason)

    def hand_over(self) -> str | None:
        if self.table is None or self.seat_state is None:
            return None
        code, self.table = self.table.code, None
        return code

    def dismiss(self, reason: str) -> None:
        viewer = self.viewer
        self.end()
        self._notify_viewer(viewer.dismiss, reason)

    def end(self) -> None:
        if self._lobby.sessions.pop(self, False) is False:
            return
        self.viewer = NullViewer()  # The viewer holds this session, and a cycle would keep a whole app alive.
        if seat_state := self.seat_state:
            seat_state.dropped_at = self._lobby.context.clock.now()
        self._step_away()
        if self.person.session is self:
            self.person.session = None
            self._lobby.follows.left(self.person)
        self._lobby.people.forget_if_gone(self.person)
        self._lobby.directory.changed()

    def require_open(self) -> None:
        """Keys may still be on their way when a session ends, and must not seat someone who has gone."""
        if self not in self._lobby.sessions:
            raise Refused("This connection has ended.")

    def _notify_viewer(self, method: Callable[[T], None], value: T) -> None:
        """A viewer that raises ends its own session, and the others still get their views."""
        try:
            method(value)
        except Exception as error:
            self._lobby.context.report("viewer_failed", error)
            self._lobby.context.clock.later(
                0, partial(self.dismiss, "Sorry, something went wrong. Please connect again.")
            )

    def _go_back_from(self, table: Table | None) -> None:
        """To the table's tournament, or else to the lobby. A private table's code does not lead to its tournament's."""
        tournament = None
        with suppress(Refused):
            if table and table.tournament_game:
                code = table.tournament_game.tournament
                has_played = any(one.person is self.person for one in table.seats)
                if not table.private or has_played or code == self._last_tournament:
                    tournament = self._lobby.tournaments.get(code)
        if tournament:
            self.go_to_tournament(tournament)
        else:
            self.go_to_lobby()

    def _step_away(self) -> None:
        if self.tournament:
            del self.tournament.viewers[self]
            self.tournament = None
        table, seat_state = self.table, self.seat_state
        self.table = None
        self._lobby.directory.viewers.pop(self, None)
        self._lobby.best_game.forget(self)
        if messages := self.person.inbox.messages:
            self._own_chat.since = messages[-1].serial + 1
        if table is None:
            return
        if seat_state is None:
            table.spectators.pop(self, None)
            table.broadcaster.show_soon()
            is_by_choice = self in self._lobby.sessions
            if is_by_choice:
                table.occupancy.leave_queue(self.person)
            if is_by_choice or table.live_match:
                table.clear_if_empty()
        elif table.status == "finished":
            table.occupancy.vacate(seat_state)
        else:
            seat_state.present = False
            table.changed()
