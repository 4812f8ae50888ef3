"""A table's score over all the games that it has played."""

from collections.abc import Sequence

from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record
from engine.lobby.views import Score

_LINES_KEPT = 24


def with_match(score: tuple[Score, ...], record: Record, people: Sequence[str | None]) -> tuple[Score, ...]:
    """A point for each player that one finishes ahead of, and none for a forfeit. The leader comes first."""
    outcome = outcome_of(record)
    if not outcome.result.winners and not (record.ending and record.ending.manner == "played"):
        return score
    places, lines = outcome.result.places, {line.player: line for line in score}
    latest = []
    for seat, (player, person) in enumerate(zip(record.seats, people, strict=True)):
        key = person or f"bot:{player.name}"
        old = lines.pop(key, Score(key, player.name))
        beaten = 0 if outcome.outcomes[seat] == "walked out" else sum(other > places[seat] for other in places)
        won = seat in outcome.result.winners
        latest.append(Score(key, player.name, old.points + beaten, old.wins + won, old.games + 1))
    kept = [*latest, *lines.values()][:_LINES_KEPT]
    return tuple(sorted(kept, key=lambda line: (-line.points, -line.wins, line.games)))
