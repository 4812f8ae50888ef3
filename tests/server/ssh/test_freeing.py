import asyncio
import gc
import weakref

import psutil
import pytest
from asyncssh.packet import String

from server.ssh.asyncssh_patches import PatchedChannel, PatchedConnection
from server.ssh.channel import ChannelSession
from server.ssh.connection import ClientConnection
from tests.support.ssh_server import Echo, ssh_server, stop_reading, until, who
from tests.support.stock_clients import key_of


async def leave_by_command(harness):
    client = await harness.connect(key_of("ssh-ed25519"))
    await who(client)
    client.close()


async def leave_abruptly(harness):
    client = await harness.connect()
    process, echo = await harness.shell(client=client, term_type="xterm")
    process.change_terminal_size(90, 30)
    await until(lambda: echo.events)
    client.abort()
    await until(lambda: echo.events[-1] == "closed")


async def leave_by_breaking_the_protocol(harness):
    client = await harness.connect()
    await harness.shell(client=client)
    client.send_packet(94, b"\xff")


async def leave_in_a_key_exchange(harness):
    client = await harness.connect()
    await harness.shell(client=client)
    client._send_kexinit()
    stop_reading(client)
    await until(lambda: any(connection._ssh._kex for connection in harness.listener._registry.open))
    client.abort()


async def leave_with_a_bad_offer(harness):
    reader, writer = await harness.socket()
    writer.write(b"SSH-2.0-x\r\n" + String(b"\6\x14" + bytes(10)))
    await reader.read()
    writer.close()


async def leave_before_a_word(harness):
    _, writer = await harness.socket()
    writer.close()


@pytest.mark.parametrize("leave", [value for name, value in list(globals().items()) if name.startswith("leave_")])
async def test_a_connection_that_ends_is_freed_without_the_garbage_collector(leave, monkeypatch):
    made = []

    def watch(kind):
        build = kind.__init__
        monkeypatch.setattr(kind, "__init__", lambda self, *how: (made.append(weakref.ref(self)), build(self, *how))[1])

    for kind in (PatchedConnection, PatchedChannel, ClientConnection, ChannelSession, Echo):
        watch(kind)
    gc.disable()
    try:
        async with ssh_server() as harness:
            before = psutil.Process().num_fds(), len(asyncio.all_tasks())
            await leave(harness)
            harness.handlers.clear()
            assert len(made) >= 2
            await until(lambda: not any(ref() for ref in made))
            await until(lambda: psutil.Process().num_fds() <= before[0] and len(asyncio.all_tasks()) <= before[1])
            assert (harness.listener.connections, harness.listener.logging_in, harness.listener._transports.open) == (
                0,
                0,
                {},
            )
    finally:
        gc.enable()
