"""Whether the chances to win come true as often as they say, in games between bots at every table size.

    python -m tests.bench.calibration chance|stand [--games 2000] [--level normal] [--fit]

It exits with 1 if any tenth is more than 5 points out. `--fit` plays other seeds than the check does, and prints the
loss at each value of the game's `Sharpness`, for a crowd and for a duel.
"""

import argparse
import sys
from hashlib import sha256
from math import log, sqrt
from random import Random

from engine.analysis import Sharpness
from engine.chance import win_chances as last_chance
from engine.game import LEVELS, preset_options
from engine.match import Match
from engine.registry import GAMES
from engine.stand import analysis as last_stand

TOLERANCE = 0.05
SAMPLED = 0.1
"""The share of positions that are looked at. Neighbouring ones say much the same."""
WIN_CHANCES = {"chance": last_chance.win_chances, "stand": last_stand.win_chances}
SHARPNESS = {"chance": last_chance.SHARPNESS, "stand": last_stand.SHARPNESS}


def games(name, count, label, level="normal"):
    """For each game, some of its public views, and each seat's share of the win."""
    game = GAMES[name]
    sizes = range(game.min_seats, game.max_seats + 1)
    for number in range(count):
        seed, seats = sha256(f"{label} {number}".encode()).digest(), sizes[number % len(sizes)]
        options = preset_options(game, "people") if number // len(sizes) % 2 else game.options_type()
        match, rng, views = Match.start(game, options, game.builtin_deck(), seats, seed), Random(seed), []
        while match.result is None:
            if rng.random() < SAMPLED:
                views.append(match.view(None))
            seat = rng.choice(match.awaited)
            match = match.play(seat, game.choose(level, match.view(seat), match.legal_actions(seat), rng))
        winners = match.result.winners
        yield views, [(seat in winners) / (len(winners) or 1) for seat in range(seats)]


def tenths(name, played, among_experts):
    """For each tenth: how many calls, their mean, how often they came true, and the 95% margin of the gap."""
    sums = [[] for _ in range(10)]
    for views, won in played:
        own = [[0, 0.0, 0.0] for _ in sums]
        for view in views:
            for chance, share in zip(
                GAMES[name].analysis.win_chances(view, among_experts=among_experts), won, strict=True
            ):
                if chance:
                    row = own[min(int(chance * 10), 9)]
                    row[:] = row[0] + 1, row[1] + chance, row[2] + share
        for rows, row in zip(sums, own, strict=True):
            rows.append(row)
    for rows in sums:
        calls, said, came_true = map(sum, zip(*rows, strict=True))
        gap = (came_true - said) / calls
        # The calls in one game stand or fall together, so the game is the unit of the error.
        error = sqrt(sum((true - called - gap * count) ** 2 for count, called, true in rows)) / calls
        yield calls, said / calls, came_true / calls, 1.96 * error


def log_loss(name, played, sharpness):
    losses = [
        -share * log(max(chance, 1e-4))
        for views, won in played
        for view in views
        for chance, share in zip(WIN_CHANCES[name](view, sharpness), won, strict=True)
    ]
    return sum(losses) / sum(len(views) for views, _ in played)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("game", choices=WIN_CHANCES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    played = games(options.game, options.games, "fit" if options.fit else "check", options.level)
    if options.fit:
        played = list(played)
        print("power  crowd   duel")
        for power in (twentieths / 20 for twentieths in range(5, 29)):
            crowd, duel = (log_loss(options.game, played, one) for one in (Sharpness(power), Sharpness(1.0, power)))
            print(f"{power:.2f}   {crowd:.4f}  {duel:.4f}", flush=True)
        return 0
    rows = list(tenths(options.game, played, options.level == "expert"))
    print("tenth     calls  called  came true")
    for tenth, (calls, said, came_true, margin) in enumerate(rows):
        print(f"{tenth * 10:>2}-{tenth * 10 + 10:<4}{calls:>8,}  {said:>6.1%}  {came_true:>6.1%} ±{margin:.1%}")
    return int(any(abs(said - came_true) > TOLERANCE for _, said, came_true, _ in rows))


if __name__ == "__main__":
    sys.exit(main())
