"""The lesson: a short endgame against one opponent, on the real rules with loaded dice."""

from engine.match import Match
from engine.stand import (
    LAST_STAND,
    NOPE,
    PASS,
    Ability,
    AddOneDie,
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

_YOU, _ROOK = 0, 1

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
                6: [Card.MOVE_ONE_CARD, Card.REVIVE],
            }
        ),
    ),
)

_THROWS = ((2, 4, 5), (6,), (1, 3, 5, 6), (2, 4, 4, 6), (1, 3))


def _match() -> Match:
    return Match(LAST_STAND, len(_PLACES), *prepare(_PLACES, dice=[face for throw in _THROWS for face in throw]))


_STEPS = (
    LessonStep(
        "Welcome to the end of a game of Last Stand. Each player has a board of six columns: Rook's is above, and "
        "yours below. Lose every card on your board and you are out. The last one standing wins."
    ),
    LessonStep(
        "You rolled 2, 4 and 5. Each die knocks the top card off the column with its number. Rook's column 5 is "
        "bare, so the 5 is marked for your one reroll. Press Enter to throw it again.",
        ((_YOU, Reroll((2,))),),
    ),
    LessonStep(
        "A 6! Next, each die is aimed. With several opponents you may split the dice among them, or send all at one; "
        "here all go at Rook. The cards marked ▼ will fall. Press Enter to let the dice land.",
        ((_YOU, PASS),),
    ),
    LessonStep(
        "The twist: Rook now holds those three cards. Cards that you lose become weapons, and you may keep four at "
        "the end of your turn. Rook will play ADD ONE DIE, then REVIVE, which puts a used card back on the board.",
        (
            (_ROOK, AddOneDie()),
            (_ROOK, Revive(Card.ADD_ONE_DIE, 4)),
            (_ROOK, Reroll()),
        ),
    ),
    LessonStep(
        "Rook is back up to six cards, and three of yours are marked ▼. But now anyone may play cards, first come "
        "first served. Play MOVE ONE CARD, and slide EXTRA TURN from column 5 to column 4, where no die falls.",
        ((_YOU, MoveOneCard(_YOU, 5, 4)), (_ROOK, PASS)),
    ),
    LessonStep(
        "Saved. You picked up the other two, and it is your turn. Before a roll, cards can change the number of "
        "dice. Rook has six cards left, so you want more than three: play ADD ONE DIE.",
        ((_YOU, AddOneDie()), (_ROOK, NOPE)),
    ),
    LessonStep(
        "Rook says NOPE, which stops any card just played. Even another NOPE, though, and you have one. Answer with "
        "it, and your card stands. In a real game, Auto-pass skips such questions when you have nothing at stake.",
        ((_YOU, NOPE),),
    ),
    LessonStep(
        "Four dice, and every one finds a card: two dice on one column take two cards. There is nothing to gain from "
        "a reroll, so keep them all.",
        ((_YOU, Reroll()),),
    ),
    LessonStep(
        "Two 4s are doubles, and doubles earn your board's ability. Each player has a different one. Yours, IT'S "
        "TWINS!, throws two more dice. Rook would have only columns 1 and 3 left. Use it!",
        ((_YOU, Twins()),),
    ),
    LessonStep(
        "A 1 and a 3: Rook's board is bare, and you win! A real game starts with 18 cards each. Any highlighted card "
        "explains itself, Tab looks through the boards, and ? has the rules."
    ),
)

LESSON = Lesson(("Rook",), _match, _STEPS)
