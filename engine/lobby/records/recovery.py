"""Bringing the tables back after a restart."""

from collections import deque

import msgspec

from engine.game import Refused
from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from engine.lobby.records.record import Record, replay
from engine.lobby.store import SavedTable
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import Table
from engine.luck import seal

_MOVES_RETOLD = 40


def recover(lobby: Lobby) -> None:
    for sheet, record in lobby.context.store.live_tables():
        try:
            _bring_back(lobby, sheet, record)
        except Exception as error:  # Whatever is wrong with one match, the others must still open.
            lobby.context.store.set_aside(sheet.code, str(error) or type(error).__name__)


def _bring_back(lobby: Lobby, sheet: SavedTable, record: Record | None) -> None:
    context, game = lobby.context, lobby.game(sheet.game)
    table = Table(context, lobby, sheet.code, game, private=sheet.private)
    table.options, table.coach_choice = msgspec.convert(sheet.options, game.options_type), sheet.coach
    seats = list(zip(record.seats if record else sheet.seats, sheet.people, strict=True))
    latest = deque(replay(game, record), maxlen=_MOVES_RETOLD) if record else deque()
    if record:
        drawn = record.moves[-1].draws if record.moves else record.draws
        if seal(bytes.fromhex(record.seed)) != record.seal or latest[-1].draws != drawn or latest[-1].result:
            raise Refused("Its dice do not follow from its seed.")
    for seat, (entrant, _) in enumerate(seats):
        left = record is not None and seat in record.walked_out
        table.chairs.append(
            SeatState(entrant.name, entrant.kind, ResettableTimer(table.fuse), level=entrant.level, left=left)
        )
    if record:
        table.play = LiveMatch(context, table, record, latest[-1])
        for match in latest:
            for event in match.events:
                table.talk.tell(game.narrate(event, [chair.name for chair in table.chairs]))
        table.talk.note("The server restarted. The game goes on from its last move.")
    else:
        table.talk.note("The server restarted, so the dice have a new seal. Give any lucky words again.")
    # Only now, so that nobody is left with a seat at a table that could not be brought back.
    people = [lobby.people.seated_as(person_id, entrant) if person_id else None for entrant, person_id in seats]
    for chair, person in zip(table.chairs, people, strict=True):
        chair.person = person
        if person:
            if not chair.left:
                person.tables.append(table)
            lobby.people.forget_if_gone(person)
    lobby.tables[table.code] = table
    if table.play:
        table.play.leave()  # The crash may have come between the last walking out and the end that it causes.
    table.changed()
