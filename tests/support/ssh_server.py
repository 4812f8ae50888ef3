"""An SSH listener on loopback, with a tiny handler behind it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from server.handlers.channel import ClientChannel
from server.limits import Limits
from server.ssh import SshListener
from server.ssh.asyncssh_patches import asyncssh

HOST = "127.0.0.1"
HOST_KEY = asyncssh.generate_private_key("ssh-ed25519")
RESTORE = b"\x1b[?1049l"


async def until(condition: Callable[[], object], seconds: float = 20) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.005)


class Echo:
    """The command `who` names the client's key and ends. Anything else echoes; `sink` only listens."""

    def __init__(self, channel: ClientChannel) -> None:
        self.channel = channel
        self.input = bytearray()
        self.events: list[Any] = []
        if channel.client.command == "who":
            channel.write_line(channel.client.key or "guest")
            channel.close()

    def received(self, data: bytes) -> None:
        self.input += data
        if self.channel.client.command != "sink":
            self.channel.write(data)

    def resized(self, width: int, height: int) -> None:
        self.events.append((width, height))

    def drained(self) -> None:
        self.events.append("drained")

    def input_ended(self) -> None:
        self.events.append("input_ended")
        self.channel.close()

    def dismissed(self, reason: str) -> None:
        self.events.append("dismissed")
        self.channel.write(RESTORE)
        self.channel.write_line(reason)
        self.channel.close(3)

    def closed(self) -> None:
        self.events.append("closed")


class SshServerHarness:
    """A listener, the handlers that it has made, and ways to connect to it."""

    def __init__(
        self, limits: Limits, handler: Callable[[ClientChannel], Any], refusal: Callable[..., str | None]
    ) -> None:
        self.handlers: list[Any] = []
        self.clients: list[Any] = []
        self.sockets: list[asyncio.StreamWriter] = []
        self.port = 0

        def route(channel: ClientChannel) -> Any:
            self.handlers.append(handler(channel))
            return self.handlers[-1]

        self.listener = SshListener(limits, [HOST_KEY], refusal=refusal, route=route)

    async def connect(self, *keys: Any, **options: Any) -> asyncssh.SSHClientConnection:
        settings = {"username": "ada", "client_keys": list(keys) or None, "password": "", "encoding": None}
        client = await asyncssh.connect(
            HOST, self.port, known_hosts=None, config=None, agent_path=None, gss_host=None, **settings | options
        )
        self.clients.append(client)
        return client

    async def shell(self, command: str | None = None, client: Any = None, **options: Any) -> tuple[Any, Any]:
        """The client's process, and the handler that answered it."""
        client = client or await self.connect()
        before = len(self.handlers)
        process = await client.create_process(command, **options)
        await until(lambda: len(self.handlers) > before)
        return process, self.handlers[before]

    async def bare_channel(self, client: Any = None, window: int = 2**21, packet: int = 32768) -> Any:
        """A channel on which nothing has been started."""
        client = client or await self.connect()
        channel = asyncssh.SSHClientChannel(
            client, asyncio.get_running_loop(), "strict", None, "strict", window, packet
        )
        await channel._open(b"session")
        return channel

    async def socket(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """A connection that has been greeted and has said nothing."""
        reader, writer = await asyncio.open_connection(HOST, self.port)
        self.sockets.append(writer)
        assert await reader.readline() == b"SSH-2.0-LastCall\r\n"
        return reader, writer


@asynccontextmanager
async def ssh_server(
    handler: Callable[[ClientChannel], Any] = Echo, refusal: Callable[..., str | None] = lambda *_: None, **limits: Any
) -> AsyncIterator[SshServerHarness]:
    harness = SshServerHarness(Limits(**limits), handler, refusal)
    loop = asyncio.get_running_loop()
    stray: list[str] = []
    loop.set_exception_handler(lambda _, context: stray.append(repr(context)))
    harness.port = await harness.listener.open(HOST, 0)
    try:
        yield harness
    finally:
        for client in (*harness.clients, *(writer.transport for writer in harness.sockets)):
            client.abort()
        harness.listener._transports.cut_all()
        await harness.listener.close("The test is over.")
    assert not stray


async def who(client: asyncssh.SSHClientConnection) -> str:
    return (await client.run("who")).stdout.decode().strip()


def stop_reading(client: Any) -> None:
    """As a client does that is suspended, or whose network is gone."""
    client._transport.pause_reading()


def resume_reading(client: Any) -> None:
    client._transport.resume_reading()
