"""Matches of Last Stand to show: prepared ones, and ones played at random."""

from functools import cache
from hashlib import sha256
from random import Random

from engine.match import Match
from engine.stand import LAST_STAND, PASS, Ability, Card, Options, Place, board_of, prepare

ADD_1, ADD_2, LOSE_1, LOSE_2, REVIVE, EXTRA, REROLL_1, REROLL_ALL = list(Card)[:8]
TWO, NO_ODDS, NO_EVENS, MOVE, COMBINE, REORDER, NOPE = list(Card)[8:]

NAMES = ("Bartholomew1", "渡辺さくら子", "WWWWWWWWWWWW", "Zoë 🎲 Weiss")
"""Each is 12 cells wide."""

TALL = (REROLL_1, ADD_1, LOSE_1, REORDER, TWO, REROLL_ALL, LOSE_2, NO_EVENS, MOVE, ADD_2, EXTRA, REVIVE)


def crowded(*, starter=0, dice=(), hand=(MOVE, NOPE, NO_ODDS, ADD_1), ability=Ability.GARAGE_SALE, **how):
    """Four seats in mid-game: one with a tall column, one with a secret card, and one nearly out."""
    places = (
        Place(
            ability,
            board_of({1: [LOSE_1, REROLL_1, COMBINE], 2: [TWO], 4: [LOSE_2, REVIVE], 5: [REROLL_ALL, EXTRA]}),
            hand=hand,
            discards=(MOVE, ADD_2, REVIVE),
        ),
        Place(Ability.TELEPORT, board_of({2: [NOPE], 3: TALL}), hand=(NOPE, LOSE_1), discards=(COMBINE,)),
        Place(
            Ability.ALTERNATE_REALITY,
            board_of({1: [MOVE, NO_ODDS], 2: [ADD_1], 4: [REORDER, TWO, NOPE], 6: [REROLL_1, LOSE_2]}),
            hand=(MOVE, MOVE, REVIVE),
            drawn=(NOPE,),
            aside=(ADD_2, EXTRA),
        ),
        Place(Ability.TWINS, board_of({5: [NOPE, REVIVE]}), hand=(NOPE, TWO, ADD_2, EXTRA, ADD_1, ADD_1)),
    )
    return Match(LAST_STAND, 4, *prepare(places, starter=starter, dice=dice, **how))


def duel(mine, theirs, *, hand=(), their_hand=(), starter=0, dice=()):
    places = (Place(Ability.GARAGE_SALE, board_of(mine), hand), Place(Ability.TELEPORT, board_of(theirs), their_hand))
    return Match(LAST_STAND, 2, *prepare(places, starter=starter, dice=dice))


def all_pass(match):
    """Close the open window."""
    for seat in match.awaited:
        match = match.play(seat, PASS)
    return match


OPTIONS_BY_SEED = {7: Options(abilities="none"), 8: Options("one_for_all", "two_for_one")}
"""The second draws GARAGE SALE. Other seeds have the default options."""


def fresh(seats=4, seed=1):
    options = OPTIONS_BY_SEED.get(seed, Options())
    return Match.start(LAST_STAND, options, LAST_STAND.builtin_deck(), seats, sha256(bytes([seed])).digest())


@cache
def random_game(seats, seed, eagerness=0.3):
    """Every position of a game in which seats mostly take the default, so that hands grow, and else anything."""
    match, rng = fresh(seats, seed), Random(seed)
    positions = [match]
    while match.result is None:
        seat = rng.choice(match.awaited)
        eager = rng.random() < eagerness
        match = match.play(seat, rng.choice(match.legal_actions(seat)) if eager else match.prompt(seat).default)
        positions.append(match)
    return tuple(positions)
