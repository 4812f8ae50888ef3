"""What the SSH layer gives to a handler: who the client is, and a two-way channel to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

INTERNAL_ERROR = "Something went wrong on our side. Please connect again."


@dataclass(frozen=True, slots=True)
class Pty:
    term: str
    width: int
    """As the client reports it: may be 0 or huge."""
    height: int


@dataclass(frozen=True, slots=True)
class ClientInfo:
    key: str | None
    """The SHA256 fingerprint of the key whose signature was verified. None for a guest."""
    username: str
    """Whatever the client sent. Only a suggestion for a name."""
    address: str
    command: str | None
    pty: Pty | None
    variables: Mapping[str, str]
    """The client's COLORTERM, NO_COLOR, LANG, LC_ALL and LC_CTYPE, where it sent them."""
    key_problem: str = ""
    """Why a guest's key could not be used, if they showed one."""


class ChannelHandler(Protocol):
    """Receives a channel's events. An exception in any method ends that one channel, with one plain line."""

    def received(self, data: bytes) -> None: ...

    def receipt_came(self) -> None:
        """The answer to the oldest `ClientChannel.request_receipt`. Input before it was sent without that output."""

    def resized(self, width: int, height: int) -> None: ...

    def drained(self) -> None:
        """A congested channel has caught up."""

    def input_ended(self) -> None: ...

    def dismissed(self, reason: str) -> None:
        """The channel must end now. Restore the terminal, show the reason and close it."""

    def closed(self) -> None:
        """The channel is gone, whoever closed it. Called exactly once, and last."""


class ClientChannel(Protocol):
    """One SSH channel. No method waits, and on a closed channel none does anything."""

    @property
    def client(self) -> ClientInfo: ...

    @property
    def congested(self) -> bool:
        """Whether so much is unsent that frames should be dropped until `ChannelHandler.drained`."""

    def write(self, data: bytes) -> None:
        """Send bytes as they are."""

    def write_line(self, text: str, *, error: bool = False) -> None:
        """Send lines of text and a final newline, with carriage returns if the client has a PTY."""

    def write_together(self, writes: Callable[[], object]) -> None:
        """Call it, and send all that it writes and requests in one piece."""

    def request_receipt(self) -> None:
        """Ask the client to say when it has all the output so far."""

    def close(self, status: int = 0) -> None:
        """Send what is unsent, then the exit status."""

    def dismiss(self, reason: str) -> None:
        """Have the handler end the channel, giving this reason."""

    def reset_idle_timer(self) -> None:
        """Put off the idle limit, for someone who is silent but not idle, such as a spectator of a live game."""
