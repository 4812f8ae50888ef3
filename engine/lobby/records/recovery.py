"""Bringing the tables back after a restart. Their matches stay in the store until they are wanted."""

from collections.abc import Iterator
from functools import partial

import msgspec

from engine.lobby.clock import ResettableTimer
from engine.lobby.lobby import Lobby
from engine.lobby.records.match_loader import MatchLoader
from engine.lobby.store import MatchSummary, SavedTable
from engine.lobby.tables.group import TableGroup
from engine.lobby.tables.seat import SeatState, kept_for
from engine.lobby.tables.stored_match import StoredMatch
from engine.lobby.tables.table import Table
from engine.standing_orders import standing_orders_of

_TABLES_A_SLICE = 50


def recover_in_slices(lobby: Lobby) -> Iterator[None]:
    """Yields between slices. No match moves or ends by itself until the last is done."""
    context, loader = lobby.context, MatchLoader(lobby.context, lobby.table_registry)
    unsettled = []
    for number, (saved, summary) in enumerate(context.store.stored_tables(), 1):
        try:
            table = _restore_table(lobby, loader, saved, summary)
        except Exception as error:  # Whatever is wrong with one table, the others must still open.
            context.store.set_aside(saved.code, str(error) or type(error).__name__)
        else:
            if summary and table.stored_match and not _set_timers(table, table.stored_match, saved, summary):
                unsettled.append(table.stored_match)
        if number % _TABLES_A_SLICE == 0:
            yield
    for stored_match in unsettled:
        stored_match.load(False)
    lobby.tournaments.restore()


def _restore_table(lobby: Lobby, loader: MatchLoader, saved: SavedTable, summary: MatchSummary | None) -> Table:
    context, game = lobby.context, lobby.game(saved.game)
    registry, control = lobby.table_registry, saved.time_control
    table = Table(context, registry, saved.code, game, private=saved.private, time_control=control, opener=saved.opener)
    table.options, table.coach_choice = msgspec.convert(saved.options, game.options_type), saved.coach
    table.tournament_game = saved.tournament_game
    table.rung = saved.rung
    table.group = TableGroup.from_saved(saved.code, saved.group)
    table.open_to_quick_match &= not (saved.group.last_match or saved.group.reserved_until)
    seats = list(zip(saved.seats, saved.people, strict=True))
    for seat, (player, _) in enumerate(seats):
        seat_state = SeatState(player.name, player.kind, ResettableTimer(table.guard), level=player.level)
        seat_state.dropped_at = context.clock.now()
        if summary:
            seat_state.left = seat in summary.walked_out or seat in saved.left
            seat_state.stand_in = seat in saved.stand_ins
            seat_state.timeouts = saved.slow.missed[seat] if saved.slow else 0
        table.seats.append(seat_state)
    if orders := standing_orders_of(game):
        for seat, order in (saved.orders or {}).items():
            table.seats[seat].order = msgspec.convert(order, orders.order_type)
    if summary:
        stored = saved.slow.deadlines if saved.slow and saved.slow.moves == summary.moves else {}
        deadlines = {seat: context.uptime.to_clock(uptime) for seat, uptime in stored.items()}
        table.stored_match = StoredMatch(table.guard, summary, deadlines, partial(loader.load, table.code))
        table.stored_match.is_paused = saved.is_paused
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
    for person_id, player in saved.group.queue:
        table.group.enqueue(lobby.people.seated_as(person_id, player))
    registry.register(table)
    table.changed()
    return table


def _set_timers(table: Table, stored_match: StoredMatch, saved: SavedTable, summary: MatchSummary) -> bool:
    """False if the match has something to do at once: a bot's move in a slow game, or its own end."""
    context, time_control = table.context, table.time_control
    if all(seat_state.person is None or seat_state.left for seat_state in table.seats):
        return False
    if stored_match.deadlines:
        context.uptime.keep_until(max(stored_match.deadlines.values()))
        left = min(stored_match.deadlines.values()) - context.clock.now()
        stored_match.load_in(max(left, time_control.reconnect_wait))
    else:
        stored_match.expire_in(kept_for(table.seats, time_control))
    is_resting = saved.slow is not None and saved.slow.moves == summary.moves and saved.slow.is_resting
    return is_resting or not time_control.is_slow
