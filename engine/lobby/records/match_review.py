"""A finished match looked back on: the game's own review, and each seat's costliest decisions."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any

from engine.analysis import AnyAnalysis, Comparison, Unit, analysis_of, compare, cost_text
from engine.game import AnyGame, Review, Seat, Step, Value, has_real_choice, prompt_kind
from engine.lobby.records.record import Record, replay
from engine.match import Match, read_action
from engine.wording import counted

LISTED = 10
"""For each seat, of its own mistakes, and again of those made for it."""

_UNITS: dict[Unit, str] = {
    "dollars": "A cost is the cash given up on average, whatever the dice then did.",
    "points": "A point is 1% of the chance to win, whatever the dice then did.",
}


class Mistake(Value, frozen=True):
    """A move for which there was a better one."""

    move: int
    """Counted from 1."""
    seat: Seat
    by: str
    """Who made it: "person", "clock" or "bot", as in the record."""
    is_own: bool
    """False if the clock or a stand-in made it for the seat."""
    comparison: Comparison[Any]
    played_text: str
    better_text: str

    @property
    def label(self) -> str:
        mover = "" if self.is_own else ", by the clock" if self.by == "clock" else ", by a stand-in"
        return f"Move {self.move}{mover}: {self.played_text}"

    @property
    def cost_text(self) -> str:
        return cost_text(self.comparison.cost, self.comparison.played.unit, exact=self.comparison.exact)

    @property
    def advice(self) -> str:
        return f"Better to {self.better_text.removesuffix('!')}. {self.comparison.better.reason}"


class MatchReview(Value, frozen=True):
    review: Review
    unit: Unit | None = None
    """None for a game with no analysis."""
    mistakes: tuple[Mistake, ...] = ()
    """The costliest first."""
    totals: tuple[str, ...] = ()
    """For each seat, all its own mistakes together, listed or not, such as "3 mistakes, $900 in all"."""

    def paragraphs(self, names: Sequence[str]) -> list[str]:
        """All but the chart and the list of mistakes."""
        lines = [*self.review.turning_points, *self.review.verdicts] or ["The game ended too soon to tell."]
        if self.unit:
            lines.append(f'{_UNITS[self.unit]} A figure with "about" is an estimate.')
            lines += [f"{name}: {total}." for name, total in zip(names, self.totals, strict=True)]
        return lines

    def mistakes_of(self, seat: Seat) -> list[Mistake]:
        """Its own come first."""
        return sorted((one for one in self.mistakes if one.seat == seat), key=lambda one: not one.is_own)


def review_job(game: AnyGame, record: Record) -> tuple[Callable[[], MatchReview], Hashable]:
    """The job that reviews a match, and the key under which it is shared."""
    return partial(review_match, game, record), ("review", record.id, record.seats)


def review_match(game: AnyGame, record: Record) -> MatchReview:
    """It takes up to a few seconds, so it is run as a job. `Refused` if the record breaks the rules."""
    matches, names = list(replay(game, record)), [seat.name for seat in record.seats]
    actions = [read_action(game, move.action) for move in record.moves]
    seats = [None, *(move.seat for move in record.moves)]
    steps = [
        Step(seat, action, match.state, match.events)
        for seat, action, match in zip(seats, [None, *actions], matches, strict=True)
    ]
    review = game.review(steps, names)
    if (analysis := analysis_of(game)) is None:
        return MatchReview(review)
    found = sorted(_mistakes(analysis, record, matches, actions), key=lambda one: (-one.comparison.cost, one.move))
    groups: dict[tuple[Seat, bool], list[Mistake]] = {}
    for mistake in found:
        groups.setdefault((mistake.seat, mistake.is_own), []).append(mistake)
    listed = {mistake.move for group in groups.values() for mistake in group[:LISTED]}
    totals = tuple(_total(groups.get((seat, True), []), analysis.unit) for seat in range(len(names)))
    return MatchReview(review, analysis.unit, tuple(one for one in found if one.move in listed), totals)


def _mistakes(
    analysis: AnyAnalysis, record: Record, matches: Sequence[Match], actions: Sequence[Any]
) -> Iterator[Mistake]:
    names = [seat.name for seat in record.seats]
    next_views: dict[Seat, Any] = {}
    for index in reversed(range(len(actions))):
        move, match, played = record.moves[index], matches[index], actions[index]
        view, next_view = match.view(move.seat), next_views.get(move.seat)
        next_views[move.seat] = view
        if next_view is not None and analysis.is_superseded(view, played, next_view):
            continue
        legal = match.legal_actions(move.seat)
        if len(legal) < 2 or _was_never_asked(match, move.seat, view, played):
            continue
        comparison = compare(analysis, view, legal, played)
        if comparison.cost >= analysis.least_cost:
            is_own = move.by == "person" or record.seats[move.seat].kind == "bot"
            texts = (analysis.describe(view, action, names) for action in (played, comparison.better.action))
            yield Mistake(index + 1, move.seat, move.by, is_own, comparison, *texts)


def _was_never_asked(match: Match, seat: Seat, view: Any, played: Any) -> bool:
    """The table passes for a person who has no real choice."""
    prompt = match.prompt(seat)
    if prompt is None or played != prompt.default or not prompt_kind(match.game, prompt).is_reaction:
        return False
    return not has_real_choice(match.game, view, seat)


def _total(mistakes: Sequence[Mistake], unit: Unit) -> str:
    if not mistakes:
        return "no mistakes"
    cost, exact = sum(one.comparison.cost for one in mistakes), all(one.comparison.exact for one in mistakes)
    return f"{counted(len(mistakes), 'mistake')}, {cost_text(cost, unit, exact=exact)} in all"
