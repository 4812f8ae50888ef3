"""An optional extension of the game protocol: positions from real play whose best answer can be proved.

A puzzle states a goal, and every answer is priced against that goal in exact fractions. See docs/daily.md.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from hashlib import sha256
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from engine.analysis import analysis_of
from engine.game import AnyGame, Refused, Seat
from engine.match import Match

PUZZLES_A_DAY = 5
_MOST_MATCHES = 5_000
_EVENTS_KEPT = 12
_WIN_CHANCE_SLACK = 0.02
"""How far the answer may fall short of the best estimated chance to win, which is that uncertain."""


class PuzzleKind(Protocol):
    """One sort of question. A game lists its own in its `puzzles` attribute."""

    answers: range
    """How many different answers a position must offer. The more, the harder it is taken to be."""
    margin: Fraction
    """How far ahead of the next answer the best must be, in the unit of `worth`."""

    varieties: tuple[Hashable, ...]
    """One is drawn by lot and the answer must be of it, or the commonest would be right nearly every day."""

    def variety_of(self, action: Any) -> Hashable: ...

    def start(self, rng: Random) -> tuple[Any, int]:
        """The options and the number of seats for a match in which to look."""

    def fits(self, view: Any) -> bool:
        """Whether the viewer, who is awaited, faces this question, and `worth` is exact for it."""

    def goal(self, view: Any, names: Sequence[str]) -> str: ...

    def answer_of(self, view: Any, action: Any) -> Hashable:
        """Equal for actions that are one answer, such as rerolling either of two like dice."""

    def worth(self, view: Any, action: Any) -> Fraction:
        """How well the action meets the goal. More is better."""

    def reason(self, view: Any, action: Any, names: Sequence[str]) -> str:
        """A sentence with the figure behind `worth`."""


class Puzzle(Struct, frozen=True):
    """A match stopped at one seat's question, and the answer. The match holds hidden cards: no screen gets it."""

    kind: PuzzleKind
    match: Match
    seat: Seat
    best: Any
    events: tuple[Any, ...]
    """The latest few that led here."""

    @property
    def view(self) -> Any:
        return self.match.view(self.seat)

    def is_solved_by(self, action: object) -> bool:
        """Raises `IllegalAction` for what the rules do not allow."""
        self.match.play(self.seat, action)
        return self.kind.answer_of(self.view, action) == self.kind.answer_of(self.view, self.best)

    def solution(self, names: Sequence[str]) -> str:
        analysis = analysis_of(self.match.game)
        assert analysis is not None
        move = analysis.describe(self.view, self.best, names)
        return f"The answer: {move}. {self.kind.reason(self.view, self.best, names)}"


def daily_puzzles(games: Sequence[AnyGame], seed: bytes) -> tuple[Puzzle, ...]:
    """The easiest first. It plays whole matches: run it as a job."""
    kinds = [(game, kind) for game in games for kind in getattr(game, "puzzles", ())]
    if len(kinds) < PUZZLES_A_DAY:
        raise Refused("The games of this room have no daily five.")
    chosen = sorted(Random(seed).sample(kinds, PUZZLES_A_DAY), key=lambda pair: pair[1].answers.start)
    return tuple([find_puzzle(*pair, sha256(seed + bytes([place])).digest()) for place, pair in enumerate(chosen)])


def find_puzzle(game: AnyGame, kind: PuzzleKind, seed: bytes) -> Puzzle:
    """Bots play matches with the built-in deck until one passes through such a position."""
    rng = Random(seed)
    variety = rng.choice(kind.varieties)
    for _ in range(_MOST_MATCHES):
        options, seats = kind.start(rng)
        match = Match.start(game, options, game.builtin_deck(), seats, rng.randbytes(32))
        found = [(one, seat, events) for one, seat, events in _questions(match, rng) if kind.fits(one.view(seat))]
        rng.shuffle(found)
        for one, seat, events in found:
            if (best := _clearly_best(kind, one, seat, variety)) is not None:
                return Puzzle(kind, one, seat, best, events)
    raise Refused("No position could be found for today.")


def _questions(match: Match, rng: Random) -> Iterator[tuple[Match, Seat, tuple[Any, ...]]]:
    events = match.events
    while match.result is None:
        seat = rng.choice(match.awaited)
        yield match, seat, events
        match = match.play(seat, match.game.choose("normal", match.view(seat), match.legal_actions(seat), rng))
        events = (*events, *match.events)[-_EVENTS_KEPT:]


def _clearly_best(kind: PuzzleKind, match: Match, seat: Seat, variety: Hashable) -> Any:
    """None unless one answer is ahead by the margin, is not the default, and is also sound play."""
    view, prompt, legal = match.view(seat), match.prompt(seat), match.legal_actions(seat)
    answers: dict[Hashable, Any] = {}
    for action in legal:
        answers.setdefault(kind.answer_of(view, action), action)
    if prompt is None or len(answers) not in kind.answers:
        return None
    worths = {action: kind.worth(view, action) for action in answers.values()}
    best, second = sorted(worths, key=worths.__getitem__, reverse=True)[:2]
    answer = kind.answer_of(view, best)
    if worths[best] - worths[second] < kind.margin or answer == kind.answer_of(view, prompt.default):
        return None
    if kind.variety_of(best) != variety:
        return None
    analysis = analysis_of(match.game)
    assert analysis is not None
    prices = analysis.prices(view, legal)
    own = max(price.win_chance for price in prices if kind.answer_of(view, price.action) == answer)
    return best if own >= max(price.win_chance for price in prices) - _WIN_CHANCE_SLACK else None
