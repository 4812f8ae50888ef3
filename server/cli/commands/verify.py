"""Replay a match record, and say whether its seal, its draws and its result agree."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import App, Parameter

from engine.game import has_deck
from engine.lobby.records.codec import check_unedited, record_from
from engine.lobby.records.record import Record
from engine.lobby.records.verify import has_builtin_deck, one_line, verify
from engine.registry import GAMES
from server.cli.parameters import FileName
from server.cli.record_files import MAX_FILE_BYTES, load_document

_FILE_HELP = f"what `ssh HOST record ID` printed, up to {MAX_FILE_BYTES >> 20} MiB, or - for standard input"

app = App(
    name="verify",
    version_flags=(),
    help_epilogue="The exit status is 0 only if the seal, every draw and the result agree.",
)


@app.default
def run(file: Annotated[FileName, Parameter(help=_FILE_HELP)], /) -> int:
    document = load_document(str(file))
    record = record_from(document)
    verify(GAMES, record)
    check_unedited(document)  # Last, since the replay can say what was changed.
    for line in _report(record):
        print(one_line(line))
    return 0


def _report(record: Record) -> Iterator[str]:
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
        yield "Deck:    not this release's built-in one, and the seal does not cover it"
    words = [(entrant.name, "at the start", entrant.words) for entrant in record.seats]
    words += [(names[move.seat], f"at move {number}", move.words) for number, move in enumerate(record.moves, 1)]
    yield from [f'Words:   {name}, {when}: "{said}"' for name, when, said in words if said] or ["Words:   none"]
    yield f"Seal:    {record.seal}"
    yield "Compare the seal with the one that you saw at the table, and look for your lucky words."
