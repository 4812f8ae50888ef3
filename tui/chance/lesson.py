"""The lesson: two cards against two opponents, with loaded dice."""

from engine.chance import (
    LAST_CHANCE,
    Bid,
    Card,
    LastChance,
    NameJoker,
    Pass,
    Player,
    Roll,
    SideBet,
    SitOut,
    prepare,
)
from engine.match import Match
from tui.presenter import Lesson, LessonStep

YOU, ROOK, JINX = range(3)

_CARDS = (Card.of("23456", 4, 2_300), Card.of("16JJJ", 5, 1_900))
_THROWS = (
    *((2, 5, 1, 5, 1), (3, 1, 2), (4, 4), (5,)),  # The learner misses by one die.
    *((1,), (6,)),  # Rook makes the card.
    *((4, 6, 2, 4, 5), (3, 1), (2,), (4,)),  # The learner makes the last one.
)


def _match() -> Match:
    dice = [face for throw in _THROWS for face in throw]
    return Match(LAST_CHANCE, 3, *prepare(_CARDS, (Player(),) * 3, banker=YOU, dice=dice))


_STEPS = (
    LessonStep(
        "Welcome! The card pictures five dice. Match them all within four rolls, and you win the card and "
        "$2,300. At the end, the richest player who holds a card wins."
    ),
    LessonStep(
        "Only the highest bidder gets to roll. You lose your bid if you miss, and keep it if you make the card. "
        "You are the banker, who speaks first: open with $300.",
        ((YOU, Bid(300)), (ROOK, Bid(500)), (JINX, SitOut())),
        lambda action: isinstance(action, Bid) and action.amount < 500,
    ),
    LessonStep(
        "Rook raised to $500. This card is made about one time in three. The coach shows that a side bet earns a "
        "little more than a bid, but only a roller wins a card. Bid $700.",
        ((YOU, Bid(700)), (ROOK, Pass()), (ROOK, SideBet("yes", 1_000)), (JINX, SideBet("no", 500))),
    ),
    LessonStep(
        "Sold, to you! The others have made side bets on how you will do: Rook says Yes, and Jinx says No. Now roll.",
        ((YOU, Roll()),),
    ),
    LessonStep("The 2 and a 5 matched, so they moved onto the card. Roll the other three.", ((YOU, Roll()),)),
    LessonStep("The 3 is on. You need a 4 and a 6, and have two rolls left.", ((YOU, Roll()),)),
    LessonStep("One die, one roll, and only a 6 will do.", ((YOU, Roll()),)),
    LessonStep(
        "Missed, and your $700 is gone. But the dice stay on the card, and it is auctioned again: the next roller "
        "has four rolls to find one 6. Pass, and see what the others will pay.",
        ((YOU, Pass()), (ROOK, Bid(2_600)), (JINX, SitOut())),
        lambda action: isinstance(action, Bid) and action.amount < 2_600,
    ),
    LessonStep(
        "Rook bids $2,600, and the coach shows that a raise would lose money. After a Pass, every raise asks you "
        "again; Sit out passes for the whole auction. Sit out.",
        ((YOU, SitOut()),),
        lambda action: isinstance(action, Pass),
    ),
    LessonStep(
        "Side bets pay even money. Rook will make this card a little more often than not, so Yes is the better "
        "side. Bet on Yes, any amount you like.",
        ((YOU, SideBet("yes", 500)), (JINX, SideBet("yes", 300)), (ROOK, Roll()), (ROOK, Roll())),
        lambda action: isinstance(action, SideBet) and action.on == "yes",
    ),
    LessonStep(
        "Rook made the card, and your bet won. This is the last card, and without a card you cannot win. Jinx has "
        "none either, so expect a fight. Open the bidding.",
        ((YOU, Bid(1_500)), (JINX, Bid(5_500)), (ROOK, SitOut())),
        lambda action: isinstance(action, Bid | Pass),
    ),
    LessonStep(
        "$5,500 is more than you have! Once a game, when you cannot top the bid, you may call LAST CHANCE and take "
        "the dice anyway. If you miss, you are out. Call it.",
        ((YOU, LastChance()), (ROOK, SideBet("no", 1_000)), (JINX, SideBet("no", 1_000))),
    ),
    LessonStep(
        "They both bet against you. This card has three jokers: they take any number, as long as it is the same "
        "number for all three. Roll.",
        ((YOU, Roll()),),
    ),
    LessonStep(
        "The 6 landed. Now name the jokers' number from the dice that are left. The choice sticks for "
        "good. Take the 4s: they fill two jokers, and the third then needs a 4 too.",
        ((YOU, NameJoker(4)),),
    ),
    LessonStep("You need a 1 and another 4, with four rolls to go.", ((YOU, Roll()),)),
    LessonStep("There is the 1. Now for the 4.", ((YOU, Roll()),)),
    LessonStep("Nothing. Two rolls left, and everything you own is riding on them.", ((YOU, Roll()),)),
    LessonStep(
        "You made it, and you are the richest player with a card: you win! A real game has seven cards and honest "
        "dice. Press ? at any table for the rules that apply just then."
    ),
)

LESSON = Lesson(("Rook", "Jinx"), _match, _STEPS, coach=True)
