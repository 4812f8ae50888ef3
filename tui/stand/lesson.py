"""The tutorial: a short endgame against one opponent, on the real rules with loaded dice."""

from engine.match import Match
from engine.stand import (
    LAST_STAND,
    Ability,
    Card,
    Place,
    Reroll,
    board_of,
    prepare,
)
from tui.kit.presenter import Lesson, Stage

YOU, RIVAL = 0, 1

_PLACES = (
    Place(
        Ability.TWINS,
        board_of({1: [Card.REORDER, Card.NOPE], 3: [Card.REVIVE], 5: [Card.ADD_ONE_DIE]}),
        hand=(Card.MOVE_ONE_CARD,),
    ),
    Place(
        Ability.TELEPORT,
        board_of(
            {
                1: [Card.REORDER],
                2: [Card.REVIVE, Card.NO_EVENS],
                4: [Card.EXTRA_TURN, Card.LOSE_ONE_DIE, Card.ADD_ONE_DIE],
                6: [Card.COMBINE_TWO, Card.ADD_TWO_DICE],
            }
        ),
    ),
)


def _match() -> Match:
    return Match(LAST_STAND, len(_PLACES), *prepare(_PLACES, dice=(2, 4, 5, 6)))


LESSON = Lesson(
    ("Rook",),
    _match,
    (Stage("Each die knocks the top card off the column with its number.", ((YOU, Reroll((2,))),)),),
)
