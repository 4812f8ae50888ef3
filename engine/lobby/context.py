"""What the lobby is handed, and shares with its tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from traceback import walk_tb
from typing import Any, Protocol

from engine.game import AnyGame, Level, Value
from engine.lobby.clock import Clock
from engine.lobby.store import Store
from engine.lobby.tables.time_control import TimeControl


class LobbyLimits(Value, frozen=True):
    tables: int = 5000
    tables_per_person: int = 3
    tables_per_address: int = 64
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
    done(game.choose(level, view, legal, Random()))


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
    rng: Random = field(default_factory=Random)
    """For the bots' choices and pauses. It has nothing to do with any match's dice."""
    serials: "count[int]" = field(default_factory=count)
    disk_failing: bool = False
    moves_played: int = 0

    def report(self, event: str, error: Exception) -> None:
        """Log an exception that was contained. The innermost place comes first, in case the line is cut."""
        places = [f"{frame.f_globals.get('__name__')}:{line}" for frame, line in walk_tb(error.__traceback__)]
        self.log_event(event, error=f"{type(error).__name__}: {error}", traceback=" < ".join(reversed(places)))
