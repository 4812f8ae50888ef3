"""Subclasses of asyncssh's connection and channel, and every use of a name that it does not document.

asyncssh is written for peers that are trusted once they have logged in. Here anyone can log in, so these bound what it
would buffer and drop the features that a games room lacks. They mostly filter packets, in `process_packet` and
`send_packet`, and leave the protocol to asyncssh. Each private name has its reason beside it, and a test of the
behaviour that needs it. `make check-latest` runs those against the newest release.

Import asyncssh from here: importing it directly prints warnings about DSA.
"""

import asyncio
import warnings
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh
    from asyncssh import constants
    from asyncssh.kex import get_kex_algs
    from asyncssh.packet import Boolean, Byte, PacketDecodeError, SSHPacket, String, UInt32
    from asyncssh.public_key import decode_ssh_public_key

from server.ssh import client_keys
from server.ssh.client_keys import SIGNATURES

__all__ = [
    "LONGEST_NAME",
    "VARIABLES",
    "ConnectionCallbacks",
    "PatchedChannel",
    "PatchedConnection",
    "asyncssh",
    "get_kex_algs",
    "next_callbacks",
    "plain_disconnect",
]

VARIABLES = (b"COLORTERM", b"NO_COLOR", b"LANG", b"LC_ALL", b"LC_CTYPE")

LARGEST_PACKET = 35000  # The least that RFC 4253 lets a server accept.
SMALLEST_PEER_PACKET = 256
CHANNEL_WINDOW = 65536
CHANNEL_PACKET = 4096
LONGEST_NAME = 128
LOGIN_ATTEMPTS = 64  # An agent full of keys spends two on each key that a private room refuses.
HELD_REPLIES = 256

# What input costs beyond its size, in bytes of the connection's rate limit.
PACKET_COST = 256
HEAVY_COST = 8192

_LOGIN_REQUEST = Byte(constants.MSG_USERAUTH_REQUEST)
_LOGIN_SERVICE = String("ssh-userauth")


class MinimalTransport(Protocol):
    """The part of a transport that asyncssh uses."""

    def write(self, data: bytes) -> None: ...

    def abort(self) -> None: ...

    def get_extra_info(self, name: str, default: Any = None) -> Any: ...


class ConnectionCallbacks(asyncssh.SSHServer):
    """What a `PatchedConnection` asks and tells beyond asyncssh's own callbacks."""

    def key_proved(self, fingerprint: str) -> bool:
        """The client has signed with this key. True completes the login before any other packet is read."""
        raise NotImplementedError

    def key_declined(self, problem: str) -> None:
        """A key that the client showed cannot log in. It may go on to another."""
        raise NotImplementedError

    def method_declined(self) -> None:
        """The client tried to log in by a method that was not offered, such as a password."""
        raise NotImplementedError

    def login_hint(self) -> str:
        """What to add to the list of login methods when an attempt fails, if anything."""
        raise NotImplementedError

    def rekeyed(self) -> None:
        """A key exchange has ended, and the output that it held is about to be sent."""
        raise NotImplementedError


_new_callbacks: list[ConnectionCallbacks] = []


def next_callbacks() -> ConnectionCallbacks:
    """The `server_factory` of the options, which all connections share. It takes no argument to tell them apart."""
    return _new_callbacks.pop()


def plain_disconnect(code: int, reason: str) -> bytes:
    """A disconnect packet as it is sent before any key exchange."""
    payload = bytes([constants.MSG_DISCONNECT]) + UInt32(code) + String(reason) + String("")
    padding = 4 + -(len(payload) + 9) % 8
    return String(bytes([padding]) + payload + bytes(padding))


class _NoPacketLog:
    """asyncssh words a log line for every packet, whether or not anything is logged."""

    def log_sent_packet(self, *args: Any, **kwargs: Any) -> None:
        pass

    log_received_packet = log_sent_packet


class PatchedConnection(_NoPacketLog, asyncssh.SSHServerConnection):
    """An SSH connection that bounds what a client can make it hold, and counts what the client's input costs."""

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, callbacks: ConnectionCallbacks, transport: MinimalTransport
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.input_cost = 0
        """What the input so far has cost beyond its size. The reader resets it."""
        self.held_bytes = 0
        """Output that waits for a key exchange to end."""
        self.login_name = b""
        """As the client sent it."""
        self._callbacks: ConnectionCallbacks | None = callbacks
        self._exchanging_keys = False
        self._preferred_algorithms = (b"", b"")
        self._held_replies = 0
        self._login_attempts = 0
        # Private: no option lowers it from 256 KiB, which each socket could make us hold before it logs in.
        self._max_recv_pktlen = LARGEST_PACKET
        _new_callbacks.append(callbacks)
        self.connection_made(transport)  # type: ignore[arg-type]

    def send_keepalive(self) -> None:
        """asyncssh's own keepalive makes a new timer for each key press."""
        self.send_packet(constants.MSG_GLOBAL_REQUEST, String("keepalive@openssh.com"), Boolean(True))

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # asyncssh sends one before every packet, for the sake of CBC ciphers, which makes a frame half as costly again.
        if pkttype == constants.MSG_IGNORE:
            return
        if pkttype == constants.MSG_USERAUTH_FAILURE and self._callbacks and (hint := self._callbacks.login_hint()):
            args = (String(SSHPacket(args[0]).get_string() + f", {hint}".encode()), *args[1:])
        super().send_packet(pkttype, *args, handler=handler)
        if pkttype == constants.MSG_KEXINIT:
            self._exchanging_keys = True
            self._preferred_algorithms, _ = _read_offer(b"".join(args))
        elif pkttype == constants.MSG_NEWKEYS:
            held, self.held_bytes, self._held_replies, self._exchanging_keys = self.held_bytes, 0, 0, False
            if held and self._callbacks:
                self._callbacks.rekeyed()
        elif self._exchanging_keys and not constants.MSG_KEX_FIRST <= pkttype <= constants.MSG_KEX_LAST:
            # RFC 4253 lets nothing else pass during an exchange, so asyncssh keeps it, without limit.
            self.held_bytes += sum(map(len, args))
            self._held_replies += pkttype not in (constants.MSG_CHANNEL_DATA, constants.MSG_CHANNEL_EXTENDED_DATA)
            if self._held_replies > HELD_REPLIES:
                self.abort()

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        # Private: asyncssh reads on through its buffer after a disconnect, and `is_closed` turns true only later.
        if not self._transport:
            return True
        match pkttype:
            case constants.MSG_USERAUTH_REQUEST if self.get_extra_info("username") is None:
                packet = self._count_login_attempt(packet)
            case constants.MSG_SERVICE_REQUEST if self._login_attempts and self.get_extra_info("username") is None:
                # paramiko asks again before each attempt. OpenSSH's server allows that, and asyncssh disconnects.
                if packet.get_remaining_payload() == _LOGIN_SERVICE:
                    self.send_packet(constants.MSG_SERVICE_ACCEPT, _LOGIN_SERVICE)
                    return True
            case constants.MSG_GLOBAL_REQUEST:  # Forwarding, or a keepalive, for which any answer will do.
                packet.get_string()
                if packet.get_boolean():
                    self.send_packet(constants.MSG_REQUEST_FAILURE)
                return True
            case constants.MSG_REQUEST_SUCCESS | constants.MSG_REQUEST_FAILURE:  # The answer to our keepalive.
                return True
            case constants.MSG_CHANNEL_OPEN:
                self.input_cost += HEAVY_COST
                if self._refuse_channel(SSHPacket(packet.get_remaining_payload())):
                    return True
            case constants.MSG_KEXINIT:
                self.input_cost += HEAVY_COST
                return self._exchange_keys(pktid, packet)
        return super().process_packet(pkttype, pktid, packet)

    async def _exchange_keys(self, pktid: int, packet: SSHPacket) -> None:
        """Dropbear guesses the exchange and begins it at once. By RFC 4253, section 7, the guess stands only if both
        sides put the same algorithms first. asyncssh accepts more guesses, and fails when Dropbear begins again."""
        try:
            preferred, guessed = _read_offer(packet.get_remaining_payload())
            if isinstance(started := super().process_packet(constants.MSG_KEXINIT, pktid, packet), Awaitable):
                await started
        except PacketDecodeError as error:
            raise asyncssh.ProtocolError(str(error)) from None
        # Private: the guessed packet goes straight to asyncssh's key exchange, where we cannot filter it.
        self._ignore_first_kex = guessed and preferred != self._preferred_algorithms

    def _refuse_channel(self, packet: SSHPacket) -> bool:
        kind, channel, _window, largest = packet.get_string(), *(packet.get_uint32() for _ in range(3))
        if kind != b"session":
            reason = "This is a games room. It forwards nothing."
        elif int(largest) < SMALLEST_PEER_PACKET:  # Every frame would be cut into hundreds of packets.
            reason = "Your client's packet size is too small."
        else:
            return False
        self.send_channel_open_failure(int(channel), constants.OPEN_ADMINISTRATIVELY_PROHIBITED, reason, "")
        return True

    def _count_login_attempt(self, packet: SSHPacket) -> SSHPacket:
        """Gives the request with an empty user name, which is the one that asyncssh begins with. It would refuse many
        names that people have, and reload its configuration in a thread for each new one."""
        self._login_attempts += 1
        if self._login_attempts > LOGIN_ATTEMPTS:
            raise asyncssh.PermissionDenied("Too many attempts to log in.")
        self.login_name = packet.get_string()
        nameless = SSHPacket(_LOGIN_REQUEST + String("") + packet.get_remaining_payload())
        nameless.get_byte()
        _service, method = packet.get_string(), packet.get_string()
        if method not in (b"none", b"publickey", b"keyboard-interactive") and self._callbacks:
            self._callbacks.method_declined()
        return nameless

    async def validate_public_key(self, username: str, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        """With no `msg` the key is only offered. Nothing here waits, so no other request can come in between."""
        if self._callbacks is None:
            return False
        key = _read_key(key_data)
        if isinstance(key, str):
            problem = key
        elif not msg:
            return True
        elif self._is_signed_by(key, msg, signature):
            return self._callbacks.key_proved(key.get_fingerprint())
        else:
            problem = client_keys.SHA_1 if signature.startswith(String("ssh-rsa")) else client_keys.WRONG_SIGNATURE
        self._callbacks.key_declined(problem)
        return False

    def _is_signed_by(self, key: asyncssh.SSHKey, msg: bytes, signature: bytes) -> bool:
        self.input_cost += HEAVY_COST
        as_sent = _LOGIN_REQUEST + String(self.login_name) + msg.removeprefix(_LOGIN_REQUEST + String(""))
        if not signature.startswith(tuple(map(String, SIGNATURES))):
            return False
        # Private: the signature covers it. asyncssh's own check would turn away hardware keys that need no touch.
        return key.verify(String(self._session_id) + as_sent, _padded(signature, key))

    def _finish_recv_packet(self, *args: Any, **kwargs: Any) -> None:
        """Private: the one step that every packet takes, so the one place to charge for it. After the end it would
        also restore a cycle that `break_cycles` has broken."""
        self.input_cost += PACKET_COST
        if not self.is_closed():
            super()._finish_recv_packet(*args, **kwargs)

    def break_cycles(self, error: BaseException | None) -> None:
        """Call when the connection is lost, since the garbage collector is off."""
        self._callbacks = None
        # Private: a bound method of this connection, and an unfinished exchange that points back at it.
        self._recv_handler = bool
        self._kex = None
        while error:
            error.__traceback__ = None
            error = error.__context__


def _read_offer(kexinit: bytes) -> tuple[tuple[bytes, bytes], bool]:
    """The key exchange and the kind of host key that a side puts first, and whether a guessed packet follows."""
    offer = SSHPacket(kexinit)
    offer.get_bytes(16)
    exchange, host_key, *_ = [offer.get_string().partition(b",")[0] for _ in range(10)]
    return (exchange, host_key), offer.get_boolean()


def _padded(signature: bytes, key: asyncssh.SSHKey) -> bytes:
    """PuTTY leaves the leading zeros off an RSA signature, about one time in 200. OpenSSH puts them back too."""
    if key.get_algorithm() != "ssh-rsa":
        return signature
    try:
        packet = SSHPacket(signature)
        kind, number = packet.get_string(), packet.get_string()
    except PacketDecodeError:
        return signature
    return String(kind) + String(number.rjust((key.pyca_key.key_size + 7) // 8, b"\0"))  # type: ignore[union-attr]


def _read_key(key_data: bytes) -> asyncssh.SSHKey | str:
    """The key, or why it cannot be used. The client then goes on to its next key, or comes in as a guest."""
    try:
        packet = SSHPacket(key_data)
        kind = packet.get_string().decode()
        if kind == "ssh-rsa":
            # A huge exponent makes one signature take tens of milliseconds to check.
            if packet.get_mpint().bit_length() > 33 or not 1023 <= packet.get_mpint().bit_length() <= 16384:
                return client_keys.RSA_SIZE
        elif kind not in SIGNATURES:
            return client_keys.CERTIFICATE if "-cert-" in kind else client_keys.UNKNOWN_KIND
        return decode_ssh_public_key(key_data)
    except (ValueError, OverflowError):
        return client_keys.UNKNOWN_KIND


class PatchedChannel(_NoPacketLog, asyncssh.SSHServerChannel[bytes]):
    """A session channel that passes on to asyncssh only the requests that we serve, cut to size."""

    def __init__(self, connection: PatchedConnection) -> None:
        super().__init__(
            connection,
            asyncio.get_running_loop(),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=CHANNEL_WINDOW,
            max_pktsize=CHANNEL_PACKET,
        )
        self._early_input: bytearray | None = bytearray()
        """What comes before the shell or command. asyncssh would keep each byte of it as an object of its own."""
        self.on_receipt: Callable[[], object] | None = None

    def request_receipt(self) -> None:
        """The request that sshd itself sends to see whether a client is alive. Any answer will do."""
        self.send_packet(constants.MSG_CHANNEL_REQUEST, String("keepalive@openssh.com"), Boolean(True))

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        match pkttype:
            case constants.MSG_CHANNEL_DATA if self._early_input is not None:
                self._early_input += packet.get_string()
                if len(self._early_input) > CHANNEL_WINDOW:
                    raise asyncssh.ProtocolError("Window exceeded")
                return True
            case constants.MSG_CHANNEL_SUCCESS | constants.MSG_CHANNEL_FAILURE if self.on_receipt:
                self.on_receipt()
                return True
            case constants.MSG_CHANNEL_EOF:
                self._release_early_input(pktid)
            case constants.MSG_CHANNEL_REQUEST:
                name, wants_reply = packet.get_string(), packet.get_boolean()
                if name in (b"shell", b"exec"):
                    self._release_early_input(pktid)
                name, arguments = _filter_request(name, packet)
                packet = SSHPacket(String(name) + Boolean(wants_reply) + arguments)
        return super().process_packet(pkttype, pktid, packet)

    def _release_early_input(self, pktid: int) -> None:
        early, self._early_input = self._early_input, None
        if early:
            super().process_packet(constants.MSG_CHANNEL_DATA, pktid, SSHPacket(String(bytes(early))))


def _filter_request(name: bytes, arguments: SSHPacket) -> tuple[bytes, bytes]:
    match name:
        case b"pty-req" | b"shell" | b"window-change" | b"signal":
            return name, arguments.get_remaining_payload()
        case b"exec":  # A command that is not UTF-8 deserves the same clear answer as any other unknown one.
            return name, String(arguments.get_string().decode(errors="replace"))
        case b"env":  # All that we do not read share one empty entry, since some clients fail on a refusal.
            variable, value = arguments.get_string(), arguments.get_string()
            return name, String(variable) + String(value[:LONGEST_NAME]) if variable in VARIABLES else 2 * String("")
        case _:  # Declined at once. asyncssh declines X11 and agents in a task, and queues what follows without limit.
            return b"unsupported", b""
