"""Replay a match record, and say whether its seal, its draws and its result agree."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import Annotated

from cyclopts import App, Parameter

from engine.game import Refused, Seat, has_deck
from engine.lobby.records.codec import check_unedited
from engine.lobby.records.record import Record
from engine.lobby.records.verify import MoveCounts, has_builtin_deck, one_line, verify
from engine.lucky_words import fingerprint
from engine.registry import GAMES
from server.cli.parameters import FileName
from server.cli.record_files import MAX_FILE_BYTES, parse_document, record_texts, safe_record

_FILE_HELP = (
    f"what `ssh HOST record ID` or `export` printed ({MAX_FILE_BYTES >> 20} MiB a record), or - for standard input"
)

app = App(
    name="verify",
    version_flags=(),
    help_epilogue="The exit status is 0 only if the seal, every draw and the result agree.",
)


@app.default
def run(file: Annotated[FileName, Parameter(help=_FILE_HELP)], /) -> int:
    texts = record_texts(str(file))
    first, second = next(texts), next(texts, None)
    if second is not None:
        return _verify_each(chain((first, second), texts))
    for line in _report(*_verified(first)):
        print(one_line(line))
    return 0


def _verified(text: str) -> tuple[Record, Sequence[MoveCounts]]:
    document = parse_document(text)
    record = safe_record(document)
    counts = verify(GAMES, record)
    check_unedited(document)  # Last, since the replay can say what was changed.
    return record, counts


def _verify_each(texts: Iterable[str]) -> int:
    failed = number = 0
    for number, text in enumerate(texts, 1):
        try:
            record, _ = _verified(text)
        except Refused as refusal:
            failed += 1
            print(one_line(f"Record {number:,} FAILED: {refusal}"))
        else:
            method = " (dice method 1)" if record.dice_method == 1 else ""
            print(one_line(f"{record.id}  {record.game:<7}seal {record.seal}{method}"))
    if failed:
        raise Refused(f"{failed:,} of the {number:,} records did not verify.")
    print(f"Verified: in all {number:,} records, the seal, the draws and the result agree.")
    return 0


def _report(record: Record, counts: Sequence[MoveCounts]) -> Iterator[str]:
    """All that only the players can confirm, since a file can agree with itself and be of another match."""
    assert record.ending is not None
    game, names, result = GAMES[record.game], [entrant.name for entrant in record.seats], record.ending.result
    draws = len(record.draws) + sum(len(move.draws) for move in record.moves)
    yield f"Verified: the seal, all {draws:,} draws in {len(record.moves):,} moves, and the result agree."
    yield f"Match:   {record.id}, {game.title}"
    yield f"Players: {', '.join(names)}"
    if record.ending.manner == "played":
        yield f"Winner:  {', '.join(names[seat] for seat in result.winners) or 'nobody'}"
    else:
        yield f"Winner:  nobody, since the match was {record.ending.manner}"
    if has_deck(game) and has_builtin_deck(game, record):
        yield "Deck:    the built-in one"
    elif has_deck(game):
        sealed = "and the seal does not cover it" if record.dice_method == 1 else "but the seal covers it"
        yield f"Deck:    not this release's built-in one, {sealed}"
    for name, count in zip(names, counts, strict=True):
        forced = f" ({count.forced:,} with no choice)" if count.forced else ""
        yield f"Moves:   {name}: {count.clock:,} by the clock{forced}, {count.stand_in:,} by a stand-in"
    yield from [f"Words:   {line}" for line in _words(record)] or ["Words:   none"]
    if record.dice_method == 1:
        yield "Warning: dice method 1, which a dishonest server can steer. Only matches of record version 1 have it."
    elif unmixed := _draws_before_words(record):
        yield f"Note:    the first {unmixed:,} draws came before any lucky words, from the server's seed alone."
    yield f"Seal:    {record.seal}"
    yield "Compare the seal with the one that you saw at the table, and look for your lucky words."


def _words(record: Record) -> Iterator[str]:
    """Each with what the table showed of it: its fingerprint, and the first draws that it reached."""
    given: list[tuple[Seat, str, str]] = []

    def lines(then: str) -> list[str]:
        return [
            f'{record.seats[seat].name}, {when}: "{words}"'
            + ("" if record.dice_method == 1 else f" ({fingerprint(words)}){then}")
            for seat, when, words in given
        ]

    given += [(seat, "at the start", player.words) for seat, player in enumerate(record.seats) if player.words]
    yield from lines("")
    given.clear()
    for number, move in enumerate(record.moves, 1):
        given += [(seat, f"at move {number}", words) for seat, words in move.given_words.items()]
        if move.draws and given:
            yield from lines(f", before the draws {' '.join(str(value) for _, value in move.draws)}")
            given.clear()
    yield from lines(", after the last draw")


def _draws_before_words(record: Record) -> int:
    if any(player.words for player in record.seats):
        return 0
    return len(record.draws) + sum(len(move.draws) for move in takewhile(lambda m: not m.given_words, record.moves))
