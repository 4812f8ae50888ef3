"""A long run of random play over every game: `python -m tests.bench.soak --games 100000`."""

import argparse
import sys
import time
from collections import Counter

from engine.registry import GAMES
from tests.support.random_play import InvariantError, play_at_random

PROGRESS_EVERY = 2000
FAILURES_WORTH_READING = 20


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.bench.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="in all, taking the games in turn")
    parser.add_argument("--game", choices=list(GAMES), help="play only this one")
    parser.add_argument("--first", type=int, default=0, help="the number to start from, such as that of a failure")
    parser.add_argument("--thorough", action="store_true", help="try every legal action at each step, not a sample")
    options = parser.parse_args(argv)
    if options.games < 1:
        parser.error("--games must be at least 1")
    if not __debug__:
        parser.error("the checks are assertions, so they do not run under -O")
    names = [options.game] if options.game else list(GAMES)
    totals = {name: Counter() for name in names}
    failures = 0
    for played in range(options.games):
        number, turn = divmod(played, len(names))
        total, began = totals[names[turn]], time.process_time()
        try:
            total.update(play_at_random(GAMES[names[turn]], options.first + number, thorough=options.thorough))
        except InvariantError as broken:
            print(broken, flush=True)
            total["failures"] += 1
            failures += 1
        total.update(games=1, seconds=time.process_time() - began)
        if failures == FAILURES_WORTH_READING:
            break
        if (played + 1) % PROGRESS_EVERY == 0:
            print(f"{played + 1:,} games, {failures} failures", file=sys.stderr, flush=True)
    for name, total in totals.items():
        figures = ("games", "failures", "actions", "legal actions tried", "illegal actions tried")
        print(f"{name}:", *(f"{total[figure]:,} {figure}," for figure in figures), f"{total['seconds']:.1f} s of CPU")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
