"""Log and chat entries, in order and as text."""

from engine.lobby.views import Entry


def merged(log: tuple[Entry, ...], chat: tuple[Entry, ...]) -> tuple[Entry, ...]:
    if not chat or not log or chat[-1].serial < log[0].serial:
        return chat + log if len(log) < 50 else log
    return tuple(sorted(log + chat, key=lambda entry: entry.serial))


def entry_text(entry: Entry) -> str:
    """Only people's words begin with a name in angle brackets, and no name can hold those."""
    if entry.kind == "announcement":
        return f"Announcement: {entry.text}"
    if not entry.speaker:
        return entry.text
    if entry.kind == "private":
        return f"<{entry.speaker}, privately{f' to {entry.recipient}' if entry.recipient else ''}> {entry.text}"
    return f"<{entry.speaker}{', watching' if entry.kind == 'gallery' else ''}> {entry.text}"
