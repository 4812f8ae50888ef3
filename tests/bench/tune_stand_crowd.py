"""Tune what the Last Stand expert plays by in a crowd: python -m tests.bench.tune_stand_crowd --pairs 15000

This is simultaneous perturbation (SPSA). Each expert at a table of four moves every weight a step up or down at
random. The deal is played again with the steps reversed, and the weights drift towards whichever did better. A game
stops when two players are left, and counts by their chances in the duel, which is steadier than who wins it.
It rewrites engine/stand/bots/crowd_play.json as it goes.
"""

import argparse
import json
from hashlib import sha256
from pathlib import Path
from random import Random

from engine.match import Match
from engine.stand import LAST_STAND, Ability, Options
from engine.stand.bots import expert, strength
from engine.stand.bots.strength import Evaluator, fitted_evaluators
from tests.bench.tune_stand import chances

FILE = Path(strength.__file__).with_name("crowd_play.json")
SEATS = 4
RATE = 0.005
NORMAL_PENALTY = 0.6
"""Three tables in four seat a normal bot. What it wins counts against the experts by this much."""
STEPS = {"cards": 0.25, "columns": 0.25, "tallest": 0.2, "second tallest": 0.2, "root of endurance": 0.8}
STEPS |= {"next": 0.6, "spare": 0.25, "root": 0.3, "power": 0.5, "thrift": 0.015}
STEPS |= {f"{ability}": 0.6 for ability in Ability} | {f"{ability} early": 0.8 for ability in Ability}
STEPS_BY_LAST_WORD = {"held": 0.4, "early": 0.4, "laid": 0.25, "fit": 0.5, "merging": 0.4}


def step_of(name):
    return STEPS.get(name, STEPS_BY_LAST_WORD.get(name.split()[-1], 0.0))


def duel_chances(weights_by_seat, label):
    """Each seat's chance once two are left. The seats with no weights are normal bots."""
    rng = Random(label)
    evaluators = {seat: {"crowd": Evaluator(weights)} for seat, weights in weights_by_seat.items()}
    match = Match.start(LAST_STAND, Options(), LAST_STAND.builtin_deck(), SEATS, sha256(label.encode()).digest())
    while len(match.state.table.living) > 2:
        seat = rng.choice(match.awaited)
        view, legal = match.view(seat), match.legal_actions(seat)
        if seat in evaluators and len(legal) > 1:
            match = match.play(seat, expert.choose(view, seat, legal, evaluators[seat]))
        else:
            match = match.play(seat, LAST_STAND.choose("normal", view, legal, rng))
    return chances(match.state.table, fitted_evaluators())


def tuned_by_one_pair(weights, label, with_normal):
    rng, experts = Random(f"steps {label}"), range(with_normal, SEATS)
    steps = {seat: {name: rng.choice((-1, 1)) * step_of(name) for name in weights} for seat in experts}
    up, down = (duel_chances({seat: moved(weights, steps[seat], sign) for seat in experts}, label) for sign in (1, -1))
    penalty = NORMAL_PENALTY * (up[0] - down[0]) if with_normal else 0.0
    for seat in experts:
        weights = moved(weights, steps[seat], RATE * (up[seat] - down[seat] - penalty))
    return weights


def moved(weights, steps, share):
    return {name: weight + share * steps[name] for name, weight in weights.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=15_000, help="of games")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--file", type=Path, default=FILE)
    arguments = parser.parse_args()
    tuned = json.loads(arguments.file.read_text())
    for pair in range(1, arguments.pairs + 1):
        tuned = tuned_by_one_pair(tuned, f"crowd {arguments.seed} {pair}", with_normal=pair % 4 > 0)
        if pair % 100 == 0 or pair == arguments.pairs:
            rounded = {name: round(weight, 3) for name, weight in tuned.items()}
            arguments.file.write_text(json.dumps(rounded, indent=1, sort_keys=True) + "\n")
