"""The odds worked out the slow way, from every ordered throw, sharing no code with the engine."""

from fractions import Fraction
from functools import cache
from itertools import product


def after_landing(needs, dice):
    """The symbols still needed, and the dice left over."""
    needs, free = list(needs), []
    for die in dice:
        (needs.remove if die in needs else free.append)(die)
    return "".join(needs), "".join(free)


def after_naming(needs, free, face):
    return after_landing(needs.replace("J", face), free)[0]


@cache
def choices(needs):
    """For each set of positions that a throw offers, in how many of the ordered throws it comes."""
    found = {}
    for dice in product("123456", repeat=len(needs)):
        left, free = after_landing(needs, dice)
        named = [after_naming(left, free, face) for face in set(free)] if "J" in left else []
        offer = frozenset("".join(sorted(position)) for position in (left, *named))
        found[offer] = found.get(offer, 0) + 1
    return found


@cache
def odds(needs, throws):
    """Of matching `needs`, such as "11JJJ", in so many throws."""
    if not needs or not throws:
        return Fraction(not needs)
    offers = choices("".join(sorted(needs))).items()
    return sum(ways * max(odds(left, throws - 1) for left in offer) for offer, ways in offers) / 6 ** len(needs)
