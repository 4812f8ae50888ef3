"""A table's log and its chat."""

from engine.lobby.accounts.person import Person
from engine.lobby.context import LobbyContext
from engine.lobby.views import Entry, added
from engine.lucky_words import fingerprint


class TableMessages:
    """The latest lines of a table's log, and of its chat as players and as spectators see it."""

    def __init__(self, context: LobbyContext) -> None:
        self._serials = context.serials
        self.log: tuple[Entry, ...] = ()
        self.among_players: tuple[Entry, ...] = ()
        self.among_spectators: tuple[Entry, ...] = ()

    def tell(self, sentence: str) -> None:
        if sentence:
            self.log = added(self.log, Entry(next(self._serials), "event", sentence))

    def note(self, sentence: str) -> None:
        self.log = added(self.log, Entry(next(self._serials), "notice", sentence))

    def note_words(self, name: str, words: str) -> None:
        self.note(f"Lucky words from {name}: {fingerprint(words)}")

    def say(self, person: Person, text: str, *, spectating: bool) -> None:
        self.post(
            Entry(next(self._serials), "gallery" if spectating else "chat", text, speaker_name(person), person.id)
        )

    def post(self, entry: Entry) -> None:
        self.among_spectators = added(self.among_spectators, entry)
        if entry.kind != "gallery":
            self.among_players = added(self.among_players, entry)


def speaker_name(person: Person) -> str:
    return f"{person.name} (bot)" if person.kind == "program" else person.name
