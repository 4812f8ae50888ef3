"""A match as it is stored and given out. docs/formats.md describes the JSON, which is a promise."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.game import AnyGame, Level, Refused, Result, Seat
from engine.lobby.records.dice_keys import key_of, method_1_entropy, method_1_key
from engine.luck import Draw
from engine.match import Match, read_action

RECORD_FORMAT = "lastcall-match"
RECORD_VERSION = 2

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
    turns: tuple[str, ...] = ()
    """For each draw, the turn whose stream it came from."""
    others_words: tuple[tuple[Seat, str], ...] = ()
    """What other seats gave since the move before. Words never wait for their giver's own move."""

    @property
    def given_words(self) -> dict[Seat, str]:
        return {seat: words for seat, words in ((self.seat, self.words), *self.others_words) if words}


class Ending(Struct, frozen=True):
    at: int
    """Seconds since 1970."""
    manner: EndReason
    result: Result
    """By the game's rules, whoever held the seats."""
    absent: tuple[Seat, ...] = ()
    """Seats that were still in the game when a stand-in, or nobody, finished for them."""
    out: tuple[int | None, ...] = ()
    """For each seat, the move that put it out of the game, if one did. Empty in a record of version 1."""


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
    dice_method: Literal[1, 2] = 2
    """How draws follow from the seed. A match keeps the method that it began with."""
    draws: tuple[Draw, ...] = ()
    """What the set-up drew."""
    moves: tuple[Move, ...] = ()
    walked_out: tuple[Seat, ...] = ()
    """In the order of leaving."""
    ending: Ending | None = None
    """None while the match is live, and then the record never leaves the server."""


def latest_words(seats: Sequence[RecordedPlayer], moves: Iterable[Move]) -> dict[Seat, str]:
    words = {seat: player.words for seat, player in enumerate(seats)}
    for move in moves:
        words |= move.given_words
    return words


def stirred(match: Match, record: Record, move: Move, words: Mapping[Seat, str]) -> Match:
    """The match with the key that `move` draws from. `words` are each seat's latest, the move's own included."""
    if record.dice_method == 1 and move.by == "person":
        return match.with_luck(match.luck.for_move(method_1_entropy(move.seat, move.action, move.words)))
    if record.dice_method == 2 and move.given_words:
        return match.with_luck(replace(match.luck, key=key_of(bytes.fromhex(record.seed), words.values())))
    return match


def with_draws(move: Move, match: Match) -> Move:
    """The move as it is recorded, once it has led to `match`."""
    return replace(move, draws=match.draws, turns=match.luck.drawn_in)


def set_up(game: AnyGame, record: Record) -> Match:
    if record.rules_version != game.rules_version:
        raise Refused(f"It was played under rules version {record.rules_version}, which this Last Call lacks.")
    try:
        options = msgspec.convert(record.options, game.options_type)
        deck = msgspec.convert(record.deck, game.deck_type)
        secret = bytes.fromhex(record.seed)
    except ValueError as error:
        raise Refused(f"Its options, deck or seed cannot be read: {error}.") from None
    words = [player.words for player in record.seats]
    if record.dice_method == 1:
        return Match.start(game, options, deck, len(words), method_1_key(secret, words))
    match = Match.start(game, options, deck, len(words), key_of(secret, words))
    return match.with_luck(replace(match.luck, turns_taken=(0,) * match.seats))


def replay(game: AnyGame, record: Record) -> Iterator[Match]:
    """The match after its set-up and after each move. Replay, recovery and verification are all this fold."""
    yield (match := set_up(game, record))
    yield from replay_from(match, record, latest_words(record.seats, ()))


def replay_from(match: Match, record: Record, words: dict[Seat, str]) -> Iterator[Match]:
    """The match after each of its later moves. `words` are each seat's latest, and are kept so."""
    for number, move in enumerate(record.moves[match.moves :], match.moves + 1):
        words |= move.given_words
        try:
            match = stirred(match, record, move, words).play(move.seat, read_action(match.game, move.action))
        except Refused as error:
            raise Refused(f"Move {number} breaks the rules: {error}") from None
        yield match


def unfinished(seats: int, manner: EndReason) -> Result:
    reason = "An admin closed the table." if manner == "closed" else "The players left before the end."
    return Result((), (1,) * seats, reason)
