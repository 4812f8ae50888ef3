"""Bots against bots, many times over, and what the results say."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from hashlib import sha256
from math import sqrt
from random import Random
from typing import Any

from msgspec import Struct

from engine.game import AnyGame, Level, Refused, Seat
from engine.match import Match

Bot = Callable[[Any, Sequence[Any], Random], Any]
"""From a view, the legal actions and a random generator to the action chosen."""

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations.


class Simulation(Struct, frozen=True):
    """Everything that decides a run. Each game in it depends on this and on its own number alone."""

    game: AnyGame
    options: object
    deck: object
    bots: tuple[tuple[str, Bot], ...]
    """Each with the name to report it under."""
    seed: int

    @classmethod
    def between(
        cls, game: AnyGame, deck: object, levels: Sequence[Level], seed: int, options: object = None
    ) -> "Simulation":
        """The game's own bots under these options or its default ones, or `Refused` if they cannot play that."""
        if not game.min_seats <= len(levels) <= game.max_seats:
            raise Refused(f"{game.title} takes {game.min_seats} to {game.max_seats} bots, not {len(levels)}.")
        bots = tuple((level, partial(game.choose, level)) for level in levels)
        simulation = cls(game, options or game.options_type(), deck, bots, seed)
        simulation.start(0)
        return simulation

    def seat_of(self, bot: int, number: int) -> Seat:
        """Everyone moves one seat clockwise from one game to the next."""
        return (bot + number) % len(self.bots)

    def start(self, number: int) -> Match:
        return Match.start(self.game, self.options, self.deck, len(self.bots), self.key("dice", number))

    def key(self, purpose: str, number: int) -> bytes:
        return sha256(f"{purpose} {self.seed} {number}".encode()).digest()


class GameOutcome(Struct, frozen=True):
    """How one simulated game ended."""

    number: int
    winners: tuple[Seat, ...]
    traits: tuple[str | None, ...]
    actions: int


class WinStats(Struct, frozen=True):
    """How a bot, a seat or a trait fared."""

    name: str
    games: int
    wins: float
    """A win shared by n seats counts 1/n for each."""
    win_rate: float
    interval: tuple[float, float]
    advantage: float
    """The win rate less an even share of the games that anyone won."""


class GameLength(Struct, frozen=True):
    """Actions in a game, passes included."""

    mean: float
    median: int
    shortest: int
    longest: int


class Report(Struct, frozen=True):
    """The results of a whole run. Its JSON is published."""

    game: str
    rules_version: int
    seed: int
    games: int
    shared_wins: int
    no_winner: int
    actions: GameLength
    bots: tuple[WinStats, ...]
    seats: tuple[WinStats, ...]
    traits: tuple[WinStats, ...]


def play(simulation: Simulation, number: int) -> GameOutcome:
    seated = {simulation.seat_of(place, number): bot for place, (_, bot) in enumerate(simulation.bots)}
    rng = Random(simulation.key("whim", number))  # Another label would change what every seed reports.
    match = simulation.start(number)
    while (result := match.result) is None:
        # In an open auction or window the first to speak matters, so taking seats in order would favour some.
        seat = rng.choice(match.awaited)
        match = match.play(seat, seated[seat](match.view(seat), match.legal_actions(seat), rng))
    traits = tuple(simulation.game.trait(match.state, seat) for seat in range(match.seats))
    return GameOutcome(number, result.winners, traits, match.moves)


def summarise(simulation: Simulation, outcomes: Iterable[GameOutcome]) -> Report:
    """The report on one game or more. Sums are exact, so the order of the outcomes cannot change a digit."""
    bots, seats = [_WinCounter() for _ in simulation.bots], [_WinCounter() for _ in simulation.bots]
    traits: dict[str, _WinCounter] = {}
    lengths: Counter[int] = Counter()
    winner_counts: Counter[int] = Counter()
    for outcome in outcomes:
        lengths[outcome.actions] += 1
        winner_counts[len(outcome.winners)] += 1
        for place, bot in enumerate(bots):
            seat = simulation.seat_of(place, outcome.number)
            share = Fraction(1, len(outcome.winners)) if seat in outcome.winners else Fraction(0)
            bot.add(share)
            seats[seat].add(share)
            if (trait := outcome.traits[seat]) is not None:
                traits.setdefault(trait, _WinCounter()).add(share)
    games = lengths.total()
    even = Fraction(games - winner_counts[0], games * len(seats))
    return Report(
        game=simulation.game.name,
        rules_version=simulation.game.rules_version,
        seed=simulation.seed,
        games=games,
        shared_wins=games - winner_counts[0] - winner_counts[1],
        no_winner=winner_counts[0],
        actions=_length(lengths),
        bots=tuple(counter.stats(name, even) for (name, _), counter in zip(simulation.bots, bots, strict=True)),
        seats=tuple(counter.stats(f"seat {number}", even) for number, counter in enumerate(seats, 1)),
        traits=tuple(traits[name].stats(name, even) for name in sorted(traits)),
    )


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval. Split wins vary less than whole ones, so with them it errs on the wide side."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half_width = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - half_width if wins > 0 else 0.0), (centre + half_width if wins < games else 1.0)


class _WinCounter(Struct):
    """Adds up games and shares of wins, exactly."""

    games: int = 0
    wins: Fraction = Fraction(0)

    def add(self, share: Fraction) -> None:
        self.games += 1
        self.wins += share

    def stats(self, name: str, even: Fraction) -> WinStats:
        wins, rate = float(self.wins), self.wins / self.games
        return WinStats(name, self.games, wins, float(rate), wilson(wins, self.games), float(rate - even))


def _length(lengths: Counter[int]) -> GameLength:
    ordered = sorted(lengths.elements())
    return GameLength(sum(ordered) / len(ordered), ordered[len(ordered) // 2], ordered[0], ordered[-1])
