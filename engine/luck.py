"""Where every shuffle and every die comes from: a counter-mode hash of a secret key.

docs/fairness.md describes this method to players, and stored records depend on it. It must never change.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")

SEED_BYTES = 32
_HASH_RANGE = 1 << 256

Draw = tuple[int, int]
"""How many values there were to draw from, and the one drawn, counted from 1."""


class Luck(Struct, frozen=True):
    """A stream of fair draws. Each method returns its result with the stream that follows it."""

    key: bytes
    counter: int = 0
    drawn: tuple[Draw, ...] = ()
    """The draws since `for_move`, which go into the record."""
    loaded: tuple[int, ...] = ()
    """Values to give out before any fair one. Only prepared positions use it: lessons and tests."""
    turns_taken: tuple[int, ...] = ()
    """For each seat, how many turns it has begun. If this is empty, the whole match draws from one stream."""
    turn: str = ""
    """Names the stream that is being drawn from: a seat, a dot and the number of its turn."""
    drawn_in: tuple[str, ...] = ()
    """The `turn` of each of `drawn`, if turns have streams of their own."""

    def __repr__(self) -> str:
        return f"Luck(counter={self.counter})"  # The key stays out of tracebacks and logs.

    def draw(self, sides: int) -> tuple[int, "Luck"]:
        """A number from 1 to `sides`, each as likely as the others."""
        if self.loaded:
            value = (self.loaded[0] - 1) % sides + 1
            return value, self._after((sides, value), self.counter)
        stream, counter = self.key + self.turn.encode(), self.counter
        while True:
            number = int.from_bytes(sha256(stream + counter.to_bytes(8, "big")).digest(), "big")
            counter += 1
            if number < _HASH_RANGE - _HASH_RANGE % sides:  # The remainder at the top would favour low values.
                value = number % sides + 1
                return value, self._after((sides, value), counter)

    def roll(self, dice: int) -> tuple[tuple[int, ...], "Luck"]:
        luck, faces = self, []
        for _ in range(dice):
            face, luck = luck.draw(6)
            faces.append(face)
        return tuple(faces), luck

    def shuffle(self, items: Sequence[T]) -> tuple[tuple[T, ...], "Luck"]:
        """Fisher-Yates, from the last place down."""
        luck, pile = self, list(items)
        for size in range(len(pile), 1, -1):
            place, luck = luck.draw(size)
            pile[size - 1], pile[place - 1] = pile[place - 1], pile[size - 1]
        return tuple(pile), luck

    def for_move(self, entropy: str = "") -> "Luck":
        """The stream for one more move, with what a player contributed mixed into the key."""
        key = mix_entropy(self.key, entropy) if entropy else self.key
        return Luck(key, self.counter, (), self.loaded, self.turns_taken, self.turn)

    def for_turn(self, seat: int) -> "Luck":
        """The stream for the seat's next turn, which nothing that was drawn or chosen in another turn can shift."""
        if not self.turns_taken:
            return self
        taken = tuple([count + (other == seat) for other, count in enumerate(self.turns_taken)])
        return replace(self, counter=0, turns_taken=taken, turn=f"{seat}.{taken[seat]}")

    def _after(self, draw: Draw, counter: int) -> "Luck":
        drawn_in = (*self.drawn_in, self.turn) if self.turns_taken else ()
        return Luck(self.key, counter, (*self.drawn, draw), self.loaded[1:], self.turns_taken, self.turn, drawn_in)


def mix_entropy(key: bytes, entropy: str) -> bytes:
    return sha256(key + entropy.encode()).digest()


def seal(secret: bytes) -> str:
    """The commitment to a secret seed, shown before anyone contributes to it."""
    return sha256(secret).hexdigest()
