"""Receipts for a channel's output, from the SSH client and, where it answers, from the terminal behind that."""

from collections.abc import Callable, Iterator

from engine.lobby.clock import Clock, ResettableTimer

STATUS_QUERY = "\x1b[5n"
STATUS_REPORT = b"\x1b[0n"
_TERMINAL_PATIENCE = 3.0
"""A terminal that is this far behind its SSH client has lost a query, and is asked no more."""


class ReceiptCounter:
    """Counts the receipts that have come. The terminal's word is the better one: a jump host may lie between."""

    def __init__(self, clock: Clock, confirm: Callable[[int], object]) -> None:
        self._asks_terminal = True
        self._confirm = confirm
        self._queries = self._from_client = self._from_terminal = 0
        self._patience = ResettableTimer(clock)

    def query(self) -> str:
        """What to write to the terminal with each request to the client."""
        if not self._asks_terminal:
            return ""
        self._queries += 1
        return STATUS_QUERY

    def from_client(self) -> None:
        self._from_client += 1
        self._count()

    def without_reports(self, data: bytes) -> Iterator[bytes]:
        """The input around the terminal's reports. Each is counted once what came before it has been taken."""
        while self._from_terminal < self._queries and STATUS_REPORT in data:
            before, _, data = data.partition(STATUS_REPORT)
            if before:
                yield before
            self._from_terminal += 1
            self._count()
        if data:
            yield data

    def give_up_on_terminal(self) -> None:
        self._asks_terminal = False
        self._count()

    def stop(self) -> None:
        self._patience.clear()
        self._confirm = int  # It points back at the handler, which holds this.

    def _count(self) -> None:
        if self._asks_terminal and self._from_terminal < self._from_client:
            self._patience.set(_TERMINAL_PATIENCE, self.give_up_on_terminal)
        else:
            self._patience.clear()
        self._confirm(self._from_terminal if self._asks_terminal and self._from_terminal else self._from_client)
