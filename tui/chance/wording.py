"""Money, odds and dice in words, the same wherever they appear."""

from functools import lru_cache

from engine.chance import JOKER, Board, signed
from tui.presenter import listed

NUMBERS = ("no", "one", "two", "three", "four", "five")


def dollars(amount: int) -> str:
    return f"${amount:,}"


def worth(average: float) -> str:
    return signed(round(average))


def percent(chance: float) -> str:
    """Never rounds a long shot to nothing."""
    return "<0.1%" if 0 < chance < 0.001 else f"{chance:.1%}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def alike(count: int, face: int) -> str:
    """Such as "a 6", "two 4s" or "three jokers"."""
    name = "joker" if face == JOKER else str(face)
    return f"a {name}" if count == 1 else f"{NUMBERS[count]} {name}s"


def spoken(faces: tuple[int, ...]) -> str:
    return ", ".join(["joker" if face == JOKER else str(face) for face in faces])


@lru_cache(maxsize=2048)
def wanted(board: Board) -> str:
    """What the card still needs, such as "two 1s and a 6"."""
    needs = board.needs
    faces = tuple(dict.fromkeys(needs))
    if len(faces) > 3:
        return spoken(needs)
    return listed([alike(needs.count(face), face) for face in faces])
