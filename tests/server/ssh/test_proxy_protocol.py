"""Clients' own addresses from behind a TCP proxy."""

import asyncio
import shutil
import socket
from ipaddress import ip_address, ip_network

import pytest

from engine.game import Refused
from server.limits import Limits
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.proxy_protocol import ProxyHeader, parse_header
from tests.support.scenarios import write_key_list
from tests.support.ssh_client import TIMEOUT, new_key, server_process, until

LOOPBACK = (ip_network("127.0.0.1"),)
BINARY = b"\r\n\r\n\x00\r\nQUIT\n"


def binary(command, family, body):
    return BINARY + bytes([command, family]) + len(body).to_bytes(2, "big") + body


def addresses(client, server):
    return ip_address(client).packed + ip_address(server).packed + b"\x00\x01\x00\x16"


HEADERS = [
    (b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 22\r\n", "192.0.2.7"),
    (b"PROXY TCP6 2001:db8::7 2001:db8::1 5000 22\r\n", "2001:db8::7"),
    (b"PROXY UNKNOWN\r\n", None),
    (binary(0x21, 0x11, addresses("192.0.2.7", "192.0.2.1")), "192.0.2.7"),
    (binary(0x21, 0x21, addresses("2001:db8::7", "2001:db8::1") + b"\x04\x00\x01x"), "2001:db8::7"),
    (binary(0x20, 0x00, b""), None),
]


@pytest.mark.parametrize(("header", "client"), HEADERS)
def test_a_header_is_read_once_all_of_it_has_come_and_no_further(header, client):
    assert [parse_header(header[:end]) for end in range(len(header))] == [None] * len(header)
    assert parse_header(header + b"SSH-2.0-x\r\n") == ProxyHeader(client, len(header))


@pytest.mark.parametrize(
    "data",
    [
        b"S",
        b"PROXY " + b"x" * 101,
        b"PROXY TCP4 2001:db8::7 ::1 1 2\r\n",
        b"PROXY TCP4 \xff 1.1.1.1 1 2\r\n",
        b"PROXY TCP4 192.0.2.7\r\n",
        binary(0x11, 0x11, b""),
        binary(0x21, 0x11, b"short"),
    ],
)
def test_anything_else_is_refused(data):
    with pytest.raises(Refused, match="PROXY header"):
        parse_header(data)


async def connect(port, header=b"", key=None, source="127.0.0.1"):
    sock = socket.create_connection(("127.0.0.1", port), source_address=(source, 0))
    sock.sendall(header)
    options = {"known_hosts": None, "agent_path": None, "config": None, "username": "ada"}
    return await asyncio.wait_for(asyncssh.connect(sock=sock, client_keys=[key or new_key()], **options), TIMEOUT)


async def test_limits_count_each_client_behind_a_listed_proxy_apart(start_server):
    server = await start_server(proxy_networks=LOOPBACK, limits=Limits(connections_per_address=1))
    async with await connect(server.port, HEADERS[0][0]), await connect(server.port, HEADERS[1][0]):
        with pytest.raises(asyncssh.Error, match="too many connections"):
            await connect(server.port, HEADERS[3][0])


async def test_a_header_from_anywhere_else_is_not_believed(start_server):
    server = await start_server(proxy_networks=LOOPBACK)
    with pytest.raises((asyncssh.Error, OSError)):
        await connect(server.port, HEADERS[0][0], source="127.0.0.2")
    async with await connect(server.port, source="127.0.0.2") as direct:
        assert (await direct.run("help")).exit_status == 0


async def test_a_listed_proxy_that_sends_no_header_is_told_so_and_a_silent_one_is_dropped(start_server):
    server = await start_server(proxy_networks=LOOPBACK, limits=Limits(login_seconds=1))
    with pytest.raises(asyncssh.Error, match="must begin with a PROXY header"):
        await connect(server.port)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    await until(reader.at_eof)
    writer.close()
    await until(lambda: not server.listener._awaiting_header)


@pytest.mark.skipif(not shutil.which("haproxy"), reason="needs haproxy")
@pytest.mark.parametrize("version", ["send-proxy", "send-proxy-v2"])
async def test_behind_a_real_haproxy_a_ban_hits_one_address_only(tmp_path, version):
    write_key_list(tmp_path, "admins", boss := new_key())
    async with server_process(tmp_path, "--proxy-networks", "127.0.0.1,::1/128") as (_, port):
        with socket.create_server(("127.0.0.1", 0)) as front:
            config = tmp_path / "haproxy.cfg"
            config.write_text(
                f"listen room\n mode tcp\n timeout client 30s\n timeout server 30s\n timeout connect 5s\n"
                f" bind fd@{front.fileno()}\n server room 127.0.0.1:{port} {version}\n"
            )
            proxy = await asyncio.create_subprocess_exec("haproxy", "-db", "-f", config, pass_fds=[front.fileno()])
            front_port = front.getsockname()[1]
        try:
            async with await connect(front_port, key=boss) as admin:
                await admin.run("admin ban 127.0.0.2 1h", check=True)
            async with await connect(front_port, source="127.0.0.3") as other:
                assert (await other.run("help")).exit_status == 0
            with pytest.raises(asyncssh.PermissionDenied):
                await connect(front_port, source="127.0.0.2")
        finally:
            proxy.terminate()
            await proxy.wait()
