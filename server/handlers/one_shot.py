"""The commands that print something and end."""

import asyncio
import json
import textwrap
from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import count
from typing import TypeVar

from engine.game import Refused
from engine.lobby.lobby import Lobby
from engine.lobby.records.record import Record
from engine.lobby.sanitize import quoted
from engine.lobby.views import HistoryEntry
from engine.wording import time_left
from server.handlers.base import Handler
from server.handlers.channel import ClientChannel
from server.handlers.commands import USAGE
from tui.presenter import Topic
from tui.render.terminal_caps import PLAIN_GLYPHS

T = TypeVar("T")

_PIECE = 16384
_HISTORY_PAGE = 100


class OneShotHandler(Handler):
    """Sends a piece at a time, as the client reads, so that a long answer neither piles up nor stalls the loop."""

    def __init__(
        self,
        channel: ClientChannel,
        pieces: Iterable[str] | None,
        take_turn: Callable[[Callable[[], object]], object] | None = None,
    ) -> None:
        """Where a piece is slow to make, `take_turn` is a queue that all such answers share."""
        super().__init__(channel)
        self._take_turn = take_turn or asyncio.get_running_loop().call_soon
        self._pieces: Iterator[str] | None = None
        if pieces is not None:
            self.send(pieces)

    def send(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self.drained()

    def drained(self) -> None:
        if self._pieces is None or self.channel.congested:
            return
        try:
            piece = next(self._pieces, None)
        except Refused as refusal:
            self.finish(str(refusal), 1)
            return
        if piece is None:
            self.channel.close(0)
        else:
            self.channel.write((piece.replace("\n", "\r\n") if self.channel.client.pty else piece).encode())
            self._take_turn(self.drained)

    def closed(self) -> None:
        self._pieces = None


class JobHandler(OneShotHandler):
    """Prints a job's result, once it has been worked out off the loop."""

    def __init__(
        self, channel: ClientChannel, lobby: Lobby, job: Callable[[], T], key: Hashable, as_text: Callable[[T], str]
    ) -> None:
        super().__init__(channel, None)
        self._job = lobby.jobs.run(job, lambda result: self.send(in_pieces(as_text(result))), self.dismissed, key)

    def closed(self) -> None:
        super().closed()
        self._job.cancel()


def in_pieces(text: str) -> Iterator[str]:
    text += "\n"
    return (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))


def usage(ssh: str) -> str:
    lines = [f"  {form:<20}{about}" for form, about in USAGE.values()]
    return "\n".join([f"Last Call. For the lobby: {ssh}", "Or follow that with one of:", *lines])


def rules(title: str, topics: Iterable[Topic]) -> str:
    parts = [title.upper()]
    for topic in topics:
        parts += [f"{topic.title}\n{'-' * len(topic.title)}", *map(_wrapped, topic.paragraphs)]
    # ASCII, since the client says nothing of its encoding when it only prints.
    return "\n\n".join(parts).translate(str.maketrans(PLAIN_GLYPHS))


def _wrapped(paragraph: str) -> str:
    return "\n".join(textwrap.fill(line, 78) for line in paragraph.splitlines())


def tables(lobby: Lobby, as_json: bool) -> str:
    listings = lobby.listings()
    if as_json:
        fields = ("code", "game", "status", "players", "spectators")
        return json.dumps([{field: getattr(listing, field) for field in fields} for listing in listings])
    lines = [
        f"{one.code}  {one.game:<7}{one.status:<9}{one.spectators:>4} watching  {', '.join(one.players)}"
        for one in listings
    ]
    return "\n".join(lines) or "There are no public tables just now."


def turns(lobby: Lobby, person_id: str, as_json: bool) -> list[str]:
    """As text, a line for each game and nothing else, so that `wc -l` counts them and cron mails only news."""
    person, clock = lobby.people.with_id(person_id), lobby.context.clock
    found = [(turn, turn.deadline - clock.now()) for turn in lobby.seating.turns_of(person)] if person else []
    rows = [{"code": turn.code, "game": turn.game, "deadline": _timestamp(clock.date() + left)} for turn, left in found]
    if as_json:
        return [json.dumps(rows) + "\n"]
    return [
        f"{turn.code}  {turn.game:<7}{row['deadline']}  {time_left(left)} left\n"
        for (turn, left), row in zip(found, rows, strict=True)
    ]


def _timestamp(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def history_pages(lobby: Lobby, person: str) -> Iterator[list[HistoryEntry]]:
    """The latest first. None is empty."""
    seen: set[str] = set()
    for offset in count(0, _HISTORY_PAGE):
        page = lobby.context.store.history(person, _HISTORY_PAGE, offset)
        # A match that ends meanwhile pushes the last of one page onto the next.
        if unseen := [entry for entry in page if entry.id not in seen]:
            yield unseen
        if len(page) < _HISTORY_PAGE:
            return
        seen = {entry.id for entry in page}


def history(lobby: Lobby, person: str, as_json: bool) -> Iterator[str]:
    is_empty = True
    for page in history_pages(lobby, person):
        lines = [_history_line(entry, as_json) for entry in page]
        yield ("[" if is_empty else ",") + ",".join(lines) if as_json else "".join(lines)
        is_empty = False
    if is_empty:
        yield "[]\n" if as_json else "You have not finished a game yet.\n"
    elif as_json:
        yield "]\n"


def _history_line(entry: HistoryEntry, as_json: bool) -> str:
    ended = _timestamp(entry.ended)
    if not as_json:
        return f"{entry.id}  {ended}  {entry.game:<7}{entry.outcome:<11}{', '.join(entry.players)}\n"
    fields = ("id", "game", "players", "winners", "seat", "place", "outcome", "rating_change")
    return json.dumps({**{field: getattr(entry, field) for field in fields}, "ended": ended})


def visible_record(lobby: Lobby, match_id: str, person: str | None) -> Record:
    found = lobby.context.store.record(match_id.lower(), person) if match_id.isascii() else None
    if found is None:
        raise Refused(f"There is no finished match {quoted(match_id)} that you may see.")
    return found
