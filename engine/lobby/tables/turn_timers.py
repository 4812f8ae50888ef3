"""What keeps a match moving: each person's clock, the bots' turns and the passes made for people."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game import Prompt, Seat
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.move_queue import MoveQueue, PendingMove
from engine.lobby.tables.seat import SeatState

_BEAT = 0.35
"""The least that a bot takes over a decision, so that two moves never blur into one."""
_WINDOW_BEAT = 0.05
_REPLIES_KEPT = 8


class OpenPrompt:
    """An open prompt of a seat that a person plays."""

    __slots__ = ("clock", "forced", "legal", "opened", "pass_for", "prompt", "ran_out")

    def __init__(self, clock: Clock, prompt: Prompt[Any], legal: Sequence[Any]) -> None:
        self.prompt = prompt
        self.legal = tuple(legal)
        self.forced = prompt.wait == "window" and len(self.legal) == 1
        """Awaited only because the others cannot know that this seat has nothing to play."""
        self.opened = clock.now()
        self.clock = ResettableTimer(clock)
        self.pass_for = ResettableTimer(clock)
        self.ran_out = False

    def close(self) -> None:
        self.clock.clear()
        self.pass_for.clear()


class TurnTimers:
    def __init__(
        self, context: LobbyContext, fuse: FaultGuard, sitting: MoveQueue, chairs: Sequence[SeatState]
    ) -> None:
        self.turns: dict[Seat, OpenPrompt] = {}
        self._context = context
        self._sitting = sitting
        self._chairs = chairs
        self._fuse = fuse
        self._bots = ResettableTimer(fuse)
        self._thinking = False
        self._running = False
        self._taken_in_at = 0.0
        self._last_bot = -1

    def moved(self, offer: PendingMove | None) -> None:
        """Give people time to follow the latest move before a bot makes the next."""
        match, now = self._sitting.match, self._context.clock.now()
        taken_in_at = now + match.game.dwell(match.events) * self._context.time_control.pace
        turn = self.turns.pop(offer.seat, None) if offer else None
        # A pass made for someone counts as their own, or the bots' next pause would give their hand away.
        by_person = offer is not None and (offer.by == "person" or (turn is not None and turn.forced))
        self._taken_in_at = taken_in_at if by_person else max(taken_in_at, self._taken_in_at)
        self._bots.clear()
        if offer is not None and turn is not None:
            turn.close()
            if turn.prompt.wait == "window" and not turn.forced:
                replies = self._chairs[offer.seat].replies
                replies[:] = [*replies[1 - _REPLIES_KEPT :], min(now - turn.opened, self._context.time_control.window)]

    def timed_out(self, offer: PendingMove) -> bool:
        """Whether this move is the clock's answer to a real question. Ask before `moved`."""
        turn = self.turns.get(offer.seat)
        return offer.by == "clock" and turn is not None and turn.ran_out and not turn.forced

    def update(self, *, running: bool, watched: bool) -> None:
        """Bring the timers into line with the match and with who is at the table."""
        match, time_control = self._sitting.match, self._context.time_control
        awaited = () if self._sitting.result else match.awaited
        people = sum(
            chair.present or not (chair.played_by_bot or match.game.is_out(match.state, seat))
            for seat, chair in enumerate(self._chairs)
        )
        company = people > 1
        self._running = running
        for seat in [seat for seat in self.turns if seat not in awaited or self._chairs[seat].played_by_bot]:
            self.turns.pop(seat).close()
        bots = [seat for seat in awaited if self._chairs[seat].played_by_bot]
        for seat in awaited:
            if seat in bots or (prompt := match.prompt(seat)) is None:
                continue
            turn = self.turns.get(seat)
            if turn is None or turn.prompt.id != prompt.id:
                if turn:
                    turn.close()
                turn = self.turns[seat] = OpenPrompt(self._fuse, prompt, match.legal_actions(seat))
            if running and company:
                turn.clock.ensure(time_control.of(prompt.wait), partial(self._run_out, seat, turn))
            else:
                turn.clock.clear()
            if not running:
                turn.pass_for.clear()
            elif turn.forced:
                delay = self._disguise(seat) if company or watched else 0
                turn.pass_for.ensure(delay, partial(self._take_default, seat, turn))
        if running and bots and not self._thinking:
            # Bots take turns at speaking first, so that no seat always has the jump on the others.
            seat = next((seat for seat in bots if seat > self._last_bot), bots[0])
            self._bots.ensure(self._pause_before(seat), partial(self._think, seat))
        else:
            self._bots.clear()

    def stop(self) -> None:
        self._running = False
        self._bots.clear()
        for turn in self.turns.values():
            turn.close()

    def _disguise(self, seat: Seat) -> float:
        """A wait like this person's real ones, so that its length says nothing about their hand."""
        chair, rng = self._chairs[seat], self._context.rng
        return (
            rng.choice(chair.replies) * rng.uniform(0.85, 1.15) if chair.present else self._context.time_control.window
        )

    def _pause_before(self, seat: Seat) -> float:
        pace = self._context.time_control.pace
        prompt = self._sitting.match.prompt(seat) if pace else None
        beat = _WINDOW_BEAT if prompt and prompt.wait == "window" else _BEAT * self._context.rng.uniform(1, 1.6)
        return max(self._taken_in_at - self._context.clock.now(), 0) + beat * pace

    def _run_out(self, seat: Seat, turn: OpenPrompt) -> None:
        turn.ran_out = True
        self._take_default(seat, turn)

    def _take_default(self, seat: Seat, turn: OpenPrompt) -> None:
        self._sitting.offer(PendingMove(seat, turn.prompt.id, turn.prompt.default, "clock"))

    def _think(self, seat: Seat) -> None:
        match = self._sitting.match
        prompt = match.prompt(seat)
        if prompt is None or not self._sitting.is_idle:
            return  # A move is on its way to the disk, and its arrival sets the timers again.
        game, level, view = match.game, self._chairs[seat].level or "normal", match.view(seat)
        legal = match.legal_actions(seat)
        self._last_bot = seat

        def decided(action: object) -> None:
            self._thinking = False
            if not self._running:
                return
            if self._sitting.match is match and self._chairs[seat].played_by_bot:
                self._sitting.offer(PendingMove(seat, prompt.id, action, "bot"))
            elif bots := [other for other in self._sitting.match.awaited if self._chairs[other].played_by_bot]:
                self._bots.set(self._pause_before(bots[0]), partial(self._think, bots[0]))

        answer = self._fuse.around(decided)
        try:
            if len(legal) == 1:
                answer(legal[0])
            elif game.thinks_long(level, view):
                self._thinking = True
                self._context.think(game, level, view, legal, answer)
            else:
                answer(game.choose(level, view, legal, self._context.rng))
        except Exception as error:
            self._context.report("bot_failed", error)
            answer(prompt.default)
