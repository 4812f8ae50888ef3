"""How a person's time goes against three `normal` bots: real questions, waiting, and the longest wait.

    python -m tests.bench.measure_waiting stand --games 40

A scripted player sits at a real table, on a real store, with default settings and an injected clock. They are asked
whatever the table page asks, sit through every animation, and play as the `normal` bot would. The count stops when
they are out.
"""

import argparse
import asyncio
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.stand import PASS, CardWindow, NopeWindow, RerollAllDice, RerollOneDie
from tests.support.lobby import without_fsync
from tests.support.ui import UiHarness

THINKING = (2.5, 1.0)
"""Seconds that the player takes over a real choice, and to dismiss a prompt that holds none."""
THROWS = 12
"""How often a card that rerolls is tried, to see whether it can save anything."""


@dataclass
class Tally:
    """Totals over some games. `prompts`, `real` and `saving` count those on other players' turns."""

    prompts: int = 0
    real: int = 0
    saving: int = 0
    thinking: float = 0.0
    waits: list[float] = field(default_factory=list)

    @property
    def waiting_share(self):
        return sum(self.waits) / (sum(self.waits) + self.thinking)


def played_out(match, seat, action, entropy=""):
    """The table once the action is played and everyone takes the defaults, up to the roll or the end of the turn."""
    start = match.state.table
    match = match.play(seat, action, entropy)
    while match.result is None and (table := match.state.table).turn == start.turn and table.step >= start.step:
        if start.step == 1 and table.step > 1:
            break
        mover = match.awaited[0]
        match = match.play(mover, match.prompt(mover).default)
    return match.state.table


def ways_to_gain(match, seat):
    """How legal plays can end this turn better than a pass, found by playing each one out under the rules.

    A prompt is a real choice if there is a way. None of the code that decides whether to ask is used.
    """
    before = match.state.table

    def outcome(action, entropy=""):
        after = played_out(match, seat, action, entropy)
        if before.step == 1:
            return {
                "fewer dice": -after.dice_due if after.turn == before.turn else 0,
                "fewer turns": -after.extra_turns,
            }
        own = after.players[seat].cards_left
        return {"card saved": own, "knock-out": -len(after.living), "fewer turns": after.active != before.active}

    passed, ways = outcome(PASS), set()
    for play in match.legal_actions(seat):
        for throw in range(THROWS if isinstance(play, RerollOneDie | RerollAllDice) else 1):
            ways.update(way for way, figure in outcome(play, str(throw)).items() if figure > passed[way])
    return ways


async def play(harness, game, tally, thinking, settings):
    navigator, _ = harness._navigator("ada", "", True, None, plain=False)
    for name, value in settings.items():
        navigator.choose_setting(name, value)
    session, clock, rng = navigator.session, harness.clock, Random(1)
    session.play_bots(game, ["normal"] * 3)
    await harness.settle()
    page, queue, since = navigator.base, session.table.live_match.move_queue, clock.now()
    seat = page.table.seat
    while not queue.result and not page.game.is_out(queue.match.state, seat):
        if not (page.awaits_answer and page.question().choices):
            frame = page.next_frame_in()
            if not clock.fire_next(clock.now() + (frame or 60)):
                assert frame, "the table is stuck"
                clock.time += frame
            await harness.settle()
            continue
        tally.waits.append(clock.now() - since)
        asked, view, real = page.table, page.table.position, True
        if isinstance(view.phase, CardWindow | NopeWindow) and view.active != seat:
            ways = ways_to_gain(queue.match, seat)
            real = bool(ways)
            tally.saving += "card saved" in ways
            tally.prompts += 1
            tally.real += real
        began = clock.now()
        # A bot may close the question first, which ends the thinking too.
        while page.table.prompt == asked.prompt and clock.fire_next(began + thinking[not real]):
            await harness.settle()
        if page.table.prompt == asked.prompt:
            clock.time = began + thinking[not real]
            session.act(asked.prompt.id, page.game.choose("normal", page.table.position, page.table.legal, rng))
            await harness.settle()
        tally.thinking += clock.now() - began
        since = clock.now()
    tally.waits.append(clock.now() - since)
    session.leave()
    navigator.end()


async def measure(game, games, seed=1, thinking=THINKING, **settings):
    tally = Tally()
    for number in range(games):
        with TemporaryDirectory() as folder, patch.object(secrets, "token_bytes", Random(f"{seed} {number}").randbytes):
            with without_fsync():
                harness = UiHarness(Path(folder), pace=1.0)
            await play(harness, game, tally, thinking, settings)
            await harness.close()
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=("stand", "chance"))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--thinking", type=float, nargs=2, default=THINKING, metavar=("REAL", "EMPTY"))
    options = parser.parse_args()
    tally = asyncio.run(measure(options.game, options.games, options.seed, options.thinking))
    if tally.prompts:
        print(f"real choices on others' turns: {tally.real} of {tally.prompts}, {tally.real / tally.prompts:.0%}")
        print(f"those that could save a card at once: {tally.saving / tally.prompts:.0%}")
    waiting, thinking = sum(tally.waits) / options.games, tally.thinking / options.games
    print(f"waiting: {tally.waiting_share:.0%} ({waiting:.0f} s a game, against {thinking:.0f} s of thinking)")
    print(f"longest wait: {max(tally.waits):.1f} s, in {len(tally.waits)} waits")


if __name__ == "__main__":
    main()
