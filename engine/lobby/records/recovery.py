"""Bringing the tables back after a restart."""

from collections import deque

import msgspec

from engine.game import Refused
from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from engine.lobby.records.outcome import knockouts
from engine.lobby.records.record import Record, replay
from engine.lobby.store import SavedTable
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.table import Table
from engine.luck import seal
from engine.match import Match
from engine.standing_orders import standing_orders_of

_MOVES_NARRATED = 40


def recover(lobby: Lobby) -> None:
    for saved, record in lobby.context.store.live_tables():
        try:
            _restore_table(lobby, saved, record)
        except Exception as error:  # Whatever is wrong with one match, the others must still open.
            lobby.context.store.set_aside(saved.code, str(error) or type(error).__name__)


def _restore_table(lobby: Lobby, saved: SavedTable, record: Record | None) -> None:
    context, game = lobby.context, lobby.game(saved.game)
    registry, control = lobby.table_registry, saved.time_control
    table = Table(context, registry, saved.code, game, private=saved.private, time_control=control, opener=saved.opener)
    table.options, table.coach_choice = msgspec.convert(saved.options, game.options_type), saved.coach
    seats = list(zip(record.seats if record else saved.seats, saved.people, strict=True))
    latest: deque[Match] = deque(maxlen=_MOVES_NARRATED)
    out: tuple[int | None, ...] = ()
    if record:
        for match in replay(game, record):
            latest.append(match)
            out = knockouts(match, out)
        drawn = record.moves[-1].draws if record.moves else record.draws
        if seal(bytes.fromhex(record.seed)) != record.seal or latest[-1].draws != drawn or latest[-1].result:
            raise Refused("Its dice do not follow from its seed.")
    for seat, (player, _) in enumerate(seats):
        seat_state = SeatState(player.name, player.kind, ResettableTimer(table.guard), level=player.level)
        seat_state.dropped_at = context.clock.now()
        if record:
            seat_state.left = seat in record.walked_out or (seat in saved.left and out[seat] is not None)
            seat_state.stand_in = seat in saved.stand_ins
        table.seats.append(seat_state)
    if orders := standing_orders_of(game):
        for seat, order in (saved.orders or {}).items():
            table.seats[seat].order = msgspec.convert(order, orders.order_type)
    if record:
        table.live_match = LiveMatch(context, table, record, latest[-1], out)
        for match in latest:
            for event in match.events:
                table.messages.tell(game.narrate(event, [seat_state.name for seat_state in table.seats]))
        table.messages.note("The server restarted. The game goes on from its last move.")
    else:
        table.messages.note("The server restarted, so the dice have a new seal. Give any lucky words again.")
    # Only now, so that nobody is left with a seat at a table that could not be brought back.
    people = [lobby.people.seated_as(person_id, player) if person_id else None for player, person_id in seats]
    for seat_state, person in zip(table.seats, people, strict=True):
        seat_state.person = person
        if person:
            if not seat_state.left:
                person.table_codes.append(table.code)
            lobby.people.forget_if_gone(person)
    registry.register(table)
    table.changed()
