"""Play bots against each other and report who wins."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Annotated

import msgspec
from cyclopts import App, Parameter
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from engine.deck_csv import quote
from engine.game import LEVELS, AnyGame, Level, Refused
from engine.registry import GAMES
from engine.simulation import GameOutcome, Report, Simulation, WinStats, play, summarise
from engine.wording import counted
from server.cli.deck_files import BUILTIN_DECKS, DeckOptions
from server.cli.parameters import Flag, Text, WholeNumber, one_of
from server.cli.process_pool import fan_out, usable_cores

MAX_GAMES = 10_000_000
MAX_JOBS = 256
_INTERRUPTED = 130

app = App(name="simulate", version_flags=())


@app.default
def run(
    game: Annotated[str, one_of(GAMES, ignore_case=True), Parameter(help="the game to play")],
    /,
    *,
    bots: Annotated[
        Text, Parameter(metavar="LEVELS", help=f"one level for each seat, out of {', '.join(LEVELS)}")
    ] = "expert,normal,easy",
    games: Annotated[WholeNumber, Parameter(help="how many to play")] = 1000,
    seed: Annotated[WholeNumber, Parameter(help="decides every game")] = 1,
    options: Annotated[Text, Parameter(metavar="NAME=VALUE,...", help="table options, such as abilities=none")] = "",
    jobs: Annotated[WholeNumber | None, Parameter(help="processes to use; one for each core if left out")] = None,
    json: Annotated[Flag, Parameter(help="print the report as one JSON object")] = False,
    decks: DeckOptions = BUILTIN_DECKS,
) -> int:
    rules = GAMES[game]
    jobs = min(usable_cores(), MAX_JOBS) if jobs is None else jobs
    _require_count("--games", games, MAX_GAMES)
    _require_count("--jobs", jobs, MAX_JOBS)
    deck = decks.load()[game]
    simulation = Simulation.between(rules, deck, _levels(bots), seed, _options(rules, deck, options))
    try:
        with closing(fan_out(partial(play, simulation), games, jobs)) as outcomes, _progress_bar() as bar:
            report = summarise(simulation, _with_progress(outcomes, bar, games))
    except KeyboardInterrupt:
        print("Interrupted, so there is no report.", file=sys.stderr)
        return _INTERRUPTED
    print(msgspec.json.encode(report).decode() if json else "\n".join(_lines(rules.title, report)))
    return 0


def _require_count(option: str, count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise Refused(f"{option} must be from 1 to {most:,}, not {count:,}.")


def _levels(text: str) -> list[Level]:
    known: dict[str, Level] = {level: level for level in LEVELS}
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in known:
            raise Refused(f"{quote(name)} is not a level. Choose from {', '.join(LEVELS)}: --bots expert,easy,easy")
    return [known[name] for name in names]


def _options(game: AnyGame, deck: object, text: str) -> object:
    offered = {option.field: option.values for option in game.table_options(deck)}
    chosen = {}
    for setting in text.lower().replace(",", " ").split():
        field, _, typed = setting.partition("=")
        if field not in offered:
            raise Refused(f"{game.title} has no option {quote(field)}. It has: {', '.join(offered) or 'none'}.")
        if field in chosen:
            raise Refused(f"--options sets {field} twice.")
        known = {str(value).lower(): value for value in offered[field]}
        if typed not in known:
            names = list(known)
            choices = f"{names[0]} to {names[-1]}" if names[0].isdigit() else ", ".join(names)
            raise Refused(f"{quote(typed)} is not a value of {field}. Choose from {choices}.")
        chosen[field] = known[typed]
    return game.options_type(**chosen)


def _progress_bar() -> Progress:
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def _with_progress(outcomes: Iterable[GameOutcome], bar: Progress, total: int) -> Iterator[GameOutcome]:
    task = bar.add_task("", total=total)
    for outcome in outcomes:
        bar.advance(task)
        yield outcome


def _lines(title: str, report: Report) -> Iterator[str]:
    length = report.actions
    yield f"{title}: {counted(report.games, 'game')}, seed {report.seed}, seats rotated"
    spread = f"{length.shortest:,} to {length.longest:,}"
    yield f"Actions a game: mean {length.mean:,.1f}, median {length.median:,}, from {spread}"
    yield f"Shared wins: {report.shared_wins:,}. Games with no winner: {report.no_winner:,}."
    for heading, standings in (("Bot", report.bots), ("Seat", report.seats), ("Dealt by lot", report.traits)):
        if standings:
            yield from _table(heading, standings)


def _table(heading: str, standings: Sequence[WinStats]) -> Iterator[str]:
    row = "{:<20}{:>11}{:>12}{:>10}{:>16}{:>11}".format
    yield ""
    yield row(heading, "games", "wins", "win rate", "95% interval", "advantage")
    for each in standings:
        interval = "{:.1%} - {:.1%}".format(*each.interval)
        rate, advantage = f"{each.win_rate:.1%}", f"{each.advantage * 100:+z.1f} pts"
        yield row(each.name, f"{each.games:,}", f"{each.wins:,.1f}", rate, interval, advantage)
