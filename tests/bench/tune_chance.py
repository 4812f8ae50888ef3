"""Fit the Last Chance expert's outlook to self-play: python -m tests.bench.tune_chance

Each round plays games with the weights so far, then fits new ones to who really won from each position, by
Newton's method on the softmax likelihood. Paste the last line into engine/chance/bots/win_estimate.py.
"""

import argparse
from math import exp, log
from operator import mul
from random import Random

from engine.chance import Player, Roll, Rolling, Settled, chance_now, prepare
from engine.chance.bots import expert
from engine.chance.bots.win_estimate import WEIGHTS, features, horizon_after
from tests.bench.measure_chance import GAME, play

SEAT_COUNTS = (2, 2, 2, 3, 4)
RIDGE = 1.0


def scattered_start(seats, label):
    """A game joined part-way. From fair starts alone the fit never sees the positions that the expert avoids."""
    lot, deck = Random(label), GAME.builtin_deck().cards
    players = []
    for _ in range(seats):
        holder = lot.random() < 0.6
        cash = 100 * lot.randint(1, lot.choice((60, 150, 150)))
        players.append(Player(cash, deck[:holder], last_chance=not holder or lot.random() < 0.6))
    return prepare(lot.sample(deck, lot.choice((1, 2, 2, 3, 3, 4, 5, 7))), players, seed=lot.randbytes(32))[0]


def positions(weights, games, label):
    """For each position between turns, the features of the players still in, and which of them won."""

    def tuned(view, legal, rng):
        return Roll() if isinstance(view.phase, Rolling) else expert.choose(view, view.seat, rng, weights, edge=0)

    for game in range(games):
        seats, name, seen = SEAT_COUNTS[game % len(SEAT_COUNTS)], f"tune {label} {game}", []
        for _, _, state, events in play([tuned] * seats, name, scattered_start(seats, name)):
            if isinstance(state.phase, Rolling) and state.throw is None:
                view, players = GAME.view(state, None), len(state.living)
                turn = len(state.pile) + 1, view.board.card.rolls, chance_now(view), players
            if any(isinstance(event, Settled) for event in events) and GAME.result(state) is None:
                horizon = horizon_after(state.settlement.made, *turn)
                living = {seat: state.players[seat] for seat in state.living}
                seen.append({s: features(p.cash, bool(p.cards), p.last_chance, horizon) for s, p in living.items()})
        winners = GAME.result(state).winners
        if len(winners) == 1:
            yield from ((list(rows.values()), rows[winners[0]]) for rows in seen)


def newton_step(weights, data):
    size, loss = len(weights), 0.0
    gradient = [-RIDGE * weight for weight in weights]
    deviations = []
    for rows, winner in data:
        strengths = [exp(sum(map(mul, weights, row))) for row in rows]
        shares = [strength / sum(strengths) for strength in strengths]
        expected = [sum(map(mul, shares, column)) for column in zip(*rows, strict=True)]
        gradient = [total + got - mean for total, got, mean in zip(gradient, winner, expected, strict=True)]
        for share, row in zip(shares, rows, strict=True):
            deviations.append([share**0.5 * (value - mean) for value, mean in zip(row, expected, strict=True)])
        loss -= log(shares[rows.index(winner)])
    columns = list(zip(*deviations, strict=True))
    hessian = [[sum(map(mul, columns[i], columns[j])) + RIDGE * (i == j) for j in range(size)] for i in range(size)]
    return tuple(map(sum, zip(weights, solve(hessian, gradient), strict=True))), loss / len(data)


def solve(matrix, vector):
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--games", type=int, default=5_000)
    arguments = parser.parse_args()
    weights, data = WEIGHTS, []
    for number in range(arguments.rounds):
        # Earlier rounds stay in, or the weights swing as each round learns to exploit the last.
        data += positions(weights, arguments.games, number)
        for _ in range(4):
            weights, loss = newton_step(weights, data)
        print(f"# {len(data)} positions, log loss {loss:.4f}")
        print(f"WEIGHTS: Weights = {tuple(round(weight, 3) for weight in weights)}", flush=True)
