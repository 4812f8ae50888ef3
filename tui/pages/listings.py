"""The lobby's choices: its menu, and then one for each table."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import overload

from engine.lobby.session import Session
from engine.lobby.views import Listing, Turn
from engine.wording import time_left
from tui.question import Choice


class LobbyChoices(Sequence[Choice]):
    """A table's choice is made only when it is looked at, since every viewer of the lobby has a list of their own."""

    def __init__(
        self, session: Session, menu: Sequence[Choice], public: Sequence[Listing], turns: Sequence[Turn] = ()
    ) -> None:
        self._deadlines = {turn.code: turn.deadline for turn in turns}
        own = sorted(session.own_tables(), key=lambda listing: self._deadlines.get(listing.code, float("inf")))
        self._session = session
        self._menu = menu
        self._own = {listing.code for listing in own}
        self._tables = [*own, *(listing for listing in public if listing.code not in self._own)] if own else public
        self.menu_indexes = range(len(menu))
        self.table_indexes = range(len(menu), len(menu) + len(self._tables))

    def __len__(self) -> int:
        return self.table_indexes.stop

    def __iter__(self) -> Iterator[Choice]:
        yield from self._menu
        yield from map(self._choice, self._tables)

    @overload
    def __getitem__(self, index: int) -> Choice: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Choice]: ...

    def __getitem__(self, index: int | slice) -> Choice | Sequence[Choice]:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        return self._menu[index] if index < len(self._menu) else self._choice(self._tables[index - len(self._menu)])

    def _choice(self, listing: Listing) -> Choice:
        session, mine = self._session, listing.code in self._own
        label, players, state, hint = _words(listing, session.games[listing.game].title, mine)
        if listing.code in self._deadlines:
            state = f"{time_left(self._deadlines[listing.code] - session.clock.now())} left"
        go: Callable[[str], None] = session.join if mine or listing.free_seats else session.watch
        return Choice(label, partial(go, listing.code), hint=hint, aside=players, detail=state, group=1)


@lru_cache(maxsize=512)
def _words(listing: Listing, title: str, mine: bool) -> tuple[str, str, str, str]:
    free, players = listing.free_seats, ", ".join(listing.players) or "nobody yet"
    state = (
        "your seat" if mine else f"{free} free" if free else "full" if listing.status == "waiting" else listing.status
    )
    if listing.is_slow:
        state = "slow" if mine or state == "playing" else f"slow, {state}"
    verb = "Go back to your seat:" if mine else "Sit down with" if free else "Watch"
    hint = f"{verb} {players}." if listing.players else "Be the first to sit down."
    watching = f" {listing.spectators:,} watching." if listing.spectators else ""
    return f"{listing.code} {title}", players, state, hint + watching
