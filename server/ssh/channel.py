"""One shell or command: asyncssh's session on one side, the room's `Link` on the other."""

import asyncio
from collections.abc import Callable, Mapping
from enum import Enum, auto
from time import monotonic
from typing import TYPE_CHECKING

from server.handlers.channel import ChannelHandler, ClientInfo, Pty
from server.ssh.asyncssh_patches import LONGEST_NAME, PatchedChannel, asyncssh
from server.ssh.context import APOLOGY

if TYPE_CHECKING:
    from server.ssh.connection import ClientConnection

RESIZE_SECONDS = 0.05
DISMISSAL_SECONDS = 1.0
FAREWELL_BYTES = 16384
BEHIND = "Your client fell too far behind. Please connect again."


class ChannelState(Enum):
    NEW = auto()
    OPEN = auto()
    OVERFLOWED = auto()
    """Output has been dropped, and the listener is about to be dismissed."""
    DISMISSED = auto()
    CLOSING = auto()
    """The listener is done, and the rest of its output is on its way."""
    CLOSED = auto()


class ChannelSession(asyncssh.SSHServerSession[bytes]):
    client: ClientInfo

    def __init__(self, visit: "ClientConnection", channel: PatchedChannel) -> None:
        self.congested = False
        self.started = False
        self._visit = visit
        self._hall = visit.hall
        self._channel = channel
        self._stage = ChannelState.NEW
        self._listener: ChannelHandler | None = None
        self._most_unsent = visit.hall.limits.unsent_bytes
        self._active_at = monotonic()
        self._status: int | None = None
        self._new_size: tuple[int, int] | None = None
        self._resize_timer: asyncio.TimerHandle | None = None
        self._dismissal_timer: asyncio.TimerHandle | None = None

    # The room's side.

    def write(self, data: bytes) -> None:
        self._send(self._channel.write, data)

    def write_line(self, text: str, *, error: bool = False) -> None:
        lines = text.replace("\r\n", "\n") + "\n"
        if self.client.pty:
            # A terminal is one stream, as with sshd. On two, the line could overtake the end of the alternate screen.
            self.write(lines.replace("\n", "\r\n").encode(errors="replace"))
        else:
            self._send(self._channel.write_stderr if error else self._channel.write, lines.encode(errors="replace"))

    def close(self, status: int = 0) -> None:
        if self._stage in (ChannelState.CLOSING, ChannelState.CLOSED):
            return
        if (
            self._stage is ChannelState.OVERFLOWED
        ):  # Output was lost, so the command has not succeeded, whatever it thinks.
            self._begin_farewell()
            self.write_line(BEHIND, error=True)
            status = status or 1
        self._status = status
        self._stop(ChannelState.CLOSING)
        self._exit_if_sent()
        asyncio.get_running_loop().call_soon(self._hang_up)

    def reset_idle_timer(self) -> None:
        if self._stage is ChannelState.OPEN:
            self._active_at = monotonic()

    # The door's side.

    def dismiss(self, reason: str) -> None:
        """The listener gets a moment to restore the terminal and close. If it does not, the door closes."""
        if self._stage not in (ChannelState.OPEN, ChannelState.OVERFLOWED):
            return
        self._begin_farewell()
        if self._listener is not None:
            try:
                self._listener.dismissed(reason)
            except Exception as error:
                self._hall.failed(error, self.client.address, self.client.key)
            else:
                if self._status is None:
                    loop = asyncio.get_running_loop()
                    self._dismissal_timer = loop.call_later(DISMISSAL_SECONDS, self._close_saying, reason)
                return
        self._close_saying(reason)

    def sweep(self, now: float) -> None:
        limits = self._hall.limits
        waited = now - self._active_at
        if self._stage is ChannelState.OPEN and waited > limits.idle_seconds:
            self._hall.counters.timeouts += 1
            self.dismiss("You were idle for too long. Come back any time.")
        elif self._stage is ChannelState.CLOSING and waited > limits.login_seconds:
            # The client neither reads the rest nor closes. Its connection no longer counts as busy.
            self._stage, self.started = ChannelState.CLOSED, False
            self._channel.abort()

    # asyncssh's side.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        chan.set_write_buffer_limits(0, 0)  # So `resume_writing` comes each time that the buffer empties.

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return self._stage is ChannelState.NEW

    def session_started(self) -> None:
        visit, channel = self._visit, self._channel
        term = channel.get_terminal_type()
        variables = channel.get_environment_bytes()
        self.client = ClientInfo(
            key=visit.key,
            username=visit.username,
            address=visit.address,
            command=channel.get_command(),
            pty=None if term is None else Pty(term[:LONGEST_NAME], *channel.get_terminal_size()[:2]),
            variables={name.decode(): value.decode(errors="replace") for name, value in variables.items() if name},
        )
        self._stage, self.started = ChannelState.OPEN, True
        self.reset_idle_timer()
        # Asked again, since a connection can outlive a ban and open channel after channel.
        if reason := self._hall.objection(visit.address, visit.key):
            self._hall.refused(reason, visit.address, visit.key)
            self.dismiss(reason)
            return
        self._hall.channels[self] = None
        try:
            self._listener = self._hall.route(self)
        except Exception as error:
            self._fail(error)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.reset_idle_timer()
        self._tell(lambda listener: listener.received(data))

    def eof_received(self) -> bool:
        self._tell(lambda listener: listener.input_ended())
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """The first change is passed on at once. Of those that follow within a moment, only the last is."""
        if self._stage is ChannelState.OPEN and self.client.pty:
            self._new_size = (width, height)
            if not self._resize_timer:
                self._resize()

    def resume_writing(self) -> None:
        if self.congested or self._stage is ChannelState.CLOSING:
            asyncio.get_running_loop().call_soon(self._catch_up)  # Not from within asyncssh's own sending.

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop(ChannelState.CLOSED)
        self._hang_up()
        self._visit.forget(self)

    def _unsent(self) -> int:
        """The channel's buffer fills when the client grants no window, the others when it grants one and stalls."""
        return self._channel.get_write_buffer_size() + self._visit.unsent

    def _send(self, send: Callable[[bytes], None], data: bytes) -> None:
        if not data or self._stage not in (ChannelState.OPEN, ChannelState.DISMISSED) or self._channel.is_closing():
            return
        if not (self.congested and self._unsent() > self._most_unsent):
            send(data)
            if self._unsent() > self._hall.limits.unsent_bytes // 4:
                self.congested = True
        elif self._stage is ChannelState.OPEN:
            # A gap in the output would corrupt it silently, so the link ends.
            self._stage = ChannelState.OVERFLOWED
            self._hall.counters.overflows += 1
            asyncio.get_running_loop().call_soon(self.dismiss, BEHIND)

    def _catch_up(self) -> None:
        self._exit_if_sent()
        if self.congested and self._unsent() <= self._hall.limits.unsent_bytes // 8:
            self.congested = False
            self._tell(lambda listener: listener.drained())

    def _exit_if_sent(self) -> None:
        channel = self._channel
        if self._status is not None and not channel.get_write_buffer_size() and not channel.is_closing():
            channel.write_eof()
            channel.exit(self._status)

    def _resize(self) -> None:
        size, self._new_size, self._resize_timer = self._new_size, None, None
        if size:
            self._resize_timer = asyncio.get_running_loop().call_later(RESIZE_SECONDS, self._resize)
            self._tell(lambda listener: listener.resized(*size))

    def _tell(self, news: Callable[[ChannelHandler], None]) -> None:
        if self._listener is not None and self._stage is ChannelState.OPEN:
            try:
                news(self._listener)
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._hall.failed(error, self.client.address, self.client.key)
        self.dismiss(APOLOGY)

    def _begin_farewell(self) -> None:
        """There is always room to restore the terminal and say why."""
        self._stage = ChannelState.DISMISSED
        self._most_unsent = max(self._most_unsent, self._unsent() + FAREWELL_BYTES)

    def _close_saying(self, reason: str) -> None:
        self.write_line(reason, error=True)
        self.close(1)

    def _stop(self, stage: ChannelState) -> None:
        self._stage = stage
        self._active_at = monotonic()
        self._hall.channels.pop(self, None)
        for timer in (self._resize_timer, self._dismissal_timer):
            if timer:
                timer.cancel()
        self._resize_timer = self._dismissal_timer = None

    def _hang_up(self) -> None:
        listener, self._listener = self._listener, None
        if listener is not None:
            try:
                listener.closed()
            except Exception as error:
                self._hall.failed(error, self.client.address, self.client.key)
