"""Small phrases, and sentences that must fit a row."""

from collections.abc import Iterable

from tui.presenter import listed
from tui.render.lines import width_of

QUESTION_ROOM = 62
HINT_ROOM = 78

GOAL = (
    "A die knocks the top card off the column with its number, into your hand.",
    "Play those cards to fight back. The last board with a card on it wins.",
)


def counted(number: int, one: str = "card", many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def numbers(values: Iterable[int]) -> str:
    return listed([str(value) for value in values])


def full_stop(words: str) -> str:
    return words if words.endswith("!") else f"{words}."


def as_read(text: str, *, mine: bool) -> str:
    """A card's text speaks to its owner, but once it is played the whole table reads it."""
    return text if mine else text.replace("You", "They").replace("your", "their").replace("you", "they")


def first_fitting(room: int, *wordings: str) -> str:
    """The last one must fit whatever the names."""
    return next((words for words in wordings if width_of(words) <= room), wordings[-1])


def as_many_as_fit(*sentences: str, room: int = HINT_ROOM) -> str:
    text = ""
    for sentence in filter(None, sentences):
        if width_of(longer := f"{text} {sentence}".lstrip()) <= room:
            text = longer
    return text
