"""`ssh host tournament …`, for scripts. docs/tournaments.md describes its output, which is a promise."""

import csv
import io
import json
import re
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.lobby import Lobby
from engine.lobby.tournaments.views import TournamentPlan, TournamentView
from tui.pages.start_time import START_TIME_FORMS, read_start_time
from tui.pages.tournament import mark_of, progress_of, terms_of
from tui.render.lines import pad

USAGE = f"""\
tournament new GAME --rounds N [--clock brisk|relaxed|none|slow]
               [--private] [--programs] [--at TIME] [--json]
tournament start CODE
tournament show CODE [--json|--csv]
tournament cancel CODE    (once it has started, this round becomes the last)
TIME is like {START_TIME_FORMS}.
Without it, the organiser starts the tournament."""

_SWITCHES = {
    "new": {"--private", "--programs", "--json"},
    "start": {"--json"},
    "show": {"--json", "--csv"},
    "cancel": set(),
}
_OPTIONS_OF_NEW = {"--rounds", "--clock", "--at"}
_COLUMNS = ("name", "place", "points", "opponents_points", "wins", "games", "participation")
_FORMULA = re.compile(r"\s*[=+\-@]")


class TournamentCommand(NamedTuple):
    verb: str
    target: str
    options: dict[str, str]
    """A switch has an empty value."""


def parse_tournament_command(text: str) -> TournamentCommand:
    words, options, plain = iter(text.replace("=", " ").split()), {}, []
    verb = next(words, "").lower()
    for word in words:
        if verb == "new" and word in _OPTIONS_OF_NEW:
            options[word] = next(words, "")
        elif word in _SWITCHES.get(verb, ()):
            options[word] = ""
        else:
            plain.append(word)
    if verb not in _SWITCHES or len(plain) != 1 or {"--json", "--csv"} <= options.keys():
        raise Refused(f"Usage:\n{USAGE}")
    return TournamentCommand(verb, plain[0], options)


def show_tournament(lobby: Lobby, command: TournamentCommand, origin: str) -> str:
    view = lobby.tournaments.require(command.target, origin).view()
    if "--json" in command.options:
        return json.dumps(_as_json(view))
    return _as_csv(view) if "--csv" in command.options else _as_text(view, lobby.game(view.listing.plan.game).title)


def change_tournament(
    lobby: Lobby, command: TournamentCommand, person: Person, origin: str, ssh: str, *, is_admin: bool
) -> str:
    """Make, start or cancel one. An admin may cancel anybody's."""
    tournaments = lobby.tournaments
    if command.verb == "new":
        tournament = tournaments.create(person, _plan_of(lobby, command))
        listing = tournament.listing()
        start = (
            f"It {progress_of(listing)}." if listing.plan.start_time else f"Start it: tournament start {listing.code}"
        )
        text = f"{tournament.game.title}: {terms_of(listing)}\nInvite people with: {ssh} join {listing.code}\n{start}"
    else:
        tournament = tournaments.require(command.target, origin)
        if command.verb == "cancel":
            return tournaments.cut_short(tournament, tournament.saved.organiser if is_admin else person.id)
        tournaments.start(tournament, person.id)
        text = f"The tournament begins, with {tournament.listing().entrants} entrants."
    if "--json" in command.options:
        return json.dumps({**_as_json(tournament.view()), "invitation": f"{ssh} join {tournament.code}"})
    return text


def _plan_of(lobby: Lobby, command: TournamentCommand) -> TournamentPlan:
    game, options = lobby.game(command.target), command.options
    if not re.fullmatch(r"[0-9]{1,9}", options.get("--rounds", "")):
        raise Refused("Say how many rounds, as in: --rounds 3")
    start_time = read_start_time(options["--at"], lobby.context.clock.date()) if "--at" in options else None
    clock = options.get("--clock", "brisk").lower()
    return TournamentPlan(
        game.name, int(options["--rounds"]), clock, "--private" in options, "--programs" in options, start_time
    )


def _as_json(view: TournamentView) -> dict[str, object]:
    listing, plan = view.listing, view.listing.plan
    start_time = plan.start_time and f"{datetime.fromtimestamp(plan.start_time, UTC):%Y-%m-%dT%H:%M:%SZ}"
    return {
        "code": listing.code,
        "status": listing.status,
        "round": listing.round,
        **msgspec.structs.asdict(plan),
        "start_time": start_time,
        "organiser": listing.organiser,
        "standings": [{column: getattr(one, column) for column in _COLUMNS} for one in view.standings],
        "tables": msgspec.to_builtins(view.tables),
    }


def _as_csv(view: TournamentView) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for one in view.standings:
        name = f"'{one.name}" if _FORMULA.match(one.name) else one.name
        writer.writerow([name, *(getattr(one, column) for column in _COLUMNS[1:])])
    return text.getvalue().removesuffix("\n")


def _as_text(view: TournamentView, title: str) -> str:
    listing = view.listing
    lines = [f"{title}, tournament {listing.code}: {progress_of(listing)}. {terms_of(listing)}"]
    lines.append(f"place  {'name':<18}points  opponents  won" if view.standings else "Nobody has entered yet.")
    lines += [
        f"{one.place:>5}  {pad(one.name, 13)}{mark_of(one):<5}{one.points:>6}{one.opponents_points:>11.2f}{one.wins:>5}"
        for one in view.standings
    ]
    return "\n".join([*lines, *(f"Playing at {table.code}: {', '.join(table.players)}" for table in view.tables)])
