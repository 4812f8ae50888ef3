"""One seat at a table, and whoever holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.game import Level
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.records.record import Kind, RecordedPlayer
from engine.lobby.tables.time_control import TimeControl
from engine.lobby.views import SPEEDS, Presence, SeatView


@dataclass(slots=True, eq=False)
class SeatState:
    """Who holds a seat, and whether they are present."""

    name: str
    kind: Kind
    absence: ResettableTimer
    person: Person | None = None
    level: Level | None = None
    present: bool = False
    dropped_at: float | None = None
    """When its person's link ended, or the server restarted. None if they are here, or stepped out by choice."""
    stand_in: bool = False
    left: bool = False
    """For good, after the start: by walking out, or once out of the game."""
    timeouts: int = 0
    """In a row."""
    words: str = ""
    """Lucky words that have yet to go into the dice."""
    reaction_times: list[float] = field(default_factory=lambda: [1.0, 1.6, 2.4])
    """How long this person lately took over a reaction with a real choice in it."""
    bank_spent: float = 0.0
    busy_until: float = 0.0
    """Until when they count as doing something, going by their last key."""
    is_occupied: bool = False
    """With something that stays open, such as a half-made move or the chat."""
    listening_until: float = 0.0
    """When a screen reader will have got through what it has been sent."""
    clock_answers: int = 0
    """How many real questions the clock has answered for them in this match."""
    order: Any = None
    """The game's own standing order. Secret."""
    wanted_game: str = ""
    """What they have asked to play next, once the match is over."""
    is_ready: bool = True
    """False for someone whom the table took back to waiting before they had asked to play again."""
    rating_change: int | None = None

    @property
    def played_by_bot(self) -> bool:
        """Whether a bot makes this seat's moves just now."""
        return self.person is None or self.stand_in or self.left

    @property
    def is_human(self) -> bool:
        return self.kind in ("account", "guest")

    @property
    def auto_passes(self) -> bool:
        """Whether the table passes for this seat in a window with no real choice. A program gets every window."""
        return self.is_human and self.person is not None and self.person.settings.get("auto_pass") != "off"

    @property
    def speed(self) -> float:
        return SPEEDS.get(str(self.person and self.person.settings.get("speed")), 1.0)

    @property
    def presence(self) -> Presence:
        if self.left:
            return "left"
        if self.stand_in:
            return "stand-in"
        return "here" if self.present or self.person is None else "away"

    def time_bank(self, time_control: TimeControl) -> float:
        return max(time_control.bank - self.bank_spent, 0.0)

    def for_next_game(self) -> "SeatState":
        name, is_ready = (self.person.name, bool(self.wanted_game)) if self.person else (self.name, True)
        return SeatState(
            name, self.kind, self.absence, self.person, self.level, self.present, words=self.words, is_ready=is_ready
        )

    def to_recorded(self) -> RecordedPlayer:
        return RecordedPlayer(self.name, self.kind, self.level, self.words)

    def view(self, *, playing: bool) -> SeatView:
        # In method 1 words wait for a person's own move, so their going would tell a real pass from a forced one.
        words = bool(self.words) and not playing
        lags = self.present and self.person is not None and self.person.has_poor_link
        return SeatView(
            self.name,
            self.kind,
            self.level,
            self.presence,
            words,
            self.wanted_game,
            self.rating_change,
            lags,
            self.is_ready,
        )


def kept_for(seats: Sequence[SeatState], time_control: TimeControl) -> float:
    """How long a match with these seats waits for somebody to come back."""
    people = [seat_state for seat_state in seats if seat_state.person]
    is_lone_guest = len(people) == 1 and people[0].kind != "account"
    return time_control.paused_for_guests if is_lone_guest else time_control.paused
