import asyncio
import resource
import socket
import subprocess
import sys

import pytest

from engine.game import Refused
from server.limits import Limits
from server.ssh import SshListener
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.connection_limits import ConnectionLimits, address_group, plain_address
from server.ssh.sockets import _why_not, listen
from tests.support.ssh_server import HOST, HOST_KEY, RESTORE, Echo, room, stop_reading, until, who


def test_an_address_is_one_ipv4_address_or_one_ipv6_network():
    assert address_group("2001:db8:1:2:aaaa::1") == address_group("2001:db8:1:2:bbbb::2") == "2001:db8:1:2::/64"
    assert address_group("2001:db8:1:3::1") == "2001:db8:1:3::/64"
    assert address_group("::ffff:192.0.2.7") == plain_address("::ffff:192.0.2.7") == "192.0.2.7"
    assert plain_address("fe80::1%eth0") == "fe80::1"


def enter(admission, address):
    origin = admission.origin_of(address)
    admission.enter(origin)
    admission.end_login(origin)
    return origin


def test_an_office_fits_and_a_full_address_leaves_the_others_alone():
    admission = ConnectionLimits(Limits())
    office = [enter(admission, f"2001:db8::{desk:x}") for desk in range(64)]
    with pytest.raises(Refused, match="from your address"):
        enter(admission, "2001:db8::ffff")
    enter(admission, "2001:db8:0:1::1")
    admission.leave(office[0])
    enter(admission, "2001:db8::ffff")


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_two_thousand_fit_from_this_machine(address):
    admission = ConnectionLimits(Limits())
    for _ in range(2001):
        enter(admission, address)
    assert admission.connections == 2001


def test_leaving_does_not_reset_the_rate_and_addresses_are_not_remembered_without_end(monkeypatch):
    monkeypatch.setattr("server.ssh.connection_limits.REMEMBERED_ADDRESSES", 10)
    admission = ConnectionLimits(Limits(arrivals_per_minute=1))
    admission.leave(enter(admission, "192.0.2.0"))
    with pytest.raises(Refused, match="too often"):
        enter(admission, "192.0.2.0")
    for last in range(1, 50):
        admission.leave(enter(admission, f"192.0.2.{last}"))
    assert (len(admission._absent), admission._present) == (10, {})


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
    async with room(limit_loopback=True, **{limit: 2}) as rig:
        await rig.socket()
        _, writer = await rig.socket()
        with pytest.raises(asyncssh.DisconnectError, match=line):
            await rig.connect()
        writer.close()
        await until(lambda: rig.listener.connections == 1)
        assert await who(await rig.connect()) == "guest"
    assert (rig.listener.counters.refusals, rig.listener.counters.logins, rig.listener.counters.connections) == (
        1,
        1,
        4,
    )


async def test_those_who_have_logged_in_leave_room_for_logins():
    async with room(limit_loopback=True, logins=1, logins_per_address=1) as rig:
        for _ in range(3):
            await rig.shell()
        assert (rig.listener.connections, rig.listener.logging_in) == (3, 0)


async def test_extra_channels_count_as_arrivals():
    async with room(limit_loopback=True, arrivals_per_minute=2) as rig:
        client = await rig.connect()
        assert await who(client) == await who(client) == "guest"
        with pytest.raises(asyncssh.ChannelOpenError, match="too often"):
            await who(client)


async def test_a_socket_that_only_sits_there_gives_way_to_a_player():
    async with room(logins=1) as rig:
        reader, _ = await rig.socket()
        [squatter] = rig.listener._hall.strangers
        squatter.arrived_at -= 6
        assert await who(await rig.connect()) == "guest"
        assert b"took too long" in await reader.read()


async def test_refused_sockets_that_never_close_are_few_and_go_soon(monkeypatch, caplog):
    caplog.set_level("INFO", "lastcall")
    monkeypatch.setattr("server.ssh.transport.PARTING_WIRES", 5)
    monkeypatch.setattr("server.ssh.transport.PARTING_SECONDS", 0.2)
    async with room(connections=1, keepalive_seconds=1) as rig:
        await rig.shell()
        for _ in range(100):
            await rig.socket()
            assert len(rig.listener._hall.parting) <= 5
        await until(lambda: len(rig.listener._hall.wires) == 1)
    assert 30 <= caplog.text.count("The room is full") < rig.listener.counters.refusals == 100


async def test_a_connection_has_only_so_many_channels():
    async with room(channels=2) as rig:
        client = await rig.connect()
        await rig.bare_channel(client)
        process, _ = await rig.shell(client=client)
        with pytest.raises(asyncssh.ChannelOpenError, match="as many channels"):
            await who(client)
        await process.communicate(b"bye")
        assert await who(client) == "guest"


async def test_a_login_that_takes_too_long_is_ended():
    async with room(login_seconds=0.05) as rig:
        reader, _ = await rig.socket()
        assert b"Logging in took too long." in await reader.read()
        assert (rig.listener.logging_in, rig.listener.counters.timeouts) == (0, 1)


async def test_a_connection_that_runs_nothing_is_ended_and_one_that_plays_is_not():
    async with room(login_seconds=0.5) as rig:
        process, _ = await rig.shell()
        lurker = await rig.connect()
        await rig.bare_channel(lurker)
        await lurker.wait_closed()
        assert (await process.communicate(b"fine"))[0] == b"fine"


async def test_the_idle_are_dismissed_but_not_those_who_type_or_are_stirred():
    async with room(idle_seconds=0.5) as rig:
        client = await rig.connect(keepalive_interval=0.05)
        typist, typing = await rig.shell(client=client)
        _, watching = await rig.shell(client=client)
        sleeper, sleeping = await rig.shell(client=client)

        def sleeper_is_gone():
            typist.stdin.write(b"x")
            watching.link.stir()
            return sleeping.events

        await until(sleeper_is_gone)
        assert (await sleeper.wait()).stdout.startswith(RESTORE + b"You were idle")
        assert typing.events == watching.events == []


async def test_a_link_that_dies_silently_is_found_and_a_quiet_one_is_kept():
    async with room(keepalive_seconds=0.15) as rig:
        _, quiet = await rig.shell()
        client = await rig.connect()
        _, dead = await rig.shell(client=client)
        stop_reading(client)
        await until(lambda: dead.events == ["hung_up"])
        assert rig.listener.links == (quiet.link,)


def listener():
    return SshListener(Limits(), [HOST_KEY], refusal=lambda *_: None, answer=Echo)


async def test_a_port_in_use_is_one_line():
    async with room() as rig:
        with pytest.raises(Refused, match=f"^Port {rig.port} is already in use"):
            await listener().open(HOST, rig.port)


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
def test_the_descriptor_limit_is_raised_or_else_the_room_is_made_smaller(hard, expected):
    if 0 <= resource.getrlimit(resource.RLIMIT_NOFILE)[1] < hard:
        pytest.skip(f"this machine allows fewer than {hard} descriptors")
    script = f"""
from resource import *
setrlimit(RLIMIT_NOFILE, (256, {hard}))
from server.ssh import SshListener
from server.ssh.asyncssh_patches import asyncssh
from server.limits import Limits
door = SshListener(Limits(), [asyncssh.generate_private_key("ssh-ed25519")], refusal=print, answer=print)
print(getrlimit(RLIMIT_NOFILE)[0], door._hall.limits.connections)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout.strip(), result.stderr) == (expected, "")
