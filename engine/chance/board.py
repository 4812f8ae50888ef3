"""The card in play, and how dice land on it."""

from engine.chance.cards import DICE, JOKER, Card
from engine.game import Value


class Die(Value, frozen=True):
    face: int
    slot: int | None = None
    """The place on the card that it went to, counted from 0. `None` while it is free."""


class Throw(Value, frozen=True):
    """One throw of the dice, and where each die landed."""

    number: int
    """Which of the roller's throws this is, counted from 1."""
    dice: tuple[Die, ...]

    @property
    def slots(self) -> tuple[int, ...]:
        """The places on the card that this throw filled."""
        return tuple(die.slot for die in self.dice if die.slot is not None)

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice if die.slot is None)


class Board(Value, frozen=True):
    """A card with the dice that lie on it."""

    card: Card
    filled: tuple[bool, ...] = (False,) * DICE
    joker: int | None = None
    """The number that the jokers stand for, once a roller has named it."""

    @property
    def finished(self) -> bool:
        return all(self.filled)

    @property
    def faces(self) -> tuple[int, ...]:
        """The number that each slot takes. `JOKER` only while the jokers have no number."""
        return tuple(face or self.joker or JOKER for face in self.card.faces)

    @property
    def needs(self) -> tuple[int, ...]:
        """The `faces` of the open slots. There are as many dice to throw."""
        return tuple(face for face, filled in zip(self.faces, self.filled, strict=True) if not filled)


def land(board: Board, throw: Throw) -> tuple[Board, Throw]:
    """Move every free die that matches an open slot onto it, printed faces before jokers."""
    faces, filled, dice = board.faces, list(board.filled), []
    slots = sorted(range(DICE), key=lambda slot: board.card.faces[slot] == JOKER)
    for die in throw.dice:
        if die.slot is None:
            slot = next((slot for slot in slots if not filled[slot] and faces[slot] == die.face), None)
            if slot is not None:
                filled[slot] = True
                die = Die(die.face, slot)
        dice.append(die)
    return Board(board.card, tuple(filled), board.joker), Throw(throw.number, tuple(dice))


def joker_faces(board: Board, throw: Throw) -> tuple[int, ...]:
    """The numbers that the jokers could be given after this throw has landed."""
    return tuple(sorted(set(throw.free))) if JOKER in board.needs else ()


def name_joker(board: Board, throw: Throw, face: int) -> tuple[Board, Throw]:
    return land(Board(board.card, board.filled, face), throw)
