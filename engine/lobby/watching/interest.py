"""Which games are worth watching, and which most. The lobby's live game and a bare `watch` both go by this."""

from engine.lobby.tables.table import Table

Interest = tuple[int, bool, int]
"""The greater is the better game."""


def is_in_play(table: Table) -> bool:
    """A slow game has a move or two a day, which is nothing to watch."""
    return table.status == "playing" and not table.time_control.is_slow


def interest(table: Table) -> Interest:
    """The most people playing, then a rated game, then the largest audience."""
    return sum(seat.present and seat.is_human for seat in table.seats), table.rated, len(table.spectators)
