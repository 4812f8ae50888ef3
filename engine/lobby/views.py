"""What the lobby shows to whoever is connected. All of it is frozen and could be sent as JSON."""

from typing import Any, Literal, Protocol

from engine.game import Level, Prompt, Result, Seat, Value
from engine.lobby.records.record import Kind
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.tournaments.views import TournamentView

Status = Literal["waiting", "playing", "paused", "finished"]

SPEEDS = {"normal": 1.0, "fast": 0.5, "instant": 0.0, "slow": 2.0}
"""The values of the setting `speed`, and how each scales the pauses of someone alone with bots."""

EXHIBITION = "exhibition"
"""The exhibition's code. No other table's is in lower case."""

_STANDARD = TimeControl()

Presence = Literal["here", "away", "stand-in", "left"]

Outcome = Literal["won", "lost", "walked out", "unfinished"]


class Entry(Value, frozen=True):
    """A line of a log or a chat."""

    serial: int
    """Puts entries of different logs in order."""
    kind: Literal["event", "notice", "chat", "gallery", "announcement", "private"]
    """Gallery is a spectator's chat."""
    text: str
    speaker: str = ""
    speaker_id: str = ""
    recipient: str = ""
    """Of a private message, in its sender's copy."""
    recipient_id: str = ""


_ENTRIES_KEPT = 80


def added(entries: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    return (*entries[1 - _ENTRIES_KEPT :], entry)


class SeatView(Value, frozen=True):
    name: str
    kind: Kind
    level: Level | None = None
    presence: Presence = "here"
    gave_words: bool = False
    """Before the start."""
    wanted_game: str = ""
    """What they have asked to play next, once the match is over."""
    rating_change: int | None = None
    has_poor_link: bool = False
    is_ready: bool = True
    """False at a waiting table for someone who has yet to say that they will play again."""


class Score(Value, frozen=True):
    """One player's line in a table's running score."""

    player: str
    """A person's id, or one made from a bot's name."""
    name: str
    points: int = 0
    wins: int = 0
    games: int = 0


def score_sentence(score: tuple[Score, ...]) -> str:
    return f"Running score: {', '.join(f'{line.name} {line.points}' for line in score)}."


class GroupView(Value, frozen=True):
    """What a table keeps from one game to the next."""

    score: tuple[Score, ...] = ()
    queue: tuple[str, ...] = ()
    watching: tuple[str, ...] = ()
    """The first spectators."""
    removed: int = 0
    last_match: str = ""
    is_paused: bool = False
    """By the players' agreement."""
    want_change: tuple[Seat, ...] = ()
    """Who has agreed to a pause, or during one to playing on."""


class Commentary(Value, frozen=True):
    """What a spectator of a live game is told beside it. It rests on public knowledge only."""

    picks: tuple[int, ...]
    """How many spectators have picked each seat to win."""
    odds: str = ""
    chances: tuple[float, ...] = ()
    """Each seat's estimated chance to win. Empty in a game with no analysis."""
    trends: tuple[int, ...] = ()
    """1, 0 or -1: which way each went when they last moved."""
    swing: str = ""
    """A line on a big swing, for a few moves after it."""
    spoken: Entry | None = None
    """The odds and chances for plain mode, renewed only when they have moved enough to be worth hearing."""


class TableView(Value, frozen=True, kw_only=True):
    code: str
    game: str
    status: Status
    seats: tuple[SeatView, ...]
    seat: Seat | None = None
    """The viewer's. None for a spectator."""
    host: Seat | None = None
    private: bool = False
    options: Any = None
    time_control: TimeControl = _STANDARD
    coach: bool = False
    unaided: bool = False
    """A puzzle: the table must not recommend a move, by a tip or by where the highlight starts."""
    rated: bool = False
    rung: int = 0
    """Of the ladder, if that is what is being played for."""
    why_unrated: str = ""
    """Before the start: the end of a sentence, such as "the coach is on"."""
    spectators: int = 0
    starts_at: float | None = None
    """When a quick match or a rematch goes ahead by itself, on the lobby's clock."""
    seal: str = ""
    seed: str = ""
    """Empty until the match is over."""
    next_seals: tuple[tuple[str, str], ...] = ()
    """Between matches, each game's name with the seal that it would be dealt under. The table's own comes first."""
    group: GroupView | None = None
    """None at a table that plays one match and has no host."""
    match_id: str = ""
    moves: int = 0
    position: Any = None
    """The game's own view for this viewer. None before the start."""
    events: tuple[Any, ...] = ()
    """What the latest move caused."""
    pace_factor: float = 1.0
    """Scales that move's animation, on top of the table's pace."""
    awaited: tuple[Seat, ...] = ()
    prompt: Prompt[Any] | None = None
    legal: tuple[Any, ...] = ()
    auto_pass: bool = False
    """The viewer is awaited but has no real choice, so there is no prompt: the table will answer for them."""
    deadline: float | None = None
    """When the viewer's clock runs out, or else the last of the running ones. Another's may run on past it."""
    allowed: float = 0
    """That clock's whole length."""
    clock_answers: int = 0
    """How many questions the clock has answered for the viewer in this match."""
    order: Any = None
    """The viewer's standing order. While it has an answer, there is no prompt."""
    pause: str = ""
    """Why the table is paused."""
    result: Result | None = None
    """With forfeits taken into account, so it may differ from the position's own."""
    by_forfeit: bool = False
    commentary: Commentary | None = None
    tournament_round: int = 0
    """0 unless this is a game of a tournament."""
    log: tuple[Entry, ...] = ()
    chat: tuple[Entry, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([seat.name for seat in self.seats])


class Listing(Value, frozen=True):
    code: str
    game: str
    status: Status
    players: tuple[str, ...]
    spectators: int
    free_seats: int
    is_slow: bool = False


class Turn(Value, frozen=True):
    """A slow game that awaits a person."""

    code: str
    game: str
    deadline: float
    """On the lobby's clock."""


class LiveGame(Value, frozen=True):
    listing: Listing
    latest: str
    """The last line of its log."""


class PublicResult(Value, frozen=True):
    id: str
    game: str
    players: tuple[str, ...]
    winners: tuple[str, ...]


class LobbyView(Value, frozen=True):
    tables: tuple[Listing, ...]
    """The first public ones, waiting tables first."""
    table_count: int
    people: tuple[str, ...]
    """Some of those here."""
    head_count: int
    chat: tuple[Entry, ...]
    live: LiveGame | None = None
    """The most watched of the public games in play."""
    results: tuple[PublicResult, ...] = ()
    """The latest first."""


class PersonView(Value, frozen=True):
    """The person whose session it is."""

    name: str
    kind: Kind
    ignored: tuple[str, ...]
    """The names of those whose chat they do not see."""
    is_new: bool
    """The room has no account, seat or setting of theirs yet."""
    id: str = ""
    is_in_a_tournament: bool = False


class HistoryEntry(Value, frozen=True):
    """A line of one person's history."""

    id: str
    game: str
    ended: int
    players: tuple[str, ...]
    winners: tuple[str, ...]
    seat: Seat
    place: int
    outcome: Outcome
    rating_change: int | None
    """None if the match was not rated for this person."""


class LeaderboardRow(Value, frozen=True):
    name: str
    rating: int
    games: int
    """Rated ones."""
    wins: int
    provisional: bool = False
    """The rating has yet to settle, and is not ranked."""


class Notice(Value, frozen=True):
    """Something that happened while a person was away."""

    at: int
    """Seconds since 1970."""
    text: str
    match_id: str | None = None


class PlayerStats(Value, frozen=True):
    """One person's totals in one game."""

    game: str
    played: int
    won: int
    standing: LeaderboardRow | None
    """None until their first rated match."""
    rung: int = 0
    """The highest that they have climbed on the game's ladder."""


class Offer(Value, frozen=True):
    """An invitation, or anything else that waits for a yes or a no."""

    id: int
    text: str
    label: str
    """Of the choice that accepts it."""


class Inbox(Value, frozen=True):
    """What has been sent to one person."""

    offers: tuple[Offer, ...] = ()
    messages: tuple[Entry, ...] = ()
    """Private ones, sent and received."""
    unread: int = 0


class Alert(Value, frozen=True):
    """News for one person, wherever they are. It may show on their desktop, so it never holds a table's code."""

    kind: Literal["offer", "message", "arrival", "turn"]
    text: str


class Viewer(Protocol):
    """One connection's screen, text or program. No method may wait, raise or call back into the lobby."""

    def show_lobby(self, view: LobbyView) -> None: ...

    def show_table(self, view: TableView) -> None: ...

    def show_tournament(self, view: TournamentView) -> None: ...

    def refused(self, reason: str) -> None:
        """An action of this viewer's was not played."""

    def inform(self, text: str) -> None: ...

    def inbox_changed(self, alert: Alert | None) -> None: ...

    def dismiss(self, reason: str) -> None:
        """The session has been ended, and the connection should end too."""


class NullViewer:
    """The viewer of a session that has ended."""

    def show_lobby(self, view: LobbyView) -> None: ...

    def show_table(self, view: TableView) -> None: ...

    def show_tournament(self, view: TournamentView) -> None: ...

    def refused(self, reason: str) -> None: ...

    def inform(self, text: str) -> None: ...

    def inbox_changed(self, alert: Alert | None) -> None: ...

    def dismiss(self, reason: str) -> None: ...
