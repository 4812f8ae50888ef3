"""The lesson: a short endgame against two opponents, on the real rules with loaded dice."""

from engine.match import Match
from engine.stand import (
    LAST_STAND,
    NOPE,
    PASS,
    Ability,
    AddOneDie,
    Assign,
    Card,
    MoveOneCard,
    Place,
    Reroll,
    Revive,
    Twins,
    board_of,
    prepare,
)
from tui.presenter import Lesson, LessonStep

_YOU, _ROOK, _PIP = 0, 1, 2

_PLACES = (
    Place(
        Ability.TWINS,
        board_of({1: [Card.NOPE], 2: [Card.REORDER], 3: [Card.ADD_ONE_DIE], 5: [Card.EXTRA_TURN]}),
        hand=(Card.MOVE_ONE_CARD,),
    ),
    Place(
        Ability.TELEPORT,
        board_of(
            {
                1: [Card.NO_ODDS],
                2: [Card.REROLL_ONE_DIE, Card.ADD_ONE_DIE],
                3: [Card.LOSE_ONE_DIE],
                4: [Card.COMBINE_TWO, Card.NOPE],
                6: [Card.MOVE_ONE_CARD],
            }
        ),
        hand=(Card.REVIVE,),
    ),
    Place(Ability.GARAGE_SALE, board_of({6: [Card.REORDER]})),
)

_THROWS = ((2, 4, 5), (6,), (1, 3, 5, 6), (2, 4, 4, 6), (1, 3))


def _match() -> Match:
    return Match(LAST_STAND, len(_PLACES), *prepare(_PLACES, dice=[face for throw in _THROWS for face in throw]))


# Each step fits three rows of the smallest window.
_STEPS = (
    LessonStep("Your board is the lowest, with six columns. Lose all its cards and you are out. Last one in wins."),
    LessonStep(
        "A die takes the top card of the column with its number. No rival has a card in 5: reroll the 5.",
        ((_YOU, Reroll((2,))),),
    ),
    LessonStep(
        "Now aim. All three dice point at Rook, but Pip's last card is in column 6. Send the 6 to Pip.",
        ((_YOU, Assign((_ROOK, _ROOK, _PIP))),),
    ),
    LessonStep(
        "Each die sits on the column that it will hit, and ▼ marks the card. Pass, and they land.", ((_YOU, PASS),)
    ),
    LessonStep(
        "Pip is out! But lost cards go to their owner's hand, as weapons. Watch Rook use them.",
        ((_ROOK, AddOneDie()), (_ROOK, Revive(Card.ADD_ONE_DIE, 4)), (_ROOK, Reroll())),
    ),
    LessonStep(
        "Rook's dice would take three of yours. Play MOVE ONE CARD: your card in 5 slides to safety in 4.",
        ((_YOU, MoveOneCard(_YOU, 5, 4)), (_ROOK, PASS)),
    ),
    LessonStep(
        "Saved, and the other two are in your hand. Rook has six cards, so play ADD ONE DIE before you roll.",
        ((_YOU, AddOneDie()), (_ROOK, NOPE)),
    ),
    LessonStep(
        "NOPE stops any card just played, even another NOPE. Answer with yours, and your card stands.", ((_YOU, NOPE),)
    ),
    LessonStep(
        "Four dice, and each finds a card: two dice on one column take two. Keep them all.", ((_YOU, Reroll()),)
    ),
    LessonStep(
        "Two 4s are doubles, which earn your ability. IT'S TWINS! throws two more dice. Use it!", ((_YOU, Twins()),)
    ),
    LessonStep("You win! A real game has 18 cards each. Tab looks through the boards, and ? has the rules."),
)

LESSON = Lesson(("Rook", "Pip"), _match, _STEPS)
