"""Who follows whom, and telling followers of an arrival."""

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.context import LobbyContext
from engine.lobby.store import Done
from engine.lobby.views import Alert
from engine.rate_limit import KeyedRateLimiter

MOST_FOLLOWED = 200
_CHANGES_PER_MINUTE = 30


class Follows:
    """Holds the follows of those who are connected, both ways round. An account's are written to the store."""

    def __init__(self, context: LobbyContext) -> None:
        self._store = context.store
        self._followed: dict[Person, dict[str, str]] = {}
        self._followers: dict[str, dict[Person, None]] = {}
        self._changes = KeyedRateLimiter(context.clock.now, _CHANGES_PER_MINUTE, _CHANGES_PER_MINUTE)
        self._arrivals = KeyedRateLimiter(context.clock.now, 1, 1)

    def of(self, person: Person) -> dict[str, str]:
        """The names of those followed, by their ids, as they were when last looked up."""
        return self._followed.get(person, {})

    def arrived(self, person: Person) -> None:
        try:
            followed = self._store.followed(person.id) if person.saved else {}
        except Refused:
            followed = {}  # A store that cannot be read keeps nobody out.
        for other_id, name in followed.items():
            self._add(person, other_id, name)
        followers = self._followers.get(person.id)
        if followers and self._arrivals.take(person.id):
            alert = Alert("arrival", f"{person.name} has arrived.")
            for follower in followers:
                self._followed[follower][person.id] = person.name
                if follower.session and follower.id not in person.ignored and person.id not in follower.ignored:
                    follower.session.inbox_changed(alert)

    def left(self, person: Person) -> None:
        for other_id in list(self.of(person)):
            self._remove(person, other_id)

    def forget(self, person_id: str) -> None:
        """Nobody follows an account that has been deleted."""
        for follower in list(self._followers.get(person_id, ())):
            self._remove(follower, person_id)

    def change(self, person: Person, other_id: str, name: str, done: Done, *, on: bool) -> None:
        if on and len(self.of(person)) >= MOST_FOLLOWED:
            raise Refused(f"You can follow at most {MOST_FOLLOWED} people.")
        if not self._changes.take(person.id):
            raise Refused("That is too fast. Wait a few seconds.")
        if on:
            self._add(person, other_id, name)
        elif other_id in self.of(person):
            self._remove(person, other_id)
        if person.kind == "account":
            self._store.save_follow(person.id, other_id, done, on=on)
        else:
            done()

    def _add(self, person: Person, other_id: str, name: str) -> None:
        self._followed.setdefault(person, {})[other_id] = name
        self._followers.setdefault(other_id, {})[person] = None

    def _remove(self, person: Person, other_id: str) -> None:
        del self._followed[person][other_id], self._followers[other_id][person]
        if not self._followed[person]:
            del self._followed[person]
        if not self._followers[other_id]:
            del self._followers[other_id]
