"""One tournament: its standings, the tables still playing, and what an entrant or its organiser can do."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from engine.lobby.tournaments.views import (
    FEWEST_ENTRANTS,
    WIN_POINTS,
    Standing,
    TournamentListing,
    TournamentView,
)
from engine.lobby.views import Entry
from engine.wording import counted, listed, ordinal, time_left
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.help import HelpPage
from tui.pages.menu import MenuPage
from tui.pages.name import ask_for_name, is_unnamed
from tui.pages.reader import ReaderPage
from tui.pages.start_time import in_utc
from tui.presenter import Topic
from tui.question import Choice, Question

_READ_OUT = 5
"""The leaders that plain mode names unasked."""

TOURNAMENTS = Topic(
    "Tournaments",
    (
        "Everybody plays in every round, at a table of up to four: with people on a like score, and as far as can be "
        "with none that they have met. When a round begins you are taken to your seat.",
        f"Points: {WIN_POINTS} for first place and 0 for last, in even steps: 12, 8, 4, 0 at a table of four, and 12, "
        "6, 0 at a table of three. Those who tie share. Walking out, or leaving a bot to finish, scores 0.",
        "Tie-breaks: first your opponents' points (each table's average, added up), and then games won outright.",
        "Coming late: you can enter until the last round begins. You start on 0, in the next round.",
        "Being away: a bot stands in until you come. If it finishes for you, you sit out until you are back.",
    ),
)


def progress_of(listing: TournamentListing) -> str:
    if listing.status == "playing":
        return f"round {listing.round} of {listing.plan.rounds}"
    if listing.status == "finished":
        return "finished"
    return f"starts {in_utc(listing.plan.start_time)}" if listing.plan.start_time else "taking entries"


def terms_of(listing: TournamentListing) -> str:
    plan = listing.plan
    clock = "no clock" if plan.clock == "none" else f"a {plan.clock} clock"
    programs = " Programs may enter." if plan.programs else ""
    return f"{counted(plan.rounds, 'round')} with {clock}, organised by {listing.organiser}.{programs}"


def mark_of(standing: Standing) -> str:
    return {"away": "away", "dropped": "left"}.get(standing.participation, "bot" if standing.is_program else "")


class TournamentPage(Page):
    """Where entrants wait before and between rounds, and where anyone can follow the standings."""

    def __init__(self, navigator: Navigator, view: TournamentView) -> None:
        self.view = view
        self._navigator = navigator
        self.game = navigator.session.game(view.listing.plan.game)
        self._arrived = navigator.session.next_serial()
        if self.own and navigator.connection.rejoin_line and view.listing.status != "finished":
            navigator.notice = "You are a guest. Your secret way back, if you are cut off, is under ?."

    @property
    def own(self) -> Standing | None:
        return None if self.view.own_row is None else self.view.standings[self.view.own_row]

    @property
    def is_entered(self) -> bool:
        return self.own is not None and self.own.participation == "in" and self.view.listing.status != "finished"

    @property
    def has_results(self) -> bool:
        return any(one.games for one in self.view.standings)

    @property
    def invitation(self) -> str:
        listing = self.view.listing
        is_open = listing.status != "finished" and listing.round < listing.plan.rounds
        return f"{self._navigator.connection.ssh} {'join' if is_open else 'watch'} {listing.code}"

    @property
    def podium(self) -> tuple[Standing, ...]:
        """Empty until the end. Ties can put more than three on it."""
        finished = self.view.listing.status == "finished"
        return tuple([one for one in self.view.standings if finished and one.place <= 3 and one.games])

    def heading(self) -> Heading:
        listing = self.view.listing
        aside = f"{'private ' if listing.plan.private else ''}tournament {listing.code}"
        return Heading(self.game.title, self._status(), aside)

    def own_place(self) -> str:
        own = self.own
        if own is None or not own.games:
            return ""
        verb = "came" if self.view.listing.status == "finished" else "are"
        return f"You {verb} {ordinal(own.place)} of {len(self.view.standings)}, with {counted(own.points, 'point')}."

    def question(self) -> Question:
        navigator, session = self._navigator, self._navigator.session
        choices = [self._first_choice(), *self._organiser_choices()]
        if self.view.listing.status == "waiting" and self.is_entered and is_unnamed(navigator):
            choices.append(Choice("Your name", partial(ask_for_name, navigator), "n", detail=session.me.name))
        if navigator.connection.plain:
            choices.append(Choice("All standings", self._read_standings, "a"))
        else:
            hint = "To your clipboard, if your terminal allows. Shift and drag selects it too."
            choices.append(Choice("Copy the invitation", partial(navigator.copy, self.invitation), "i", hint))
        if self.is_entered and not self.view.own_table:
            hint = "You keep your points, and can come back for any later round."
            choices.append(Choice("Drop out", lambda: session.tournaments().drop_out(), hint=hint))
        choices += [
            Choice(
                ", ".join(table.players),
                partial(session.watch, table.code),
                hint="Watch this table. You are still taken to your next seat." if self.is_entered else "Watch it.",
                group=1,
            )
            for table in self.view.tables
        ]
        extras = (Choice("rules", self._rules, "?"), Choice("lobby", session.go_to_lobby, "q"))
        return Question(f"{self._status().capitalize()}.", choices, id=choices[0].label, extras=extras, menu=True)

    def describe(self) -> Sequence[str]:
        view, listing = self.view, self.view.listing
        lines = [f"{self.game.title}, {self.heading().aside}. {terms_of(listing)}"]
        if self.has_results:
            lines.append("The podium:" if self.podium else "Standings:")
            lines += map(_in_words, self.podium or view.standings[:_READ_OUT])
        else:
            names = ", ".join(one.name for one in view.standings[:12])
            lines.append(f"{listing.entrants} entered: {names}." if names else "Nobody has entered yet.")
        if listing.status == "waiting" and listing.plan.start_time:
            lines.append(f"It {progress_of(listing)}.")
        if listing.status != "finished":
            lines.append(f"Invite people with: {self.invitation}")
        return [*lines, *filter(None, [self.own_place()])]

    def entries(self) -> Sequence[Entry]:
        """Plain mode has the standings on arrival, and so needs no older news."""
        since = self._arrived if self._navigator.connection.plain else -1
        return tuple([Entry(serial, "notice", text) for serial, text in self.view.news if serial > since])

    def next_frame_in(self) -> float | None:
        left = self._seconds_left()
        return None if left is None or left <= 0 else left % (1 if left <= 60 else 60) + 0.01

    def _seconds_left(self) -> float | None:
        view, clock = self.view, self._navigator.clock
        if view.listing.status == "waiting" and view.listing.plan.start_time:
            return view.listing.plan.start_time - clock.date()
        return None if view.next_round_at is None else view.next_round_at - clock.now()

    def _status(self) -> str:
        listing, left = self.view.listing, self._seconds_left()
        if left is None:
            return progress_of(listing)
        if left > 0:
            wait = time_left(left) if left > 60 else f"{ceil(left)} s"
            return f"round {listing.round + 1} of {listing.plan.rounds} in {wait}"
        return "waiting for players"

    def _first_choice(self) -> Choice:
        view, listing, session = self.view, self.view.listing, self._navigator.session
        if listing.status == "finished":
            return Choice("Lobby", session.go_to_lobby, "l", self.own_place() or terms_of(listing))
        if view.own_table:
            return Choice("Go to your seat", partial(session.join, view.own_table), hint="Your game is being played.")
        if listing.round == listing.plan.rounds:
            return self._wait("This is the last round. The podium follows when every table has finished.")
        if self.own is None:
            hint = "You start on 0, in the next round." if listing.round else terms_of(listing)
            return Choice("Enter", lambda: session.tournaments().enter(), "e", hint)
        if not self.is_entered:
            return Choice("Play again", lambda: session.tournaments().enter(), "e", "Until then you get no seat.")
        if listing.plan.clock == "slow":
            return self._wait("You need not stay: each round's game will be waiting for you in the lobby.")
        if listing.status == "playing":
            return self._wait("You will be taken to your next seat, from the lobby too.")
        starts = f"It {progress_of(listing)}" if listing.plan.start_time else f"{listing.organiser} starts it"
        return self._wait(f"{starts}, with {FEWEST_ENTRANTS} or more. You will be taken to your seat.")

    def _wait(self, hint: str) -> Choice:
        return Choice("Wait here", partial(self._navigator.inform, hint), hint=f"{self.own_place()} {hint}".strip())

    def _organiser_choices(self) -> list[Choice]:
        listing, session = self.view.listing, self._navigator.session
        if not self.view.is_organiser or listing.status == "finished" or listing.round == listing.plan.rounds:
            return []
        if listing.status == "playing":
            hint = "The games in play are finished and counted, and no other round begins."
            return [Choice("End early", partial(self._confirm, f"End after round {listing.round}", hint), hint=hint)]
        few = f"It takes {FEWEST_ENTRANTS} entrants." if listing.entrants < FEWEST_ENTRANTS else ""
        hint = "The entrants are told that it is off."
        return [
            Choice("Start", lambda: session.tournaments().start(), "s", "Seat round 1. Others can still enter.", few),
            Choice("Cancel", partial(self._confirm, "Cancel the tournament", hint), hint=hint),
        ]

    def _confirm(self, label: str, hint: str) -> None:
        navigator = self._navigator

        def cut_short() -> None:
            navigator.back()
            navigator.session.tournaments().cut_short()

        choices = [Choice(label, cut_short, hint=hint)]
        navigator.open(MenuPage(navigator, "tournament", "This cannot be undone.", lambda: choices, default=1))

    def _read_standings(self) -> None:
        topic = Topic("Standings", tuple([_in_words(one, tie_breaks=True) for one in self.view.standings]))
        self._navigator.open(ReaderPage(self._navigator, "tournament", topic))

    def _rules(self) -> None:
        navigator, lines = self._navigator, [terms_of(self.view.listing), self.invitation]
        if navigator.connection.rejoin_line and self.own:
            lines += ["If you are cut off, this secret line brings you back.", navigator.connection.rejoin_line]
        topics = [TOURNAMENTS, Topic("This tournament", tuple(lines)), *navigator.game_uis[self.game.name].rules]
        navigator.open(HelpPage(navigator, self.game.title, topics))


def _in_words(one: Standing, *, tie_breaks: bool = False) -> str:
    facts = [counted(one.points, "point")]
    if tie_breaks:
        facts += [f"opponents {one.opponents_points:g}", f"{one.wins} won"]
    mark = f" ({mark_of(one)})" if mark_of(one) else ""
    return f"{ordinal(one.place)}: {one.name}{mark}, {listed(facts)}."
