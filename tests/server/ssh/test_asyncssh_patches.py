"""What our subclasses add to asyncssh, as a client sees it. test_login, test_flow_control, test_freeing and
test_stock_clients cover the rest. If one fails after an upgrade, read the new source against asyncssh_patches.py."""

import asyncio

import pytest
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_CHANNEL_OPEN, MSG_DISCONNECT, MSG_KEX_FIRST, MSG_KEXINIT
from asyncssh.packet import Boolean, Byte, NameList, SSHPacket, String, UInt32

from server.ssh.algorithms import CIPHERS, MACS
from server.ssh.asyncssh_patches import CHANNEL_WINDOW, PatchedChannel, asyncssh
from server.ssh.connection import ClientConnection
from tests.support.ssh_server import ssh_server, until, who
from tests.support.stock_clients import key_of

ECDH_INIT, ECDH_REPLY = MSG_KEX_FIRST, MSG_KEX_FIRST + 1


def unencrypted(payload):
    padding = 4 + -(len(payload) + 9) % 8
    return String(Byte(padding) + payload + bytes(padding))


async def read_unencrypted(reader):
    packet = await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
    return SSHPacket(packet[1 : -packet[0]])


@pytest.mark.parametrize("right_guess", [True, False])
async def test_a_guessed_key_exchange_counts_only_if_both_sides_prefer_it(right_guess, monkeypatch):
    exchanges = ["curve25519-sha256", "curve25519-sha256@libssh.org"]
    monkeypatch.setattr("server.ssh.algorithms.KEY_EXCHANGES", exchanges)
    lists = [exchanges if right_guess else exchanges[::-1], ["ssh-ed25519"], CIPHERS, CIPHERS, MACS, MACS]
    lists += [["none"], ["none"], [], []]
    offer = b"".join(NameList(name.encode() for name in names) for names in lists)
    packets = [Byte(MSG_KEXINIT) + bytes(16) + offer + Boolean(True) + UInt32(0)]
    if not right_guess:
        packets.append(Byte(ECDH_INIT) + String("not a key"))
    packets.append(Byte(ECDH_INIT) + String(b"\x09" + bytes(31)))
    async with ssh_server() as harness, asyncio.timeout(20):
        reader, writer = await harness.socket()
        writer.write(b"SSH-2.0-x\r\n" + b"".join(map(unencrypted, packets)))
        assert [(await read_unencrypted(reader)).get_byte() for _ in range(2)] == [MSG_KEXINIT, ECDH_REPLY]


async def test_nothing_that_follows_a_disconnect_is_acted_on(monkeypatch):
    opened = []
    monkeypatch.setattr(ClientConnection, "session_requested", lambda connection: opened.append(connection))
    async with ssh_server() as harness:
        client = await harness.connect(encryption_algs=["aes128-gcm@openssh.com"])
        client.send_packet(MSG_DISCONNECT, UInt32(11), String(""), String(""))
        client.send_packet(MSG_CHANNEL_OPEN, String("session"), UInt32(0), UInt32(4096), UInt32(4096))
        await until(lambda: harness.listener.connections == 0)
    assert opened == []


@pytest.mark.parametrize("signed_for", ["lin", ""])
async def test_a_signature_for_another_user_name_proves_nothing(signed_for):
    key = key_of("ssh-ed25519")
    [pair] = asyncssh.load_keypairs([key])
    pair.sign_async = None
    pair.sign = lambda data: key.sign(data.replace(String("ada"), String(signed_for)), b"ssh-ed25519")
    async with ssh_server() as harness:
        assert await who(await harness.connect(pair)) == "guest"


async def test_a_login_starts_no_thread(monkeypatch):
    reloads = []

    async def reload_config(connection):
        reloads.append(connection)

    monkeypatch.setattr(asyncssh.SSHServerConnection, "reload_config", reload_config)
    async with ssh_server() as harness:
        assert await who(await harness.connect()) == "guest"
    assert reloads == []


async def test_variables_that_we_do_not_read_are_accepted_and_take_no_memory(monkeypatch):
    kept, read = [], PatchedChannel.get_environment_bytes
    monkeypatch.setattr(PatchedChannel, "get_environment_bytes", lambda channel: kept.append(read(channel)) or kept[0])
    async with ssh_server(input_bytes_per_second=10**7) as harness:
        channel = await harness.bare_channel()
        for number in range(50):
            assert await channel._make_request(b"env", String(f"NAME{number}"), String("x" * 1000))
        await channel._make_request(b"shell")
    assert kept == [{b"": b""}]
    assert harness.handlers[0].channel.client.variables == {}


async def test_input_before_the_command_may_not_pass_the_window():
    async with ssh_server(input_bytes_per_second=10**7) as harness:
        channel = await harness.bare_channel()
        for _ in range(CHANNEL_WINDOW // 4096 + 1):
            channel.send_packet(MSG_CHANNEL_DATA, String(bytes(4096)))
        await until(lambda: harness.listener.connections == 0)


async def test_a_full_window_of_input_and_its_end_may_come_before_the_command():
    async with ssh_server(input_bytes_per_second=10**7) as harness:
        channel = await harness.bare_channel()
        channel.write(bytes(CHANNEL_WINDOW))
        channel.write_eof()
        await channel._make_request(b"exec", String("sink"))
        [echo] = harness.handlers
        await until(lambda: "input_ended" in echo.events)
    assert echo.input == bytes(CHANNEL_WINDOW)


async def test_a_request_that_a_later_asyncssh_might_serve_is_declined(monkeypatch):
    monkeypatch.setattr(asyncssh.SSHServerChannel, "_process_new_thing_request", lambda *_: True, raising=False)
    async with ssh_server() as harness:
        assert not await (await harness.bare_channel())._make_request(b"new-thing")
