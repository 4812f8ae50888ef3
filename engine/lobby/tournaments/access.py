"""One connection's way into the tournaments."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.codes import read_code
from engine.lobby.session import Tournaments
from engine.lobby.store import Store
from engine.lobby.tournaments.registry import TournamentRegistry
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.tournaments.views import TournamentListing, TournamentPlan, TournamentResult


class TournamentVisitor(Protocol):
    """A session, as the tournaments see it."""

    person: Person
    tournament: Tournament | None

    def go_to_tournament(self, tournament: Tournament) -> None: ...

    def refresh(self) -> None: ...


class TournamentAccess(Tournaments):
    """Passes one session's requests to the tournaments, and takes it to the page or the seat that follows."""

    def __init__(
        self, registry: TournamentRegistry, store: Store, session: TournamentVisitor, join: Callable[[str], object]
    ) -> None:
        """`join` takes the session to the table with a code."""
        self._registry = registry
        self._store = store
        self._session = session
        self._join = join
        self._person = session.person

    def listings(self) -> Sequence[TournamentListing]:
        return self._registry.listings(self._person)

    def results(self, person_id: str, limit: int) -> Sequence[TournamentResult]:
        results = self._store.tournament_results(person_id, limit)
        return results if person_id == self._person.id else [replace(result, code="") for result in results]

    def create(self, plan: TournamentPlan) -> None:
        self._session.go_to_tournament(self._registry.create(self._person, plan))

    def visit(self, typed: str, *, enter: bool) -> bool:
        """Enter the tournament with this code, or only look at it. False if there is none."""
        code = read_code(typed)
        is_own = code in self._person.tournament_codes
        tournament = self._registry.get(code) if is_own else self._registry.find(typed, self._person.origin)
        if tournament and enter and tournament.status != "finished":
            self._enter(tournament)
        elif tournament:
            self._session.go_to_tournament(tournament)
        return tournament is not None

    def resume(self) -> bool:
        for tournament in self._registry.entered_by(self._person):
            is_due = tournament.status == "playing" or self._person.kind == "guest"
            if is_due and not tournament.time_control.is_slow:
                self._enter(tournament)
                return True
        return False

    def enter(self) -> None:
        self._enter(self._shown())

    def drop_out(self) -> None:
        self._registry.drop_out(self._shown(), self._person)
        self._session.refresh()

    def start(self) -> None:
        self._registry.start(self._shown(), self._person.id)
        self._session.refresh()

    def cut_short(self) -> None:
        self._registry.cut_short(self._shown(), self._person.id)

    def _enter(self, tournament: Tournament) -> None:
        self._registry.enter(tournament, self._person)
        if code := tournament.table_of(self._person):
            self._join(code)
        else:
            self._session.go_to_tournament(tournament)

    def _shown(self) -> Tournament:
        if self._session.tournament is None:
            raise Refused("You are not at a tournament.")
        return self._session.tournament
