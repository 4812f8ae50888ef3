"""A table's state, as the parts that it owns see it. They cannot import `Table`, which imports them."""

from typing import Any, Protocol

from engine.game import AnyGame, Seat
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.clock import ResettableTimer
from engine.lobby.store import Opener
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.group import TableGroup
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.messages import TableMessages
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.stored_match import StoredMatch
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tournaments.saved import GameKey
from engine.lobby.views import Status


class TableState(Protocol):
    """`Table` explains each of these. A part holds it by a weak proxy, since a cycle would never be freed."""

    code: str
    game: AnyGame
    private: bool
    opener: Opener | None
    time_control: TimeControl
    own_time_control: TimeControl | None
    tournament_game: GameKey | None
    guard: FaultGuard
    options: Any
    coach_choice: bool | None
    rung: int
    seats: list[SeatState]
    spectators: dict[Subscriber, None]
    messages: TableMessages
    group: TableGroup
    secret: bytes
    live_match: LiveMatch | None
    stored_match: StoredMatch | None
    countdown: ResettableTimer
    open_to_quick_match: bool
    is_starting: bool

    @property
    def status(self) -> Status: ...

    @property
    def is_live(self) -> bool: ...

    @property
    def free_seats(self) -> int: ...

    @property
    def host(self) -> Seat | None: ...

    @property
    def has_group(self) -> bool: ...

    @property
    def coach(self) -> bool: ...

    @property
    def rated(self) -> bool: ...

    @property
    def why_unrated(self) -> str: ...

    def seat_of(self, person: Person) -> Seat | None: ...

    def changed(self) -> None: ...

    def save_and_show(self) -> None: ...

    def people_changed(self) -> None: ...

    def clear_if_empty(self) -> None: ...

    def start(self) -> None: ...
