"""Every use of a private asyncssh name. tests/server/ssh/test_asyncssh_patches.py fails when an upgrade changes one.

asyncssh is written for peers that are trusted once they have logged in. Here anyone can log in, so these subclasses
bound what it would buffer, drop the features that a games room lacks, and make a frame cheap to send.

Import asyncssh from here: importing it directly prints warnings about DSA.
"""

import asyncio
import os
import struct
import warnings
from collections.abc import Awaitable
from typing import Any, Protocol

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh
    from asyncssh import constants
    from asyncssh.kex import get_kex_algs
    from asyncssh.packet import Boolean, PacketDecodeError, SSHPacket, String, UInt32
    from asyncssh.public_key import decode_ssh_public_key

__all__ = [
    "LONGEST_NAME",
    "SIGNATURES",
    "VARIABLES",
    "Channel",
    "Connection",
    "ConnectionCallbacks",
    "Pipe",
    "asyncssh",
    "get_kex_algs",
    "plain_disconnect",
]

VARIABLES = (b"COLORTERM", b"NO_COLOR", b"LANG", b"LC_ALL", b"LC_CTYPE")
SIGNATURES = (
    "ssh-ed25519",
    "sk-ssh-ed25519@openssh.com",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ecdsa-sha2-nistp256@openssh.com",
    "rsa-sha2-512",
    "rsa-sha2-256",
)

LARGEST_PACKET = 35000  # The least that RFC 4253 lets a server accept.
SMALLEST_PEER_PACKET = 256
LONGEST_NAME = 128
LOGIN_ATTEMPTS = 64  # An agent full of keys spends two on each key that a private room refuses.
HELD_REPLIES = 256

# What input costs beyond its size, in bytes of the connection's allowance.
PACKET_TOLL = 256
HEAVY_TOLL = 8192

_DATA_HEADER = struct.Struct(">BBII")
# Padding need not be fresh under CTR and GCM, and fresh padding costs a system call.
_PADDING = os.urandom(32)


class Pipe(Protocol):
    """The part of a transport that asyncssh uses."""

    def write(self, data: bytes) -> None: ...

    def abort(self) -> None: ...

    def get_extra_info(self, name: str, default: Any = None) -> Any: ...


class ConnectionCallbacks(asyncssh.SSHServer):
    """What a `Connection` asks and tells beyond asyncssh's own callbacks."""

    def key_proved(self, fingerprint: str) -> bool:
        """The client has signed with this key. True completes the login before any other packet is read."""
        raise NotImplementedError

    def rekeyed(self) -> None:
        """Output that was held during a key exchange has been passed on."""
        raise NotImplementedError


def plain_disconnect(code: int, reason: str) -> bytes:
    """A disconnect packet as it is sent before any key exchange."""
    payload = bytes([constants.MSG_DISCONNECT]) + UInt32(code) + String(reason) + String("")
    padding = 4 + -(len(payload) + 9) % 8
    return String(bytes([padding]) + payload + bytes(padding))


class Connection(asyncssh.SSHServerConnection):
    _owner: ConnectionCallbacks

    def __init__(self, options: asyncssh.SSHServerConnectionOptions, owner: ConnectionCallbacks, pipe: Pipe) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.toll = 0
        """What the input so far has cost beyond its size. The reader resets it."""
        self.held_bytes = 0
        """Output that waits for a key exchange to end."""
        self._held_replies = 0
        self._login_attempts = 0
        self._max_recv_pktlen = LARGEST_PACKET
        self._protocol_factory = lambda: owner
        self.connection_made(pipe)  # type: ignore[arg-type]
        del self._protocol_factory

    def send_keepalive(self) -> None:
        """asyncssh's own keepalive makes a new timer for each key press."""
        self.send_packet(constants.MSG_GLOBAL_REQUEST, String("keepalive@openssh.com"), Boolean(True))

    def send_data(self, channel: int, data: bytes) -> bool:
        """One data packet by the shortest way. False, with nothing sent, if a key exchange is due or under way."""
        if not (self._kex_complete and self._rekey_bytes_sent < self._rekey_bytes):
            return False
        assert self._send_encryption
        size = len(data)
        padding = 4 + -(self._send_enchdrlen + 13 + size) % self._send_blocksize
        packet = _DATA_HEADER.pack(padding, constants.MSG_CHANNEL_DATA, channel, size) + data + _PADDING[:padding]
        sealed, mac = self._send_encryption.encrypt_packet(self._send_seq, len(packet).to_bytes(4), packet)
        self._send_seq = (self._send_seq + 1) & 0xFFFFFFFF
        self._rekey_bytes_sent += len(packet)
        self._send(sealed + mac)
        return True

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        if pkttype == constants.MSG_IGNORE:  # asyncssh sends one before every packet, for the sake of CBC ciphers.
            return
        held = len(self._deferred_packets)
        super().send_packet(pkttype, *args, handler=handler)
        if len(self._deferred_packets) > held:
            self.held_bytes += sum(map(len, args))
            self._held_replies += pkttype not in (constants.MSG_CHANNEL_DATA, constants.MSG_CHANNEL_EXTENDED_DATA)
            if self._held_replies > HELD_REPLIES:
                self.abort()

    def _send_deferred_packets(self) -> None:
        held, self.held_bytes, self._held_replies = self.held_bytes, 0, 0
        super()._send_deferred_packets()
        if held and self._owner:
            self._owner.rekeyed()

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if not self._transport:  # asyncssh reads on through what it has buffered, even after a disconnect.
            return True
        match pkttype:
            case constants.MSG_USERAUTH_REQUEST:
                return self._try_login(packet)
            case constants.MSG_GLOBAL_REQUEST:  # Forwarding, or a keepalive, for which any answer will do.
                packet.get_string()
                if packet.get_boolean():
                    self.send_packet(constants.MSG_REQUEST_FAILURE)
                return True
            case constants.MSG_REQUEST_SUCCESS | constants.MSG_REQUEST_FAILURE:  # The answer to our keepalive.
                return True
            case constants.MSG_CHANNEL_OPEN:
                self.toll += HEAVY_TOLL
                if self._refuse_channel(SSHPacket(packet.get_remaining_payload())):
                    return True
            case constants.MSG_KEXINIT:
                self.toll += HEAVY_TOLL
                return self._exchange_keys(pktid, packet)
        return super().process_packet(pkttype, pktid, packet)

    async def _exchange_keys(self, pktid: int, packet: SSHPacket) -> None:
        """Dropbear guesses the exchange and begins it at once. By RFC 4253, section 7, the guess stands only if both
        sides put the same algorithms first. asyncssh accepts more guesses, and fails when Dropbear begins again."""
        offer = SSHPacket(packet.get_remaining_payload())
        try:
            offer.get_bytes(16)
            exchanges, host_keys, *_ = [offer.get_namelist() for _ in range(10)]
            guessed = offer.get_boolean()
            await self._process_kexinit(constants.MSG_KEXINIT, pktid, packet)
        except PacketDecodeError as error:
            raise asyncssh.ProtocolError(str(error)) from None
        assert self._server_host_key_algs
        agreed = exchanges[0] == self._kex_algs[0] and host_keys[0] == self._server_host_key_algs[0]
        self._ignore_first_kex = guessed and not agreed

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

    def _try_login(self, packet: SSHPacket) -> bool | Awaitable[None]:
        """Unlike asyncssh, accept any user name, count the attempts, and reload no configuration in a thread."""
        username, service, method = packet.get_string(), packet.get_string(), packet.get_string()
        if self._auth_complete:
            return True
        if service != b"ssh-connection":
            raise asyncssh.ServiceNotAvailable("Unexpected service in auth request")
        self._login_attempts += 1
        if self._login_attempts > LOGIN_ATTEMPTS:
            raise asyncssh.PermissionDenied("Too many attempts to log in.")
        self._username = username.decode(errors="replace")[:LONGEST_NAME]
        return self._finish_userauth(False, method, packet)

    async def validate_public_key(self, username: str, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        """With no `msg` the key is only offered. Nothing here waits, so no other request can come in between."""
        key = _usable_key(key_data)
        if key is None or not msg:
            return key is not None
        self.toll += HEAVY_TOLL
        return (
            signature.startswith(tuple(map(String, SIGNATURES)))
            and key.verify(String(self._session_id) + msg, _padded(signature, key))
            and self._owner.key_proved(key.get_fingerprint())
        )

    def _finish_recv_packet(self, pkttype: int, seq: int, _task: Any = None, is_async: bool = False) -> None:
        self.toll += PACKET_TOLL
        if not self.is_closed():
            super()._finish_recv_packet(pkttype, seq, _task, is_async)

    def log_sent_packet(self, *_: Any, **__: Any) -> None:
        """asyncssh words a message for each packet, even with its log off."""

    log_received_packet = log_sent_packet

    def _cleanup(self, exc: Exception | None) -> None:
        """Leave no cycle: the garbage collector seldom runs."""
        super()._cleanup(exc)
        self._recv_handler = bool
        self._kex = None
        while exc:
            exc.__traceback__ = None
            exc = exc.__context__  # type: ignore[assignment]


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


def _usable_key(key_data: bytes) -> asyncssh.SSHKey | None:
    """No certificates and no DSA. A client whose key is declined goes on to its next key, or comes in as a guest."""
    try:
        packet = SSHPacket(key_data)
        kind = packet.get_string().decode()
        if kind == "ssh-rsa":
            # A huge exponent makes one signature take tens of milliseconds to check.
            if packet.get_mpint().bit_length() > 33 or not 1023 <= packet.get_mpint().bit_length() <= 16384:
                return None
        elif kind not in SIGNATURES:
            return None
        return decode_ssh_public_key(key_data)
    except (ValueError, OverflowError):
        return None


class Channel(asyncssh.SSHServerChannel[bytes]):
    _conn: Connection

    def __init__(self, connection: Connection) -> None:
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
            window=connection._window,
            max_pktsize=connection._max_pktsize,
        )

    def send(self, data: bytes) -> None:
        """`write`, without the copies when the data can leave at once as one packet."""
        size = len(data)
        if (
            not self._send_buf
            and size <= self._send_window
            and size <= self._send_pktsize
            and self._send_state == "open"
            and self._send_chan is not None
            and self._conn.send_data(self._send_chan, data)
        ):
            self._send_window -= size
        else:
            self.write(data)

    def _accept_data(self, data: bytes, datatype: int | None = None) -> None:
        """Input that comes before the shell or command is kept in one piece, however it was cut."""
        super()._accept_data(data, datatype)
        if len(self._recv_buf) > 1:
            self._recv_buf = [(b"".join(piece for piece, _ in self._recv_buf), None)]

    def _process_env_request(self, packet: SSHPacket) -> bool:
        name, value = packet.get_string(), packet.get_string()
        if name in VARIABLES:
            self._env[name] = value[:LONGEST_NAME]
        return True

    def _process_exec_request(self, packet: SSHPacket) -> bool:
        """A command that is not UTF-8 deserves the same clear answer as any other unknown one."""
        return self._start_session(command=packet.get_string().decode(errors="replace"))

    # asyncssh declines these two in a task, and queues without limit the requests that follow meanwhile.
    def _process_x11_req_request(self, packet: SSHPacket) -> bool:
        return False

    def _process_auth_agent_req_at_openssh_dot_com_request(self, packet: SSHPacket) -> bool:  # type: ignore[override]
        return False

    def log_sent_packet(self, *_: Any, **__: Any) -> None:
        """asyncssh words a message for each packet, even with its log off."""

    log_received_packet = log_sent_packet
