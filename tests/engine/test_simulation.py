from collections import Counter

import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.registry import GAMES
from engine.simulation import GameLength, GameOutcome, Simulation, play, summarise, wilson


def simulation(name="chance", levels=("easy", "normal", "easy"), seed=1):
    return Simulation.between(GAMES[name], GAMES[name].builtin_deck(), levels, seed)


def wins(standings):
    return [(each.name, each.wins) for each in standings]


def test_wins_follow_a_bot_from_seat_to_seat_and_shared_ones_are_split():
    report = summarise(
        simulation(),
        [
            GameOutcome(0, winners=(0,), traits=("a", "b", None), actions=10),
            GameOutcome(1, winners=(1,), traits=("b", "a", None), actions=20),
            GameOutcome(2, winners=(0, 2), traits=("a", "c", "b"), actions=30),
            GameOutcome(3, winners=(), traits=("a", "b", None), actions=100),
        ],
    )
    assert wins(report.bots) == [("easy", 2.5), ("normal", 0.5), ("easy", 0)]
    assert wins(report.seats) == [("seat 1", 1.5), ("seat 2", 1), ("seat 3", 0.5)]
    assert wins(report.traits) == [("a", 2.5), ("b", 0.5), ("c", 0)]
    assert [each.games for each in report.traits] == [4, 4, 1]
    assert [each.win_rate for each in report.bots] == [0.625, 0.125, 0]
    assert [each.advantage for each in report.seats] == [0.125, 0, -0.125]
    assert (report.games, report.shared_wins, report.no_winner) == (4, 1, 1)
    assert report.actions == GameLength(mean=40, median=30, shortest=10, longest=100)


def test_the_order_of_outcomes_changes_no_digit():
    outcomes = [GameOutcome(n, tuple(range(1 + n * n % 3 + n % 2)), (f"t{n % 5}", None, None), n) for n in range(200)]
    assert summarise(simulation(), outcomes) == summarise(simulation(), outcomes[::-1])


@pytest.mark.parametrize(
    ("won", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_intervals_are_wilsons(won, games, interval):
    assert wilson(won, games) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_depends_on_the_seed_and_its_number_alone(name):
    first = [play(simulation(name), number) for number in range(3)]
    assert [play(simulation(name), number) for number in (2, 1, 0)] == first[::-1]
    assert [play(simulation(name, seed=2), number) for number in range(3)] != first


def test_each_bot_plays_the_seat_that_its_wins_are_counted_for():
    plain, seats = simulation(), set()

    def spy(view, legal, rng):
        seats.add(view.seat)
        return plain.bots[0][1](view, legal, rng)

    for number, seat in enumerate([0, 1, 2, 0]):
        seats.clear()
        play(replace(plain, bots=(("spy", spy), *plain.bots[1:])), number)
        assert seats == {seat} == {plain.seat_of(0, number)}


def test_no_seat_is_favoured_when_all_are_awaited():
    class Spoke(Exception):
        pass

    def first_to_speak(view, legal, rng):
        raise Spoke(view.seat)

    arranging = replace(simulation("stand"), bots=(("spy", first_to_speak),) * 3)
    firsts = Counter()
    for number in range(150):
        with pytest.raises(Spoke) as spoke:
            play(arranging, number)
        firsts[spoke.value.args[0]] += 1
    assert len(firsts) == 3 and min(firsts.values()) >= 30


def test_too_many_bots_are_refused_before_any_play():
    with pytest.raises(Refused, match="Last Stand takes 2 to 4 bots, not 5"):
        simulation("stand", ["easy"] * 5)
