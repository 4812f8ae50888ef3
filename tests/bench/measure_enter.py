"""How often Enter alone wins against three `normal` bots, under the options that people's tables start with.

    python -m tests.bench.measure_enter stand --games 2000

The player takes the highlighted choice of the real `Question`, at its starting amount, and the table passes for them
where it would. `--player` puts Enter with no coach, or a bot, in that seat for comparison.
"""

import argparse
from random import Random

from engine.game import LEVELS, has_real_choice, preset_options
from engine.lobby.views import SeatView, TableView
from engine.registry import GAMES
from engine.simulation import Simulation, wilson
from tui.registry import GAME_UIS

SEATS = tuple(SeatView(name, "guest") for name in ("ada", "lin", "kim", "bo"))
MOST_KEYS = 10


def enter_alone(match, seat, *, coach):
    view, prompt, sent = match.view(seat), match.prompt(seat), []
    if not has_real_choice(match.game, view, seat):
        return prompt.default
    table = TableView(
        code="K7PM",
        game=match.game.name,
        status="playing",
        seats=SEATS,
        seat=seat,
        coach=coach,
        position=view,
        awaited=match.awaited,
        prompt=prompt,
        legal=tuple(match.legal_actions(seat)),
    )
    presenter = GAME_UIS[table.game].presenter(sent.append)
    for _ in range(MOST_KEYS):
        question = presenter.question(table)
        question.choices[question.default].choose()
        if sent:
            return sent[0]
    raise AssertionError(f"Enter leads nowhere: {question.text}")


def wins(name, player, games, seed=1):
    """Shared wins are split. The player moves one seat on from each game to the next."""
    game, won = GAMES[name], 0.0
    deals = Simulation(game, preset_options(game, "people"), game.builtin_deck(), (("", None),) * len(SEATS), seed)
    for number in range(games):
        match, mine, rng = deals.start(number), deals.seat_of(0, number), Random(f"{seed} {number}")
        while (result := match.result) is None:
            seat = rng.choice(match.awaited)
            if seat == mine and player not in LEVELS:
                action = enter_alone(match, seat, coach=player == "coach")
            else:
                level = player if seat == mine else "normal"
                action = game.choose(level, match.view(seat), match.legal_actions(seat), rng)
            match = match.play(seat, action)
        won += 1 / len(result.winners) if mine in result.winners else 0
    return won


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--player", choices=("coach", "no-coach", *LEVELS), default="coach")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    won = wins(options.game, options.player, options.games, options.seed)
    low, high = wilson(won, options.games)
    print(f"{options.game}, {options.player}: {won / options.games:.1%} ({low:.1%} to {high:.1%}) of {options.games}")


if __name__ == "__main__":
    main()
