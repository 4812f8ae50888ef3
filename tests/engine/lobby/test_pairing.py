from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.lobby.tournaments.pairing import PairingSearch, table_sizes
from engine.lobby.tournaments.saved import Entrant, GameResult, Pairing, SavedTournament
from engine.lobby.tournaments.scoring import points_of, scores_of
from engine.lobby.tournaments.views import TournamentPlan


def paired(points, earlier, rng):
    search = PairingSearch(points, earlier, table_sizes(len(points), 2, 4), rng)
    list(search.steps())
    return search.tables()


def cost(tables, points, earlier):
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    means = [sum(points[player] for player in table) / len(table) for table in tables]
    spread = sum((points[player] - mean) ** 2 for table, mean in zip(tables, means, strict=True) for player in table)
    return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2)), round(spread, 6)


def every_seating(players, sizes):
    if not sizes:
        yield []
    for table in combinations(players, sizes[0]) if sizes else ():
        for rest in every_seating([player for player in players if player not in table], sizes[1:]):
            yield [table, *rest]


def play_rounds(players, rounds, rng):
    points, earlier = dict.fromkeys(range(players), 0), []
    for _ in range(rounds):
        tables = paired(points, earlier, rng)
        assert sorted(player for table in tables for player in table) == list(range(players))
        yield tables, points, earlier
        earlier += tables
        for table in tables:
            for seat, player in enumerate(table):
                points[player] += points_of(GameResult(tuple(range(1, len(table) + 1))), seat)


@pytest.mark.parametrize(("least", "most"), [(2, 6), (2, 4), (2, 2), (3, 5)])
def test_every_field_fits_tables_within_one_of_the_same_size(least, most):
    for players in range(3, 201):
        sizes = table_sizes(players, least, most)
        assert sum(sizes) == players
        assert max(sizes) - min(sizes) <= 1
        assert max(sizes) <= most
        assert min(sizes) >= least or (most, players % 2) == (2, 1)


@pytest.mark.parametrize("players", [3, 5, 6, 7, 8, 9])
def test_a_small_field_gets_the_best_of_all_seatings(players):
    for tables, points, earlier in play_rounds(players, 5, Random(players)):
        seatings = every_seating(range(players), table_sizes(players, 2, 4))
        assert cost(tables, points, earlier) == min(cost(seating, points, earlier) for seating in seatings)


def test_a_full_field_meets_nobody_twice_and_sits_with_like_scores():
    for tables, points, earlier in play_rounds(200, 5, Random(1)):
        repeats, spread = cost(tables, points, earlier)
        assert repeats == 0
        assert spread <= cost([range(200)], points, [])[1] / 20


@pytest.mark.parametrize(
    ("places", "forfeited", "points"),
    [
        ((1, 2, 3, 4), (), [12, 8, 4, 0]),
        ((3, 1, 2), (), [0, 12, 6]),
        ((2, 1), (), [0, 12]),
        ((1, 1, 3, 3), (), [10, 10, 2, 2]),
        ((1, 1, 1), (), [6, 6, 6]),
        ((1, 2, 2), (1, 2), [12, 0, 0]),
    ],
)
def test_points_go_by_the_share_of_opponents_beaten(places, forfeited, points):
    assert [points_of(GameResult(places, forfeited), seat) for seat in range(len(places))] == points


def standings(players, *duels):
    """Each duel is the winner and the loser, and a draw has a third item."""
    games = [Pairing(duel[:2], GameResult((1, 2 if len(duel) == 2 else 1))) for duel in duels]
    entrants = [Entrant(str(n), str(n), "guest") for n in range(players)]
    saved = SavedTournament("CODE5", TournamentPlan("chance", 2), "", "", "", 0, entrants, [games])
    return [(score.entrant, score.place) for score in scores_of(saved)]


def test_a_tie_goes_to_the_stronger_opponents_and_otherwise_stands():
    assert standings(5, (0, 1), (2, 3), (3, 4)) == [(2, 1), (3, 1), (0, 3), (1, 4), (4, 4)]


def test_with_equal_opponents_a_win_beats_two_draws():
    order = dict(standings(6, (1, 2), (3, 1), (0, 4, "draw"), (0, 5, "draw")))
    assert order[1] < order[0]
