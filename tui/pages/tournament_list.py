"""The list of tournaments, and the form that makes one."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.lobby.session import Session
from engine.lobby.tournaments.views import MOST_ROUNDS, TOURNAMENT_CLOCKS, TournamentPlan, TournamentResult
from engine.wording import counted, ordinal
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.start_time import in_utc, read_start_time
from tui.pages.tournament import progress_of, terms_of
from tui.question import AmountInput, Choice, Field

_RESULTS_SHOWN = 5
_USUAL_ROUNDS = 3


def open_tournaments(navigator: Navigator) -> None:
    session = navigator.session
    past = [
        Choice(
            f"{result.code} {session.games[result.game].title}",
            partial(session.watch, result.code),
            hint=f"It ended on {in_utc(result.ended)}.",
            detail=f"you came {_place(result)}",
        )
        for result in _results(session, session.me.id)
    ]
    guest = "" if session.me.kind == "account" else "That takes an account. Connect with an SSH key to get one."
    new = Choice("New tournament", partial(_open_form, navigator), "n", "Several rounds, for 3 to 200 players.", guest)

    def choices() -> list[Choice]:
        live = [
            Choice(
                f"{listing.code} {session.games[listing.plan.game].title}",
                partial(session.watch, listing.code),
                hint=terms_of(listing),
                detail=f"{progress_of(listing)}, {listing.entrants} in",
            )
            for listing in session.tournaments().listings()
        ]
        return [*live, new, *past]

    navigator.open(MenuPage(navigator, "tournaments", "Tournaments", choices))


def result_lines(session: Session, person_id: str) -> list[str]:
    """For the profile."""
    return [
        f"Tournament: {_place(result)} at {session.games[result.game].title}, "
        f"with {counted(result.points, 'point')}, on {in_utc(result.ended)}."
        for result in _results(session, person_id)
    ]


def _results(session: Session, person_id: str) -> list[TournamentResult]:
    results = session.tournaments().results(person_id, _RESULTS_SHOWN)
    return [result for result in results if result.game in session.games]


def _place(result: TournamentResult) -> str:
    return f"{ordinal(result.place)} of {result.entrants}"


def _open_form(navigator: Navigator) -> None:
    navigator.open(MenuPage(navigator, "new tournament", "A new tournament", PlanForm(navigator).choices))


class PlanForm:
    """The organiser's choices so far, as a menu."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._plan = TournamentPlan(next(iter(navigator.session.games)), _USUAL_ROUNDS)

    def choices(self) -> list[Choice]:
        session, plan = self._navigator.session, self._plan
        game, both = session.games[plan.game], (False, True)
        rounds = AmountInput(range(1, MOST_ROUNDS + 1), plan.rounds)
        ask_for_start = partial(self._navigator.ask, Field("Start (a time, or by hand):", self._set_start, 40))
        listed = "A private one is in no list. Only its code lets people in."
        return [
            Choice("Make it", lambda: session.tournaments().create(self._plan), "m", "You get one code for everybody."),
            self._turned("Game", "game", list(session.games), game.title, game.blurb),
            Choice(
                "Rounds", partial(self._set, "rounds"), hint="Everybody plays one game in each.", amount_input=rounds
            ),
            self._turned(
                "Clock", "clock", TOURNAMENT_CLOCKS, plan.clock, "A decision has 30 s, 90 s, no limit or a day."
            ),
            self._turned("Entry", "private", both, "private" if plan.private else "public", listed),
            self._turned(
                "Programs", "programs", both, "yes" if plan.programs else "no", "May people's own bots enter?"
            ),
            Choice(
                "Start",
                ask_for_start,
                hint="By hand, or at a time: 30m, 2h, 19:30 (UTC) or 19:30+01:00.",
                detail=in_utc(plan.start_time) if plan.start_time else "by hand",
            ),
        ]

    def _turned(self, label: str, field: str, values: Sequence[object], shown: str, hint: str) -> Choice:
        def turn(step: int) -> None:
            self._set(field, values[(values.index(getattr(self._plan, field)) + step) % len(values)])

        return Choice(label, partial(turn, 1), hint=hint, detail=shown, turn=turn)

    def _set(self, field: str, value: object) -> None:
        self._plan = replace(self._plan, **{field: value})

    def _set_start(self, typed: str) -> None:
        by_hand = typed.strip().lower() in ("", "by hand")
        self._set("start_time", None if by_hand else read_start_time(typed, self._navigator.clock.date()))
