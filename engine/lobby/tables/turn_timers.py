"""What keeps a match moving: each person's clock, the bots' turns and the answers given for people."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game import Prompt, PromptKind, Seat, has_real_choice, prompt_kind, solo_pace
from engine.lobby.clock import Clock, ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.tables.fault_guard import FaultGuard
from engine.lobby.tables.move_queue import MoveQueue, PendingMove
from engine.lobby.tables.order_runner import OrderRunner
from engine.lobby.tables.pacing import Pacing
from engine.lobby.tables.prompt_clock import PromptClock
from engine.lobby.tables.seat import SeatState
from engine.lobby.tables.time_control import TimeControl

_REACTION_TIMES_KEPT = 8
_KEY_SECONDS = 5.0
_OCCUPIED_SECONDS = 15.0
"""How long a key counts as doing something: any key, and one that leaves something open."""
_WORDS_A_SECOND = 3.0


class OpenPrompt:
    """An open prompt of a seat that a person plays."""

    __slots__ = ("auto_pass", "clock", "forced", "kind", "legal", "needs_disguise", "opened", "prompt", "ran_out")

    def __init__(
        self, clock: Clock, prompt_clock: PromptClock, prompt: Prompt[Any], kind: PromptKind, legal: Sequence[Any]
    ) -> None:
        self.prompt = prompt
        self.kind = kind
        self.legal = tuple(legal)
        self.forced = kind.is_reaction and len(self.legal) == 1
        """The table passes for this seat, which has nothing to play, or nothing worth asking about."""
        self.needs_disguise = True
        """The others cannot know that, so a quick pass would tell them something."""
        self.opened = clock.now()
        self.clock = prompt_clock
        self.auto_pass = ResettableTimer(clock)
        self.ran_out = False

    def close(self) -> None:
        self.clock.stop()
        self.auto_pass.clear()


class TurnTimers:
    """Runs each person's clock, schedules the bots' moves, and passes for people who have no choice."""

    def __init__(
        self,
        context: LobbyContext,
        time_control: TimeControl,
        guard: FaultGuard,
        move_queue: MoveQueue,
        seats: Sequence[SeatState],
    ) -> None:
        self.open_prompts: dict[Seat, OpenPrompt] = {}
        self._context = context
        self._time_control = time_control
        self._move_queue = move_queue
        self._seats = seats
        self._guard = guard
        self._bots = ResettableTimer(guard)
        self._bot_is_choosing = False
        self._running = False
        self.pacing = Pacing(context.clock, time_control.pace)
        self._last_bot = -1
        self.orders = OrderRunner(guard, move_queue, seats, time_control.pace)
        self._in_company = False
        self.restored_deadlines: dict[Seat, float] = {}
        """Those of the prompts that were open before a restart, until their clocks run again."""

    @property
    def deadlines(self) -> dict[Seat, float]:
        """For each seat that has a question to answer on a running clock."""
        return {
            seat: open_prompt.clock.due
            for seat, open_prompt in self.open_prompts.items()
            if open_prompt.clock.due is not None and not open_prompt.forced and seat not in self.orders.answers
        }

    def moved(self, pending: PendingMove | None) -> None:
        """Give people time to follow the latest move before a bot makes the next."""
        match, now = self._move_queue.match, self._context.clock.now()
        open_prompt = self.open_prompts.pop(pending.seat, None) if pending else None
        # A pass made for someone counts as their own, or the bots' next pause would give their hand away.
        by_person = pending is not None and (pending.by == "person" or (open_prompt is not None and open_prompt.forced))
        self.pacing.moved(match.game.dwell(match.events), by_person=by_person)
        self._bots.clear()
        self.restored_deadlines.clear()
        was_ordered = pending is not None and self.orders.moved(pending.seat)
        if pending is not None and open_prompt is not None:
            taken = min(now - open_prompt.opened, open_prompt.clock.full_length)
            open_prompt.close()
            seat_state = self._seats[pending.seat]
            if pending.by == "person" and not was_ordered:
                seat_state.bank_spent = max(seat_state.bank_spent - self._time_control.bank_refill, 0.0)
                seat_state.busy_until, seat_state.is_occupied, seat_state.listening_until = 0.0, False, 0.0
            if open_prompt.kind.is_reaction and not open_prompt.forced:
                kept = seat_state.reaction_times[1 - _REACTION_TIMES_KEPT :]
                seat_state.reaction_times = [*kept, taken]

    def timed_out(self, pending: PendingMove) -> bool:
        """Whether this move is the clock's answer to a real question. Ask before `moved`."""
        open_prompt = self.open_prompts.get(pending.seat)
        return pending.by == "clock" and open_prompt is not None and open_prompt.ran_out and not open_prompt.forced

    def update(self, *, running: bool, watched: bool) -> None:
        """Bring the timers into line with the match and with who is at the table."""
        match, time_control = self._move_queue.match, self._time_control
        awaited = () if self._move_queue.result else match.awaited
        people = sum(
            seat_state.present or not (seat_state.played_by_bot or match.game.is_out(match.state, seat))
            for seat, seat_state in enumerate(self._seats)
        )
        several_people = people > 1
        self._running, self._in_company = running, several_people
        for seat in [seat for seat in self.open_prompts if seat not in awaited or self._seats[seat].played_by_bot]:
            self.open_prompts.pop(seat).close()
        bots = [seat for seat in awaited if self._seats[seat].played_by_bot]
        for seat in awaited:
            if seat in bots or (prompt := match.prompt(seat)) is None:
                continue
            open_prompt = self.open_prompts.get(seat)
            if open_prompt is None or open_prompt.prompt.id != prompt.id:
                if open_prompt:
                    open_prompt.close()
                kind = prompt_kind(match.game, prompt)
                clock = PromptClock(self._guard, time_control, self._seats[seat], time_control.of(kind.clock))
                open_prompt = OpenPrompt(self._guard, clock, prompt, kind, match.legal_actions(seat))
                self.open_prompts[seat] = open_prompt
                self._skip_if_no_real_choice(seat, open_prompt)
            elif open_prompt.forced and len(open_prompt.legal) > 1 and not self._seats[seat].auto_passes:
                open_prompt.forced = False  # They have just asked for every window, which includes this one.
                open_prompt.auto_pass.clear()
            if running and time_control.timed and (several_people or time_control.timed_alone):
                open_prompt.clock.start(partial(self._run_out, seat, open_prompt), self.restored_deadlines.get(seat))
            else:
                open_prompt.clock.stop()
        self.orders.update(self.open_prompts, running=running)
        self._pace_and_pass(in_company=several_people, watched=watched)
        if running and bots and not self._bot_is_choosing:
            # Bots take turns at moving first, so that no seat always has that advantage.
            seat = next((seat for seat in bots if seat > self._last_bot), bots[0])
            self._bots.ensure(self._pause_before(seat), partial(self._move_bot, seat))
        else:
            self._bots.clear()

    def report_activity(self, seat: Seat, *, occupied: bool) -> bool:
        """The seat's person pressed a key. True if that has moved their deadline."""
        seat_state, open_prompt = self._seats[seat], self.open_prompts.get(seat)
        was_occupied, seat_state.is_occupied = seat_state.is_occupied, occupied
        seat_state.busy_until = self._context.clock.now() + (_OCCUPIED_SECONDS if occupied else _KEY_SECONDS)
        is_disguised = open_prompt and open_prompt.forced and open_prompt.needs_disguise and self._in_company
        if open_prompt and is_disguised and was_occupied and not occupied and self._running:
            delay = self._disguised_delay(seat, open_prompt)  # As if they had now turned to the question.
            open_prompt.auto_pass.set(delay, partial(self._pass_unless_occupied, seat, open_prompt))
        return open_prompt is not None and open_prompt.clock.adjust()

    def report_reading(self, seat: Seat, words: int) -> bool:
        """This much was sent to the seat's screen reader. True if that has moved their deadline."""
        seat_state, now = self._seats[seat], self._context.clock.now()
        until = max(seat_state.listening_until, now) + words / _WORDS_A_SECOND
        seat_state.listening_until = min(until, now + self._time_control.listening)
        return seat in self.open_prompts and self.open_prompts[seat].clock.adjust()

    def stop(self) -> None:
        self._running = False
        self.orders.stop()
        self._bots.clear()
        for open_prompt in self.open_prompts.values():
            open_prompt.close()

    def _skip_if_no_real_choice(self, seat: Seat, open_prompt: OpenPrompt) -> None:
        match = self._move_queue.match
        if open_prompt.kind.is_reaction and self._time_control.is_slow:
            # No pause could pass for hours of absence, so only what everybody can see decides who is asked.
            views = match.view(None), match.view(seat)
            may_choose = any(has_real_choice(match.game, view, seat) for view in views)
            open_prompt.forced, open_prompt.needs_disguise = self._seats[seat].auto_passes and not may_choose, False
        elif open_prompt.kind.is_reaction and self._seats[seat].auto_passes:
            open_prompt.forced = open_prompt.forced or not has_real_choice(match.game, match.view(seat), seat)
            open_prompt.needs_disguise = not open_prompt.forced or has_real_choice(match.game, match.view(None), seat)

    def _pace_and_pass(self, *, in_company: bool, watched: bool) -> None:
        """A disguised pass counts as a question, or the pace that follows would give it away."""
        match, seen = self._move_queue.match, in_company or watched
        quick = [seat for seat, one in self.open_prompts.items() if one.forced and not (seen and one.needs_disguise)]
        playing = [seat for seat, seat_state in enumerate(self._seats) if not seat_state.played_by_bot]
        alone = self._seats[playing[0]] if playing and not in_company and self._seats[playing[0]].is_human else None
        self.pacing.update(
            speed=alone.speed if alone else 1.0,
            game_pace=solo_pace(match.game) if alone else 1.0,
            asked=len(self.open_prompts) > len(quick),
            waiting=self._running and not all(match.game.is_out(match.state, seat) for seat in playing),
        )
        for seat, open_prompt in self.open_prompts.items():
            if not self._running:
                open_prompt.auto_pass.clear()
            elif open_prompt.forced and open_prompt.auto_pass.at is None:
                delay = self.pacing.pause(reaction=True) if seat in quick else self._disguised_delay(seat, open_prompt)
                open_prompt.auto_pass.set(delay, partial(self._pass_unless_occupied, seat, open_prompt))

    def _disguised_delay(self, seat: Seat, open_prompt: OpenPrompt) -> float:
        """A wait like this person's real ones, so that its length says nothing about their hand."""
        seat_state, rng, clock = self._seats[seat], self._context.rng, open_prompt.clock
        if not seat_state.present:
            return clock.length
        usual = rng.choice(seat_state.reaction_times)
        delay = usual * rng.uniform(0.85, 1.15)
        if clock.due is None:
            return min(delay, clock.length)
        if usual > clock.length:  # They have run over before, so this wait may too.
            clock.hold(delay)
        return delay

    def _pass_unless_occupied(self, seat: Seat, open_prompt: OpenPrompt) -> None:
        """Someone who is chatting answers late. If a forced pass did not wait too, a late answer would mean a card."""
        seat_state = self._seats[seat]
        left = seat_state.busy_until - self._context.clock.now()
        is_occupied = seat_state.present and seat_state.is_occupied and left > 0
        if is_occupied and self._in_company and open_prompt.needs_disguise:
            open_prompt.auto_pass.set(left, partial(self._pass_unless_occupied, seat, open_prompt))
        else:
            self._take_default(seat, open_prompt)

    def _pause_before(self, seat: Seat) -> float:
        match = self._move_queue.match
        prompt = match.prompt(seat) if self._time_control.pace else None
        return self.pacing.pause(reaction=prompt is not None and prompt_kind(match.game, prompt).is_reaction)

    def _run_out(self, seat: Seat, open_prompt: OpenPrompt) -> None:
        if seat not in self.orders.answers:
            open_prompt.ran_out = True
            self._take_default(seat, open_prompt)

    def _take_default(self, seat: Seat, open_prompt: OpenPrompt) -> None:
        self._move_queue.submit(PendingMove(seat, open_prompt.prompt.id, open_prompt.prompt.default, "clock"))

    def _move_bot(self, seat: Seat) -> None:
        match = self._move_queue.match
        prompt = match.prompt(seat)
        if prompt is None or not self._move_queue.is_idle:
            return  # A move is on its way to the disk, and its arrival sets the timers again.
        game, level, view = match.game, self._seats[seat].level or "normal", match.view(seat)
        legal = match.legal_actions(seat)
        self._last_bot = seat

        def decided(action: object) -> None:
            self._bot_is_choosing = False
            if not self._running:
                return
            if self._move_queue.match is match and self._seats[seat].played_by_bot:
                self._move_queue.submit(PendingMove(seat, prompt.id, action, "bot"))
            elif bots := [other for other in self._move_queue.match.awaited if self._seats[other].played_by_bot]:
                self._bots.set(self._pause_before(bots[0]), partial(self._move_bot, bots[0]))

        answer = self._guard.wrap(decided)
        try:
            if len(legal) == 1:
                answer(legal[0])
            elif game.thinks_long(level, view):
                self._bot_is_choosing = True
                self._context.run_bot(game, level, view, legal, answer)
            else:
                answer(game.choose(level, view, legal, self._context.rng))
        except Exception as error:
            self._context.report("bot_failed", error)
            answer(prompt.default)
