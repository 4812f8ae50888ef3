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
"""From a view, the legal actions and a whim to the action chosen."""

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations.


class Contest(Struct, frozen=True):
    """Everything that decides a run. Each game in it depends on this and on its own number alone."""

    game: AnyGame
    options: object
    deck: object
    bots: tuple[tuple[str, Bot], ...]
    """Each with the name to report it under."""
    seed: int

    @classmethod
    def between(cls, game: AnyGame, deck: object, levels: Sequence[Level], seed: int) -> "Contest":
        """The game's own bots under its default options, or `Refused` if they cannot play that."""
        if not game.min_seats <= len(levels) <= game.max_seats:
            raise Refused(f"{game.title} takes {game.min_seats} to {game.max_seats} bots, not {len(levels)}.")
        bots = tuple((level, partial(game.choose, level)) for level in levels)
        contest = cls(game, game.options_type(), deck, bots, seed)
        contest.start(0)
        return contest

    def seat_of(self, bot: int, number: int) -> Seat:
        """Everyone moves one seat clockwise from one game to the next."""
        return (bot + number) % len(self.bots)

    def start(self, number: int) -> Match:
        return Match.start(self.game, self.options, self.deck, len(self.bots), self.key("dice", number))

    def key(self, purpose: str, number: int) -> bytes:
        return sha256(f"{purpose} {self.seed} {number}".encode()).digest()


class Outcome(Struct, frozen=True):
    number: int
    winners: tuple[Seat, ...]
    traits: tuple[str | None, ...]
    actions: int


class Standing(Struct, frozen=True):
    """How a bot, a seat or a trait fared."""

    name: str
    games: int
    wins: float
    """A win shared by n seats counts 1/n for each."""
    win_rate: float
    interval: tuple[float, float]
    advantage: float
    """The win rate less an even share of the games that anyone won."""


class Length(Struct, frozen=True):
    """Actions in a game, passes included."""

    mean: float
    median: int
    shortest: int
    longest: int


class Report(Struct, frozen=True):
    game: str
    rules_version: int
    seed: int
    games: int
    shared_wins: int
    no_winner: int
    actions: Length
    bots: tuple[Standing, ...]
    seats: tuple[Standing, ...]
    traits: tuple[Standing, ...]


def play(contest: Contest, number: int) -> Outcome:
    seated = {contest.seat_of(place, number): bot for place, (_, bot) in enumerate(contest.bots)}
    rng = Random(contest.key("whim", number))
    match = contest.start(number)
    while (result := match.result) is None:
        # In an open auction or window the first to speak matters, so taking seats in order would favour some.
        seat = rng.choice(match.awaited)
        match = match.play(seat, seated[seat](match.view(seat), match.legal_actions(seat), rng))
    traits = tuple(contest.game.trait(match.state, seat) for seat in range(match.seats))
    return Outcome(number, result.winners, traits, match.moves)


def summarise(contest: Contest, outcomes: Iterable[Outcome]) -> Report:
    """The report on one game or more. Sums are exact, so the order of the outcomes cannot change a digit."""
    bots, seats = [_Tally() for _ in contest.bots], [_Tally() for _ in contest.bots]
    traits: dict[str, _Tally] = {}
    lengths: Counter[int] = Counter()
    winner_counts: Counter[int] = Counter()
    for outcome in outcomes:
        lengths[outcome.actions] += 1
        winner_counts[len(outcome.winners)] += 1
        for place, bot in enumerate(bots):
            seat = contest.seat_of(place, outcome.number)
            share = Fraction(1, len(outcome.winners)) if seat in outcome.winners else Fraction(0)
            bot.add(share)
            seats[seat].add(share)
            if (trait := outcome.traits[seat]) is not None:
                traits.setdefault(trait, _Tally()).add(share)
    games = lengths.total()
    even = Fraction(games - winner_counts[0], games * len(seats))
    return Report(
        game=contest.game.name,
        rules_version=contest.game.rules_version,
        seed=contest.seed,
        games=games,
        shared_wins=games - winner_counts[0] - winner_counts[1],
        no_winner=winner_counts[0],
        actions=_length(lengths),
        bots=tuple(tally.standing(name, even) for (name, _), tally in zip(contest.bots, bots, strict=True)),
        seats=tuple(tally.standing(f"seat {number}", even) for number, tally in enumerate(seats, 1)),
        traits=tuple(traits[name].standing(name, even) for name in sorted(traits)),
    )


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval. Split wins vary less than whole ones, so with them it errs on the wide side."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (centre - reach if wins > 0 else 0.0), (centre + reach if wins < games else 1.0)


class _Tally(Struct):
    games: int = 0
    wins: Fraction = Fraction(0)

    def add(self, share: Fraction) -> None:
        self.games += 1
        self.wins += share

    def standing(self, name: str, even: Fraction) -> Standing:
        wins, rate = float(self.wins), self.wins / self.games
        return Standing(name, self.games, wins, float(rate), wilson(wins, self.games), float(rate - even))


def _length(lengths: Counter[int]) -> Length:
    ordered = sorted(lengths.elements())
    return Length(sum(ordered) / len(ordered), ordered[len(ordered) // 2], ordered[0], ordered[-1])
