"""Match records as JSON: writing them, reading them, and bringing old ones up to date. See docs/formats.md."""

import codecs
import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from engine.game import Refused
from engine.lobby.records.record import RECORD_FORMAT, Record
from engine.lobby.records.verify import one_line

MAX_FILE_BYTES = 16 << 20
"""The longest match that the rules allow takes about 2 MB as we write it. The rest is room for reformatting."""

Document = dict[str, Any]

UPGRADES: tuple[Callable[[Document], Document], ...] = ()
"""The first takes a record of version 1 to version 2, and so on. Add one whenever `RECORD_VERSION` rises."""

_NOT_A_RECORD = "This is not a Last Call match record"


def record_json(record: Record) -> str:
    """One line of ASCII, which no terminal acts on and no code page alters."""
    document = msgspec.to_builtins(record)
    return json.dumps({**document, "checksum": checksum(document)}, separators=(",", ":"))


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
        raise Refused(f"{_NOT_A_RECORD}: it is larger than {MAX_FILE_BYTES >> 20} MiB.")
    return _parse(_text(data).strip())


def record_from(document: Document) -> Record:
    if document.get("format") != RECORD_FORMAT:
        raise Refused(f'{_NOT_A_RECORD}: it lacks "format": "{RECORD_FORMAT}".')
    version, newest = document.get("version"), len(UPGRADES) + 1
    if type(version) is not int or version < 1:
        raise Refused("The record is damaged: it has no version number.")
    if version > newest:
        raise Refused(one_line(f"The record is from a newer Last Call (record version {version}). Upgrade to read it."))
    for step in range(version, newest):
        try:
            document = {**UPGRADES[step - 1](msgspec.to_builtins(document)), "version": step + 1}
        except Exception:
            raise Refused(f"The record is damaged: it cannot be brought up from version {step}.") from None
    try:
        return msgspec.convert(document, Record)
    except msgspec.ValidationError as error:
        raise Refused(one_line(f"The record is damaged: {error}.")) from None


def checksum(document: Document) -> str:
    """Shows an edit to what no die depends on, such as a name. It is no signature: a forger can compute it too."""
    content = {field: value for field, value in document.items() if field != "checksum"}
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def check_unedited(document: Document) -> None:
    try:
        unedited = document.get("checksum") == checksum(document)
    except RecursionError:
        unedited = False
    if not unedited:
        raise Refused("The record was changed after it was written: its checksum is wrong or missing.")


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
        raise Refused(f"{_NOT_A_RECORD}: it is not text.") from None


def _parse(text: str) -> Document:
    if not text:
        raise Refused("The file is empty.")
    if not text.startswith("{"):
        raise Refused(f"{_NOT_A_RECORD}: it begins {text[:60]!a}.")
    try:
        document: Document = msgspec.json.decode(text)
    except RecursionError:
        raise Refused(f"{_NOT_A_RECORD}: it is nested too deeply.") from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise Refused("The file is truncated: it ends in the middle of the record.") from None
        raise Refused(one_line(f"The file is damaged: {error}.")) from None
    return document
