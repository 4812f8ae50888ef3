"""Match records as JSON: writing them, reading them, and bringing old ones up to date. See docs/formats.md."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any

import msgspec

from engine.game import Refused
from engine.lobby.records.record import RECORD_FORMAT, Record
from engine.lobby.records.verify import one_line
from engine.match import MAX_ACTIONS

Document = dict[str, Any]


def _keep_dice_method_1(document: Document) -> Document:
    return {**document, "dice_method": 1}


UPGRADES: tuple[Callable[[Document], Document], ...] = (_keep_dice_method_1,)
"""The first takes a record of version 1 to version 2, and so on. Add one whenever `RECORD_VERSION` rises."""

_MOST_SEATS = 100

NOT_A_RECORD = "This is not a Last Call match record"


def record_json(record: Record) -> str:
    """One line of ASCII, which no terminal acts on and no code page alters."""
    return "".join(record_json_in_steps(record))


def record_json_in_steps(record: Record) -> Iterator[str]:
    """Empty after each slow step, and last the whole line."""
    document = msgspec.to_builtins(record)
    yield ""
    document["checksum"] = checksum(document)
    yield ""
    yield json.dumps(document, separators=(",", ":"))


def record_from(document: Document) -> Record:
    if document.get("format") != RECORD_FORMAT:
        raise Refused(f'{NOT_A_RECORD}: it lacks "format": "{RECORD_FORMAT}".')
    version, newest = document.get("version"), len(UPGRADES) + 1
    if type(version) is not int or version < 1:
        raise Refused("The record is damaged: it has no version number, written as plain digits.")
    if version > newest:
        raise Refused(one_line(f"The record is from a newer Last Call (record version {version}). Upgrade to read it."))
    for step in range(version, newest):
        try:
            document = {**UPGRADES[step - 1](msgspec.to_builtins(document)), "version": step + 1}
        except Exception:
            raise Refused(f"The record is damaged: it cannot be brought up from version {step}.") from None
    try:
        record = msgspec.convert(document, Record)
    except msgspec.ValidationError as error:
        raise Refused(one_line(f"The record is damaged: {error}.")) from None
    if len(record.moves) > MAX_ACTIONS or len(record.seats) > _MOST_SEATS:
        raise Refused("The record is damaged: it has more moves or players than any match.")
    return record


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
