"""Building a table's views, each distinct one once, and handing them to those at the table."""

from typing import TYPE_CHECKING
from weakref import proxy

from msgspec.structs import replace

from engine.game import Seat
from engine.lobby.clock import ResettableTimer
from engine.lobby.tables.live_match import DISK_FAILING
from engine.lobby.views import TableView
from engine.luck import seal

if TYPE_CHECKING:
    from engine.lobby.tables.table import Table

_SPECTATORS_A_SECOND = 250
"""News that can wait, such as the head count, goes out no faster than this, or a crowd would cost its square."""


class ViewBroadcaster:
    def __init__(self, table: "Table") -> None:
        self._table: Table = proxy(table)  # It owns this, and a cycle would wait for the garbage collector.
        self._soon = ResettableTimer(table.guard)

    def show(self, first: Seat | None = None) -> None:
        self._table.guard.run(self._show, first)

    def _show(self, first: Seat | None) -> None:
        table = self._table
        if table.is_starting and not table.context.disk_failing:
            return
        public = self.public()
        order = range(len(table.seats))
        for seat in order if first is None else (*order[first:], *order[:first]):
            seat_state = table.seats[seat]
            if seat_state.present and seat_state.person and seat_state.person.session:
                seat_state.person.session.send_table_view(self.for_seat(public, seat))
        for session in table.spectators:
            session.send_table_view(public)

    def show_soon(self) -> None:
        if self._table.guard.active:
            self._soon.ensure(len(self._table.spectators) / _SPECTATORS_A_SECOND, self._table.changed)

    def stop(self) -> None:
        self._soon.clear()

    def public(self) -> TableView:
        table, live_match = self._table, self._table.live_match
        view = TableView(
            code=table.code,
            game=table.game.name,
            status=table.status,
            seats=tuple([seat_state.view(playing=live_match is not None) for seat_state in table.seats]),
            host=table.host,
            private=table.private,
            options=table.options,
            time_control=table.context.time_control,
            coach=table.coach,
            rated=table.rated,
            spectators=len(table.spectators),
            starts_at=table.countdown.at,
            log=table.messages.log,
            chat=table.messages.among_spectators,
        )
        if live_match is None:
            return replace(view, seal=seal(table.secret), pause=DISK_FAILING if table.context.disk_failing else "")
        match, record, result = live_match.move_queue.match, live_match.move_queue.record, live_match.move_queue.result
        deadline, allowed = None, 0.0
        for open_prompt in live_match.timers.open_prompts.values():
            if open_prompt.clock.at is not None and (deadline is None or open_prompt.clock.at > deadline):
                deadline, allowed = open_prompt.clock.at, table.context.time_control.of(open_prompt.prompt.wait)
        return replace(
            view,
            seal=record.seal,
            seed=record.seed if result else "",
            match_id=record.id,
            moves=match.moves,
            position=match.view(None),
            events=match.events,
            awaited=() if result else match.awaited,
            deadline=deadline,
            allowed=allowed,
            starts_at=live_match.reconnect_wait.at or table.countdown.at,
            pause=live_match.pause,
            result=result,
        )

    def for_seat(self, public: TableView, seat: Seat) -> TableView:
        live_match, chat = self._table.live_match, self._table.messages.among_players
        if live_match is None:
            return replace(public, seat=seat, chat=chat)
        position, open_prompt = live_match.move_queue.match.view(seat), live_match.timers.open_prompts.get(seat)
        if open_prompt is None or open_prompt.forced:
            return replace(public, seat=seat, chat=chat, position=position)
        return replace(
            public,
            seat=seat,
            chat=chat,
            position=position,
            prompt=open_prompt.prompt,
            legal=open_prompt.legal,
            deadline=open_prompt.clock.at,
        )
