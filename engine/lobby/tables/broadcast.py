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
        self._soon = ResettableTimer(table.fuse)

    def show(self, first: Seat | None = None) -> None:
        self._table.fuse.run(self._show, first)

    def _show(self, first: Seat | None) -> None:
        table = self._table
        if table.opening and not table.context.disk_failing:
            return
        public = self.public()
        seats = range(len(table.chairs))
        for seat in seats if first is None else (*seats[first:], *seats[:first]):
            chair = table.chairs[seat]
            if chair.present and chair.person and chair.person.session:
                chair.person.session.see(self.for_seat(public, seat))
        for session in table.spectators:
            session.see(public)

    def show_soon(self) -> None:
        if self._table.fuse.intact:
            self._soon.ensure(len(self._table.spectators) / _SPECTATORS_A_SECOND, self._table.changed)

    def stop(self) -> None:
        self._soon.clear()

    def public(self) -> TableView:
        table, play = self._table, self._table.play
        view = TableView(
            code=table.code,
            game=table.game.name,
            status=table.status,
            seats=tuple([chair.view(playing=play is not None) for chair in table.chairs]),
            host=table.host,
            private=table.private,
            options=table.options,
            time_control=table.context.time_control,
            coach=table.coach,
            rated=table.rated,
            spectators=len(table.spectators),
            starts_at=table.countdown.at,
            log=table.talk.log,
            chat=table.talk.among_spectators,
        )
        if play is None:
            return replace(view, seal=seal(table.secret), pause=DISK_FAILING if table.context.disk_failing else "")
        match, record, result = play.sitting.match, play.sitting.record, play.sitting.result
        deadline, allowed = None, 0.0
        for turn in play.pacer.turns.values():
            if turn.clock.at is not None and (deadline is None or turn.clock.at > deadline):
                deadline, allowed = turn.clock.at, table.context.time_control.of(turn.prompt.wait)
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
            starts_at=play.gathering.at or table.countdown.at,
            pause=play.pause,
            result=result,
        )

    def for_seat(self, public: TableView, seat: Seat) -> TableView:
        play, chat = self._table.play, self._table.talk.among_players
        if play is None:
            return replace(public, seat=seat, chat=chat)
        position, turn = play.sitting.match.view(seat), play.pacer.turns.get(seat)
        if turn is None or turn.forced:
            return replace(public, seat=seat, chat=chat, position=position)
        return replace(
            public,
            seat=seat,
            chat=chat,
            position=position,
            prompt=turn.prompt,
            legal=turn.legal,
            deadline=turn.clock.at,
        )
