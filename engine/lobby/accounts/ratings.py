"""What a finished match does to ratings. docs/ratings.md gives the reasons."""

from collections.abc import Mapping

from msgspec import Struct
from openskill.models import PlackettLuce

from engine.game import Seat
from engine.lobby.records.outcome import MatchOutcome, outcome_of, outlasted, really_played
from engine.lobby.records.record import Record
from engine.lobby.session import RECORD_MATCHES

FIRST_RATING = 1000
_POINTS_PER_MU = 20
_MODEL = PlackettLuce()
_NEWCOMER_WORTH = 0.2
_REPEAT_WORTH = 0.6
"""Each recent meeting multiplies an opponent's worth by this."""
_MEETING_HALF_LIFE = 4 * 24 * 3600


class Skill(Struct, frozen=True):
    """What openskill believes of a player: a mean and its uncertainty."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The mean alone. The usual mean less three sigmas can rise after a loss, as the uncertainty shrinks."""
        return FIRST_RATING + round((self.mu - _MODEL.mu) * _POINTS_PER_MU)


class Competitor(Struct, frozen=True):
    """An account as a match finds it."""

    skill: Skill = Skill()
    matches: int = 0
    """Rated ones that they and an opponent really played."""
    meetings: Mapping[Seat, float] = {}
    """Their recent meetings with each other seat, by `faded`."""
    newcomers_met: float = 0
    """The same for all newcomers together, since a fresh key costs nothing."""

    @property
    def has_record(self) -> bool:
        return self.matches >= RECORD_MATCHES


class Rerating(Struct, frozen=True):
    """What one match does to one account."""

    skill: Skill
    met: tuple[Seat, ...]
    """The opponents with whom it was really played."""


def faded(meetings: float, seconds: float) -> float:
    """What a count of meetings comes to, this long after it was taken."""
    return float(meetings * 0.5 ** (max(seconds, 0) / _MEETING_HALF_LIFE))


def rate(record: Record, competitors: Mapping[Seat, Competitor]) -> dict[Seat, Rerating]:
    """For each seat that the match counts for. A seat moves by the mean of its weighted duels with the others."""
    assert record.ending is not None
    seats = [seat for seat in competitors if record.seats[seat].kind == "account"]
    if not record.rated or record.ending.manner == "closed":
        return {}
    outcome, played = outcome_of(record), {seat for seat in seats if really_played(record, seat)}
    places, rated = outcome.result.places, {}
    for seat in seats:
        own, others = competitors[seat], [other for other in seats if other != seat]
        counting = [other for other in others if _counts(record, outcome, seat, other, other in played)]
        if not counting:
            continue
        has_left, before = outcome.outcomes[seat] == "walked out", own.skill
        mu, sigma = before.mu, before.sigma
        for other in counting:
            if has_left:
                # The whole price of a loss, and nothing for being ahead: never more than staying would have brought.
                worth = 1.0 if places[other] < places[seat] else 0.0
            else:
                worth = _worth(own, other, competitors[other])
            after = _duel(before, competitors[other].skill, places[seat], places[other])
            mu += worth * (after.mu - before.mu) / len(others)
            sigma += worth * (after.sigma - before.sigma) / len(others)
        # A tie alone would mark down a favourite who shares first place, and reward an outsider who shares last.
        if outcome.outcomes[seat] == "won":
            mu = max(mu, before.mu)
        elif all(places[other] <= places[seat] for other in others):
            mu = min(mu, before.mu)
        met = [other for other in counting if other in played and seat in played]
        rated[seat] = Rerating(Skill(mu, sigma), tuple(met))
    return rated


def _counts(record: Record, outcome: MatchOutcome, seat: Seat, other: Seat, other_played: bool) -> bool:
    """Whether the duel with `other` counts for `seat`. A loss always does, or not playing would be a way out of it."""
    places, outcomes = outcome.result.places, outcome.outcomes
    if outcomes[seat] == "walked out" or places[other] < places[seat]:
        return True
    if outcomes[seat] == outcomes[other] == "unfinished":
        return False
    return other_played and (outcomes[other] != "walked out" or outlasted(record, seat, other))


def _worth(own: Competitor, seat: Seat, opponent: Competitor) -> float:
    if opponent.has_record:
        return float(_REPEAT_WORTH ** own.meetings.get(seat, 0))
    return float(_NEWCOMER_WORTH * _REPEAT_WORTH**own.newcomers_met)


def _duel(own: Skill, other: Skill, place: int, other_place: int) -> Skill:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in (own, other)]
    (after,), _ = _MODEL.rate(teams, ranks=[place, other_place])
    return Skill(after.mu, after.sigma)
