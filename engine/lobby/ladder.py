"""The ladder of each game: one person against ever more and better bots. It has nothing to do with ratings."""

from engine.game import AnyGame, Level
from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record

_RUNGS: tuple[tuple[Level, int], ...] = (
    ("easy", 1),
    ("easy", 2),
    ("normal", 1),
    ("normal", 2),
    ("normal", 3),
    ("expert", 1),
    ("expert", 2),
    ("expert", 3),
)


def rungs(game: AnyGame) -> tuple[tuple[Level, ...], ...]:
    """The opponents on each rung, from rung 1 up."""
    return tuple([(level,) * count for level, count in _RUNGS if game.min_seats <= count + 1 <= game.max_seats])


def is_climbed(record: Record) -> bool:
    """The one person at a ladder's table won, and no stand-in made a move for them."""
    seat = next(seat for seat, player in enumerate(record.seats) if player.kind != "bot")
    stood_in = any(move.seat == seat and move.by == "bot" for move in record.moves)
    return outcome_of(record).outcomes[seat] == "won" and not stood_in
