"""The daily five: one set of positions a day for the whole room, and each person's one try at them."""

import hmac
from collections.abc import Callable
from functools import partial

from engine.game import Refused
from engine.lobby.accounts.names import BOT_NAMES
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.clock import Timer
from engine.lobby.context import LobbyContext
from engine.lobby.daily_views import DAY_SECONDS, DailyBoard, DailyPosition, DailyTry
from engine.lobby.jobs import SharedJobs, Waiter
from engine.lobby.views import Entry, SeatView, TableView
from engine.puzzles import PUZZLES_A_DAY, Puzzle, daily_puzzles

_GRACE_SECONDS = 15 * 60
"""How long after midnight a try that was open then may go on."""


def day_seed(secret: bytes, day: int) -> bytes:
    """One day's seed tells nothing of the secret, and so nothing of another day's."""
    return hmac.digest(secret, str(day).encode(), "sha256")


class DailyPuzzles:
    """Has each day's positions made once, off the event loop, when the first person asks."""

    def __init__(self, context: LobbyContext, jobs: SharedJobs) -> None:
        self._context = context
        self._jobs = jobs
        self._by_day: dict[int, tuple[Puzzle, ...]] = {}
        self.being_stored: set[str] = set()
        """The ids of those whose answer is on its way to the disk."""

    @property
    def today(self) -> int:
        return int(self._context.clock.date() // DAY_SECONDS)

    def prepare(self, done: Callable[[int], object], failed: Callable[[str], object]) -> Timer:
        """`done` is given the day."""
        context, day = self._context, self.today
        if day in self._by_day:
            waiter = Waiter((done, failed))
            waiter.call(context, day, None)
            return waiter
        secret = context.store.daily_secret() if context.daily_secret is None else context.daily_secret
        job = partial(daily_puzzles, tuple(context.games.values()), day_seed(secret, day))
        # The room waits for the job too, so that it is not lost if the one who asked goes away.
        self._jobs.run(job, partial(self._keep, day), lambda reason: None, ("daily", day))
        return self._jobs.run(job, lambda puzzles: done(day), failed, ("daily", day))

    def of_day(self, day: int) -> tuple[Puzzle, ...]:
        if day not in self._by_day or self._context.clock.date() >= (day + 1) * DAY_SECONDS + _GRACE_SECONDS:
            raise Refused("Those are not today's five. Go back to the lobby for the new ones.")
        return self._by_day[day]

    def _keep(self, day: int, puzzles: tuple[Puzzle, ...]) -> None:
        self._by_day = {earlier: kept for earlier, kept in self._by_day.items() if earlier >= day - 1} | {day: puzzles}


class DailyPlay:
    """Implements `Daily`. An account's try is in the store, and a guest's lasts as long as the guest."""

    def __init__(self, context: LobbyContext, people: PersonRegistry, puzzles: DailyPuzzles, person: Person) -> None:
        self._context = context
        self._people = people
        self._puzzles = puzzles
        self._person = person

    def today(self) -> DailyTry:
        known, day = self._person.daily_try, self._puzzles.today
        if known and known.day == day:
            return known
        try:
            return self._try_of(day)
        except Refused:  # The lobby is drawn all the same. Opening the five says what is wrong.
            self._person.daily_try = DailyTry(day)
            return self._person.daily_try

    def open(self, done: Callable[[DailyTry], object], failed: Callable[[str], object]) -> Timer:
        def ready(day: int) -> None:
            try:
                so_far = self._try_of(day)
            except Refused as refusal:
                failed(str(refusal))
            else:
                done(so_far)

        return self._puzzles.prepare(ready, failed)

    def position(self, day: int, number: int) -> DailyPosition:
        puzzle, answered = self._puzzle(day, number), len(self._try_of(day).marks)
        if number > answered:
            raise Refused("Answer the positions in their order.")
        table = self._table(puzzle, is_open=number == answered)
        solution = puzzle.solution(table.names) if number < answered else ""
        return DailyPosition(table, puzzle.kind.goal(table.position, table.names), solution)

    def answer(
        self,
        day: int,
        number: int,
        action: object,
        done: Callable[[DailyTry, str], object],
        failed: Callable[[str], object],
    ) -> Timer:
        person, being_stored = self._person, self._puzzles.being_stored
        puzzle, before = self._puzzle(day, number), self._try_of(day)
        if person.id in being_stored or number < len(before.marks):
            raise Refused("You have answered this one, and there is only one try.")
        if number > len(before.marks):
            raise Refused("Answer the positions in their order.")
        marks = (*before.marks, puzzle.is_solved_by(action))
        after = DailyTry(day, marks, before.streak + (len(marks) == PUZZLES_A_DAY))
        reason = puzzle.kind.reason(puzzle.view, action, [seat.name for seat in self._seats(puzzle)])

        reply = Waiter((lambda daily_try: done(daily_try, reason), failed))

        def stored() -> None:
            being_stored.discard(person.id)
            person.daily_try = after
            reply.call(self._context, after, None)

        def lost() -> None:
            being_stored.discard(person.id)
            reply.call(self._context, None, "Your answer could not be stored, so it does not count.")

        if person.kind != "account":
            stored()
            return reply
        if not person.saved:
            self._people.save(person)
        being_stored.add(person.id)
        self._context.store.save_daily_try(person.id, after, int(self._context.clock.date()), stored, lost)
        return reply

    def board(self, day: int, limit: int) -> DailyBoard:
        return self._context.store.daily_board(day, self._person.id, limit)

    def _try_of(self, day: int) -> DailyTry:
        person, known = self._person, self._person.daily_try
        if person.kind == "account":
            known = self._context.store.daily_try(person.id, day)
        elif known is None or known.day != day:
            known = DailyTry(day)
        person.daily_try = known
        return known

    def _puzzle(self, day: int, number: int) -> Puzzle:
        if not 0 <= number < PUZZLES_A_DAY:
            raise Refused("There is no such position.")
        return self._puzzles.of_day(day)[number]

    def _seats(self, puzzle: Puzzle) -> tuple[SeatView, ...]:
        me = SeatView(self._person.name, self._person.kind)
        seats = range(puzzle.match.seats)
        return tuple([me if seat == puzzle.seat else SeatView(BOT_NAMES[seat], "bot", "normal") for seat in seats])

    def _table(self, puzzle: Puzzle, *, is_open: bool) -> TableView:
        match, seats = puzzle.match, self._seats(puzzle)
        names = [seat.name for seat in seats]
        sentences = filter(None, (match.game.narrate(event, names) for event in puzzle.events))
        return TableView(
            code="",
            game=match.game.name,
            status="playing",
            seats=seats,
            seat=puzzle.seat,
            unaided=True,
            moves=match.moves,
            position=puzzle.view,
            awaited=match.awaited,
            prompt=match.prompt(puzzle.seat) if is_open else None,
            legal=tuple(match.legal_actions(puzzle.seat)) if is_open else (),
            log=tuple([Entry(next(self._context.serials), "event", sentence) for sentence in sentences]),
        )
