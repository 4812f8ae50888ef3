"""Reading a match record from a file or from standard input."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records.codec import NOT_A_RECORD, Document, check_unedited, record_from
from engine.lobby.records.record import Record
from engine.lobby.records.verify import check_words, one_line
from engine.lobby.sanitize import sanitize
from engine.match import MAX_ACTIONS

MAX_FILE_BYTES = 16 << 20
"""The longest match that the rules allow takes under 3 MB as we write it. The rest is room for reformatting."""

# Size alone does not bound the work: two bytes of JSON can be a list, which takes 56 in memory.
MAX_CONTAINERS = 15 * MAX_ACTIONS
MAX_VALUES = 40 * MAX_ACTIONS

_EXPORT = re.compile(r'\{"format"[^\n]*\}\r?\n\{')
_LONGEST_TEXT = 200
_EXACT_FIELDS = frozenset({"seal", "seed", "options", "deck", "action", "draws", "turns", "words", "others_words"})
"""The dice depend on these, so they are never altered. Reading or replaying refuses what no table could write."""


def load_record(path: str | Path) -> Record:
    """The record in a file, or with `-` on standard input."""
    text, *more = islice(record_texts(path), 2)
    if more:
        raise Refused("The file holds several records, one to a line. Give one of those lines.")
    document = parse_document(text)
    record = safe_record(document)
    check_unedited(document)
    return record


def safe_record(document: Document) -> Record:
    """The record, with no text left in it that a terminal would act on."""
    record: Record = _made_safe(record_from(document))
    check_words(record)
    return record


def _made_safe(value: Any) -> Any:
    """Goes by type and not by name, so that a new field is safe from the start."""
    match value:
        case "":
            return value
        case str():
            return sanitize(value[:_LONGEST_TEXT]) or "?"
        case tuple() | list():
            return type(value)(map(_made_safe, value))
        case dict():
            return {_made_safe(key): _made_safe(item) for key, item in value.items()}
        case msgspec.Struct():
            fields = [field for field in value.__struct_fields__ if field not in _EXACT_FIELDS]
            return replace(value, **{field: _made_safe(getattr(value, field)) for field in fields})
    return value


def record_texts(path: str | Path) -> Iterator[str]:
    """The whole file, or each line of an export. Only a record's size is limited, and not their number."""
    try:
        with open(0, "rb", closefd=False) if str(path) == "-" else open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
            decode = _decoder(data)
            text = decode(data)
            if not _EXPORT.match(text):
                _check_size(len(data))
                yield text
                return
            while data:
                *lines, text = text.split("\n")
                yield from filter(str.strip, lines)
                _check_size(len(text))
                text += decode(data := file.read(MAX_FILE_BYTES))
            yield from filter(str.strip, [text])
    except OSError as error:
        raise Refused(one_line(f"Cannot read {path}: {error.strerror}.")) from None
    except UnicodeError:
        raise Refused(f"{NOT_A_RECORD}: it is not text.") from None


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refused(f"{NOT_A_RECORD}: it is larger than {MAX_FILE_BYTES >> 20} MiB.")


def _decoder(data: bytes) -> Callable[[bytes], str]:
    """Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        encoding = {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(data[:2], "utf-8-sig")
    # Never being final, the decoder lets a file that ends inside a character be reported as cut short.
    return codecs.getincrementaldecoder(encoding)().decode


def parse_document(text: str) -> Document:
    if not (text := text.strip()):
        raise Refused("The file is empty.")
    if not text.startswith("{"):
        raise Refused(f"{NOT_A_RECORD}: it begins {text[:60]!a}.")
    if text.count("[") + text.count("{") > MAX_CONTAINERS or text.count(",") > MAX_VALUES:
        raise Refused(f"{NOT_A_RECORD}: it holds more lists and values than the longest match does.")
    try:
        document: Document = msgspec.json.decode(text)
    except RecursionError:
        raise Refused(f"{NOT_A_RECORD}: it is nested too deeply.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise Refused("The file is truncated: it ends in the middle of the record.") from None
        raise Refused(one_line(f"The file is damaged: {error}.")) from None
    return document
