"""Chat, in the lobby and at tables."""

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.accounts.sanctions import Sanctions, describe_term
from engine.lobby.context import LobbyContext
from engine.lobby.directory import TableDirectory
from engine.lobby.sanitize import sanitize
from engine.lobby.tables.messages import speaker_name
from engine.lobby.tables.table import Table
from engine.lobby.views import Entry
from engine.rate_limit import KeyedRateLimiter

_BURST = 5
_GUESTS_PER_ADDRESS = 3
"""The guests at one address may chat as much as this many people."""


class Chat:
    """Checks each message against the length limit, mutes and rate limits, and posts it."""

    def __init__(self, context: LobbyContext, sanctions: Sanctions, directory: TableDirectory) -> None:
        now, per_minute = context.clock.now, context.limits.chat_per_minute
        self._context = context
        self._sanctions = sanctions
        self._directory = directory
        self._by_person = KeyedRateLimiter(now, per_minute, _BURST)
        # A guest who reconnects is a new person.
        self._by_address = KeyedRateLimiter(now, _GUESTS_PER_ADDRESS * per_minute, _GUESTS_PER_ADDRESS * _BURST)

    def say(self, person: Person, typed: str, table: Table | None) -> bool:
        """Post to a table, or with none to the lobby. False if there was nothing to say."""
        if not (text := self.checked(person, typed)):
            return False
        if table and person.id in table.group.removed:
            raise Refused("The host has removed you, so you cannot chat at this table.")
        if table is None:
            self._directory.post(Entry(next(self._context.serials), "chat", text, speaker_name(person), person.id))
        elif table.seat_of(person) is None:
            table.messages.say(person, text, spectating=table.is_live)
            table.broadcaster.show_soon()
        else:
            table.messages.say(person, text, spectating=False)
            table.broadcaster.show()
        return True

    def checked(self, person: Person, typed: str) -> str:
        """The text as it may be shown, counted as one of the person's messages unless it is empty."""
        longest = self._context.limits.chat_length
        if len(typed) > longest:
            raise Refused(f"A message takes at most {longest} characters.")
        if text := sanitize(typed):
            self.require_may_speak(person)
        return text

    def count_notice(self, person: Person) -> None:
        """A line that someone can put before the others at will counts as one of their messages."""
        if not self._by_person.take(person.id):
            raise Refused("That is too fast. Wait a few seconds.")

    def require_may_speak(self, person: Person) -> None:
        if mute := self._sanctions.against("mute", person.key, person.origin):
            raise Refused(f"You are muted {describe_term(mute, self._context.clock.date())}.")
        if not self._by_person.take(person.id) or not (
            person.kind == "account" or self._by_address.take(person.origin)
        ):
            raise Refused("You are chatting too fast. Wait a few seconds.")


def without_ignored(chat: tuple[Entry, ...], reader: Person) -> tuple[Entry, ...]:
    return tuple([entry for entry in chat if entry.speaker_id not in reader.ignored])
