"""The main moments of a game, each as a table page that has just reached it."""

from engine.stand import (
    NOPE,
    PASS,
    Ability,
    AddOneDie,
    Assign,
    LoseOneDie,
    MoveOneCard,
    NoOdds,
    OneRemovesTwo,
    Reroll,
)
from tests.support.screens import TableScene, table_view
from tests.tui.stand import positions as at
from tests.tui.stand.positions import NAMES, all_pass, crowded, duel, fresh, random_game

SIZES = ((40, 18), (45, 30), (60, 20), (80, 23), (80, 24), (120, 40), (200, 55))


def size_name(size):
    return f"{size[0]}x{size[1]}"


def rolled(**how):
    match = crowded(**how)
    return all_pass(match) if match.state.table.step == 1 else match


def under_fire(**how):
    """Seat 1 has aimed a 2 and a 5 at seat 0, and a 4 at seat 2."""
    return rolled(starter=1, dice=(2, 4, 5), **how).play(1, Reroll()).play(1, Assign((0, 2, 0)))


def doubles(ability, **how):
    return rolled(dice=(2, 2, 6), ability=ability, **how).play(0, Reroll()).play(0, Assign((1, 2, 2)))


def nope_chain():
    return under_fire().play(0, MoveOneCard(0, 2, 3)).play(1, NOPE).play(2, NOPE).play(3, NOPE)


def in_force():
    return all_pass(all_pass(under_fire().play(3, OneRemovesTwo(1))).play(0, NoOdds()))


def five_dice():
    match = crowded(starter=3, dice=(1, 2, 3, 3, 4))
    for play in (AddOneDie(), AddOneDie()):
        match = all_pass(match.play(3, play))
    return all_pass(match).play(3, Reroll()).play(3, Assign((0, 1, 1, 1, 2)))


def facing_knockout():
    return rolled(dice=(5, 5, 3)).play(0, Reroll()).play(0, Assign((3, 3, 1))).play(0, PASS)


def discarding():
    hand = (at.MOVE, at.MOVE, at.NOPE, at.REORDER, at.LOSE_1, at.LOSE_2)
    return all_pass(rolled(dice=(1, 2, 3), hand=hand).play(0, Reroll()).play(0, Assign((2, 2, 1))))


def duel_under_fire():
    mine = {1: [at.LOSE_1, at.TWO, at.NOPE], 2: [at.REROLL_ALL], 4: [at.LOSE_2, at.REVIVE], 6: at.TALL}
    theirs = {2: [at.NOPE], 3: [at.ADD_1, at.EXTRA], 5: [at.COMBINE]}
    return duel(mine, theirs, hand=(at.MOVE, at.NOPE), starter=1, dice=(1, 2, 5)).play(1, Reroll())


def at_rest(match, *keys, seat=0):
    return lambda size, caps=None: TableScene(table_view(match(), seat, NAMES), size, caps).press(*keys)


def animating(match, seconds):
    """The page so long after the last of those awaited has passed."""

    def scene(size, caps=None):
        before = match()
        for seat in before.awaited[:-1]:
            before = before.play(seat, PASS)
        page = TableScene(table_view(before, 0, NAMES), size, caps).show(table_view(all_pass(before), 0, NAMES))
        page.clock.advance(seconds)
        return page

    return scene


def slammed(size, caps=None):
    before = under_fire().play(0, MoveOneCard(0, 2, 3))
    return TableScene(table_view(before, 0, NAMES), size, caps).show(table_view(before.play(1, NOPE), 0, NAMES))


MOMENTS = {
    "arranging": at_rest(fresh, "right", "enter", "right", "down"),
    "watching-the-set-up": at_rest(fresh, seat=None),
    "before-the-roll": at_rest(crowded, "right"),
    "card-played": at_rest(lambda: crowded().play(1, LoseOneDie())),
    "rerolling": at_rest(lambda: rolled(dice=(2, 5, 6)), "c"),
    "aiming": at_rest(lambda: rolled(dice=(5, 3, 5)).play(0, Reroll())),
    "under-fire": at_rest(under_fire),
    "dodging": at_rest(under_fire, "x", "enter"),
    "nope-chain": at_rest(nope_chain, "right"),
    "nope-slam": slammed,
    "in-force": at_rest(in_force, seat=None),
    "five-dice": at_rest(five_dice),
    "garage-sale": at_rest(lambda: doubles(Ability.GARAGE_SALE), "u", "enter", "enter"),
    "browsing": at_rest(under_fire, "tab", "tab", "right", "right", *["down"] * 10),
    "landing": animating(under_fire, 0.1),
    "picked-up": animating(under_fire, 5),
    "knockout": animating(facing_knockout, 0.5),
    "discarding": at_rest(discarding),
    "duel": at_rest(duel_under_fire, "right"),
    "game-over": at_rest(lambda: random_game(4, 3)[-1]),
}
