"""Kill a real server again and again during real games, and check that nothing shown is lost.

python -m tests.bench.kills [--kills N] [--seed S]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

from tests.server.durability.crashes import survive

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills. The dice are never seeded")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(survive(Path(folder), options.kills, options.seed))
    print(
        f"{options.kills} kills. All {counts['moves_shown']:,} positions shown were kept. "
        f"{counts['finished']} matches finished and verified, and {counts['rated']} were rated, each once."
    )
