"""Money, odds and dice in words, the same wherever they appear."""

from functools import lru_cache

from engine.chance import JOKER, Board
from engine.wording import listed, signed
from tui.render.lines import width_of

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five")


def signed_average(average: float) -> str:
    return signed(round(average))


def same_faces(count: int, face: int) -> str:
    """Such as "a 6", "two 4s" or "three jokers"."""
    name = "joker" if face == JOKER else str(face)
    return f"a {name}" if count == 1 else f"{NUMBER_WORDS[count]} {name}s"


def face_list(faces: tuple[int, ...]) -> str:
    return ", ".join(["joker" if face == JOKER else str(face) for face in faces])


@lru_cache(maxsize=2048)
def needed_dice(board: Board) -> str:
    """What the card still needs, such as "two 1s and a 6"."""
    needs = board.needs
    faces = tuple(dict.fromkeys(needs))
    if len(faces) > 3:
        return face_list(needs)
    return listed([same_faces(needs.count(face), face) for face in faces])


def names_or_count(names: list[str], width: int) -> str:
    """The names if they fit, or else such as "4 players"."""
    return listed(names) if width_of(listed(names)) <= width else f"{len(names)} players"
