"""What a session may see of other people, and do with them."""

from collections.abc import Sequence
from typing import Protocol

from engine.lobby.people.views import Contact, Profile


class Contacts(Protocol):
    """People are named by their ids, since a name can pass to someone else. A refusal is raised as `Refused`."""

    def here(self, search: str, offset: int, limit: int) -> Sequence[Contact]:
        """The others who are connected and have `search` in their names: those followed, then by arrival."""

    def followed(self) -> Sequence[Contact]: ...

    def named(self, name: str) -> Contact | None:
        """Someone else who is here or has an account."""

    def contact(self, person_id: str) -> Contact | None: ...

    def profile(self, person_id: str) -> Profile: ...

    def watch(self, person_id: str) -> None:
        """Go and watch their table, unless it is private."""

    def invite(self, person_id: str) -> None:
        """To the table where the asker sits: to play if a seat is free, and otherwise to watch."""

    def challenge(self, person_id: str, game: str) -> None:
        """Sit at a new private table, and invite them to it."""

    def send_message(self, person_id: str, typed: str) -> None: ...

    def mark_read(self) -> None: ...

    def follow(self, person_id: str, *, on: bool) -> None:
        """The viewer is informed once it is stored."""
