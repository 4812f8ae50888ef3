"""How long a bot's move holds the event loop: python -m tests.bench.measure_thinking --games 30

A move is timed as a table makes it: the view, the legal actions, and then either the thought itself or all that the
loop does to have the worker think it. The clock is the thread's own CPU time, so a busy machine adds little.
"""

import argparse
import asyncio
import time
from hashlib import sha256
from random import Random
from statistics import quantiles

from engine.game import LEVELS
from engine.match import Match
from engine.registry import GAMES
from server.runtime.clock import LoopClock
from server.workers.client import BotWorker


async def timed_moves(game, level, label, worker):
    """For each real choice at a full table, the milliseconds on the loop and whether the worker was asked."""
    rng = Random(label)
    seed = sha256(label.encode()).digest()
    match = Match.start(game, game.options_type(), game.builtin_deck(), game.max_seats, seed)
    while match.result is None:
        seat = rng.choice(match.awaited)
        began = time.thread_time()
        view, legal = match.view(seat), match.legal_actions(seat)
        if away := len(legal) > 1 and game.thinks_long(level, view):
            answer = asyncio.get_running_loop().create_future()
            worker(game, level, view, legal, answer.set_result)
            action = await answer
        else:
            action = game.choose(level, view, legal, rng)
        if len(legal) > 1:
            yield (time.thread_time() - began) * 1_000, away
        match = match.play(seat, action)


async def measure(games):
    worker = BotWorker(LoopClock())
    for game in GAMES.values():
        game.warm(game.builtin_deck())
        for level in LEVELS:
            moves = [move for n in range(games) async for move in timed_moves(game, level, f"thinking {n}", worker)]
            taken, away = zip(*moves, strict=True)
            cuts = quantiles(taken, n=100)
            print(
                f"{game.name:7}{level:7}{len(moves):6} moves, {sum(away) / len(moves):4.0%} in the worker:"
                f" {cuts[49]:.2f} ms at the median, {cuts[98]:.2f} at p99, {max(taken):.2f} at most"
            )
    print(f"{worker.fallbacks} fallbacks")
    worker.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    asyncio.run(measure(parser.parse_args().games))
