"""Short phrases, cards in few words, and sentences that must fit a row."""

from collections.abc import Iterable

from engine.stand import Card, Cards
from engine.wording import counted, listed
from tui.render.lines import width_of

QUESTION_WIDTH = 62
HINT_WIDTH = 78

STEPS = ("cards", "roll", "aim", "more cards", "pick up")

GOAL = (
    "A die knocks the top card off the column with its number, into your hand.",
    "Play those cards to fight back. The last board with a card on it wins.",
)

SUMMARIES = {
    Card.NOPE: "Stop the card just played",
    Card.COMBINE_TWO: "Stack one column on another",
    Card.EXTRA_TURN: "Take another turn",
    Card.REVIVE: "A discard returns to your board",
    Card.MOVE_ONE_CARD: "Slide a top card one column",
    Card.NO_ODDS: "Every 1, 3 and 5 misses",
    Card.NO_EVENS: "Every 2, 4 and 6 misses",
    Card.ADD_TWO_DICE: "Roll two more dice",
    Card.LOSE_TWO_DICE: "The roller gives up two dice",
    Card.ONE_REMOVES_TWO: "One die takes two cards",
    Card.REROLL_ALL_DICE: "All dice are thrown again",
    Card.ADD_ONE_DIE: "Roll one more die",
    Card.LOSE_ONE_DIE: "The roller gives up one die",
    Card.REROLL_ONE_DIE: "One die is thrown again",
    Card.REORDER: "Restack one column",
}
"""Each fits three lines of 11 cells. The cards that matter most come first, so that a cut list still has them."""

_AS_PLAYED = {
    Card.EXTRA_TURN: "They take another turn",
    Card.REVIVE: "A discard returns to their board",
    Card.MOVE_ONE_CARD: "A top card slides one column",
    Card.COMBINE_TWO: "One column goes on another",
    Card.REORDER: "One column is restacked",
    Card.ADD_ONE_DIE: "They roll one more die",
    Card.ADD_TWO_DICE: "They roll two more dice",
}

LIST_ORDER = {card: rank for rank, card in enumerate(SUMMARIES)}


def card_count(number: int) -> str:
    return counted(number, "card", zero="no")


def dice_count(number: int) -> str:
    return counted(number, "die", "dice", zero="no")


def drawn_dice(faces: Iterable[int]) -> str:
    """As the boards draw them, so that a face is not read as a count."""
    return " ".join([f"[{face}]" for face in faces])


def numbers(values: Iterable[int]) -> str:
    return listed([str(value) for value in values])


def for_reader(text: str, *, mine: bool) -> str:
    """A card's text speaks to its owner, but once it is played the whole table reads it."""
    return text if mine else text.replace("You", "They").replace("your", "their").replace("you", "they")


def first_fitting(room: int, *wordings: str) -> str:
    """The last one must fit whatever the names."""
    return next((words for words in wordings if width_of(words) <= room), wordings[-1])


def as_many_as_fit(*sentences: str, room: int = HINT_WIDTH) -> str:
    text = ""
    for sentence in filter(None, sentences):
        if width_of(longer := f"{text} {sentence}".lstrip()) <= room:
            text = longer
    return text


def as_played(card: Card, *, mine: bool) -> str:
    """The gist once the card is played, when it is no longer an instruction."""
    words = _AS_PLAYED.get(card) or SUMMARIES[card]
    return words.replace("They", "You").replace("their", "your") if mine else words


def ranked(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=LIST_ORDER.__getitem__))
