import asyncio
import os
import pty
import re
import tty

import pytest

from server.ssh.asyncssh_patches import PatchedConnection, asyncssh
from tests.support.ssh_server import HOST, HOST_KEY, RESTORE, ssh_server, until
from tests.support.stock_clients import CLIENTS, KEY_TYPES, ClientCommand, client_command, key_of, require_program

PRIVATE = "This room is private."


def command_for(client, harness, home, **how):
    return client_command(client, harness.port, home, host_key=HOST_KEY, **how)


@pytest.mark.parametrize("kind", [None, *KEY_TYPES])
@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_gets_in_with_any_key_or_none_and_sees_no_prompt(client, kind, tmp_path):
    keys = [key_of(kind)] if kind else []
    async with ssh_server() as harness:
        status, output, errors = await command_for(client, harness, tmp_path, keys=keys, command="who").run()
    assert (status, output) == (0, (keys[0].get_fingerprint() if keys else "guest") + "\n"), errors
    assert "assword" not in errors


@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_types_in_a_terminal_and_is_told_when_the_server_stops(client, tmp_path):
    keyboard, terminal = pty.openpty()
    tty.setraw(terminal)
    async with ssh_server() as harness:
        process = await command_for(client, harness, tmp_path, terminal=True).start(stdin=terminal)
        await until(lambda: harness.handlers)
        os.write(keyboard, b"hello")
        assert await process.stdout.readexactly(5) == b"hello"
        await harness.listener.close("Closing time.")
        output, _ = await process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert harness.handlers[0].channel.client.pty.term.startswith("xterm")
    assert (process.returncode, output) == (3, RESTORE + b"Closing time.\r\n")


@pytest.mark.parametrize("keys", [[], ["ssh-ed25519"]])
@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_shows_why_it_is_refused(client, keys, tmp_path):
    async with ssh_server(refusal=lambda *_: PRIVATE) as harness:
        status, output, errors = await command_for(
            client, harness, tmp_path, keys=list(map(key_of, keys)), command="who"
        ).run()
    assert status != 0 or client == "dbclient"  # It takes any disconnect for success.
    assert PRIVATE in output + errors
    assert not harness.handlers
    assert harness.listener.counters.refusals == 1


async def test_openssh_in_batch_mode_shows_why_its_key_is_refused(tmp_path):
    key = key_of("ssh-ed25519")
    async with ssh_server(refusal=lambda *_: PRIVATE) as harness:
        status, _, errors = await command_for("ssh", harness, tmp_path, keys=[key], options=["-oBatchMode=yes"]).run()
    assert status == 255
    assert f"{PRIVATE} (Your key is {key.get_fingerprint()}.)" in errors


@pytest.mark.parametrize("client", ["ssh", "plink"])
async def test_a_full_room_says_so(client, tmp_path):
    async with ssh_server(connections=1) as harness:
        await harness.shell()
        status, _, errors = await command_for(client, harness, tmp_path, command="who").run()
    assert status != 0
    assert "The room is full." in errors


@pytest.mark.parametrize("client", CLIENTS)
async def test_every_client_answers_keepalives(client, tmp_path, monkeypatch):
    pings, ping = [], PatchedConnection.send_keepalive
    monkeypatch.setattr(PatchedConnection, "send_keepalive", lambda ssh: pings.append(ping(ssh)))
    async with ssh_server(keepalive_seconds=0.2) as harness:
        process = await command_for(client, harness, tmp_path).start()
        await until(lambda: len(pings) == 3)
        assert (await process.communicate(b"still here"))[0] == b"still here"


async def test_openssh_echoes_unharmed_through_many_key_exchanges_though_it_asks_for_compression(tmp_path):
    typed = os.urandom(100_000).hex()
    async with ssh_server(input_bytes_per_second=10**7) as harness:
        status, output, _ = await command_for("ssh", harness, tmp_path, options=["-C", "-oRekeyLimit=16K"]).run(
            typed.encode()
        )
    assert (status, output) == (0, typed)


async def test_openssh_with_agent_and_x11_forwarding_in_its_settings_still_gets_in(tmp_path):
    async with ssh_server() as harness:
        status, output, _ = await command_for("ssh", harness, tmp_path, options=["-A", "-X"], command="who").run()
    assert (status, output) == (0, "guest\n")


@pytest.mark.parametrize("program", ["sftp", "scp"])
async def test_no_file_can_be_copied(program, tmp_path):
    (tmp_path / "secret").write_text("secret")
    async with ssh_server() as harness:
        ssh = command_for("ssh", harness, tmp_path)
        settings = [word for at, word in enumerate(ssh.argv) if "-o" in ssh.argv[max(at - 1, 0) : at + 1]]
        source, copy = f"{HOST}:{tmp_path}/secret", str(tmp_path / "copy")
        argv = [require_program(program), "-F", os.devnull, "-P", str(harness.port), *settings, source, copy]
        status, _, errors = await ClientCommand(argv, ssh.env).run()
    assert status != 0
    assert not (tmp_path / "copy").exists()
    # Before OpenSSH 9, scp runs a command, which the handler gets like any other.
    assert "subsystem request failed" in errors or harness.handlers[0].channel.client.command.startswith("scp ")


async def test_ssh_audit_finds_no_failing_line():
    async with ssh_server() as harness:
        audit = ClientCommand(
            [require_program("ssh-audit"), "--no-colors", "--port", str(harness.port), HOST], dict(os.environ)
        )
        _, report, _ = await asyncio.wait_for(audit.run(), 30)
    assert re.search(r"\(kex\) curve25519-sha256.*\(key\) ssh-ed25519.*\(enc\) aes128-gcm", report, re.S)
    assert "[fail]" not in report


async def test_puttys_rsa_key_counts_even_when_its_signature_begins_with_a_zero(tmp_path):
    key = asyncssh.generate_private_key("ssh-rsa", key_size=1025)  # Then over half of all signatures do.
    assert key.pyca_key.key_size % 8 == 1
    async with ssh_server() as harness:
        who = command_for("plink", harness, tmp_path, keys=[key], command="who")
        assert {(await who.run())[1] for _ in range(12)} == {key.get_fingerprint() + "\n"}
