"""Clients that send too much, or read too little."""

import asyncio
import random
import re

import pytest
from asyncssh.packet import Boolean, String, UInt32

from server.limits import Limits
from server.ssh.asyncssh_patches import HEAVY_COST, PACKET_COST, PatchedConnection, asyncssh
from server.ssh.channel import TOO_FAR_BEHIND
from server.ssh.input_queue import BATCH, CostlyInputQueue
from server.ssh.transport import READ_BYTES
from tests.support.ssh_server import RESTORE, Echo, resume_reading, ssh_server, stop_reading, until, who

FRAME = bytes(range(250)) * 4
GLOBAL_REQUEST, CHANNEL_OPEN, OPEN_FAILURE = 80, 90, 92


async def stalled(harness, how):
    """A client that takes no more output, and what makes it go on."""
    client = await harness.connect()
    process, echo = await harness.shell(client=client, window=4096 if how == "no window" else 2**31)
    if how == "no window":
        process.channel.pause_reading()
        return process, echo, process.channel.resume_reading
    stop_reading(client)
    if how == "key exchange":
        client._send_kexinit()
        client._kexinit_sent = True
        await until(lambda: echo.channel._connection._ssh._kex)
    return process, echo, lambda: resume_reading(client)


STALLS = pytest.mark.parametrize("how", ["no window", "huge window", "key exchange"])


@STALLS
async def test_a_client_that_stops_reading_is_congested_holds_nobody_up_and_then_catches_up(how):
    async with ssh_server() as harness:
        process, echo, go_on = await stalled(harness, how)
        frames = 0
        while not echo.channel.congested:
            echo.channel.write(FRAME)
            frames += 1
            assert frames < 10_000
            await asyncio.sleep(0)
        assert await who(await harness.connect()) == "guest"
        go_on()
        assert await process.stdout.readexactly(frames * len(FRAME)) == FRAME * frames
        await until(lambda: echo.events)
        assert (echo.events, echo.channel.congested) == (["drained"], False)


@STALLS
async def test_output_that_goes_on_regardless_ends_the_channel_and_leaves_no_gap(how):
    async with ssh_server() as harness:
        process, echo, go_on = await stalled(harness, how)
        for _ in range(20_000):
            echo.channel.write(FRAME)
        assert echo.channel._unsent() <= Limits().unsent_bytes + 2 * len(FRAME)
        await until(lambda: "closed" in echo.events)
        go_on()
        result = await process.wait()
    frames = len(result.stdout) // len(FRAME)
    assert result.stdout == FRAME * frames + RESTORE + TOO_FAR_BEHIND.encode() + b"\n"
    assert (echo.events, harness.listener.counters.overflows) == (["dismissed", "closed"], 1)


async def test_a_command_whose_output_was_cut_short_does_not_succeed():
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        for _ in range(20_000):
            echo.channel.write(FRAME)
        echo.channel.close(0)
        result = await process.wait()
    assert (result.exit_status, result.stderr) == (1, TOO_FAR_BEHIND.encode() + b"\n")


async def test_one_long_answer_arrives_whole_before_its_status():
    async with ssh_server() as harness:
        process, echo = await harness.shell(window=8192)
        echo.channel.write(FRAME * 1000)
        echo.channel.close(2)
        result = await process.wait()
    assert (result.stdout == FRAME * 1000, result.exit_status) == (True, 2)


async def test_a_client_that_never_takes_the_rest_is_not_waited_for():
    async with ssh_server(login_seconds=0.5) as harness:
        _, echo, _ = await stalled(harness, "no window")
        echo.channel.write(FRAME * 100)
        echo.channel.close()
        await until(lambda: harness.listener.connections == 0)


async def test_a_client_that_asks_and_never_reads_the_replies_is_no_longer_read():
    async with ssh_server(input_bytes_per_second=10**9, unsent_bytes=4096) as harness:
        client = await harness.connect()
        process, echo = await harness.shell(client=client)
        stop_reading(client)
        [transport] = harness.listener._transports.open
        async with asyncio.timeout(20):
            while not echo.channel.congested:
                echo.channel.write(FRAME)
                await asyncio.sleep(0)
            while not transport._backed_up:
                for _ in range(200):
                    client.send_packet(CHANNEL_OPEN, String("x11"), UInt32(7), UInt32(1), UInt32(1))
                await asyncio.sleep(0.001)
        assert transport.unsent < 16384
        client._packet_handlers = client._packet_handlers | {OPEN_FAILURE: lambda *_: None}
        resume_reading(client)
        process.stdin.write(b"back")
        await until(lambda: echo.input == b"back")


async def test_replies_do_not_pile_up_behind_a_key_exchange_that_never_ends():
    async with ssh_server(input_bytes_per_second=10**9) as harness:
        _, echo, _ = await stalled(harness, "key exchange")
        [client] = harness.clients
        client._kex_complete = True
        for _ in range(300):
            client.send_packet(GLOBAL_REQUEST, String("keepalive@openssh.com"), Boolean(True))
        await until(lambda: echo.events == ["closed"])


async def test_the_server_exchanges_keys_again_after_enough_output():
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        ssh = echo.channel._connection._ssh
        ssh._rekey_bytes, first = 5000, ssh._send_encryption
        for _ in range(20):
            echo.channel.write(FRAME)
        assert await process.stdout.readexactly(20 * len(FRAME)) == FRAME * 20
        assert ssh._send_encryption is not first


async def test_a_megabyte_paste_arrives_whole_in_small_pieces():
    pieces = []

    class Measuring(Echo):
        def received(self, data):
            pieces.append(data)

    paste = random.Random(1).randbytes(1 << 20)
    async with ssh_server(handler=Measuring, input_bytes_per_second=800_000) as harness:
        process, _ = await harness.shell()
        await process.communicate(paste)
    assert b"".join(pieces) == paste
    assert max(map(len, pieces)) <= 4096


@pytest.fixture
def frozen_rate_limit(monkeypatch):
    """No rate limit refills, so what is read is the burst and no more."""
    monkeypatch.setattr("server.ssh.transport.monotonic", lambda: 0.0)


@pytest.mark.parametrize("piece", [1, 4000])
async def test_input_past_the_rate_limit_waits_while_others_are_served(piece, frozen_rate_limit, monkeypatch):
    reads, feed = [], PatchedConnection.data_received
    monkeypatch.setattr(
        PatchedConnection, "data_received", lambda ssh, data: (reads.append(len(data)), feed(ssh, data))
    )
    async with ssh_server(input_bytes_per_second=1024) as harness:
        process, echo = await harness.shell("sink")
        for _ in range(1000):
            process.stdin.write(b"x" * piece)
        [transport] = harness.listener._transports.open
        await until(lambda: transport._timer)
        assert await who(await harness.connect()) == "guest"
        assert 0 < len(echo.input) <= 2 * (32768 // PACKET_COST if piece == 1 else 32768)
    assert max(reads) <= READ_BYTES


async def test_each_packet_is_charged_beyond_its_size(frozen_rate_limit):
    async with ssh_server(input_bytes_per_second=10**6) as harness:
        process, echo = await harness.shell("sink")
        [transport] = harness.listener._transports.open
        before = transport._rate_limit._tokens
        for _ in range(100):
            process.stdin.write(b"x")
        await until(lambda: len(echo.input) == 100)
        assert before - transport._rate_limit._tokens > 100 * PACKET_COST


async def test_a_key_exchange_is_charged_for_its_work(frozen_rate_limit):
    async with ssh_server(input_bytes_per_second=10**6) as harness:
        client = await harness.connect()
        process, echo = await harness.shell(client=client)
        [transport] = harness.listener._transports.open
        before = transport._rate_limit._tokens
        client._send_kexinit()
        client._kexinit_sent = True
        process.stdin.write(b"after")
        await until(lambda: echo.input)
        assert before - transport._rate_limit._tokens > HEAVY_COST


async def test_costly_input_is_served_in_order_and_a_little_in_each_turn_of_the_loop():
    queue, served = CostlyInputQueue(), []
    for number in range(100):
        queue.add(lambda number=number: served.append(number))
    await asyncio.sleep(0)
    assert len(served) == BATCH
    await until(lambda: len(served) == 100)
    assert served == list(range(100))


async def test_a_client_that_wants_its_output_a_byte_at_a_time_is_refused():
    async with ssh_server() as harness:
        with pytest.raises(asyncssh.ChannelOpenError, match="too small"):
            await harness.bare_channel(packet=1)


async def test_a_giant_packet_is_refused_from_its_header():
    async with ssh_server() as harness:
        reader, writer = await harness.socket()
        writer.write(b"SSH-2.0-x\r\n" + UInt32(40_000) + bytes(4))
        assert b"Max packet size exceeded" in await reader.read()


async def test_garbage_ends_only_its_own_connection_and_learns_nothing():
    chance = random.Random(7)
    async with ssh_server() as harness:
        process, _ = await harness.shell()
        for opening in [b"GET / HTTP/1.1\r\n", b"SSH-1.5-x\n", b"SSH-2.0-\xff\n", b"", *[b"SSH-2.0-x\r\n"] * 30]:
            reader, writer = await harness.socket()
            packet = String(bytes([4, chance.choice([20, 21, 30, 50, 90])]) + chance.randbytes(chance.randrange(99)))
            writer.write(opening + packet + b"\xff" * 9000)
            reply = await reader.read()
            assert not re.search(rb"Traceback|site-packages|Error", reply)
            writer.close()
        await until(lambda: harness.listener.connections == 1)
        assert (await process.communicate(b"fine"))[0] == b"fine"
