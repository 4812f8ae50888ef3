"""What is behind `e` at a table: the queue, the running score, a pause, and the host's say over who is there."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol, cast

from engine.lobby.accounts.names import MAX_WIDTH
from engine.lobby.views import GroupView, Score, TableView, score_sentence
from engine.wording import counted, listed
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Field

TABLE_KEY = "e"


class _ShowsTable(Protocol):
    table: TableView


def table_key(navigator: Navigator, label: str = "table") -> Choice:
    def choices() -> list[Choice]:
        """From whichever page the table has by now, since this one stays open when a game gives way to waiting."""
        return list(_choices(navigator, cast(_ShowsTable, navigator.base).table))

    def open_menu() -> None:
        navigator.open(MenuPage(navigator, "this table", "At this table", choices))

    return Choice(label, open_menu, TABLE_KEY)


def queue_choice(navigator: Navigator, group: GroupView, why: str) -> Choice:
    session = navigator.session
    if session.me.name in group.queue:
        place = f"{group.queue.index(session.me.name) + 1} of {len(group.queue)}"
        hint = f"{why} You get one when your turn comes."
        return Choice("Leave the queue", lambda: session.membership().leave_queue(), hint=hint, detail=place)
    hint = f"{why} After a game, bots give theirs to the queue."
    waiting = f"{len(group.queue)} waiting" if group.queue else ""
    return Choice("Queue for a seat", lambda: session.membership().join_queue(), hint=hint, detail=waiting)


def group_sentences(table: TableView) -> list[str]:
    group = table.group or GroupView()
    unnamed = table.spectators - len(group.watching)
    watching = [*group.watching, f"{unnamed:,} more"] if unnamed > 0 else group.watching
    return [
        *([score_sentence(group.score)] if group.score else []),
        *([f"In the queue: {listed(group.queue)}."] if group.queue else []),
        *([f"Watching: {listed(watching)}."] if watching else []),
    ]


def open_person(navigator: Navigator, name: str, *, is_seated: bool) -> None:
    """What the host may do about one person."""
    choices = [_remove(navigator, name, f"Remove {name}")]
    if is_seated:
        choices.insert(0, _make_host(navigator, name, f"Make {name} the host"))
    navigator.open(MenuPage(navigator, "this table", name, lambda: choices, default=len(choices)))


def _choices(navigator: Navigator, table: TableView) -> Iterator[Choice]:
    session, group = navigator.session, table.group or GroupView()
    is_host, is_live = table.seat is not None and table.seat == table.host, table.status in ("playing", "paused")
    if table.seat is None:
        queue = queue_choice(navigator, group, "No seat is free just now.")
        queue.do = _and_back(navigator, queue.do)
        yield queue
    hint = "The running score, the queue and who is watching."
    yield Choice("Score and people", partial(_open_score, navigator, table), "s", hint)
    if table.seat is not None and is_live:
        yield from _pause_choices(navigator, table, group)
    if is_host and table.status == "finished":
        set_up = _and_back(navigator, lambda: session.hosting().set_up_next_game())
        yield Choice("Set up the next game", set_up, "n", "Change the options or the bots first. All keep their seats.")
    if table.seat is not None and is_live:
        yield Choice("Stand up and watch", partial(_confirm_standing_up, navigator), "u", "Asks first.")
    elif table.seat is not None:
        stand_up = _and_back(navigator, lambda: session.membership().stand_up())
        yield Choice("Stand up and watch", stand_up, "u", "Give up your seat, and stay at the table.")
    if is_host:
        yield from _host_choices(navigator, table, group)


def _pause_choices(navigator: Navigator, table: TableView, group: GroupView) -> Iterator[Choice]:
    session = navigator.session
    agreed = "The others have yet to answer." if table.seat in group.want_change else ""
    if group.is_paused:
        yield play_on_choice(table, _and_back(navigator, lambda: session.membership().end_pause()))
    elif group.want_change:
        agree = _and_back(navigator, lambda: session.membership().agree_to_pause())
        yield Choice("Agree to pause", agree, "p", "The clocks stop once all have agreed.", agreed)
        yield Choice("No pause", _and_back(navigator, lambda: session.membership().refuse_pause()), "n", "Play on.")
    elif table.seat == table.host and not table.time_control.is_slow:
        ask = _and_back(navigator, lambda: session.hosting().ask_to_pause())
        yield Choice("Ask for a pause", ask, "p", "The clocks stop once all have agreed.")


def play_on_choice(table: TableView, end_pause: Callable[[], object]) -> Choice:
    has_asked = table.group is not None and table.seat in table.group.want_change
    hint = "The game goes on once all have said so, or a minute after the first."
    return Choice("Play on", end_pause, "p", hint, "The others have a minute to say so too." if has_asked else "")


def _host_choices(navigator: Navigator, table: TableView, group: GroupView) -> Iterator[Choice]:
    others = [one for seat, one in enumerate(table.seats) if seat != table.seat and one.presence != "left"]
    people = [one.name for one in others if one.kind in ("account", "guest")]
    everyone = [*(one.name for one in others if one.kind != "bot"), *dict.fromkeys(group.queue + group.watching)]

    def pick(text: str, choices: Sequence[Choice]) -> None:
        """The names stay as they were, so that nobody slides under the highlight."""
        navigator.open(MenuPage(navigator, "this table", text, lambda: choices, default=len(choices)))

    heirs = [_make_host(navigator, name, name) for name in people]
    nobody = "" if heirs else "No other person has a seat."
    yield Choice("Hand the table over", partial(pick, "Who will be the host?", heirs), "h", "Name a new host.", nobody)
    removals = [_remove(navigator, name, name) for name in everyone]
    if table.spectators > len(group.watching):
        field = Field(
            "Name:", _and_back(navigator, lambda name: navigator.session.hosting().remove(name)), MAX_WIDTH * 4
        )
        removals.append(Choice("Another spectator", partial(navigator.ask, field), hint="Type their name."))
    hint, nobody = "A player or a spectator, who cannot come back.", "" if removals else "Nobody else is here."
    yield Choice("Remove someone", partial(pick, "Remove whom?", removals), "r", hint, nobody)
    if group.removed:
        readmit = _and_back(navigator, lambda: navigator.session.hosting().readmit())
        yield Choice("Let them back in", readmit, "l", "Everyone who was removed.", detail=f"{group.removed} removed")


def _make_host(navigator: Navigator, name: str, label: str) -> Choice:
    make_host = _and_back(navigator, lambda: navigator.session.hosting().make_host(name))
    return Choice(label, make_host, hint=f"{name} starts the games and decides who stays.")


def _remove(navigator: Navigator, name: str, label: str) -> Choice:
    remove = _and_back(navigator, lambda: navigator.session.hosting().remove(name))
    return Choice(label, remove, hint="They cannot come back. A player of a rated game plays it out first.")


def _confirm_standing_up(navigator: Navigator) -> None:
    stand_up = _and_back(navigator, lambda: navigator.session.membership().stand_up())
    hint = "A bot takes your seat for good. Unless you are out already, that is a loss."
    choices = [Choice("Walk out and watch", stand_up, "y", hint)]
    navigator.open(MenuPage(navigator, "this table", "Give up this game?", lambda: choices, default=1))


def _open_score(navigator: Navigator, table: TableView) -> None:
    group = table.group or GroupView()
    lines = [*map(_score_line, group.score)] or ["No game has been finished here yet."]
    lines.append("A game gives a point for each player that you finish ahead of.")
    if table.host is not None:
        lines.append(f"The host is {table.seats[table.host].name}.")
    lines += group_sentences(table)[1 if group.score else 0 :]
    navigator.open(ReaderPage(navigator, "this table", Topic("Running score", tuple(lines))))


def _score_line(line: Score) -> str:
    return f"{line.name}: {counted(line.points, 'point')}, {counted(line.wins, 'win')} in {counted(line.games, 'game')}"


def _and_back(navigator: Navigator, do: Callable[..., object]) -> Callable[..., None]:
    """Unless it is refused, the table is shown again."""

    def done(*arguments: object) -> None:
        do(*arguments)
        navigator.back_to_base()

    return done
