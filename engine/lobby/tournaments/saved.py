"""A tournament as it is stored."""

from msgspec import Struct

from engine.game import Seat, Value
from engine.lobby.records.record import Kind
from engine.lobby.tournaments.views import Participation, TournamentPlan


class GameKey(Value, frozen=True):
    """Which of a tournament's games a table plays."""

    tournament: str
    round: int
    number: int
    """The game's index in its round."""


class GameResult(Value, frozen=True):
    places: tuple[int, ...]
    """By seat. Tied seats share one."""
    forfeited: tuple[Seat, ...] = ()


class StoredGame(Value, frozen=True):
    """What the store has of a game that was dealt."""

    table: str
    result: GameResult | None
    is_in_play: bool
    """Its table is stored, and has not been set aside."""


class Pairing(Struct):
    """Who plays one game, and how it came out."""

    entrants: tuple[int, ...]
    """By seat, as indexes into the tournament's entrants."""
    result: GameResult | None = None


class Entrant(Struct):
    person: str
    name: str
    kind: Kind
    participation: Participation = "in"


class SavedTournament(Struct):
    code: str
    plan: TournamentPlan
    organiser: str
    organiser_name: str
    origin: str
    """The organiser's address, whose share of the room it takes."""
    made: int
    entrants: list[Entrant] = []
    """Once it has started, none is removed, so that the indexes hold."""
    rounds: list[list[Pairing]] = []
    is_started: bool = False
    ended: int | None = None
