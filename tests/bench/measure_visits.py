"""How many visits a slow game takes.

    python -m tests.bench.measure_visits [GAMES]

Scripted people play at a real slow table. Whoever has been awaited longest connects, does all that can be done, and
goes. They play as the `normal` bot does. With plans, they bid up to the coach's limit and the table throws.
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.chance import CHIP, SideBet, advise
from engine.chance.orders import Order, possible_limits
from engine.lobby.tables import table as table_module
from tests.support.lobby import LobbyHarness, SeededSecrets
from tests.support.slow_games import slow_table, turns, visit

NAMES = ("ada", "lin", "kim", "eve")


def plan(view):
    advice = advise(view)
    limit = min(advice.best_bid_limit, view.me.cash // 2 // CHIP * CHIP)
    bet = SideBet("yes" if advice.chance > 0.5 else "no", CHIP)
    return Order(view.turn, limit if limit in possible_limits(view) else 0, True, bet, "roll and name")


async def count_visits(harness, game, people, *, plans, **options):
    """All the visits, and those in which the visitor could only pass."""
    names, rng, tally = NAMES[:people], Random(1), Counter()
    code = await slow_table(harness, *names, game=game, **options)
    rules = harness.lobby.game(game)
    has_real_choice = getattr(rules, "has_real_choice", lambda view, seat: True)
    while awaited := {name: left[code] for name in names if (left := turns(harness, name))}:
        viewer, chose = await visit(harness, min(awaited, key=awaited.get), code), False
        while not (table := viewer.view).result:
            if plans and not table.order and possible_limits(table.position):
                viewer.give_order(plan(table.position))
            elif table.prompt:
                viewer.act(table.prompt.id, rules.choose("normal", table.position, table.legal, rng))
            else:
                break
            chose = chose or has_real_choice(table.position, table.seat)
            await harness.wait()
        viewer.end()
        await harness.wait(2)
        tally.update(visits=1, empty=not chose)
    assert code not in harness.lobby.tables, "the game is stuck"
    return tally


async def main(games):
    for game, plans in (("chance", False), ("chance", True), ("stand", False)):
        for people in (2, 4):
            tallies = []
            for seed in range(games):
                with TemporaryDirectory() as folder, patch.object(table_module, "secrets", SeededSecrets(seed)):
                    harness = LobbyHarness(Path(folder))
                    tallies.append(await count_visits(harness, game, people, plans=plans))
                    await harness.close()
            each = sorted(tally["visits"] / people for tally in tallies)
            empty = sum(tally["empty"] for tally in tallies) / sum(tally["visits"] for tally in tallies)
            print(
                f"{game}{', with plans' if plans else ''}, {people} people: {sum(each) / games:.0f} visits each "
                f"({each[0]:.0f} to {each[-1]:.0f}), {empty:.0%} with no real choice",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10))
