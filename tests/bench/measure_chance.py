"""Measure the Last Chance bots: python -m tests.bench.measure_chance expert,easy,easy,easy --games 2000

Besides the three levels there are two scripts that take one cheap card and otherwise bet $1,000 on No. `miser`
never pays more than that for its card. `script` pays anything once only two cards are left. `exploiter` is
built to beat the expert.

A second figure has the luck of the dice taken out: see `luck_of_the_turn`. It estimates the same rate, more closely.
"""

import argparse
import time
from collections import Counter
from functools import partial
from hashlib import sha256
from random import Random
from statistics import mean, quantiles, stdev

from engine.chance import (
    LAST_CHANCE,
    Betting,
    Bid,
    BidMade,
    Naming,
    Options,
    Pass,
    Roll,
    Rolling,
    Settled,
    SideBet,
    chance_now,
)
from engine.chance.bots.turn_model import model_of
from engine.game import LEVELS
from engine.simulation import wilson
from tests.bench.chance_exploiter import exploiter

GAME = LAST_CHANCE
CHEAP = 1_000


def script(view, legal, rng, panic_at=2):
    if isinstance(view.phase, Rolling):
        return Roll()
    if isinstance(view.phase, Naming):
        return GAME.choose("normal", view, legal, rng)
    if isinstance(view.phase, Betting):
        return SideBet("no", min(1_000, view.me.cash))
    # Its price rises as the cards run out, or a rival could beat it merely by never letting one go cheaply.
    cards_left = view.card_count - view.card_number + 1
    price = view.me.cash if cards_left <= panic_at else min(CHEAP, view.me.cash)
    wanted = not view.me.cards and chance_now(view) >= 0.3 and view.standing_bid < price
    return Bid(view.standing_bid + 100) if wanted else Pass()


def level(name):
    return lambda view, legal, rng: GAME.choose(name, view, legal, rng)


BOTS = {name: level(name) for name in LEVELS} | {
    "script": script,
    "miser": partial(script, panic_at=0),
    "exploiter": exploiter,
}


def play(bots, label, state=None, options=None):
    """Yield each move of one game as (seat, seconds of thought, state after it, events)."""
    rng = Random(f"whim {label}")
    state = (
        state or GAME.start(options or Options(), GAME.builtin_deck(), len(bots), sha256(label.encode()).digest())[0]
    )
    while awaited := GAME.awaited(state):
        seat = rng.choice(awaited)
        view, legal = GAME.view(state, seat), GAME.legal_actions(state, seat)
        began = time.thread_time()
        action = bots[seat](view, legal, rng)
        thought = time.thread_time() - began
        state, events = GAME.apply(state, seat, action)
        yield seat, thought, state, events


def luck_of_the_turn(before, seat, made):
    """How far the dice moved the seat's estimated chance to win from what the exact odds led it to expect.

    For a roller who names the best jokers this averages zero, however poor the estimate. `easy` does not.
    """
    if before.players[seat].out:
        return 0.0
    model, sale = model_of(before, edge=0), before.sale
    wagers = dict.fromkeys(model.living, 0) | {bet.seat: bet.gain(made=True) for bet in before.bets}
    mixes = {other: {wager: 1.0} for other, wager in wagers.items() if other != sale.roller}
    place = 0 if seat == sale.roller else model.wagers[seat].index(wagers[seat])
    if_missed, if_made = (model.chances(seat, sale, mixes, outcome)[place] for outcome in (False, True))
    return (made - model.odds) * (if_made - if_missed)


def measure(names, games, seed, options):
    GAME.warm(GAME.builtin_deck())
    wins, thoughts, turns, moves, bids = Counter(), {name: [] for name in names}, [], 0, Counter()
    without_luck = []
    for game in range(games):
        order = [(seat + game) % len(names) for seat in range(len(names))]
        luck, before, seated = 0.0, None, [BOTS[names[bot]] for bot in order]
        for seat, thought, state, events in play(seated, f"{seed} {game}", options=options):
            if any(isinstance(event, Settled) for event in events):
                luck += luck_of_the_turn(before, order.index(0), state.settlement.made)
            if isinstance(state.phase, Rolling) and state.throw is None:  # For a lone survivor, in that same move.
                before = GAME.view(state, None)
            thoughts[names[order[seat]]].append(thought)
            bids[game, state.turn] += any(isinstance(event, BidMade) for event in events)
            moves += 1
        turns.append(state.turn)
        winners = GAME.result(state).winners
        for seat in winners:
            wins[order[seat]] += 1 / len(winners)
        without_luck.append((order.index(0) in winners) / max(len(winners), 1) - luck)
    if "easy" not in names:
        rate, half_width = mean(without_luck), 1.96 * stdev(without_luck) / games**0.5
        print(f"{names[0]:7} wins {rate:.1%} ({rate - half_width:.1%} to {rate + half_width:.1%}) without the luck")
    for bot, name in enumerate(names):
        low, high = wilson(wins[bot], games)
        p99, p999 = (quantiles(thoughts[name], n=parts)[-1] * 1_000 for parts in (100, 1_000))
        print(f"{name:7} wins {wins[bot] / games:.1%} ({low:.1%} to {high:.1%}),", end=" ")
        print(f"thinks {p99:.2f} ms at p99 and {p999:.2f} ms at p99.9")
    print(
        f"{games} games: {mean(turns):.1f} turns and {moves / games:.0f} moves each;"
        f" {mean(bids.values()):.1f} bids an auction, {quantiles(bids.values(), n=100)[-1]:.0f} at p99"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", type=lambda text: text.split(","))
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--seed", default="2026", help="try changes on another, and keep this one unseen")
    parser.add_argument("--required", action="store_true", help="side bets")
    parser.add_argument("--open", action="store_true", help="side bets")
    arguments = parser.parse_args()
    options = Options(side_bets_required=arguments.required, open_bets=arguments.open)
    measure(arguments.bots, arguments.games, arguments.seed, options)
