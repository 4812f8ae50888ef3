"""Which game a table goes on to, and who sits at it."""

from collections import Counter
from collections.abc import Sequence

from engine.lobby.tables.seat import SeatState


def most_wanted(seats: Sequence[SeatState], host: SeatState | None) -> str | None:
    """The game that most have asked for. The host breaks a tie, or else the first seat does."""
    votes = Counter(seat.wanted_game for seat in seats if seat.wanted_game)
    return max(votes, key=lambda game: (votes[game], host is not None and host.wanted_game == game), default=None)


def giving_way(seats: Sequence[SeatState], most: int, queued: int, host: SeatState | None) -> list[SeatState]:
    """Who must go, for a game of `most` seats. Bots give way to the queue too, and people only if they are too many."""
    bots = [seat for seat in reversed(seats) if seat.person is None]
    people = [seat for seat in reversed(seats) if seat.person and seat is not host]
    people.sort(key=lambda seat: (seat.present, seat.is_ready))
    return bots[: max(len(seats) + queued - most, 0)] + people[: max(len(seats) - len(bots) - most, 0)]
