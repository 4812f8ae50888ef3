"""Measure the Last Stand bots: python -m tests.bench.measure_stand expert,easy,easy,easy --games 2000

Besides the three levels there are yardsticks. `random` plays any legal move. `silent` takes every default, as
someone who only presses Enter does. `search` guesses the unknown cards and plays its options out to the end.
`shuffled` and `arranged` play as normal does, on a board laid out at random or by the expert.
`unarranged` is the expert on a board laid out at random.
"""

import argparse
import time
from collections import defaultdict
from functools import partial
from statistics import mean, quantiles

from engine.game import LEVELS
from engine.luck import Luck
from engine.simulation import Simulation, play, summarise
from engine.stand import LAST_STAND, Arrange, Arranging, Options, Secret, State, Table
from engine.stand.board import cards_on, in_columns

GAME = LAST_STAND
OPTIONS_SEARCHED = 4
PLAYOUTS = 12


def guessed(view, rng):
    """A whole state that the view could have come from."""
    secrets = [Secret(tuple(rng.sample(player.unseen, player.unknown))) for player in view.players]
    secrets[view.seat] = Secret(view.hand[len(view.players[view.seat].known) :])
    table = Table(*(getattr(view, field) for field in Table.__struct_fields__))
    return State(table, tuple(secrets), Luck(rng.randbytes(32)))


def search(view, legal, rng):
    """Tries the normal bot's move, the first legal one and some others, each on the same guesses and dice."""
    usual = GAME.choose("normal", view, legal, rng)
    if len(legal) == 1 or isinstance(view.phase, Arranging):
        return usual
    options = list(dict.fromkeys([usual, legal[0], *rng.sample(legal, len(legal))]))[:OPTIONS_SEARCHED]
    worlds = [guessed(view, rng) for _ in range(PLAYOUTS)]

    def wins(action):
        return sum(view.seat in played_out(GAME.apply(world, view.seat, action)[0], rng) for world in worlds)

    return max(options, key=wins)


def played_out(state, rng):
    while awaited := GAME.awaited(state):
        seat = awaited[0]
        action = GAME.choose("normal", GAME.view(state, seat), GAME.legal_actions(state, seat), rng)
        state, _ = GAME.apply(state, seat, action)
    return GAME.result(state).winners


def silent(view, legal, rng):
    if isinstance(view.phase, Arranging):
        return Arrange(view.draft)
    return GAME.prompt(guessed(view, rng), view.seat).default


def shuffled(view, legal, rng, level="normal"):
    if isinstance(view.phase, Arranging):
        return Arrange(in_columns(tuple(rng.sample(cards_on(view.draft), 18))))
    return GAME.choose(level, view, legal, rng)


def arranged(view, legal, rng):
    return GAME.choose("expert" if isinstance(view.phase, Arranging) else "normal", view, legal, rng)


BOTS = {level: partial(GAME.choose, level) for level in LEVELS} | {
    "random": lambda view, legal, rng: rng.choice(legal),
    "silent": silent,
    "search": search,
    "shuffled": shuffled,
    "arranged": arranged,
    "unarranged": partial(shuffled, level="expert"),
}


def timed(bot, thoughts, view, legal, rng):
    began = time.thread_time()
    action = bot(view, legal, rng)
    if len(legal) > 1:
        thoughts.append((time.thread_time() - began) * 1_000)
    return action


def measure(names, games, seed):
    thoughts = defaultdict(list)
    bots = tuple((name, partial(timed, BOTS[name], thoughts[name])) for name in names)
    simulation = Simulation(GAME, Options(), GAME.builtin_deck(), bots, seed)
    report = summarise(simulation, (play(simulation, number) for number in range(games)))
    for standing in (*report.bots, *report.traits):
        low, high = standing.interval
        print(f"{standing.name:18} wins {standing.win_rate:.1%} ({low:.1%} to {high:.1%})")
    for name, taken in thoughts.items():
        p99 = quantiles(taken, n=100)[-1]
        print(f"{name:18} thinks {mean(taken):.2f} ms on average, {p99:.2f} at p99, {max(taken):.2f} at most")
    print(f"{games} games of {report.actions.mean:.0f} actions")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", type=lambda text: text.split(","))
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=2026, help="try changes on another, and keep this one unseen")
    arguments = parser.parse_args()
    measure(arguments.bots, arguments.games, arguments.seed)
