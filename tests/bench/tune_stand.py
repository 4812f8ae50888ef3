"""Fit the Last Stand expert's weights to self-play: python -m tests.bench.tune_stand --rounds 4

Each round plays games with the weights so far, and then moves them towards what came of each position between
turns, by temporal-difference learning and Adam. It rewrites engine/stand/bots/weights.json after every round.

With --opening it fits where each title should start instead. Those effects are too small to see in a few thousand
games, so this uses many quick ones: normal bots, one to one, on boards laid out at random.
"""

import argparse
import json
from collections import defaultdict
from hashlib import sha256
from math import exp, log, sqrt
from pathlib import Path
from random import Random

from engine.stand import HAND_LIMIT, LAST_STAND, Arrange, Arranging, Card, Options, TurnBegan
from engine.stand.board import cards_on, in_columns
from engine.stand.bots import expert, strength
from engine.stand.bots.endurance import endurance
from engine.stand.bots.strength import MIN_RESERVE, Evaluator, weight_set

GAME = LAST_STAND
FILE = Path(strength.__file__).with_name("weights.json")
TABLES = ("EE", "EE", "EE", "EN", "EN", "EEN", "EENB", "ENNN")
"""Experts, normal bots and beginners."""
LEVELS = {"N": "normal", "B": "easy"}
SHUFFLED = 0.5
"""The share of boards laid out at random, so that every card is seen at every depth."""
TD_LAMBDA = 0.5
"""The lambda of TD(lambda): how much of a position's target comes from beyond the next one."""
BATCH = 256
DECAY = 2e-5


def first_guess():
    weights = {"root": 1.0, "power": 0.5, "spare": 0.5, "next": 1.5}
    weights |= {f"{card} held": 1.0 for card in Card} | {f"{Card.REORDER} held": 0.2}
    return {"duel": weights, "crowd": dict(weights)}


def play(kinds, evaluators, label, shuffled=SHUFFLED):
    """The tables as each turn began, before any card, and the winner."""
    rng = Random(f"whim {label}")
    kinds = rng.sample(kinds, len(kinds))
    state, _ = GAME.start(Options(), GAME.builtin_deck(), len(kinds), sha256(label.encode()).digest())
    tables = []
    while awaited := GAME.awaited(state):
        seat = rng.choice(awaited)
        view, legal = GAME.view(state, seat), GAME.legal_actions(state, seat)
        if isinstance(view.phase, Arranging) and rng.random() < shuffled:
            action = Arrange(in_columns(tuple(rng.sample(cards_on(view.draft), 18))))
        elif kinds[seat] == "E" and len(legal) > 1:
            action = expert.choose(view, seat, legal, evaluators)
        else:
            action = GAME.choose(LEVELS.get(kinds[seat], "normal"), view, legal, rng)
        state, events = GAME.apply(state, seat, action)
        if any(isinstance(event, TurnBegan) for event in events):
            tables.append(state.table)
    return tables, GAME.result(state).winners[0]


def terms_of(table, seat, evaluator):
    """`Evaluator.reserve` taken apart: the endurance, the weighted terms, and the worth of the cards beyond four."""
    player = table.players[seat]
    heights = tuple(map(len, player.board))
    terms = [*strength.board_terms(heights, player.ability), ("next", float(seat == table.active))]
    terms += [term for cards in player.board for term in strength.column_terms(cards)]
    terms += [term for card in strength.last_cards(player.board, heights) for term in strength.last_terms(card)]
    held = [strength.hand_terms(heights, card) for card in player.known]
    if player.unknown:
        unseen = [term for card in player.unseen for term in strength.hand_terms(heights, card)]
        held += [[(name, amount / len(player.unseen)) for name, amount in unseen]] * player.unknown
    held.sort(key=evaluator.total, reverse=True)
    terms += [term for card in held[:HAND_LIMIT] for term in card]
    return endurance(heights), terms, [term for card in held[HAND_LIMIT:] for term in card]


def chances(table, evaluators):
    evaluator = evaluators[weight_set(len(table.living))]
    strengths = [0.0] * len(table.players)
    for seat in table.living:
        player = table.players[seat]
        held = player.board, player.known, player.unknown
        strengths[seat] = evaluator.strength(
            evaluator.reserve(player, *held, rolling=False, up_next=seat == table.active)
        )
    return [one / sum(strengths) for one in strengths]


def training_targets(games, evaluators):
    """By weight set, each position with the chances that it should have been given."""
    found = defaultdict(list)
    for tables, winner in games:
        target = [float(seat == winner) for seat in range(len(tables[0].players))]
        for table in reversed(tables):
            found[weight_set(len(table.living))].append((table, target))
            now = chances(table, evaluators)
            target = [TD_LAMBDA * later + (1 - TD_LAMBDA) * own for later, own in zip(target, now, strict=True)]
    return found


def add_gradient(gradient, table, target, evaluator):
    """Of the cross-entropy between the target and the shares of strength."""
    weights, rows = evaluator.weights, []
    for seat in table.living:
        lasts, terms, spare = terms_of(table, seat, evaluator)
        beyond = evaluator.total(spare)
        reserve = max(MIN_RESERVE, lasts + evaluator.total(terms) + weights["spare"] * beyond)
        rows.append((seat, reserve, terms, spare, beyond))
    strengths = [exp(weights["root"] * sqrt(row[1]) + weights["power"] * log(row[1])) for row in rows]
    for (seat, reserve, terms, spare, beyond), own in zip(rows, strengths, strict=True):
        error = own / sum(strengths) - target[seat]
        gradient["root"] += error * sqrt(reserve)
        gradient["power"] += error * log(reserve)
        slope = error * (weights["root"] / 2 / sqrt(reserve) + weights["power"] / reserve)
        gradient["spare"] += slope * beyond
        for name, amount in terms:
            gradient[name] += slope * amount
        for name, amount in spare:
            gradient[name] += slope * amount * weights["spare"]


def fit(weights, positions, rate, rng):
    """One pass of Adam, at a rate that falls to nothing."""
    weights, mean, square = dict(weights), defaultdict(float), defaultdict(float)
    evaluator = Evaluator(weights)
    rng.shuffle(positions)
    for step, start in enumerate(range(0, len(positions), BATCH), 1):
        gradient = defaultdict(float)
        for table, target in positions[start : start + BATCH]:
            add_gradient(gradient, table, target, evaluator)
        for name in {*gradient, *weights}:
            slope = gradient[name] / BATCH + DECAY * weights.get(name, 0.0)
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += 0.01 * (slope * slope - square[name])
            move = mean[name] / (1 - 0.9**step) / (sqrt(square[name] / (1 - 0.99**step)) + 1e-9)
            weights[name] = weights.get(name, 0.0) - rate * (1 - start / len(positions)) * move
    return weights


def log_loss(games, evaluators):
    losses = [-log(chances(table, evaluators)[winner]) for tables, winner in games for table in tables]
    return sum(losses) / len(losses)


def fit_opening(games, seed):
    """For each title and row, how far a copy that starts there moves the result, in percentage points.

    Rows are drawn at random, so plain averages are unbiased. A game counts by its average chance to win, which is
    steadier than who won. The middle row is the noisiest to tell apart, so its bend is halved.
    """
    results = defaultdict(list)
    for game in range(games):
        tables, winner = play("NN", {}, f"opening {seed} {game}", shuffled=1)
        late = [chances(table, strength.fitted_evaluators())[0] for table in tables[len(tables) // 2 :]]
        result = (sum(late) / len(late) + (winner == 0)) / 2
        for player, own in zip(tables[0].players, (result, 1 - result), strict=True):
            for cards in player.board:
                for row, card in enumerate(cards):
                    results[card, row].append(own)
    opening = {}
    for card in Card:
        bottom, middle, top = (100 * sum(results[card, row]) / len(results[card, row]) for row in range(3))
        centre = (bottom + top) / 2
        opening[card] = [round(effect, 2) for effect in (bottom - centre, (middle - centre) / 2, top - centre)]
    return opening


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=2_000, help="in each round")
    parser.add_argument("--passes", type=int, default=2, help="over the games of the last three rounds")
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--afresh", action="store_true", help="start from a guess, not from the file")
    parser.add_argument("--file", type=Path, default=FILE)
    parser.add_argument("--opening", action="store_true", help="fit opening.json, beside the file, to --games games")
    options = parser.parse_args()
    if options.opening:
        rows = [f' "{card}": {effects}' for card, effects in fit_opening(options.games, options.seed).items()]
        options.file.with_name("opening.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
        return
    fitted = first_guess() if options.afresh else json.loads(options.file.read_text())
    rng, recent = Random(options.seed), []
    for number in range(options.rounds):
        evaluators = {name: Evaluator(weights) for name, weights in fitted.items()}
        labels = [f"tune {options.seed} {number} {game}" for game in range(options.games)]
        games = [play(TABLES[game % len(TABLES)], evaluators, label) for game, label in enumerate(labels)]
        print(f"round {number + 1}: log loss {log_loss(games, evaluators):.4f} on its new games", flush=True)
        recent = (recent + games)[-3 * options.games :]
        for _ in range(options.passes):
            found = training_targets(recent, {name: Evaluator(weights) for name, weights in fitted.items()})
            fitted = {name: fit(weights, found[name], options.rate, rng) for name, weights in fitted.items()}
        rounded = {name: {term: round(value, 3) for term, value in own.items()} for name, own in fitted.items()}
        options.file.write_text(json.dumps(rounded, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
