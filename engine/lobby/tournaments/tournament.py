"""One tournament: who has entered, who is looking at it, and what they see."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.accounts.person import Person, Subscriber
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.clock import ResettableTimer
from engine.lobby.codes import PUBLIC_TABLE
from engine.lobby.context import LobbyContext
from engine.lobby.records.record import RecordedPlayer
from engine.lobby.tables.time_control import named_clock
from engine.lobby.tournaments.saved import Entrant, Pairing, SavedTournament
from engine.lobby.tournaments.scoring import scores_of
from engine.lobby.tournaments.views import (
    MOST_ENTRANTS,
    RoundTable,
    Standing,
    TournamentListing,
    TournamentResult,
    TournamentStatus,
    TournamentView,
)
from engine.lobby.views import Notice
from engine.wording import listed, ordinal

_VIEWERS_A_SECOND = 200
_VIEWERS_A_TURN = 20
_NEWS_KEPT = 20


class Tournament:
    """Holds a tournament's entrants and results, stores them, and shows them to its viewers."""

    def __init__(self, context: LobbyContext, people: PersonRegistry, saved: SavedTournament) -> None:
        self.saved = saved
        self.code = saved.code
        self.game = context.games[saved.plan.game]
        self.time_control = replace(named_clock(saved.plan.clock, context.time_control), timed_alone=True)
        self.viewers: dict[Subscriber, None] = {}
        self.table_codes: dict[int, str] = {}
        """Of the current round's games that have been dealt, by number."""
        self.next_round_at: float | None = None
        self._context = context
        self._people = people
        self._held: dict[str, Person] = {}
        self._news: deque[tuple[int, str]] = deque(maxlen=_NEWS_KEPT)
        self._view: TournamentView | None = None
        self._rows: dict[str, int] = {}
        self._next_show = ResettableTimer(context.clock)
        for entrant in saved.entrants if saved.ended is None else ():
            self._hold(people.seated_as(entrant.person, RecordedPlayer(entrant.name, entrant.kind)))

    @property
    def status(self) -> TournamentStatus:
        return "finished" if self.saved.ended is not None else "playing" if self.saved.is_started else "waiting"

    @property
    def current_games(self) -> list[Pairing]:
        return self.saved.rounds[-1] if self.saved.rounds else []

    @property
    def has_rounds_to_come(self) -> bool:
        return self.saved.ended is None and len(self.saved.rounds) < self.saved.plan.rounds

    def person_at(self, index: int) -> Person:
        return self._held[self.saved.entrants[index].person]

    def entry_of(self, person: Person) -> Entrant | None:
        return next((entrant for entrant in self.saved.entrants if entrant.person == person.id), None)

    def is_entered(self, person: Person) -> bool:
        entrant = self.entry_of(person)
        return entrant is not None and entrant.participation != "dropped"

    def table_of(self, person: Person) -> str:
        """The code of the unfinished game in which they hold a seat, if any."""
        games, held = self.current_games, person.table_codes
        return next((code for n, code in self.table_codes.items() if code in held and games[n].result is None), "")

    def check_entry(self, person: Person) -> None:
        if self.status == "finished":
            raise Refused("That tournament is over.")
        if person.kind == "program" and not self.saved.plan.programs:
            raise Refused("That tournament is for people only.")
        if self.is_entered(person):
            return
        if not self.has_rounds_to_come:
            raise Refused(f"The last round has begun, but you can watch it: watch {self.code}")
        if not self.entry_of(person) and len(self.saved.entrants) >= MOST_ENTRANTS and not self._gone_guest():
            raise Refused(f"That tournament is full, at {MOST_ENTRANTS}, but you can watch it: watch {self.code}")

    def enter(self, person: Person) -> None:
        """For the first time, or to come back."""
        self.check_entry(person)
        entrant = self.entry_of(person)
        if entrant is None:
            if len(self.saved.entrants) >= MOST_ENTRANTS and (gone := self._gone_guest()):
                self.drop_out(gone)
            self.saved.entrants.append(Entrant(person.id, person.name, person.kind))
            self._hold(person)
            self._people.save(person)
            self.tell(f"{person.name} enters.")
        elif entrant.participation != "in":
            entrant.participation = "in"
            self.tell(f"{person.name} is back.")

    def drop_out(self, person: Person) -> None:
        entrant = self.entry_of(person)
        if entrant is None or entrant.participation == "dropped" or self.status == "finished":
            raise Refused("You are not playing in this tournament.")
        if self.table_of(person):
            raise Refused("Finish or leave your game first.")
        entrant.participation = "dropped"
        if not self.saved.is_started:
            self.saved.entrants.remove(entrant)
            self._release(person)
        self.tell(f"{person.name} drops out.")

    def finish(self, stored: Callable[[], object]) -> None:
        saved = self.saved
        saved.ended, self.next_round_at = int(self._context.clock.date()), None
        self._update_names()
        scores = scores_of(saved)
        results = {
            saved.entrants[score.entrant].person: TournamentResult(
                self.code, self.game.name, saved.ended, score.place, len(scores), score.points
            )
            for score in scores
            if score.games
        }
        self._context.store.end_tournament(saved, results, stored)
        self.log("tournament_ended")
        for person in self._held.values():
            if result := results.get(person.id):
                place = f"{ordinal(result.place)} of {result.entrants}"
                self.notify(person, f"The {self.game.title} tournament is over. You came {place}.")
        winners = [saved.entrants[score.entrant].name for score in scores if score.place == 1 and score.points]
        self.tell(f"The tournament is over. {f'First place: {listed(winners)}' if winners else 'Nobody scored'}.")

    def cancel(self, reason: str) -> None:
        self._context.store.drop_tournament(self.code)
        self.log("tournament_cancelled")
        text = f"The {self.game.title} tournament is off: {reason}."
        for person in self._held.values():
            self.notify(person, text)
        for session in list(self.viewers):
            session.go_to_lobby()
            session.inform(text)

    def release_entrants(self) -> None:
        for person in list(self._held.values()):
            self._release(person)

    def tell(self, sentence: str) -> None:
        """Something has changed that is to be stored, and this is the news of it."""
        self._news.append((next(self._context.serials), sentence))
        if self.saved.ended is None:
            self._update_names()
            self._context.store.save_tournament(self.saved)
        self.changed()

    def notify(self, person: Person, text: str) -> None:
        """Tell someone who is not looking at the tournament: now, or else on their next visit."""
        if person.session is None and person.kind == "account":
            self._context.store.add_notice(
                person.id, Notice(int(self._context.clock.date()), text), person.notice_added
            )
        elif person.session and person.session not in self.viewers and person.kind != "program":
            person.session.inform(text)

    def log(self, event: str) -> None:
        """With no more of the code than of a private table's."""
        self._context.log_event(event, tournament=self.code[:PUBLIC_TABLE], round=len(self.saved.rounds))

    def changed(self) -> None:
        self._view = None
        if self.viewers:
            self._next_show.ensure(len(self.viewers) / _VIEWERS_A_SECOND, self._show)

    def listing(self) -> TournamentListing:
        saved = self.saved
        number = max(len(saved.rounds), 1) if self.status == "playing" else len(saved.rounds)
        return TournamentListing(self.code, saved.plan, saved.organiser_name, self.status, number, len(saved.entrants))

    def view(self, person: Person | None = None) -> TournamentView:
        view = self._view = self._view or self._shared_view()
        if person is None:
            return view
        is_organiser = person.id == self.saved.organiser
        return replace(
            view, own_row=self._rows.get(person.id), own_table=self.table_of(person), is_organiser=is_organiser
        )

    def _shared_view(self) -> TournamentView:
        self._update_names()
        entrants, scores, games = self.saved.entrants, scores_of(self.saved), self.current_games
        self._rows = {entrants[score.entrant].person: row for row, score in enumerate(scores)}
        standings = [
            Standing(entrant.name, *score[1:], entrant.participation, entrant.kind == "program")
            for score in scores
            for entrant in [entrants[score.entrant]]
        ]
        tables = [
            RoundTable(code, tuple([entrants[index].name for index in games[number].entrants]))
            for number, code in sorted(self.table_codes.items())
            if games[number].result is None
        ]
        return TournamentView(self.listing(), tuple(standings), tuple(tables), self.next_round_at, tuple(self._news))

    def _show(self, due: Sequence[Subscriber] = ()) -> None:
        """To all the viewers, a few in each turn of the loop."""
        due = due or list(self.viewers)
        for session in due[:_VIEWERS_A_TURN]:
            if session in self.viewers:
                session.refresh()
        if rest := due[_VIEWERS_A_TURN:]:
            self._context.clock.later(0, partial(self._show, rest))

    def _update_names(self) -> None:
        for entrant in self.saved.entrants:
            if person := self._held.get(entrant.person):
                entrant.name = person.name

    def _gone_guest(self) -> Person | None:
        """Before the start, someone without an account who has disconnected, and so gives way in a full field."""
        people = () if self.saved.is_started else self._held.values()
        return next((person for person in people if person.kind != "account" and person.session is None), None)

    def _hold(self, person: Person) -> None:
        self._held[person.id] = person
        person.tournament_codes.append(self.code)

    def _release(self, person: Person) -> None:
        del self._held[person.id]
        person.tournament_codes.remove(self.code)
        self._people.forget_if_gone(person)
