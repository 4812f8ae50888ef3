"""What a slow game does beyond a live one, since its people are mostly elsewhere."""

from collections.abc import Collection, Mapping, Sequence

from engine.game import Seat
from engine.lobby.context import LobbyContext
from engine.lobby.store import SlowProgress
from engine.lobby.tables.seat import SeatState
from engine.lobby.views import Alert, Notice
from engine.match import Match


class SlowGame:
    """Sums up who is awaited for the store, and tells people of their turns and of the deadlines that they miss."""

    def __init__(self, context: LobbyContext, code: str, seats: Sequence[SeatState]) -> None:
        self.awaited: Collection[Seat] = ()
        """As their people were last told."""
        self._context = context
        self._code = code
        self._seats = seats

    def progress(self, match: Match, deadlines: Mapping[Seat, float], *, is_paused: bool) -> SlowProgress:
        is_waiting = all(seat in deadlines and not self._seats[seat].played_by_bot for seat in match.awaited)
        return SlowProgress(
            match.moves,
            {seat: self._context.uptime.from_clock(due) for seat, due in deadlines.items()},
            is_waiting or is_paused,
            tuple([seat_state.timeouts for seat_state in self._seats]),
        )

    def follow(self, title: str, deadlines: Mapping[Seat, float]) -> None:
        if deadlines:
            self._context.uptime.keep_until(max(deadlines.values()))
        before, self.awaited = self.awaited, set(deadlines)
        for seat in self.awaited.symmetric_difference(before):
            person = self._seats[seat].person
            if person is None or person.session is None or person.session.table_code == self._code:
                continue
            if person.session.table_code is None:
                person.session.refresh()  # Their lobby shows which games await them.
            if seat in deadlines and person.session:
                person.session.inbox_changed(Alert("turn", f"It is your turn in a slow game of {title}."))

    def tell_of_missed_deadline(self, seat_state: SeatState, misses_left: int) -> None:
        person = seat_state.person
        if person is None or seat_state.present:
            return
        then = f"{misses_left} more in a row, and a bot stands in" if misses_left > 0 else "A bot stands in for now"
        notice = Notice(int(self._context.clock.date()), f"You missed a deadline at table {self._code}. {then}.")
        if person.kind == "account":
            self._context.store.add_notice(person.id, notice, person.notice_added)
        else:
            person.keep_unstored(notice)
            person.notice_added()
