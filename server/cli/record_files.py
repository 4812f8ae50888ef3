"""Reading a match record from a file or from standard input."""

import codecs
from pathlib import Path

import msgspec

from engine.game import Refused
from engine.lobby.records.codec import NOT_A_RECORD, Document, check_unedited, record_from
from engine.lobby.records.record import Record
from engine.lobby.records.verify import one_line

MAX_FILE_BYTES = 16 << 20
"""The longest match that the rules allow takes about 2 MB as we write it. The rest is room for reformatting."""


def load_record(path: str | Path) -> Record:
    """The record in a file, or with `-` on standard input."""
    document = load_document(path)
    record = record_from(document)
    check_unedited(document)
    return record


def load_document(path: str | Path) -> Document:
    try:
        with open(0, "rb", closefd=False) if str(path) == "-" else open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refused(one_line(f"Cannot read {path}: {error.strerror}.")) from None
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"{NOT_A_RECORD}: it is larger than {MAX_FILE_BYTES >> 20} MiB.")
    return _parse(_text(data).strip())


def _text(data: bytes) -> str:
    """Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        encoding = {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(data[:2], "utf-8-sig")
    try:
        # Not being final, the decoder lets a file that ends inside a character be reported as cut short.
        return codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError:
        raise Refused(f"{NOT_A_RECORD}: it is not text.") from None


def _parse(text: str) -> Document:
    if not text:
        raise Refused("The file is empty.")
    if not text.startswith("{"):
        raise Refused(f"{NOT_A_RECORD}: it begins {text[:60]!a}.")
    try:
        document: Document = msgspec.json.decode(text)
    except RecursionError:
        raise Refused(f"{NOT_A_RECORD}: it is nested too deeply.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise Refused("The file is truncated: it ends in the middle of the record.") from None
        raise Refused(one_line(f"The file is damaged: {error}.")) from None
    return document
