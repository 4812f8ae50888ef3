"""What a finished match means for each seat: its outcome, and its new rating."""

from collections.abc import Mapping

from msgspec import Struct
from openskill.models import PlackettLuce

from engine.game import Seat
from engine.lobby.records.record import Record, standings
from engine.lobby.views import Outcome

FIRST_RATING = 1000
_POINTS_PER_MU = 20
_MODEL = PlackettLuce()


class Skill(Struct, frozen=True):
    """What openskill believes of a player: a mean and its uncertainty."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The mean alone. The usual mean less three sigmas can rise after a loss, as the uncertainty shrinks."""
        return FIRST_RATING + round((self.mu - _MODEL.mu) * _POINTS_PER_MU)


def outcome(record: Record, seat: Seat) -> Outcome:
    """To stay is to win if the rules say so, or if every other person walked out. docs/formats.md has the table."""
    assert record.ending is not None
    ending = record.ending
    gone = {*record.walked_out, *(ending.absent if ending.manner == "played" else ())}
    if seat in gone:
        return "walked out"
    if ending.manner == "closed":
        return "unfinished"
    rivals = {other for other, player in enumerate(record.seats) if other != seat and player.kind != "bot"}
    if seat in ending.result.winners or (rivals and rivals <= gone):
        return "won"
    return "lost" if ending.manner == "played" else "unfinished"


def rate(record: Record, skills: Mapping[Seat, Skill]) -> dict[Seat, Skill]:
    """The new skill of each seat that the match counts for, among those in `skills`. Empty if it counts for none."""
    assert record.ending is not None
    seats = [seat for seat in skills if record.seats[seat].kind == "account"]
    if not record.rated or len(seats) < 2 or record.ending.manner == "closed":
        return {}
    places = standings(record)
    best, worst = min(places[seat] for seat in seats), max(places[seat] for seat in seats)
    if best == worst and record.ending.manner == "abandoned":
        return {}
    teams = [[_MODEL.rating(skills[seat].mu, skills[seat].sigma)] for seat in seats]
    rated = {}
    for seat, (after,) in zip(seats, _MODEL.rate(teams, ranks=[places[seat] for seat in seats]), strict=True):
        before, mu, result = skills[seat].mu, after.mu, outcome(record, seat)
        # The model alone can mark down a favourite who shares first place, and reward an outsider who leaves.
        if result == "won" or places[seat] == best:
            mu = max(mu, before)
        if result == "walked out" or (result != "won" and places[seat] == worst):
            mu = min(mu, before)
        rated[seat] = Skill(mu, after.sigma)
    return rated
