"""The commands with which a player exports their matches and deletes their account."""

from collections.abc import Iterator
from functools import partial

from engine.game import Refused
from engine.lobby.lobby import Lobby
from engine.lobby.records.codec import record_json_in_steps
from server.handlers.base import Handler
from server.handlers.channel import ClientChannel
from server.handlers.one_shot import history_pages, in_pieces
from tui.pages.own_data import DELETED, DELETION_WARNING, NOT_DELETED

_MOST_IDS_SHOWN = 10


def export(lobby: Lobby, person: str) -> Iterator[str]:
    """A record to a line, the latest first. An empty piece gives the loop a turn."""
    unreadable = []
    for page in history_pages(lobby, person):
        for entry in page:
            yield ""
            try:
                record = lobby.context.store.record(entry.id, person)
            except Refused:
                record = None
            if record is None:
                unreadable.append(entry.id)
                continue
            yield ""
            for text in record_json_in_steps(record):
                yield from in_pieces(text) if text else [""]
    if unreadable:
        ids = ", ".join(unreadable[:_MOST_IDS_SHOWN])
        raise Refused(f"{len(unreadable):,} could not be read, and all the others were sent. Missing: {ids}")


def delete_account(channel: ClientChannel, lobby: Lobby, key: str, typed_name: str) -> Handler:
    person, handler = lobby.people.with_key(key, ""), Handler(channel)
    try:
        if not typed_name:
            lobby.deletion.check(person)
            ask = f"Nothing is deleted yet. To go ahead, repeat the command with your name after it: {person.name}"
            raise Refused("\n".join((*DELETION_WARNING, "export saves your matches first.", ask)))
        lobby.deletion.confirm(person, typed_name)
        lobby.deletion.delete(person, partial(handler.finish, DELETED, 0), partial(handler.finish, NOT_DELETED, 1))
    finally:
        lobby.people.forget_if_gone(person)
    return handler
