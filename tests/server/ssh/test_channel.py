import asyncio

import pytest
from asyncssh.packet import String

from server.handlers.channel import INTERNAL_ERROR, ClientInfo, Pty
from server.ssh.transport import ThrottledTransport
from tests.support.ssh_server import HOST, RESTORE, Echo, ssh_server, stop_reading, until


async def test_the_client_info_is_what_the_client_sent_and_nothing_of_the_servers(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    variables = {b"LANG": b"fr_FR.\xe9", b"NO_COLOR": b"", b"LC_ALL": b"x" * 9000, b"LD_PRELOAD": b"x", b"\xff": b"x"}
    async with ssh_server() as harness:
        _, echo = await harness.shell("join K7PM", term_type="linux", term_size=(0, 65535), env=variables)
    kept = {"LANG": "fr_FR.\ufffd", "NO_COLOR": "", "LC_ALL": "x" * 128}
    assert echo.channel.client == ClientInfo(None, "ada", HOST, "join K7PM", Pty("linux", 0, 65535), kept)


async def test_a_command_that_is_not_utf8_still_reaches_the_handler():
    async with ssh_server() as harness:
        _, echo = await harness.shell("café")
        _, raw = await harness.shell(b"caf\xe9")
    assert (echo.channel.client.command, raw.channel.client.command) == ("café", "caf\ufffd")


async def test_bytes_pass_unchanged_with_no_line_editor():
    async with ssh_server() as harness:
        process, echo = await harness.shell(term_type="xterm")
        output, _ = await process.communicate(bytes(range(256)))
        await until(lambda: "closed" in echo.events)
    assert output == bytes(range(256))
    assert echo.events == ["input_ended", "closed"]


async def test_what_is_written_together_leaves_at_once_and_in_order_even_if_the_writer_then_fails():
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        channel, counters = echo.channel, echo.channel._context.counters
        before, meanwhile = counters.bytes_sent, []

        def writes():
            channel.write(b"one ")
            channel.request_receipt()
            channel.write(b"two")
            meanwhile.append(counters.bytes_sent)
            raise ValueError

        with pytest.raises(ValueError):
            channel.write_together(writes)
        assert meanwhile == [before]
        assert await process.stdout.readexactly(7) == b"one two"


@pytest.mark.parametrize(
    ("term", "expected"), [("xterm", (b"a\r\nb\r\nc\r\nno?\r\n", b"")), (None, (b"a\nb\nc\n", b"no?\n"))]
)
async def test_lines_make_no_staircase_in_a_terminal_and_no_carriage_returns_in_a_pipe(term, expected):
    async with ssh_server() as harness:
        process, echo = await harness.shell(term_type=term)
        echo.channel.write_line("a\nb\r\nc")
        echo.channel.write_line("no\udcff", error=True)
        echo.channel.close(7)
        result = await process.wait()
    assert (result.stdout, result.stderr, result.exit_status) == (*expected, 7)


async def test_a_closed_channel_does_nothing():
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        assert harness.listener.channels == (echo.channel,)
        for _ in range(2):
            echo.channel.close(4)
            echo.channel.write(b"late")
            echo.channel.write_line("late", error=True)
            echo.channel.reset_idle_timer()
            echo.channel.close(5)
            result = await process.wait()
            assert (result.stdout, result.stderr, result.exit_status) == (b"", b"", 4)
        assert (harness.listener.channels, echo.events) == ((), ["closed"])


@pytest.mark.parametrize("cipher", ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"])
@pytest.mark.parametrize("mac", ["hmac-sha2-256-etm@openssh.com", "hmac-sha2-256"])
async def test_a_write_of_any_size_is_one_packet_in_one_send(cipher, mac, monkeypatch):
    async with ssh_server() as harness:
        client = await harness.connect(encryption_algs=[cipher], mac_algs=[mac])
        process, echo = await harness.shell(client=client)
        sends, write, packets = [], ThrottledTransport.write, client._recv_seq
        monkeypatch.setattr(
            ThrottledTransport, "write", lambda transport, data: (sends.append(data), write(transport, data))
        )
        frames = [bytes([size % 256]) * size for size in (*range(1, 40), 500, 20000)]
        for frame in frames:
            echo.channel.write(frame)
        assert await process.stdout.readexactly(sum(map(len, frames))) == b"".join(frames)
        assert len(sends) == client._recv_seq - packets == len(frames)


async def test_past_a_burst_a_resize_waits_for_the_window_to_hold_still(monkeypatch):
    for name, value in (("RESIZE_BURST", 2), ("RESIZES_PER_SECOND", 0.001), ("STILL_SECONDS", 1000)):
        monkeypatch.setattr(f"server.ssh.channel.{name}", value)
    async with ssh_server() as harness:
        process, echo = await harness.shell(term_type="xterm")
        for width in (1, 2):
            process.change_terminal_size(width, 24)
            await until(lambda width=width: (width, 24) in echo.events)
        process.change_terminal_size(3, 24)
        await until(lambda: echo.channel._new_size == (3, 24))
        assert echo.channel._resize_timer.when() > asyncio.get_running_loop().time() + 500


async def test_a_storm_of_resizes_is_thinned_and_the_last_one_counts():
    async with ssh_server(input_bytes_per_second=10**6) as harness:
        process, echo = await harness.shell(term_type="xterm")
        for width in range(200):
            process.change_terminal_size(width, 65535)
        await until(lambda: (199, 65535) in echo.events)
    assert echo.events[0] == (0, 65535)
    assert len(echo.events) < 100


@pytest.mark.parametrize("method", ["received", "resized", "input_ended"])
async def test_an_exception_ends_that_channel_alone_with_one_plain_line(method, caplog):
    def crash(*_):
        raise KeyError("/srv/lastcall/secret")

    async with ssh_server() as harness:
        client = await harness.connect()
        process, echo = await harness.shell(client=client, term_type="xterm")
        neighbour, _ = await harness.shell(client=client)
        setattr(echo, method, crash)
        process.change_terminal_size(90, 30)
        process.stdin.write(b"x")
        process.stdin.write_eof()
        result = await process.wait()
        assert (await neighbour.communicate(b"fine"))[0] == b"fine"
    assert (result.stdout.removeprefix(b"x"), result.stderr) == (RESTORE + INTERNAL_ERROR.encode() + b"\r\n", b"")
    assert echo.events[-2:] == ["dismissed", "closed"]
    [record] = [record.getMessage() for record in caplog.records if record.name == "lastcall"]
    assert "/srv/lastcall/secret" in record
    assert " crash" in record


async def test_a_router_that_raises_gives_one_plain_line():
    async with ssh_server(handler=lambda channel: 1 / 0) as harness:
        result = await (await harness.connect()).run()
        assert (result.stdout, result.stderr, result.exit_status) == (b"", INTERNAL_ERROR.encode() + b"\n", 1)
        assert (harness.listener.channels, harness.listener.counters.failures) == ((), 1)


async def test_a_handler_that_fails_at_everything_is_still_closed():
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        echo.received = echo.dismissed = echo.closed = lambda *_: 1 / 0
        process.stdin.write(b"x")
        result = await process.wait()
    assert (result.stderr, result.exit_status, harness.listener.counters.failures) == (
        INTERNAL_ERROR.encode() + b"\n",
        1,
        3,
    )


async def test_a_handler_that_ignores_its_dismissal_is_closed_for_it(monkeypatch):
    monkeypatch.setattr("server.ssh.channel.DISMISSAL_SECONDS", 0.01)
    async with ssh_server() as harness:
        process, echo = await harness.shell()
        echo.dismissed = lambda reason: None
        await harness.listener.close("Closing time.")
        result = await process.wait()
    assert (result.stderr, result.exit_status, echo.events) == (b"Closing time.\n", 1, ["closed"])


async def test_closing_ends_everyone_whatever_they_do(monkeypatch):
    monkeypatch.setattr("server.ssh.listener.CLOSING_SECONDS", 0.3)
    async with ssh_server() as harness:
        reader, _ = await harness.socket()
        polite, _ = await harness.shell()
        frozen = await harness.connect()
        await harness.shell(client=frozen)
        stop_reading(frozen)
        harness.handlers[1].channel.write(bytes(1_000_000))
        await harness.listener.close("Closing time.")
        assert [echo.events for echo in harness.handlers] == [["dismissed", "closed"]] * 2
        assert (harness.listener.channels, harness.listener.connections, harness.listener.logging_in) == ((), 0, 0)
        assert (await polite.wait()).stdout == RESTORE + b"Closing time.\n"
        assert b"Closing time." in await reader.read()
        with pytest.raises(ConnectionRefusedError):
            await harness.socket()


async def test_input_sent_before_the_command_is_kept_and_arrives_in_one_piece():
    pieces = []

    class Counting(Echo):
        def received(self, data):
            pieces.append(data)

    async with ssh_server(handler=Counting) as harness:
        channel = await harness.bare_channel()
        for digit in b"0123456789":
            channel.write(bytes([digit]))
        await channel._make_request(b"exec", String("early"))
    assert pieces == [b"0123456789"]
