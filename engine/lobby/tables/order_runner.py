"""Plays the answers that people have given in advance."""

from collections.abc import Container, Sequence
from typing import Any

from engine.game import Seat
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.tables.move_queue import MoveQueue, PendingMove
from engine.lobby.tables.seat import SeatState
from engine.standing_orders import standing_orders_of

_DELAY = 0.6
_SPEEDUP = 0.7
"""Each move in a row that an order makes comes sooner, so that two rival orders are settled in seconds."""


class OrderRunner:
    """Follows each seat's standing order, one ordinary move at a time, and drops it once it has run its course."""

    def __init__(self, clock: Clock, move_queue: MoveQueue, seats: Sequence[SeatState], pace: float) -> None:
        self.answers: dict[Seat, Any] = {}
        """The action that is about to be played for each seat whose order answers its prompt."""
        self._timer = ResettableTimer(clock)
        self._move_queue = move_queue
        self._seats = seats
        self._pace = pace
        self._in_a_row = 0

    def moved(self, seat: Seat) -> bool:
        """True if the move was an order's."""
        self._in_a_row = self._in_a_row + 1 if seat in self.answers else 0
        return seat in self.answers

    def update(self, asked: Container[Seat], *, running: bool) -> None:
        match = self._move_queue.match
        orders, self.answers = standing_orders_of(match.game), {}
        for seat, seat_state in enumerate(self._seats):
            if orders is None or seat_state.order is None:
                continue
            view = match.view(seat)
            if not orders.stands(view, seat_state.order):
                seat_state.order = None
            elif seat in asked and (answer := orders.answer(view, seat_state.order)) is not None:
                self.answers[seat] = answer
        if self.answers and running:
            self._timer.ensure(_DELAY * _SPEEDUP**self._in_a_row * self._pace, self._play)
        else:
            self.stop()

    def stop(self) -> None:
        self._timer.clear()

    def _play(self) -> None:
        """If a move is on its way to the disk, its arrival sets the timer again."""
        match = self._move_queue.match
        due = [(seat, prompt, action) for seat, action in self.answers.items() if (prompt := match.prompt(seat))]
        if self._move_queue.is_idle and due:
            # Defaults go last, or a pass would be repeated after each of a long run of bids.
            seat, prompt, action = min(due, key=lambda answer: answer[1].default == answer[2])
            self._move_queue.submit(PendingMove(seat, prompt.id, action, "person"))
