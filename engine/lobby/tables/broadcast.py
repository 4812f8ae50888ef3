"""Building a table's views, each distinct one once, and handing them to those at the table."""

from itertools import islice
from weakref import proxy

from msgspec.structs import replace

from engine.game import Seat
from engine.lobby.accounts.person import Subscriber
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.tables.commentary import Commentator
from engine.lobby.tables.live_match import DISK_FAILING
from engine.lobby.tables.next_game import NextGame
from engine.lobby.tables.table_state import TableState
from engine.lobby.views import GroupView, SeatView, TableView
from engine.luck import seal

_SPECTATORS_NAMED = 12
_SPECTATORS_A_SECOND = 250
"""Changes that can wait, such as the head count, go out no faster than this, or a crowd would cost its square."""


class ViewBroadcaster:
    """Sends each player their own view of a table, and all its spectators one shared view."""

    def __init__(self, context: LobbyContext, table: TableState, next_game: NextGame) -> None:
        self._context = context
        self._guard = table.guard
        self._table: TableState = proxy(table)
        self._next_game = next_game
        self._soon = ResettableTimer(table.guard)
        self._seats: tuple[SeatView, ...] = ()
        """Kept while they stay the same, so that the screens see that at once."""

    def show(self, first: Seat | None = None) -> None:
        self._guard.run(self._show, first)

    def _show(self, first: Seat | None) -> None:
        table = self._table
        if table.stored_match or (table.is_starting and not self._context.disk_failing):
            return
        if not table.spectators and not any(seat_state.present for seat_state in table.seats):
            return
        public = self.public()
        order = range(len(table.seats))
        for seat in order if first is None else (*order[first:], *order[:first]):
            seat_state = table.seats[seat]
            if seat_state.present and seat_state.person and seat_state.person.session:
                seat_state.person.session.send_table_view(self.for_seat(public, seat))
        if table.spectators:
            shared = self.for_spectators(public)
            for session in table.spectators:
                session.send_table_view(shared)

    def show_to(self, session: Subscriber) -> None:
        table = self._table
        if table.stored_match or (table.is_starting and not self._context.disk_failing):
            return
        public, seat = self.public(), table.seat_of(session.person)
        session.send_table_view(self.for_spectators(public) if seat is None else self.for_seat(public, seat))

    def show_soon(self) -> None:
        if self._guard.active:
            self._soon.ensure(len(self._table.spectators) / _SPECTATORS_A_SECOND, self._table.changed)

    def stop(self) -> None:
        self._soon.clear()

    def public(self) -> TableView:
        view, live_match = self._base_view(), self._table.live_match
        if live_match is None:
            return replace(
                view, seal=seal(self._table.secret), pause=DISK_FAILING if self._context.disk_failing else ""
            )
        queue = live_match.move_queue
        match, record, outcome = queue.match, queue.record, queue.outcome
        result = outcome.result if outcome else None
        deadline, allowed = None, 0.0
        for open_prompt in live_match.timers.open_prompts.values():
            if open_prompt.clock.due is not None and (deadline is None or open_prompt.clock.due > deadline):
                deadline, allowed = open_prompt.clock.due, open_prompt.clock.length
        return replace(
            view,
            seal=record.seal,
            seed=record.seed if result else "",
            match_id=record.id,
            moves=match.moves,
            position=match.view(None),
            events=match.events,
            pace_factor=1.0 if result else live_match.timers.pacing.factor,
            awaited=() if result else match.awaited,
            deadline=deadline,
            allowed=allowed,
            starts_at=live_match.reconnect_wait.at or view.starts_at,
            pause=live_match.pause,
            result=result,
            by_forfeit=outcome is not None and outcome.by_forfeit,
        )

    def for_spectators(self, public: TableView) -> TableView:
        live_match = self._table.live_match
        if live_match is None:
            return public
        if live_match.commentator is None:
            live_match.commentator = Commentator(self._context, live_match.move_queue.match.game, len(public.seats))
        return live_match.commentator.added_to(public)

    def tell_who_called_it(self) -> None:
        live_match = self._table.live_match
        if live_match and live_match.commentator and (outcome := live_match.move_queue.outcome):
            line = live_match.commentator.who_called_it(outcome.result.winners)
            if line:
                self._table.messages.note(line)

    def for_seat(self, public: TableView, seat: Seat) -> TableView:
        live_match, chat = self._table.live_match, self._table.messages.among_players
        if live_match is None:
            return replace(public, seat=seat, chat=chat)
        position, open_prompt = live_match.move_queue.match.view(seat), live_match.timers.open_prompts.get(seat)
        seat_state = self._table.seats[seat]
        own = replace(
            public,
            seat=seat,
            chat=chat,
            position=position,
            clock_answers=seat_state.clock_answers,
            order=seat_state.order,
        )
        if open_prompt is None or seat in live_match.timers.orders.answers:
            return own
        if open_prompt.forced:
            return replace(own, auto_pass=True)
        return replace(own, prompt=open_prompt.prompt, legal=open_prompt.legal, deadline=open_prompt.clock.deadline)

    def _base_view(self) -> TableView:
        """A spectator's view, without the match."""
        table = self._table
        seats = tuple([seat_state.view(playing=table.live_match is not None) for seat_state in table.seats])
        if seats != self._seats:
            self._seats = seats
        return TableView(
            code=table.code,
            game=table.game.name,
            status=table.status,
            seats=self._seats,
            host=table.host,
            private=table.private,
            options=table.options,
            time_control=table.time_control,
            coach=table.coach,
            rated=table.rated,
            rung=table.rung,
            why_unrated="" if table.live_match else table.why_unrated,
            spectators=len(table.spectators),
            starts_at=table.countdown.at,
            tournament_round=table.tournament_game.round if table.tournament_game else 0,
            next_seals=() if table.is_live or not table.has_group else self._next_game.seals(),
            group=self._group_view() if table.has_group else None,
            log=table.messages.log,
            chat=table.messages.among_spectators,
        )

    def _group_view(self) -> GroupView:
        table = self._table
        group, pause = table.group, table.live_match.agreed_pause if table.live_match else None
        return GroupView(
            group.score,
            tuple([person.name for person in group.queue]),
            tuple([session.person.name for session in islice(table.spectators, _SPECTATORS_NAMED)]),
            len(group.removed),
            group.last_match,
            pause is not None and pause.is_on,
            tuple(map(table.seats.index, pause.agreed)) if pause else (),
        )
