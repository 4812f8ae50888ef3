"""Private messages. They are never stored or logged."""

from msgspec.structs import replace

from engine.lobby.accounts.person import Person
from engine.lobby.chat import without_ignored
from engine.lobby.views import Alert, Entry

_KEPT = 40


def deliver(sender: Person, recipient: Person, text: str, serial: int) -> None:
    """To a sender who is ignored, it looks as it would to anyone."""
    entry = Entry(serial, "private", text, sender.name, sender.id)
    _keep(sender, replace(entry, recipient=recipient.name, recipient_id=recipient.id), None)
    if sender.id not in recipient.ignored:
        _keep(recipient, entry, Alert("message", f"{sender.name} sends you a message."))


def _keep(person: Person, entry: Entry, alert: Alert | None) -> None:
    messages = (*person.inbox.messages, entry)[-_KEPT:]
    unread = min(person.inbox.unread + 1, _KEPT) if alert else 0
    person.inbox = replace(person.inbox, messages=messages, unread=unread)
    if person.session:
        person.session.refresh()
        person.session.inbox_changed(alert)


class OwnChat:
    """A chat as one person sees it: without those they ignore, and with the private messages since they came to it."""

    __slots__ = ("_chat", "_made_from", "since")

    def __init__(self) -> None:
        self.since = 0
        """A serial."""
        self._made_from: object = None
        self._chat: tuple[Entry, ...] = ()

    def of(self, chat: tuple[Entry, ...], reader: Person) -> tuple[Entry, ...]:
        """The chat itself wherever it is the same, so that views can be shared."""
        messages = reader.inbox.messages
        if not messages or messages[-1].serial < self.since:
            return without_ignored(chat, reader) if reader.ignored else chat
        if (made_from := (chat, messages, self.since, tuple(reader.ignored))) != self._made_from:
            entries = [*chat, *(entry for entry in messages if entry.serial >= self.since)]
            entries.sort(key=lambda entry: entry.serial)
            self._made_from, self._chat = made_from, without_ignored(tuple(entries), reader)
        return self._chat
