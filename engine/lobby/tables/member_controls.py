"""What anyone at a table may do about their place in its group."""

from engine.game import Refused
from engine.lobby.accounts.person import Subscriber
from engine.lobby.chat import Chat
from engine.lobby.tables.live_match import LiveMatch
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table


class MemberControls:
    """Stands a player up, queues a spectator, and takes a player's answer about a pause."""

    def __init__(self, table: Table, session: Subscriber, seating: Seating, chat: Chat) -> None:
        table.require_group()
        self._table = table
        self._session = session
        self._person = session.person
        self._seating = seating
        self._chat = chat

    def stand_up(self) -> None:
        table, seat_state = self._table, self._seat()
        if table.is_starting or table.stored_match:
            raise Refused("The cards are being dealt. Try again in a moment.")
        if self._person.id in table.group.removed:
            raise Refused("The host has removed you, so you can only play this game out, or leave.")
        if not table.is_live:
            self._chat.count_notice(self._person)
        table.spectators[self._session] = None
        table.occupancy.vacate(seat_state, "stands up to watch")

    def join_queue(self) -> None:
        if self._person not in self._table.group.queue:
            self._chat.count_notice(self._person)
            self._seating.enqueue(self._person, self._table)

    def leave_queue(self) -> None:
        self._table.occupancy.leave_queue(self._person)

    def agree_to_pause(self) -> None:
        self._asked_to_pause().agree_about_pause(self._seat())

    def refuse_pause(self) -> None:
        self._asked_to_pause().refuse_pause(self._seat())

    def end_pause(self) -> None:
        live_match = self._table.live_match
        if live_match is None or not live_match.agreed_pause.is_on:
            raise Refused("The game is not paused.")
        live_match.agree_about_pause(self._seat())

    def _asked_to_pause(self) -> LiveMatch:
        live_match = self._table.live_match
        if live_match is None or not live_match.is_pause_wanted:
            raise Refused("Nobody is asking for a pause.")
        return live_match

    def _seat(self) -> SeatState:
        if (seat := self._table.seat_of(self._person)) is None:
            raise Refused("You have no seat at this table.")
        return self._table.seats[seat]
