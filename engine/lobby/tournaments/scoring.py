"""Points by place, and the order of the standings. docs/tournaments.md has the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.game import Seat
from engine.lobby.records.outcome import outcome_of
from engine.lobby.records.record import Record
from engine.lobby.tournaments.saved import GameResult, SavedTournament
from engine.lobby.tournaments.views import WIN_POINTS


class Score(NamedTuple):
    entrant: int
    place: int
    points: int
    opponents_points: float
    wins: int
    games: int


def result_of(record: Record) -> GameResult:
    """The match's own places, except that missing the end is a forfeit even if nobody played the game out."""
    assert record.ending is not None
    gone = {*record.walked_out, *(() if record.ending.manner == "closed" else record.ending.absent)}
    ranks = [(seat in gone, place) for seat, place in enumerate(outcome_of(record).result.places)]
    return GameResult(tuple([1 + sum(other < own for other in ranks) for own in ranks]), tuple(sorted(gone)))


def points_of(result: GameResult, seat: Seat) -> int:
    """For the share of the opponents beaten, a tie counting half. So a table of any size averages the same."""
    if seat in result.forfeited:
        return 0
    own, opponents = result.places[seat], len(result.places) - 1
    halves = sum(2 if own < other else own == other for other in result.places) - 1
    return round(WIN_POINTS * halves / (2 * opponents))


def scores_of(saved: SavedTournament) -> list[Score]:
    """The best first, and those who are level in the order of entering."""
    count = len(saved.entrants)
    points, wins, games, opposition = [0] * count, [0] * count, [0] * count, [0.0] * count
    for entrants, result in _finished_games(saved):
        for seat, entrant in enumerate(entrants):
            earned = points_of(result, seat)
            points[entrant] += earned
            wins[entrant] += earned == WIN_POINTS
            games[entrant] += 1
    for entrants, _ in _finished_games(saved):
        total = sum(points[entrant] for entrant in entrants)
        for entrant in entrants:
            opposition[entrant] += (total - points[entrant]) / max(len(entrants) - 1, 1)
    # Rounded, so that the order of adding thirds cannot part two who are level.
    merits = [(points[entrant], round(opposition[entrant], 2), wins[entrant]) for entrant in range(count)]
    scores: list[Score] = []
    for row, entrant in enumerate(sorted(range(count), key=merits.__getitem__, reverse=True)):
        is_level = bool(scores) and merits[scores[-1].entrant] == merits[entrant]
        scores.append(Score(entrant, scores[-1].place if is_level else row + 1, *merits[entrant], games[entrant]))
    return scores


def _finished_games(saved: SavedTournament) -> Iterator[tuple[tuple[int, ...], GameResult]]:
    return ((game.entrants, game.result) for games in saved.rounds for game in games if game.result)
