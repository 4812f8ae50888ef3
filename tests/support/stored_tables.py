"""Reading back every table that a store holds, as a restart would."""

from engine.game import Refused
from engine.lobby.store import Unavailable


def live_tables(store):
    """Each table with its whole match. Damaged ones are set aside."""
    found = []
    for saved, summary in store.stored_tables():
        try:
            found.append((saved, list(store.read_match(saved.code))[-1] if summary else None))
        except Unavailable:
            raise
        except Refused as damage:
            store.set_aside(saved.code, str(damage))
    return found
