"""One shell or command."""

import asyncio
from collections.abc import Callable, Mapping
from enum import Enum, auto
from time import monotonic
from typing import Protocol

from engine.rate_limit import TokenBucket
from server.handlers.channel import INTERNAL_ERROR, ChannelHandler, ClientInfo, Pty
from server.ssh.asyncssh_patches import LONGEST_NAME, PatchedChannel, asyncssh
from server.ssh.context import ListenerContext

RESIZE_SECONDS = 0.05
RESIZE_BURST, RESIZES_PER_SECOND, STILL_SECONDS = 40, 2, 0.3
"""A resize costs as much as 20 frames, so a long drag of the window is followed only once it holds still."""
DISMISSAL_SECONDS = 1.0
DISMISSAL_BYTES = 16384
TOO_FAR_BEHIND = "Your client fell too far behind. Please connect again."


class ChannelOwner(Protocol):
    """What a channel needs of its connection."""

    address: str
    key: str | None
    key_problem: str

    @property
    def username(self) -> str: ...

    @property
    def unsent(self) -> int: ...

    def write_together(self, writes: Callable[[], object]) -> None: ...

    def remove_session(self, session: "ChannelSession") -> None: ...


class ChannelState(Enum):
    NEW = auto()
    OPEN = auto()
    OVERFLOWED = auto()
    """Output has been dropped, and the handler is about to be dismissed."""
    DISMISSED = auto()
    CLOSING = auto()
    """The handler is done, and the rest of its output is on its way."""
    CLOSED = auto()


class ChannelSession(asyncssh.SSHServerSession[bytes]):
    """Joins an asyncssh session to its handler, as a `ClientChannel` with bounded output."""

    client: ClientInfo

    def __init__(self, context: ListenerContext, connection: ChannelOwner, channel: PatchedChannel) -> None:
        self.congested = False
        self.started = False
        self._connection = connection
        self._context = context
        self._channel = channel
        self._state = ChannelState.NEW
        self._handler: ChannelHandler | None = None
        self._max_unsent = context.limits.unsent_bytes
        self._active_at = monotonic()
        self._status: int | None = None
        self._receipts_unasked = self._receipts_owed = 0
        self._new_size: tuple[int, int] | None = None
        self._resize_limit = TokenBucket(monotonic, RESIZES_PER_SECOND, RESIZE_BURST)
        self._resize_timer: asyncio.TimerHandle | None = None
        self._dismissal_timer: asyncio.TimerHandle | None = None

    # The handler's side.

    def write(self, data: bytes) -> None:
        self._send(self._channel.write, data)

    def write_line(self, text: str, *, error: bool = False) -> None:
        lines = text.replace("\r\n", "\n") + "\n"
        if self.client.pty:
            # A terminal is one stream, as with sshd. On two, the line could overtake the end of the alternate screen.
            self.write(lines.replace("\n", "\r\n").encode(errors="replace"))
        else:
            self._send(self._channel.write_stderr if error else self._channel.write, lines.encode(errors="replace"))

    def write_together(self, writes: Callable[[], object]) -> None:
        self._connection.write_together(writes)

    def close(self, status: int = 0) -> None:
        if self._state in (ChannelState.CLOSING, ChannelState.CLOSED):
            return
        if self._state is ChannelState.OVERFLOWED:  # Output was lost, so the command has not succeeded.
            self._begin_dismissal()
            self.write_line(TOO_FAR_BEHIND, error=True)
            status = status or 1
        self._status = status
        self._stop(ChannelState.CLOSING)
        self._exit_if_sent()
        asyncio.get_running_loop().call_soon(self._release_handler)

    def reset_idle_timer(self) -> None:
        if self._state is ChannelState.OPEN:
            self._active_at = monotonic()

    def request_receipt(self) -> None:
        self._receipts_unasked += 1
        self._ask_for_receipts()

    # The connection's side.

    def dismiss(self, reason: str) -> None:
        """The handler gets a moment to restore the terminal and close. If it does not, we close."""
        if self._state not in (ChannelState.OPEN, ChannelState.OVERFLOWED):
            return
        self._begin_dismissal()
        if self._handler is not None:
            try:
                self._handler.dismissed(reason)
            except Exception as error:
                self._context.failed(error, self.client.address, self.client.key)
            else:
                if self._status is None:
                    loop = asyncio.get_running_loop()
                    self._dismissal_timer = loop.call_later(DISMISSAL_SECONDS, self._close_with_error, reason)
                return
        self._close_with_error(reason)

    def sweep(self, now: float) -> None:
        limits = self._context.limits
        waited = now - self._active_at
        if self._state is ChannelState.OPEN and waited > limits.idle_seconds:
            self._context.counters.timeouts += 1
            self.dismiss("You were idle for too long. Come back any time.")
        elif self._state is ChannelState.CLOSING and waited > limits.login_seconds:
            # The client neither reads the rest nor closes. Its connection no longer counts as busy.
            self._state, self.started = ChannelState.CLOSED, False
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
        return self._state is ChannelState.NEW

    def session_started(self) -> None:
        connection, channel = self._connection, self._channel
        term = channel.get_terminal_type()
        variables = channel.get_environment_bytes()
        self.client = ClientInfo(
            key=connection.key,
            username=connection.username,
            address=connection.address,
            command=channel.get_command(),
            pty=None if term is None else Pty(term[:LONGEST_NAME], *channel.get_terminal_size()[:2]),
            variables={name.decode(): value.decode(errors="replace") for name, value in variables.items() if name},
            key_problem="" if connection.key else connection.key_problem,
        )
        self._state, self.started = ChannelState.OPEN, True
        self.reset_idle_timer()
        # Asked again, since a connection can outlive a ban and open channel after channel.
        if reason := self._context.refusal_reason(connection.address, connection.key):
            self._context.refused(reason, connection.address, connection.key)
            self.dismiss(reason)
            return
        self._context.channels[self] = None
        try:
            self._handler = self._context.route(self)
        except Exception as error:
            self._fail(error)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.reset_idle_timer()
        self._notify_handler(lambda handler: handler.received(data))

    def eof_received(self) -> bool:
        self._notify_handler(lambda handler: handler.input_ended())
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """The first change is passed on at once. Of those that follow within a moment, only the last is."""
        if self._state is ChannelState.OPEN and self.client.pty:
            self._new_size = (width, height)
            if not self._resize_limit.take():
                if self._resize_timer:
                    self._resize_timer.cancel()
                self._resize_timer = asyncio.get_running_loop().call_later(STILL_SECONDS, self._resize)
            elif not self._resize_timer:
                self._resize()

    def resume_writing(self) -> None:
        if self.congested or self._receipts_unasked or self._state is ChannelState.CLOSING:
            asyncio.get_running_loop().call_soon(self._catch_up)  # Not from within asyncssh's own sending.

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel.on_receipt = None
        self._stop(ChannelState.CLOSED)
        self._release_handler()
        self._connection.remove_session(self)

    def _unsent(self) -> int:
        """The channel's buffer fills when the client grants no window, the others when it grants one and stalls."""
        return self._channel.get_write_buffer_size() + self._connection.unsent

    def _send(self, send: Callable[[bytes], None], data: bytes) -> None:
        if not data or self._state not in (ChannelState.OPEN, ChannelState.DISMISSED) or self._channel.is_closing():
            return
        if not (self.congested and self._unsent() > self._max_unsent):
            send(data)
            if self._unsent() > self._context.limits.unsent_bytes // 4:
                self.congested = True
        elif self._state is ChannelState.OPEN:
            # A gap in the output would corrupt it silently, so the channel ends.
            self._state = ChannelState.OVERFLOWED
            self._context.counters.overflows += 1
            asyncio.get_running_loop().call_soon(self.dismiss, TOO_FAR_BEHIND)

    def _ask_for_receipts(self) -> None:
        """A request would overtake output that waits for the client's window."""
        channel = self._channel
        if self._state is ChannelState.OPEN and not channel.is_closing() and not channel.get_write_buffer_size():
            channel.on_receipt = self._receipt_came
            for _ in range(self._receipts_unasked):
                channel.request_receipt()
            self._receipts_owed, self._receipts_unasked = self._receipts_owed + self._receipts_unasked, 0

    def _receipt_came(self) -> None:
        if self._receipts_owed:
            self._receipts_owed -= 1
            self._notify_handler(lambda handler: handler.receipt_came())

    def _catch_up(self) -> None:
        if self._receipts_unasked:
            self._ask_for_receipts()
        self._exit_if_sent()
        if self.congested and self._unsent() <= self._context.limits.unsent_bytes // 8:
            self.congested = False
            self._notify_handler(lambda handler: handler.drained())

    def _exit_if_sent(self) -> None:
        channel = self._channel
        if self._status is not None and not channel.get_write_buffer_size() and not channel.is_closing():
            channel.write_eof()
            channel.exit(self._status)

    def _resize(self) -> None:
        size, self._new_size, self._resize_timer = self._new_size, None, None
        if size:
            self._resize_timer = asyncio.get_running_loop().call_later(RESIZE_SECONDS, self._resize)
            self._notify_handler(lambda handler: handler.resized(*size))

    def _notify_handler(self, notify: Callable[[ChannelHandler], None]) -> None:
        if self._handler is not None and self._state is ChannelState.OPEN:
            try:
                notify(self._handler)
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self._context.failed(error, self.client.address, self.client.key)
        self.dismiss(INTERNAL_ERROR)

    def _begin_dismissal(self) -> None:
        """There is always room to restore the terminal and say why."""
        self._state = ChannelState.DISMISSED
        self._max_unsent = max(self._max_unsent, self._unsent() + DISMISSAL_BYTES)

    def _close_with_error(self, reason: str) -> None:
        self.write_line(reason, error=True)
        self.close(1)

    def _stop(self, state: ChannelState) -> None:
        self._state = state
        self._active_at = monotonic()
        self._context.channels.pop(self, None)
        for timer in (self._resize_timer, self._dismissal_timer):
            if timer:
                timer.cancel()
        self._resize_timer = self._dismissal_timer = None

    def _release_handler(self) -> None:
        handler, self._handler = self._handler, None
        if handler is not None:
            try:
                handler.closed()
            except Exception as error:
                self._context.failed(error, self.client.address, self.client.key)
