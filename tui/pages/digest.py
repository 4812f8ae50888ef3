"""A live game, cut down to what a player in plain mode needs in order to answer."""

from collections.abc import Sequence

from engine.lobby.views import Entry, TableView
from tui.entries import entry_text
from tui.presenter import Presenter
from tui.question import Choice


class Digest:
    """Follows one seat's table, and gives the short form of its log and of its state."""

    def __init__(self, presenter: Presenter, table: TableView) -> None:
        self._presenter = presenter
        self._table = table
        self._short: dict[int, str] = {}
        """By an entry's serial. The first entry of a move stands for all of it."""

    def follow(self, table: TableView) -> None:
        before, self._table = self._table, table
        if table.moves == before.moves + 1 and (news := self._presenter.news(table)) is not None:
            last = before.log[-1].serial if before.log else -1
            told = [entry.serial for entry in table.log if entry.serial > last and entry.kind == "event"]
            self._short = {
                entry.serial: self._short[entry.serial] for entry in table.log if entry.serial in self._short
            }
            self._short |= dict.fromkeys(told, "") | dict.fromkeys(told[:1], "\n".join(news))

    def text_of(self, entry: Entry) -> str:
        return self._short.get(entry.serial, entry_text(entry))

    def reminders(self) -> Sequence[str]:
        return self._presenter.reminders(self._table)

    def label_of(self, choice: Choice) -> str:
        return self._presenter.spoken_label(self._table, choice)

    @property
    def is_wait_routine(self) -> bool:
        """Only bots are awaited, and what they do will be told in a moment."""
        table = self._table
        others = [table.seats[seat] for seat in table.awaited if seat != table.seat]
        return not (table.pause or table.result) and all(seat.kind == "bot" for seat in others)
