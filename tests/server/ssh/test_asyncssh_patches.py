"""If one of these fails after an upgrade of asyncssh, read its new source against server/ssh/asyncssh_patches.py."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from server.ssh import asyncssh_patches
from server.ssh.asyncssh_patches import Channel, Connection, asyncssh
from tests.support.ssh_server import ssh_server

SUBCLASSES = {Connection: asyncssh.SSHServerConnection, Channel: asyncssh.SSHServerChannel}
OUR_OWN = {
    Connection: {"send_keepalive", "send_data", "_exchange_keys", "_refuse_channel", "_try_login"}
    | {"toll", "held_bytes", "_held_replies", "_login_attempts"},
    Channel: {"send"},
}


def names_used(subclass):
    tree = ast.parse(inspect.getsource(subclass))
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    used = {node.attr for node in attributes if ast.unparse(node.value) in ("self", "super()")}
    return used | {name for name, value in vars(subclass).items() if inspect.isfunction(value)}


def source_of(base):
    return "".join(inspect.getsource(kind) for kind in base.__mro__ if kind.__module__.startswith("asyncssh"))


@pytest.mark.parametrize("subclass", SUBCLASSES)
def test_asyncssh_still_has_every_name_that_we_use_and_none_that_we_add(subclass):
    theirs = {name for pair in re.findall(r"self\.(\w+)|def (\w+)", source_of(SUBCLASSES[subclass])) for name in pair}
    assert names_used(subclass) - theirs == OUR_OWN[subclass]


@pytest.mark.parametrize("subclass", SUBCLASSES)
def test_every_override_takes_what_asyncssh_passes(subclass):
    for name, ours in vars(subclass).items():
        if inspect.isfunction(ours) and name not in OUR_OWN[subclass] and not name.startswith(("__", "log_")):
            theirs = getattr(SUBCLASSES[subclass], name)
            assert list(inspect.signature(ours).parameters) == list(inspect.signature(theirs).parameters), name
            assert inspect.iscoroutinefunction(ours) == inspect.iscoroutinefunction(theirs), name


def test_a_channel_knows_no_request_that_we_have_not_considered():
    handlers = [re.fullmatch(r"_process_(\w+)_request", name) for name in dir(Channel)]
    assert {handler[1] for handler in handlers if handler} == {
        *("pty_req", "env", "shell", "exec", "subsystem", "window_change", "signal", "break", "x11_req"),
        *("auth_agent_req_at_openssh_dot_com", "keepalive_at_openssh_dot_com"),
    }


async def test_the_short_way_to_send_keeps_the_same_books_as_asyncssh():
    async with ssh_server() as harness:
        _, echo = await harness.shell()
        channel, ssh = echo.channel._channel, echo.channel._visit._ssh

        def changes(send):
            before = [dict(vars(ssh)), dict(vars(channel))]
            send(b"x" * 77)
            return {
                name: value - old[name]
                for old, new in zip(before, (vars(ssh), vars(channel)), strict=True)
                for name, value in new.items()
                if value != old[name]
            }

        ours = changes(channel.send)
        assert ours == changes(channel.write)
        assert set(ours) == {"_send_seq", "_rekey_bytes_sent", "_send_window"}


def test_the_door_uses_no_private_name_of_another_object():
    server = Path(asyncssh_patches.__file__).parent
    for path in set(server.glob("*.py")) - {server / "asyncssh_patches.py"}:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert ast.unparse(node.value) == "self", f"{path.name}:{node.lineno}"
