"""Makes the daily five for a year of days, and proves each answer again by other means.

python -m tests.bench.daily_year [DAYS]
"""

import sys
import time
from collections import Counter
from statistics import fmean, median

from engine.lobby.daily import day_seed
from engine.puzzles import daily_puzzles
from engine.registry import GAMES
from tests.engine.puzzle_proofs import check_day


def main(days):
    seconds, answers, varieties, views = [], [], Counter(), set()
    for day in range(days):
        began = time.process_time()
        puzzles = daily_puzzles(list(GAMES.values()), day_seed(b"a year", day))
        seconds.append(time.process_time() - began)
        answers.append(check_day(puzzles))
        varieties.update((type(puzzle.kind).__name__, str(puzzle.kind.variety_of(puzzle.best))) for puzzle in puzzles)
        views.update(puzzle.view for puzzle in puzzles)
        print(f"{day + 1} of {days}", end="\r", file=sys.stderr)
    print(f"{days} days proved, with {len(views):,} different positions.")
    print(f"CPU seconds for a day: median {median(seconds):.2f}, most {max(seconds):.2f}")
    print("Answers to choose from, on average:", *(f"{fmean(counts):.1f}" for counts in zip(*answers, strict=True)))
    for (kind, variety), count in sorted(varieties.items()):
        print(kind, variety, count)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 365)
