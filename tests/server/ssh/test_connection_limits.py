import asyncio
import resource
import socket
import subprocess
import sys

import pytest

from engine.game import Refused
from server.addresses import address_group, plain_address
from server.limits import Limits
from server.runtime.sockets import _why_not, listen
from server.ssh import SshListener
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.connection_limits import ConnectionLimits
from tests.support.ssh_server import HOST, HOST_KEY, RESTORE, Echo, ssh_server, stop_reading, until, who


def test_an_address_is_one_ipv4_address_or_one_ipv6_network():
    assert address_group("2001:db8:1:2:aaaa::1") == address_group("2001:db8:1:2:bbbb::2") == "2001:db8:1:2::/64"
    assert address_group("2001:db8:1:3::1") == "2001:db8:1:3::/64"
    assert address_group("::ffff:192.0.2.7") == plain_address("::ffff:192.0.2.7") == "192.0.2.7"
    assert plain_address("fe80::1%eth0") == "fe80::1"


def enter(connection_limits, address):
    origin = connection_limits.origin_of(address)
    connection_limits.enter(origin)
    connection_limits.end_login(origin)
    return origin


def test_an_office_fits_and_a_full_address_leaves_the_others_alone():
    connection_limits = ConnectionLimits(Limits())
    office = [enter(connection_limits, f"2001:db8::{desk:x}") for desk in range(64)]
    with pytest.raises(Refused, match="from your address"):
        enter(connection_limits, "2001:db8::ffff")
    enter(connection_limits, "2001:db8:0:1::1")
    connection_limits.leave(office[0])
    enter(connection_limits, "2001:db8::ffff")


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_two_thousand_fit_from_this_machine(address):
    connection_limits = ConnectionLimits(Limits())
    for _ in range(2001):
        enter(connection_limits, address)
    assert connection_limits.connections == 2001


def test_leaving_does_not_reset_the_rate_and_addresses_are_not_remembered_without_end(monkeypatch):
    monkeypatch.setattr("server.ssh.connection_limits.REMEMBERED_ADDRESSES", 10)
    connection_limits = ConnectionLimits(Limits(arrivals_per_minute=1))
    connection_limits.leave(enter(connection_limits, "192.0.2.0"))
    with pytest.raises(Refused, match="too often"):
        enter(connection_limits, "192.0.2.0")
    for last in range(1, 50):
        connection_limits.leave(enter(connection_limits, f"192.0.2.{last}"))
    assert (len(connection_limits._absent), connection_limits._present) == (10, {})


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("connections", "The room is full"),
        ("connections_per_address", "too many connections from your address"),
        ("logins", "logging in at once"),
        ("logins_per_address", "from your address are logging in"),
    ],
)
async def test_past_a_limit_comes_a_clear_refusal_until_someone_leaves(limit, line):
    async with ssh_server(limit_loopback=True, **{limit: 2}) as harness:
        await harness.socket()
        _, writer = await harness.socket()
        with pytest.raises(asyncssh.DisconnectError, match=line):
            await harness.connect()
        writer.close()
        await until(lambda: harness.listener.connections == 1)
        assert await who(await harness.connect()) == "guest"
    counters = harness.listener.counters
    assert (counters.refusals, counters.logins, counters.connections) == (1, 1, 4)


async def test_those_who_have_logged_in_leave_room_for_logins():
    async with ssh_server(limit_loopback=True, logins=1, logins_per_address=1) as harness:
        for _ in range(3):
            await harness.shell()
        assert (harness.listener.connections, harness.listener.logging_in) == (3, 0)


async def test_extra_channels_count_as_arrivals():
    async with ssh_server(limit_loopback=True, arrivals_per_minute=2) as harness:
        client = await harness.connect()
        assert await who(client) == await who(client) == "guest"
        with pytest.raises(asyncssh.ChannelOpenError, match="too often"):
            await who(client)


async def test_a_socket_that_only_sits_there_gives_way_to_a_player():
    async with ssh_server(logins=1) as harness:
        reader, _ = await harness.socket()
        [squatter] = harness.listener._registry.unauthenticated
        squatter.connected_at -= 6
        assert await who(await harness.connect()) == "guest"
        assert b"took too long" in await reader.read()


async def test_refused_sockets_that_never_close_are_few_and_go_soon(monkeypatch, caplog):
    caplog.set_level("INFO", "lastcall")
    monkeypatch.setattr("server.ssh.transport.LINGERING_SOCKETS", 5)
    monkeypatch.setattr("server.ssh.transport.LINGER_SECONDS", 0.2)
    async with ssh_server(connections=1, keepalive_seconds=1) as harness:
        await harness.shell()
        for _ in range(100):
            await harness.socket()
            assert len(harness.listener._transports.lingering) <= 5
        await until(lambda: len(harness.listener._transports.open) == 1)
    assert 30 <= caplog.text.count("The room is full") < harness.listener.counters.refusals == 100


async def test_a_connection_has_only_so_many_channels():
    async with ssh_server(channels=2) as harness:
        client = await harness.connect()
        await harness.bare_channel(client)
        process, _ = await harness.shell(client=client)
        with pytest.raises(asyncssh.ChannelOpenError, match="as many channels"):
            await who(client)
        await process.communicate(b"bye")
        assert await who(client) == "guest"


async def test_a_login_that_takes_too_long_is_ended():
    async with ssh_server(login_seconds=0.05) as harness:
        reader, _ = await harness.socket()
        assert b"Logging in took too long." in await reader.read()
        assert (harness.listener.logging_in, harness.listener.counters.timeouts) == (0, 1)


async def test_a_connection_that_runs_nothing_is_ended_and_one_that_plays_is_not():
    async with ssh_server(login_seconds=0.5) as harness:
        process, _ = await harness.shell()
        lurker = await harness.connect()
        await harness.bare_channel(lurker)
        await lurker.wait_closed()
        assert (await process.communicate(b"fine"))[0] == b"fine"


async def test_the_idle_are_dismissed_but_not_those_who_type_or_have_their_timer_reset():
    async with ssh_server(idle_seconds=0.5) as harness:
        client = await harness.connect(keepalive_interval=0.05)
        active, typing = await harness.shell(client=client)
        _, watching = await harness.shell(client=client)
        sleeper, sleeping = await harness.shell(client=client)

        def sleeper_is_gone():
            active.stdin.write(b"x")
            watching.channel.reset_idle_timer()
            return sleeping.events

        await until(sleeper_is_gone)
        assert (await sleeper.wait()).stdout.startswith(RESTORE + b"You were idle")
        assert typing.events == watching.events == []


async def test_a_connection_that_dies_silently_is_found_and_a_quiet_one_is_kept():
    async with ssh_server(keepalive_seconds=0.15) as harness:
        _, quiet = await harness.shell()
        client = await harness.connect()
        _, dead = await harness.shell(client=client)
        stop_reading(client)
        await until(lambda: dead.events == ["closed"])
        assert harness.listener.channels == (quiet.channel,)


def listener():
    return SshListener(Limits(), [HOST_KEY], refusal=lambda *_: None, route=Echo)


async def test_a_port_in_use_is_one_line():
    async with ssh_server() as harness:
        with pytest.raises(Refused, match=f"^Port {harness.port} is already in use"):
            await listener().open(HOST, harness.port)


@pytest.mark.parametrize(
    ("host", "port", "line"),
    [("192.0.2.1", 0, "not an address of this machine"), ("a..b", 0, "is not known"), (HOST, 70000, "no port 70000")],
)
async def test_a_bad_host_or_port_is_one_line(host, port, line):
    with pytest.raises(Refused, match=line):
        await listener().open(host, port)


def test_a_port_that_needs_privileges_is_one_line():
    assert _why_not(PermissionError(13, "denied"), HOST, 22).startswith("There is no permission to listen on port 22.")


async def test_a_name_with_two_addresses_gets_one_port():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    server = await listen(asyncio.Protocol, [HOST, "::1"], 0)
    ports = [listener.getsockname()[1] for listener in server.sockets]
    server.close()
    assert ports == [ports[0]] * 2


@pytest.mark.parametrize(("hard", "expected"), [(5000, "4384 4000"), (1024, "1024 640")])
def test_the_descriptor_limit_is_raised_or_else_fewer_connections_are_allowed(hard, expected):
    if 0 <= resource.getrlimit(resource.RLIMIT_NOFILE)[1] < hard:
        pytest.skip(f"this machine allows fewer than {hard} descriptors")
    script = f"""
from resource import *
setrlimit(RLIMIT_NOFILE, (256, {hard}))
from server.ssh import SshListener
from server.ssh.asyncssh_patches import asyncssh
from server.limits import Limits
listener = SshListener(Limits(), [asyncssh.generate_private_key("ssh-ed25519")], refusal=print, route=print)
print(getrlimit(RLIMIT_NOFILE)[0], listener._context.limits.connections)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout.strip(), result.stderr) == (expected, "")
