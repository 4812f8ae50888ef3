"""What the lobby is handed, and shares with its tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from traceback import walk_tb
from typing import Any, Protocol

from engine.game import AnyGame, Level, Refused, Value
from engine.lobby.clock import Clock, Timer
from engine.lobby.store import Store
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.uptime import Uptime
from engine.match import choose_move


class LobbyLimits(Value, frozen=True):
    tables: int = 5000
    tables_per_person: int = 3
    tables_per_address: int = 64
    slow_tables: int = 5000
    slow_tables_per_person: int = 10
    starts_per_minute: int = 12
    grace_seconds: float = 180
    limit_loopback: bool = False
    chat_length: int = 200
    chat_per_minute: int = 20
    code_attempts_per_minute: int = 6


class BotRunner(Protocol):
    def __call__(
        self, game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]
    ) -> None:
        """Find a bot's move where that takes long, and call `done` with it, come what may."""


def run_bot_inline(game: AnyGame, level: Level, view: Any, legal: Sequence[Any], done: Callable[[Any], object]) -> None:
    done(choose_move(game, level, view, legal))


class JobRunner(Protocol):
    def __call__(
        self, job: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[str], object]
    ) -> Timer | None:
        """Run a pure function off the event loop, and call `done` with its result or `failed` with a sentence.

        The job and its result must pickle: use a `partial` of a module's own function. Either callback may be called
        before this returns. Otherwise what it returns can be cancelled, and then neither is.
        """


def run_job_inline(job: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[str], object]) -> None:
    try:
        result = job()
    except Refused as error:
        failed(str(error))
    else:
        done(result)


def _discard_event(event: str, **fields: object) -> None:
    pass


@dataclass(slots=True)
class LobbyContext:
    """The games, clock, store and settings that every part of the lobby uses."""

    games: Mapping[str, AnyGame]
    decks: Mapping[str, object]
    clock: Clock
    store: Store
    time_control: TimeControl = field(default_factory=TimeControl)
    """For tables that have none of their own."""
    limits: LobbyLimits = field(default_factory=LobbyLimits)
    run_bot: BotRunner = run_bot_inline
    log_event: Callable[..., None] = _discard_event
    """Takes an event's name and its fields, for the operator's log."""
    run_job: JobRunner = run_job_inline
    daily_secret: bytes | None = None
    """In place of the store's own, for a room whose store does not last."""
    rng: Random = field(default_factory=Random)
    """For the bots' choices and pauses. It has nothing to do with any match's dice."""
    serials: "count[int]" = field(default_factory=count)
    disk_failing: bool = False
    moves_played: int = 0
    uptime: Uptime = field(init=False)

    def __post_init__(self) -> None:
        self.uptime = Uptime(self.clock, self.store)

    def report(self, event: str, error: Exception) -> None:
        """Log an exception that was contained. The innermost place comes first, in case the line is cut."""
        places = [f"{frame.f_globals.get('__name__')}:{line}" for frame, line in walk_tb(error.__traceback__)]
        self.log_event(event, error=f"{type(error).__name__}: {error}", traceback=" < ".join(reversed(places)))
