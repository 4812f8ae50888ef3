"""What a table keeps from one game to the next, besides its seats and its chat."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.lobby.accounts.person import Person
from engine.lobby.records.record import Record, RecordedPlayer
from engine.lobby.store import SavedGroup
from engine.lobby.tables.running_score import with_match
from engine.lobby.tables.seat import SeatState
from engine.lobby.views import Score

_REMOVALS_KEPT = 100


@dataclass(slots=True)
class TableGroup:
    """A table's chosen host, its queue, its running score, and those whom the host has removed."""

    code: str
    host: str = ""
    """The id of whoever was made host. They are host whenever they sit at the table."""
    maker: str = ""
    """The id of the account that made the table in advance."""
    reserved_until: int = 0
    """The date until which a table made in advance waits with nobody there."""
    score: tuple[Score, ...] = ()
    last_match: str = ""
    queue: list[Person] = field(default_factory=list)
    removed: dict[str, str] = field(default_factory=dict)
    """The address of each, by their id."""
    other_options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By game, the options that the table had when it last changed to another."""

    @classmethod
    def from_saved(cls, code: str, saved: SavedGroup) -> "TableGroup":
        """With an empty queue, since its people have yet to be brought back."""
        group = cls(code, saved.host, saved.maker, saved.reserved_until, saved.score, saved.last_match)
        group.removed, group.other_options = dict(saved.removed), dict(saved.other_options)
        return group

    def to_saved(self) -> SavedGroup:
        return SavedGroup(
            self.host,
            self.maker,
            self.reserved_until,
            self.score,
            self.last_match,
            tuple([(person.id, RecordedPlayer(person.name, person.kind)) for person in self.queue]),
            tuple(self.removed.items()),
            tuple(self.other_options.items()),
        )

    def score_after(self, record: Record, seats: Sequence[SeatState]) -> tuple[Score, ...]:
        """With this finished match counted once."""
        if record.id == self.last_match:
            return self.score
        return with_match(self.score, record, [one.person.id if one.person else None for one in seats])

    def enqueue(self, person: Person) -> None:
        self.queue.append(person)
        person.queue_codes.append(self.code)

    def put_first(self, person: Person) -> None:
        self.queue.insert(0, person)
        person.queue_codes.append(self.code)

    def dequeue(self, person: Person) -> bool:
        """False if they were not in the queue."""
        if person not in self.queue:
            return False
        self.queue.remove(person)
        person.queue_codes.remove(self.code)
        return True

    def bar(self, person: Person) -> None:
        self.removed[person.id] = person.origin
        if len(self.removed) > _REMOVALS_KEPT:
            del self.removed[next(iter(self.removed))]

    def bars(self, person: Person, origin: str) -> bool:
        """A guest or a program is a new person at each connection, so those are barred by their address."""
        if person.id in self.removed:
            return True
        is_member = self.code in person.table_codes or self.code in person.queue_codes
        is_here = person.session is not None and person.session.table_code == self.code
        return person.kind != "account" and not (is_member or is_here) and origin in self.removed.values()
