"""What one person is shown of another. None of it holds a table's code."""

from engine.game import Value
from engine.lobby.records.record import Kind
from engine.lobby.views import Outcome, PlayerStats


class Contact(Value, frozen=True):
    """Somebody else, and what they are doing."""

    id: str
    name: str
    kind: Kind
    activity: str
    """Such as "playing Last Stand"."""
    is_here: bool
    can_be_watched: bool
    is_followed: bool
    is_ignored: bool


class HeadToHead(Value, frozen=True):
    """The matches of one game that two people finished together."""

    game: str
    met: int
    ahead: int
    """Those in which the first had the better place."""
    behind: int


class Profile(Value, frozen=True):
    stats: tuple[PlayerStats, ...]
    form: tuple[tuple[str, Outcome], ...]
    """The game and the outcome of the latest matches, the latest first."""
    against: tuple[HeadToHead, ...]
    """The viewer's record against this person."""
