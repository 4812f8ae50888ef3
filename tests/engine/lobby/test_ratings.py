from random import Random

import pytest
from msgspec.structs import replace

from engine.game import Result
from engine.lobby.accounts.ratings import Competitor, Skill, faded, rate
from engine.lobby.records.outcome import REAL_PLAY, outcome_of
from engine.lobby.records.record import Ending, Move, RecordedPlayer, unfinished
from tests.support.matches import play_match

BLANK = play_match(moves=0)
KINDS = {"a": "account", "g": "guest", "p": "program", "b": "bot"}


def match(kinds, how, *, absent=(), out=(), idle=(), **fields):
    """`kinds` has a letter for each seat. `how` is each seat's place, or the manner of an early end.

    All but the `idle` seats have really played.
    """
    if isinstance(how, str):
        ending = Ending(0, how, unfinished(len(kinds), how), absent, out)
    else:
        ending = Ending(
            0, "played", Result(tuple(s for s, place in enumerate(how) if place == 1), how, ""), absent, out
        )
    moves = tuple(Move(seat, {}, "person") for seat in range(len(kinds)) if seat not in idle) * REAL_PLAY
    seats = tuple(RecordedPlayer(kind, KINDS[kind]) for kind in kinds)
    return replace(BLANK, seats=seats, moves=moves, ending=ending, **fields)


def changes(record, skills=None):
    skills = skills or dict.fromkeys(range(len(record.seats)), Skill())
    return changes_among(record, {seat: Competitor(skill, matches=5) for seat, skill in skills.items()})


def changes_among(record, competitors):
    return {seat: new.skill.rating - competitors[seat].skill.rating for seat, new in rate(record, competitors).items()}


def outcomes(record):
    return list(outcome_of(record).outcomes)


def test_ratings_start_at_1000_and_equals_with_a_record_trade_53_points():
    assert Skill().rating == 1000
    assert changes(match("aa", (2, 1))) == {0: -53, 1: 53}


def test_a_better_place_earns_more():
    change = changes(match("aaaa", (3, 1, 4, 2)))
    assert change[1] > change[3] > change[0] > change[2]


def test_an_upset_moves_ratings_more_than_a_favourites_win():
    skills = {0: Skill(35, 4), 1: Skill(20, 4)}
    assert changes(match("aa", (2, 1)), skills)[1] > changes(match("aa", (1, 2)), skills)[0] > 0


def test_only_accounts_are_rated_and_only_against_each_other():
    assert changes(match("bagpa", (1, 5, 2, 3, 4))) == {1: -53, 4: 53}


@pytest.mark.parametrize(
    "record",
    [
        match("ab", (1, 2)),
        match("agp", (1, 2, 3)),
        match("aa", (1, 2), rated=False),
        match("aa", "closed", walked_out=(0,)),
        match("aa", "abandoned", absent=(0, 1)),
        match("aag", "abandoned", absent=(0, 1), walked_out=(2,)),
    ],
)
def test_some_matches_do_not_count(record):
    assert changes(record) == {}


def test_walking_out_is_a_loss_even_if_the_stand_in_wins():
    record = match("aa", (1, 2), walked_out=(0,))
    assert (changes(record), outcomes(record)) == ({0: -53, 1: 53}, ["walked out", "won"])


def test_the_last_to_walk_out_loses_nothing_and_gains_nothing():
    assert changes(match("aa", "abandoned", walked_out=(1, 0))) == {0: 0, 1: -53}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (match("aab", (1, 1, 3)), ["won", "won", "lost"]),
        (match("ab", (2, 1)), ["lost", "won"]),
        (match("aa", (1, 2), absent=(0,)), ["walked out", "won"]),
        (match("aga", (1, 2, 3), walked_out=(0,)), ["walked out", "won", "lost"]),
        (match("aab", (3, 2, 1), walked_out=(1,)), ["won", "walked out", "lost"]),
        (match("aab", (3, 2, 1), walked_out=(1,), out=(5, None, None)), ["lost", "walked out", "won"]),
        (match("aa", (2, 1), absent=(1,), out=(2 * REAL_PLAY, None)), ["won", "walked out"]),
        (match("aa", (2, 1), absent=(1,), out=(5, None)), ["lost", "walked out"]),
        (match("aab", "abandoned", out=(5, None, None), absent=(1,)), ["lost", "unfinished", "unfinished"]),
        (match("aa", "abandoned", walked_out=(0,), absent=(1,)), ["walked out", "won"]),
        (match("aa", "abandoned", absent=(0, 1)), ["unfinished", "unfinished"]),
        (match("ab", "abandoned", absent=(0,)), ["unfinished", "unfinished"]),
        (match("aa", "closed", walked_out=(0,)), ["walked out", "unfinished"]),
    ],
)
def test_outcomes(record, expected):
    assert outcomes(record) == expected


def test_a_win_never_lowers_a_rating_and_a_last_place_or_a_walk_out_never_raises_one():
    rng = Random(1)
    for _ in range(2000):
        seats = range(rng.randint(2, 6))
        scores = [rng.randrange(4) for _ in seats]
        places = tuple(1 + sum(other > own for other in scores) for own in scores)
        record = match("a" * len(seats), places, walked_out=tuple(rng.sample(seats, rng.choice((0, 0, 1, 2)))))
        change = changes(record, {seat: Skill(rng.uniform(0, 50), rng.uniform(1, 8.4)) for seat in seats})
        places = outcome_of(record).result.places
        for seat, result in enumerate(outcomes(record)):
            if result == "won":
                assert change[seat] >= 0
            elif result == "walked out" or places[seat] == max(places):
                assert change[seat] <= 0


def test_even_players_stay_near_1000_and_a_better_one_rises_above_them():
    rng, skills = Random(2), dict.fromkeys(range(3), Skill())
    for _ in range(400):
        scores = [rng.gauss(strength, 1) for strength in (1, 0, 0)]
        record = match("aaa", tuple(1 + sum(other > own for other in scores) for own in scores))
        rated = rate(record, {seat: Competitor(skill, matches=5) for seat, skill in skills.items()})
        skills = {seat: new.skill for seat, new in rated.items()}
    better, *even = (skill.rating for skill in skills.values())
    assert 850 < min(even) <= max(even) < better - 50 < 1150


def test_a_newcomer_is_worth_a_fifth_and_each_recent_meeting_takes_two_fifths_off():
    def gain(own, opponent):
        return changes_among(match("aa", (1, 2)), {0: own, 1: opponent})[0]

    regular = Competitor(matches=5)
    assert gain(regular, Competitor(matches=4)) == 11
    assert gain(Competitor(newcomers_met=1), Competitor()) == 6
    assert [gain(Competitor(meetings={1: count}), regular) for count in (0, 1, 2, 10)] == [53, 32, 19, 0]
    assert faded(4, 8 * 24 * 3600) == 1


def test_an_opponent_who_never_really_played_gives_nothing_and_still_pays_for_it():
    assert changes(match("aa", (1, 2), idle=(1,), walked_out=(1,))) == {1: -53}
    assert changes(match("aa", (1, 2), idle=(1,))) == {1: -53}


def test_walking_out_never_ends_better_than_staying_would_have_in_any_place():
    rng = Random(3)
    for _ in range(1500):
        seats = range(rng.randint(2, 5))
        scores = [rng.randrange(4) for _ in seats]
        places = tuple(1 + sum(other > own for other in scores) for own in scores)
        competitors = {
            seat: Competitor(
                Skill(rng.uniform(10, 40), rng.uniform(1, 8.4)),
                rng.choice((0, 9)),
                {other: rng.choice((0, 3)) for other in seats},
            )
            for seat in seats
        }
        others = rng.sample(seats[1:], rng.choice((0, 0, 1)))
        idle = [seat for seat in seats if rng.random() < 0.3]
        staying = match("a" * len(seats), places, idle=idle, walked_out=tuple(others))
        others.insert(rng.randint(0, len(others)), 0)
        for leaving in (
            replace(staying, walked_out=tuple(others)),
            replace(staying, ending=replace(staying.ending, absent=(0,))),
        ):
            assert changes_among(leaving, competitors)[0] <= min(changes_among(staying, competitors).get(0, 0), 0)
