"""A match as it is stored and given out. docs/formats.md describes the JSON, which is a promise."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.game import AnyGame, Level, Refused, Result, Seat
from engine.luck import Draw, mix_entropy
from engine.match import Match, read_action

RECORD_FORMAT = "lastcall-match"
RECORD_VERSION = 1

Kind = Literal["account", "guest", "program", "bot"]
"""A program is somebody's own bot, connected over SSH."""

Mover = Literal["person", "clock", "bot"]

EndReason = Literal["played", "abandoned", "closed"]
"""How a match ended: by its rules, because its people left, or by an admin's order."""


class RecordedPlayer(Struct, frozen=True):
    name: str
    kind: Kind
    level: Level | None = None
    words: str = ""
    """The lucky words given before the start, which go into the set-up."""


class Move(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    action: dict[str, Any]
    by: Mover
    words: str = ""
    draws: tuple[Draw, ...] = ()


class Ending(Struct, frozen=True):
    at: int
    """Seconds since 1970."""
    manner: EndReason
    result: Result
    """By the game's rules, whoever held the seats."""
    absent: tuple[Seat, ...] = ()
    """Seats that were still in the game when a stand-in, or nobody, finished for them."""


class Record(Struct, frozen=True, kw_only=True):
    format: str = RECORD_FORMAT
    version: int = RECORD_VERSION
    id: str
    game: str
    rules_version: int
    options: dict[str, Any]
    deck: dict[str, Any]
    seats: tuple[RecordedPlayer, ...]
    rated: bool
    started: int
    seal: str
    seed: str
    """The secret behind the seal, in hex."""
    draws: tuple[Draw, ...] = ()
    """What the set-up drew."""
    moves: tuple[Move, ...] = ()
    walked_out: tuple[Seat, ...] = ()
    """In the order of leaving."""
    ending: Ending | None = None
    """None while the match is live, and then the record never leaves the server."""


def setup_key(secret: bytes, seats: Sequence[RecordedPlayer]) -> bytes:
    return mix_entropy(secret, "".join(f"{seat} {player.words}\n" for seat, player in enumerate(seats)))


def entropy_of(seat: Seat, action: dict[str, Any], by: Mover, words: str) -> str:
    """What a move stirs into the dice. Only people's moves do, since the server chooses the others."""
    return f"{seat} {msgspec.json.encode(action, order='sorted').decode()} {words}" if by == "person" else ""


def set_up(game: AnyGame, record: Record) -> Match:
    if record.rules_version != game.rules_version:
        raise Refused(f"It was played under rules version {record.rules_version}, which this Last Call lacks.")
    try:
        options = msgspec.convert(record.options, game.options_type)
        deck = msgspec.convert(record.deck, game.deck_type)
        secret = bytes.fromhex(record.seed)
    except ValueError as error:
        raise Refused(f"Its options, deck or seed cannot be read: {error}.") from None
    return Match.start(game, options, deck, len(record.seats), setup_key(secret, record.seats))


def replay(game: AnyGame, record: Record) -> Iterator[Match]:
    """The match after its set-up and after each move. Replay, recovery and verification are all this fold."""
    match = set_up(game, record)
    yield match
    for number, move in enumerate(record.moves, 1):
        try:
            action = read_action(game, move.action)
            match = match.play(move.seat, action, entropy_of(move.seat, move.action, move.by, move.words))
        except Refused as error:
            raise Refused(f"Move {number} breaks the rules: {error}") from None
        yield match


def unfinished(seats: int, manner: EndReason) -> Result:
    reason = "An admin closed the table." if manner == "closed" else "The players left before the end."
    return Result((), (1,) * seats, reason)


def standings(record: Record) -> tuple[int, ...]:
    """Each seat's place as history and ratings count it: whoever walked out comes after all who stayed."""
    assert record.ending is not None
    ending = record.ending

    def rank_key(seat: Seat) -> tuple[int, int]:
        if seat in record.walked_out:
            return 2, -record.walked_out.index(seat)
        return (1, 0) if seat in ending.absent else (0, ending.result.places[seat])

    keys = [rank_key(seat) for seat in range(len(record.seats))]
    return tuple(1 + sum(other < own for other in keys) for own in keys)
