"""Real match records for tests, played by bots from a seed."""

from hashlib import sha256
from itertools import count
from random import Random

import msgspec
from msgspec.structs import replace

from engine.lobby.records.dice_keys import seed_for
from engine.lobby.records.record import (
    Ending,
    Move,
    Record,
    RecordedPlayer,
    latest_words,
    set_up,
    stirred,
    unfinished,
    with_draws,
)
from engine.lobby.store import SavedTable
from engine.luck import seal
from engine.registry import GAMES

SEATS = (
    RecordedPlayer("ada", "account", words="seven of cups"),
    RecordedPlayer("lín", "account"),
    RecordedPlayer("Rook", "bot", "normal"),
)
STARTED = 1_800_000_000


def play_match(
    game="chance", seed=1, *, seats=SEATS, moves=None, manner=None, options=None, sealed_as=None, choose=None, **fields
) -> Record:
    """A match played to its end, or for `moves` moves. Then it is live, unless `manner` says how it was cut short.

    People make most of their own moves, some with lucky words, and the clock makes the rest.
    `sealed_as` is a record whose dice seed to use. `choose(match, seat)` gives a move, or None for the normal bot's.
    Any other keyword sets that field of the record.
    """
    rules, rng, secret = GAMES[game], Random(seed), sha256(f"{game} {seed}".encode()).digest()
    if fields.get("dice_method") != 1:
        secret = seed_for(fields.get("deck", rules.builtin_deck()), secret)
    if sealed_as:
        secret = bytes.fromhex(sealed_as.seed)
    record = Record(
        id=f"{game}-{seed}",
        game=game,
        rules_version=rules.rules_version,
        options=_plain(rules.options_type(**(options or {}))),
        deck=_plain(rules.builtin_deck()),
        seats=tuple(seats),
        rated=True,
        started=STARTED + seed,
        seal=seal(secret),
        seed=secret.hex(),
    )
    record = replace(record, **fields)
    match = set_up(rules, record)
    record, made, turns = replace(record, draws=match.draws), [], count()
    latest = latest_words(record.seats, ())
    while match.result is None and len(made) != moves:
        seat = rng.choice(match.awaited)
        action = (choose and choose(match, seat)) or rules.choose(
            "normal", match.view(seat), match.legal_actions(seat), rng
        )
        by, words = "bot", ""
        if seats[seat].kind != "bot":
            turn = next(turns)
            by, words = "person", f"lucky {turn}" if turn % 20 == 1 else ""
            if turn % 10 == 9:
                by, action = "clock", match.prompt(seat).default
        move = Move(seat, _plain(action), by, words)
        latest |= move.given_words
        match = stirred(match, record, move, latest).play(seat, action)
        made.append(with_draws(move, match))
    ended = record.started + 600
    if match.result is not None:
        return replace(record, moves=tuple(made), ending=Ending(ended, "played", match.result))
    return replace(record, moves=tuple(made), ending=manner and Ending(ended, manner, unfinished(len(seats), manner)))


def saved_table_of(record: Record, code="K7PM", *, private=False) -> SavedTable:
    """The record's table. A person's id is `id-` and their name."""
    people = tuple(None if player.kind == "bot" else f"id-{player.name}" for player in record.seats)
    return SavedTable(code, record.game, private, record.options, None, record.seats, people)


def _plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))
