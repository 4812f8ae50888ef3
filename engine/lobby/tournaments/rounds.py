"""What moves a tournament on: its start, each round's tables and results, the breaks, and its end."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from engine.game import Refused, preset_options
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.people.offers import Offers
from engine.lobby.records.record import Record
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.table import Table
from engine.lobby.tournaments.pairing import PairingSearch, table_sizes
from engine.lobby.tournaments.saved import GameKey, GameResult, Pairing
from engine.lobby.tournaments.scoring import points_of, scores_of
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.tournaments.views import FEWEST_ENTRANTS
from engine.wording import listed

BREAK_SECONDS = 20
"""Between rounds, at the normal pace."""
_CHECK_SECONDS, _SLOW_CHECK_SECONDS = 5, 60
_UNATTENDED_SECONDS = 3600
"""How long a tournament waits while none of its entrants is connected."""
_LAPSE_SECONDS = 7 * 24 * 3600


class RoundRunner:
    """Works out from the store and the tables what a tournament needs next, and does it.

    It depends on no event being delivered: a check at any time, after a restart too, comes to the same state.
    """

    def __init__(
        self,
        context: LobbyContext,
        tables: TableRegistry,
        offers: Offers,
        tournament: Tournament,
        ended: Callable[[Tournament], None],
    ) -> None:
        self.tournament = tournament
        self._context = context
        self._tables = tables
        self._offers = offers
        self._ended = ended
        self._is_slow = tournament.time_control.is_slow
        """Then being away is normal: nobody is waited for, stood in for, or taken from what they are doing."""
        self._timer = ResettableTimer(context.clock)
        self._work: Iterator[None] | None = None
        self._is_stopped = False
        self._idle_since: dict[int | None, float] = {}
        self._reconnect_until = 0.0
        self._was_attended = False

    def restored(self) -> None:
        """After a restart, the next round allows the entrants time to reconnect."""
        self._reconnect_until = self._context.clock.now() + self._context.time_control.reconnect_wait
        self.check_soon()

    def start(self) -> None:
        tournament = self.tournament
        if tournament.saved.is_started:
            raise Refused("That tournament has started already.")
        if (count := len(tournament.saved.entrants)) < FEWEST_ENTRANTS:
            raise Refused(f"A tournament needs {FEWEST_ENTRANTS} entrants, and this one has {count}.")
        tournament.saved.is_started = True
        for index, entrant in enumerate(tournament.saved.entrants):
            if entrant.kind == "guest" and tournament.person_at(index).session is None and not self._is_slow:
                entrant.participation = "away"
        tournament.log("tournament_started")
        tournament.tell("The tournament begins.")
        self._reconnect_until = 0.0
        self.check_soon()

    def begin_no_more_rounds(self) -> None:
        saved = self.tournament.saved
        saved.plan, self._work = replace(saved.plan, rounds=len(saved.rounds)), None
        self.tournament.tell(f"Round {len(saved.rounds)} is the last.")
        self.check_soon()

    def check_soon(self, record: Record | None = None) -> None:
        if not self._is_stopped:
            self._timer.set(0, self._check)

    def stop(self) -> None:
        self._is_stopped, self._work = True, None
        self._timer.clear()

    def _check(self) -> None:
        """One step, and then the loop has a turn. After a fault the next check starts afresh."""
        self._timer.set(_SLOW_CHECK_SECONDS if self._is_slow else _CHECK_SECONDS, self._check)
        work, self._work = self._work or self._steps(), None
        try:
            next(work)
        except StopIteration:
            return
        except Refused:
            return  # The room is full, or the store cannot be read just now.
        except Exception as error:
            self._context.report("tournament_failed", error)
            return
        self._work = work
        self.check_soon()

    def _steps(self) -> Iterator[None]:
        tournament = self.tournament
        if not tournament.saved.is_started:
            self._await_start()
            return
        self._note_attendance()
        undealt = self._collect_results()
        if all(game.result for game in tournament.current_games) and self._is_round_due():
            yield from self._pair()
            undealt = list(range(len(tournament.current_games)))
        for number in undealt:
            self._deal(number)
            yield

    def _await_start(self) -> None:
        saved, date = self.tournament.saved, self._context.clock.date()
        start_time, lapses = saved.plan.start_time, (saved.plan.start_time or saved.made) + _LAPSE_SECONDS
        if date >= lapses:
            self.tournament.cancel("it was not started within a week")
            self._ended(self.tournament)
        elif start_time is None or len(saved.entrants) < FEWEST_ENTRANTS:
            self._timer.set(lapses - date, self._check)
        elif date < start_time:
            self._timer.set(min(start_time - date, 60), self._check)  # The date may be stepped meanwhile.
        elif not self._waits_for_anyone(self._reconnect_until):
            self.start()

    def _collect_results(self) -> list[int]:
        """Take the round's results from the store. Returns the games that have yet to be dealt."""
        tournament, undealt = self.tournament, []
        stored = self._context.store.tournament_games(tournament.code, len(tournament.saved.rounds))
        for number, game in enumerate(tournament.current_games):
            if game.result:
                continue
            known = stored.get(number)
            if known and number not in tournament.table_codes:
                tournament.table_codes[number] = known.table
                tournament.changed()
            if number not in tournament.table_codes:
                undealt.append(number)
            elif known and known.result:
                self._score(game, known.result)
            elif table := self._tables.get(tournament.table_codes[number]):
                self._supervise(number, table)
            elif not (known and known.is_in_play):
                self._score(game, GameResult((1,) * max(len(game.entrants), 2)))  # Set aside, by nobody's fault.
        return undealt

    def _score(self, game: Pairing, result: GameResult) -> None:
        tournament, parts = self.tournament, []
        game.result = result
        for seat, index in sorted(enumerate(game.entrants), key=lambda seated: result.places[seated[0]]):
            entrant, person = tournament.saved.entrants[index], tournament.person_at(index)
            parts.append(f"{person.name} {points_of(result, seat)}")
            if seat in result.forfeited and entrant.participation == "in" and person.session not in tournament.viewers:
                entrant.participation = "away"
                tournament.notify(person, f"You sit out your tournament until you are back: join {tournament.code}")
        tournament.tell(f"A table has finished. Points: {listed(parts)}.")

    def _supervise(self, number: int, table: Table) -> None:
        """End a game in which nobody has played for a while, since the others wait for it."""
        if self.check_soon not in table.match_listeners:
            table.match_listeners.append(self.check_soon)
        live_match = table.live_match
        is_about_to_resume = self._context.disk_failing or (live_match and live_match.reconnect_wait.at is not None)
        if table.status != "paused" or is_about_to_resume:
            self._idle_since.pop(number, None)
        elif self._has_idled(number, self._context.time_control.reconnect_wait) and table.current_match:
            table.current_match.abort("abandoned")

    def _is_round_due(self) -> bool:
        """Between rounds. Ends the tournament if there is to be no other."""
        tournament, control, now = self.tournament, self.tournament.time_control, self._context.clock.now()
        remaining = [entrant for entrant in tournament.saved.entrants if entrant.participation != "dropped"]
        is_short = len(self._to_seat()) < 2
        is_deserted = len(remaining) < 2 or (is_short and self._has_idled(None, control.seat_held))
        if not tournament.has_rounds_to_come or is_deserted:
            self.stop()
            tournament.finish(partial(self._ended, tournament))
            return False
        if is_short:
            return False
        self._idle_since.clear()
        if not tournament.saved.rounds:
            return not self._waits_for_anyone(self._reconnect_until)
        if tournament.next_round_at is None:
            tournament.next_round_at = now + BREAK_SECONDS * control.pace
            tournament.tell(f"Round {len(tournament.saved.rounds)} is over. {self._leaders()}")
        if now < tournament.next_round_at:
            self._timer.set(tournament.next_round_at - now, self._check)
            return False
        return not self._waits_for_anyone(max(tournament.next_round_at + control.countdown, self._reconnect_until))

    def _leaders(self) -> str:
        saved = self.tournament.saved
        leaders = [f"{saved.entrants[score.entrant].name} {score.points}" for score in scores_of(saved)[:3]]
        return f"In front: {listed(leaders)}."

    def _waits_for_anyone(self, until: float) -> bool:
        """A program makes a new connection for each game, and a person's may just have dropped."""
        left = until - self._context.clock.now()
        if left <= 0 or self._is_slow or all(map(self._is_here, map(self.tournament.person_at, self._to_seat()))):
            return False
        self._timer.set(min(left, 1), self._check)
        return True

    def _to_seat(self) -> list[int]:
        return [index for index, entrant in enumerate(self.tournament.saved.entrants) if entrant.participation == "in"]

    def _is_here(self, person: Person) -> bool:
        return person.session in self.tournament.viewers if person.kind == "program" else person.session is not None

    def _note_attendance(self) -> None:
        tournament = self.tournament
        is_attended = self._is_slow or any(tournament.person_at(index).session for index in self._to_seat())
        if is_attended != self._was_attended:
            self._was_attended = is_attended
            self._idle_since.clear()

    def _has_idled(self, number: int | None, seconds: float) -> bool:
        """For one game, or with None for the whole field. While nobody is connected, nobody is being held up."""
        now = self._context.clock.now()
        return now - self._idle_since.setdefault(number, now) >= (
            seconds if self._was_attended else _UNATTENDED_SECONDS
        )

    def _pair(self) -> Iterator[None]:
        tournament, seated = self.tournament, set(self._to_seat())
        saved, game = tournament.saved, tournament.game
        search = PairingSearch(
            {score.entrant: score.points for score in scores_of(saved) if score.entrant in seated},
            [pairing.entrants for games in saved.rounds for pairing in games],
            table_sizes(len(seated), game.min_seats, game.max_seats),
            self._context.rng,
        )
        yield from search.steps()
        saved.rounds.append([Pairing(entrants) for entrants in search.tables()])
        tournament.table_codes, tournament.next_round_at = {}, None
        tournament.log("tournament_round")
        tournament.tell(f"Round {len(saved.rounds)} of {saved.plan.rounds} begins.")

    def _deal(self, number: int) -> None:
        """A bot stands in from the first move for whoever cannot be taken to their seat."""
        tournament, is_private = self.tournament, self.tournament.saved.plan.private
        table = self._tables.add(tournament.game, None, private=is_private, time_control=tournament.time_control)
        table.tournament_game = GameKey(tournament.code, len(tournament.saved.rounds), number)
        table.options, table.coach_choice = preset_options(tournament.game, "tournament"), False
        table.match_listeners.append(self.check_soon)
        tournament.table_codes[number] = table.code
        for person in map(tournament.person_at, tournament.current_games[number].entrants):
            session = person.session if self._can_be_taken(person) else None
            if session:
                session.switch_to(table.code)
            seat_state = table.occupancy.add_person(person)
            seat_state.present, seat_state.stand_in = session is not None, session is None and not self._is_slow
            if session is None:
                self._call_to_seat(person, table.code)
        table.start()
        tournament.changed()

    def _can_be_taken(self, person: Person) -> bool:
        """A slow game or one against bots alone can wait, and a live one against people cannot."""
        if person.session in self.tournament.viewers:
            return True
        if person.session is None or person.kind == "program" or self._is_slow:
            return False
        table = self._tables.get(person.session.table_code or "")
        seat = table.seat_of(person) if table and table.is_live and not table.time_control.is_slow else None
        if table is None or seat is None or (table.live_match and table.live_match.is_out(seat)):
            return True
        return table.tournament_game is None and sum(bool(one.person and not one.left) for one in table.seats) == 1

    def _call_to_seat(self, person: Person, code: str) -> None:
        tournament = self.tournament
        text = f"Round {len(tournament.saved.rounds)} of your {tournament.game.title} tournament has begun."
        if not self._is_slow:
            text += " A bot stands in for you."
        if person.session is None:
            tournament.notify(person, text)
        self._offers.make(
            person,
            text,
            "Go to your seat",
            lambda session: session.join(code),
            topic=f"tournament {tournament.code}",
            stands=lambda: code in person.table_codes and bool(person.session and person.session.table_code != code),
        )
