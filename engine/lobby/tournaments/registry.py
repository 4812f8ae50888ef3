"""All the tournaments in the room, by code."""

from engine.game import Refused
from engine.lobby import codes
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.registry import PersonRegistry
from engine.lobby.context import LobbyContext
from engine.lobby.people.offers import Offers
from engine.lobby.sanitize import quoted
from engine.lobby.tables.live_match import DISK_FAILING
from engine.lobby.tables.registry import TableRegistry
from engine.lobby.tables.time_control import named_clock
from engine.lobby.tournaments.rounds import RoundRunner
from engine.lobby.tournaments.saved import SavedTournament
from engine.lobby.tournaments.tournament import Tournament
from engine.lobby.tournaments.views import (
    MOST_DAYS_AHEAD,
    MOST_ROUNDS,
    TournamentListing,
    TournamentPlan,
)

_MADE_PER_ACCOUNT = 3
_ENTERED_PER_PERSON = 5
_MOST_TOURNAMENTS = 500
_MOST_LISTED = 60


class TournamentRegistry:
    """Makes, finds and lists tournaments, checks who may do what to them, and keeps their number within limits."""

    def __init__(
        self,
        context: LobbyContext,
        people: PersonRegistry,
        tables: TableRegistry,
        offers: Offers,
        attempts: codes.CodeAttempts,
    ) -> None:
        self._context = context
        self._people = people
        self._tables = tables
        self._offers = offers
        self._code_attempts = attempts
        self._runners: dict[str, RoundRunner] = {}
        """One for each tournament that is not over, or whose end is not stored yet."""

    def restore(self) -> None:
        for saved in self._context.store.live_tournaments():
            if saved.plan.game in self._context.games:
                self._add(saved).restored()

    def stop(self) -> None:
        for runner in self._runners.values():
            runner.stop()

    def get(self, code: str) -> Tournament | None:
        """A finished one is read from the store."""
        if runner := self._runners.get(code):
            return runner.tournament
        if len(code) not in (codes.PUBLIC_TOURNAMENT, codes.PRIVATE_TOURNAMENT):
            return None
        saved = self._context.store.finished_tournament(code)
        return (
            Tournament(self._context, self._people, saved) if saved and saved.plan.game in self._context.games else None
        )

    def find(self, typed: str, origin: str) -> Tournament | None:
        """With None, the caller must count the attempt, as looking for a table with that code does."""
        tournament = self.get(codes.read_code(typed))
        if tournament and tournament.saved.plan.private:
            self._code_attempts.check(origin, right=True)
        return tournament

    def require(self, typed: str, origin: str) -> Tournament:
        if tournament := self.find(typed, origin):
            return tournament
        self._code_attempts.check(origin, right=False)
        raise Refused(f"There is no tournament with the code {quoted(typed)}.")

    def entered_by(self, person: Person) -> list[Tournament]:
        held = [self._runners[code].tournament for code in person.tournament_codes if code in self._runners]
        return [tournament for tournament in held if tournament.status != "finished" and tournament.is_entered(person)]

    def involving(self, person: Person) -> list[str]:
        """The codes of the unfinished ones that they organise, or are in the standings of."""
        return [
            code
            for code, runner in self._runners.items()
            if code in person.tournament_codes or runner.tournament.saved.organiser == person.id
        ]

    def listings(self, person: Person) -> list[TournamentListing]:
        """Their own, and then the public ones, the fullest first."""
        own, public = [], []
        for code, runner in self._runners.items():
            saved = runner.tournament.saved
            if saved.ended is None and (code in person.tournament_codes or saved.organiser == person.id):
                own.append(runner.tournament.listing())
            elif saved.ended is None and not saved.plan.private:
                public.append(runner.tournament.listing())
        return own + sorted(public, key=lambda listing: -listing.entrants)[:_MOST_LISTED]

    def create(self, organiser: Person, plan: TournamentPlan) -> Tournament:
        self._check_plan(plan)
        self._check_quota(organiser)
        length = codes.PRIVATE_TOURNAMENT if plan.private else codes.PUBLIC_TOURNAMENT
        while self.get(code := codes.new_code(length)):
            pass
        self._people.save(organiser)
        made = int(self._context.clock.date())
        runner = self._add(SavedTournament(code, plan, organiser.id, organiser.name, organiser.origin, made))
        runner.tournament.log("tournament_made")
        runner.tournament.tell(f"{organiser.name} makes the tournament.")
        runner.check_soon()
        return runner.tournament

    def check_entry(self, tournament: Tournament, person: Person) -> None:
        tournament.check_entry(person)
        if not tournament.is_entered(person) and len(self.entered_by(person)) >= _ENTERED_PER_PERSON:
            raise Refused(f"You are in {_ENTERED_PER_PERSON} tournaments already. Finish or drop out of one.")

    def enter(self, tournament: Tournament, person: Person) -> None:
        self.check_entry(tournament, person)
        tournament.enter(person)
        self._runners[tournament.code].check_soon()

    def drop_out(self, tournament: Tournament, person: Person) -> None:
        tournament.drop_out(person)
        self._runners[tournament.code].check_soon()

    def start(self, tournament: Tournament, asker: str) -> None:
        self._runner_for(tournament, asker).start()

    def cut_short(self, tournament: Tournament, asker: str) -> str:
        """Call it off, or once it has started let no more rounds begin. Says which."""
        runner, saved = self._runner_for(tournament, asker), tournament.saved
        if not saved.rounds:
            tournament.cancel("it was cancelled")
            self._remove(tournament)
            return "The tournament is cancelled."
        runner.begin_no_more_rounds()
        return f"Round {len(saved.rounds)} is the last."

    def _runner_for(self, tournament: Tournament, asker: str) -> RoundRunner:
        if asker != tournament.saved.organiser:
            raise Refused("Only the organiser can do that.")
        if tournament.status == "finished":
            raise Refused("That tournament is over.")
        return self._runners[tournament.code]

    def _check_plan(self, plan: TournamentPlan) -> None:
        if not 1 <= plan.rounds <= MOST_ROUNDS:
            raise Refused(f"A tournament has from 1 to {MOST_ROUNDS} rounds.")
        named_clock(plan.clock, self._context.time_control)
        ahead = 0 if plan.start_time is None else plan.start_time - int(self._context.clock.date())
        if not 0 <= ahead <= MOST_DAYS_AHEAD * 24 * 3600:
            raise Refused(f"The start must be in the next {MOST_DAYS_AHEAD} days.")

    def _check_quota(self, organiser: Person) -> None:
        if organiser.kind != "account":
            raise Refused("Making a tournament takes an account. Connect with an SSH key to get one.")
        if self._context.disk_failing:
            raise Refused(DISK_FAILING)
        live = [runner.tournament.saved for runner in self._runners.values() if runner.tournament.status != "finished"]
        if len(own := [saved.code for saved in live if saved.organiser == organiser.id]) >= _MADE_PER_ACCOUNT:
            raise Refused(f"You are at your limit of tournaments ({', '.join(own)}). Finish or cancel one.")
        if sum(saved.origin == organiser.origin for saved in live) >= self._context.limits.tables_per_address:
            raise Refused("Too many tournaments are open from your address. Finish or cancel one.")
        if len(live) >= _MOST_TOURNAMENTS:
            raise Refused("The room has as many tournaments as it takes. Enter one, or try again in a while.")

    def _add(self, saved: SavedTournament) -> RoundRunner:
        tournament = Tournament(self._context, self._people, saved)
        self._runners[saved.code] = RoundRunner(self._context, self._tables, self._offers, tournament, self._remove)
        return self._runners[saved.code]

    def _remove(self, tournament: Tournament) -> None:
        self._runners.pop(tournament.code).stop()
        tournament.release_entrants()
