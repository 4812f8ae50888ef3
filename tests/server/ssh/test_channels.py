import pytest
from asyncssh.packet import String

from server.handlers.channel import ClientInfo, Pty
from server.ssh.context import APOLOGY
from server.ssh.transport import ThrottledTransport
from tests.support.ssh_server import HOST, RESTORE, Echo, room, stop_reading, until


async def test_the_caller_is_what_the_client_sent_and_nothing_of_the_servers(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    variables = {b"LANG": b"fr_FR.\xe9", b"NO_COLOR": b"", b"LC_ALL": b"x" * 9000, b"LD_PRELOAD": b"x", b"\xff": b"x"}
    async with room() as rig:
        _, echo = await rig.shell("join K7PM", term_type="linux", term_size=(0, 65535), env=variables)
    kept = {"LANG": "fr_FR.\ufffd", "NO_COLOR": "", "LC_ALL": "x" * 128}
    assert echo.link.caller == ClientInfo(None, "ada", HOST, "join K7PM", Pty("linux", 0, 65535), kept)


async def test_a_command_that_is_not_utf8_still_reaches_the_room():
    async with room() as rig:
        _, echo = await rig.shell("café")
        _, raw = await rig.shell(b"caf\xe9")
    assert (echo.link.caller.command, raw.link.caller.command) == ("café", "caf\ufffd")


async def test_bytes_pass_unchanged_with_no_line_editor():
    async with room() as rig:
        process, echo = await rig.shell(term_type="xterm")
        output, _ = await process.communicate(bytes(range(256)))
        await until(lambda: "hung_up" in echo.events)
    assert output == bytes(range(256))
    assert echo.events == ["input_ended", "hung_up"]


@pytest.mark.parametrize(
    ("term", "expected"), [("xterm", (b"a\r\nb\r\nc\r\nno?\r\n", b"")), (None, (b"a\nb\nc\n", b"no?\n"))]
)
async def test_lines_make_no_staircase_in_a_terminal_and_no_carriage_returns_in_a_pipe(term, expected):
    async with room() as rig:
        process, echo = await rig.shell(term_type=term)
        echo.link.say("a\nb\r\nc")
        echo.link.say("no\udcff", error=True)
        echo.link.close(7)
        result = await process.wait()
    assert (result.stdout, result.stderr, result.exit_status) == (*expected, 7)


async def test_a_closed_link_does_nothing():
    async with room() as rig:
        process, echo = await rig.shell()
        assert rig.listener.links == (echo.link,)
        for _ in range(2):
            echo.link.close(4)
            echo.link.write(b"late")
            echo.link.say("late", error=True)
            echo.link.stir()
            echo.link.close(5)
            result = await process.wait()
            assert (result.stdout, result.stderr, result.exit_status) == (b"", b"", 4)
        assert (rig.listener.links, echo.events) == ((), ["hung_up"])


@pytest.mark.parametrize("cipher", ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"])
@pytest.mark.parametrize("mac", ["hmac-sha2-256-etm@openssh.com", "hmac-sha2-256"])
async def test_a_write_of_any_size_is_one_packet_in_one_send(cipher, mac, monkeypatch):
    async with room() as rig:
        client = await rig.connect(encryption_algs=[cipher], mac_algs=[mac])
        process, echo = await rig.shell(client=client)
        sends, write, packets = [], ThrottledTransport.write, client._recv_seq
        monkeypatch.setattr(ThrottledTransport, "write", lambda wire, data: (sends.append(data), write(wire, data)))
        frames = [bytes([size % 256]) * size for size in (*range(1, 40), 500, 20000)]
        for frame in frames:
            echo.link.write(frame)
        assert await process.stdout.readexactly(sum(map(len, frames))) == b"".join(frames)
        assert len(sends) == client._recv_seq - packets == len(frames)


async def test_a_storm_of_resizes_is_thinned_and_the_last_one_counts():
    async with room(input_bytes_per_second=10**6) as rig:
        process, echo = await rig.shell(term_type="xterm")
        for width in range(200):
            process.change_terminal_size(width, 65535)
        await until(lambda: (199, 65535) in echo.events)
    assert echo.events[0] == (0, 65535)
    assert len(echo.events) < 100


@pytest.mark.parametrize("method", ["received", "resized", "input_ended"])
async def test_an_exception_ends_that_link_alone_with_one_plain_line(method, caplog):
    def crash(*_):
        raise KeyError("/srv/lastcall/secret")

    async with room() as rig:
        client = await rig.connect()
        process, echo = await rig.shell(client=client, term_type="xterm")
        neighbour, _ = await rig.shell(client=client)
        setattr(echo, method, crash)
        process.change_terminal_size(90, 30)
        process.stdin.write(b"x")
        process.stdin.write_eof()
        result = await process.wait()
        assert (await neighbour.communicate(b"fine"))[0] == b"fine"
    assert (result.stdout.removeprefix(b"x"), result.stderr) == (RESTORE + APOLOGY.encode() + b"\r\n", b"")
    assert echo.events[-2:] == ["dismissed", "hung_up"]
    [record] = [record.getMessage() for record in caplog.records if record.name == "lastcall"]
    assert "/srv/lastcall/secret" in record
    assert " crash" in record


async def test_a_room_that_cannot_answer_gives_one_plain_line():
    async with room(listener=lambda link: 1 / 0) as rig:
        result = await (await rig.connect()).run()
        assert (result.stdout, result.stderr, result.exit_status) == (b"", APOLOGY.encode() + b"\n", 1)
        assert (rig.listener.links, rig.listener.counters.failures) == ((), 1)


async def test_a_listener_that_fails_at_everything_is_still_closed():
    async with room() as rig:
        process, echo = await rig.shell()
        echo.received = echo.dismissed = echo.closed = lambda *_: 1 / 0
        process.stdin.write(b"x")
        result = await process.wait()
    assert (result.stderr, result.exit_status, rig.listener.counters.failures) == (APOLOGY.encode() + b"\n", 1, 3)


async def test_a_listener_that_ignores_its_dismissal_is_closed_for_it(monkeypatch):
    monkeypatch.setattr("server.ssh.channel.DISMISSAL_SECONDS", 0.01)
    async with room() as rig:
        process, echo = await rig.shell()
        echo.dismissed = lambda reason: None
        await rig.listener.close("Closing time.")
        result = await process.wait()
    assert (result.stderr, result.exit_status, echo.events) == (b"Closing time.\n", 1, ["hung_up"])


async def test_closing_ends_everyone_whatever_they_do(monkeypatch):
    monkeypatch.setattr("server.ssh.listener.CLOSING_SECONDS", 0.3)
    async with room() as rig:
        reader, _ = await rig.socket()
        polite, _ = await rig.shell()
        frozen = await rig.connect()
        await rig.shell(client=frozen)
        stop_reading(frozen)
        rig.listeners[1].link.write(bytes(1_000_000))
        await rig.listener.close("Closing time.")
        assert [echo.events for echo in rig.listeners] == [["dismissed", "hung_up"]] * 2
        assert (rig.listener.links, rig.listener.connections, rig.listener.logging_in) == ((), 0, 0)
        assert (await polite.wait()).stdout == RESTORE + b"Closing time.\n"
        assert b"Closing time." in await reader.read()
        with pytest.raises(ConnectionRefusedError):
            await rig.socket()


async def test_input_sent_before_the_command_is_kept_and_arrives_in_one_piece():
    pieces = []

    class Counting(Echo):
        def received(self, data):
            pieces.append(data)

    async with room(listener=Counting) as rig:
        channel = await rig.bare_channel()
        for digit in b"0123456789":
            channel.write(bytes([digit]))
        await channel._make_request(b"exec", String("early"))
    assert pieces == [b"0123456789"]
