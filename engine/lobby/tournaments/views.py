"""What is shown of a tournament, and what is asked for to make one. All of it is frozen."""

from typing import Literal

from engine.game import Value
from engine.lobby.tables.time_control import CLOCKS

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 200
MOST_ROUNDS = 20
MOST_DAYS_AHEAD = 30
TOURNAMENT_CLOCKS = tuple(CLOCKS)
WIN_POINTS = 12
"""Shared out whole among the places and ties of any table of up to four."""

TournamentStatus = Literal["waiting", "playing", "finished"]

Participation = Literal["in", "away", "dropped"]
"""Someone is away from the time they forfeit a game until they come back, and is given no seat meanwhile."""


class TournamentPlan(Value, frozen=True):
    """What the organiser chooses."""

    game: str
    rounds: int
    clock: str = "brisk"
    private: bool = False
    programs: bool = False
    start_time: int | None = None
    """Seconds since 1970. None waits for the organiser."""


class Standing(Value, frozen=True):
    name: str
    place: int
    points: int
    opponents_points: float
    wins: int
    games: int
    participation: Participation
    is_program: bool


class RoundTable(Value, frozen=True):
    """A table of the current round that is still playing."""

    code: str
    players: tuple[str, ...]


class TournamentListing(Value, frozen=True):
    code: str
    plan: TournamentPlan
    organiser: str
    status: TournamentStatus
    round: int
    """The latest to have begun. 0 before the first."""
    entrants: int


class TournamentView(Value, frozen=True):
    listing: TournamentListing
    standings: tuple[Standing, ...]
    """The best first."""
    tables: tuple[RoundTable, ...]
    next_round_at: float | None
    """When the break ends, on the lobby's clock."""
    news: tuple[tuple[int, str], ...]
    """Sentences, each with its log serial."""
    own_row: int | None = None
    """The viewer's index in `standings`."""
    own_table: str = ""
    """The code of the live table where the viewer has a seat."""
    is_organiser: bool = False


class TournamentResult(Value, frozen=True):
    """How one person did in a finished tournament."""

    code: str
    game: str
    ended: int
    place: int
    entrants: int
    points: int
