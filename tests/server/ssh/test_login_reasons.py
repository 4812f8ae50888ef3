"""Clients that are unusual or cannot log in as they meant to: each gets in, or is told the real reason."""

import asyncio
import io
from contextlib import closing

import paramiko
import pytest

from server.ssh import client_keys
from server.ssh.asyncssh_patches import LOGIN_ATTEMPTS, asyncssh
from tests.support.ssh_server import HOST, HOST_KEY, ssh_server
from tests.support.stock_clients import KEY_TYPES, client_command, key_of

ADA = key_of("ssh-ed25519")
SHA_1_ONLY = "-oPubkeyAcceptedAlgorithms=ssh-rsa"
CERTIFICATE_ONLY = "-oPubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"


async def who(harness, home, *options, client="ssh", keys=()):
    command = client_command(client, harness.port, home, host_key=HOST_KEY, keys=keys, options=options, command="who")
    return await command.run()


def certify(home):
    certificate = key_of("ecdsa-sha2-nistp256").generate_user_certificate(ADA, "ada")
    (home / "key0-cert.pub").write_bytes(certificate.export_certificate())


@pytest.mark.parametrize("batch", ["yes", "no"])
@pytest.mark.parametrize(
    ("kind", "option", "problem"),
    [("ssh-rsa", SHA_1_ONLY, client_keys.SHA_1), ("ssh-ed25519", CERTIFICATE_ONLY, client_keys.CERTIFICATE)],
)
async def test_openssh_says_why_its_key_was_not_used(kind, option, problem, batch, tmp_path):
    if option == CERTIFICATE_ONLY:
        certify(tmp_path)
    async with ssh_server() as harness:
        status, output, errors = await who(harness, tmp_path, option, f"-oBatchMode={batch}", keys=[key_of(kind)])
    assert (status, output) == ((255, "") if batch == "yes" else (0, "guest\n"))
    assert errors.count(client_keys.explain(problem)) == 1


async def test_nothing_is_said_to_one_whose_next_key_works_or_to_a_plain_guest(tmp_path):
    certify(tmp_path)
    async with ssh_server() as harness:
        assert await who(harness, tmp_path, keys=[ADA]) == (0, ADA.get_fingerprint() + "\n", "")
        assert await who(harness, tmp_path) == (0, "guest\n", "")


@pytest.mark.parametrize("refusal", [None, "This room is private."])
@pytest.mark.parametrize("client", ["ssh", "plink"])
async def test_a_client_with_no_key_and_no_keyboard_interactive_is_told_what_it_needs(client, refusal, tmp_path):
    (sessions := tmp_path / ".putty/sessions").mkdir(parents=True)
    (sessions / "Default%20Settings").write_text("AuthKI=0\n")
    async with ssh_server(refusal=lambda *_: refusal) as harness:
        status, _, errors = await who(
            harness, tmp_path, "-oBatchMode=yes" if client == "ssh" else "-batch", client=client
        )
    assert status != 0 and (refusal or client_keys.NO_KEY) in errors


@pytest.mark.parametrize("mac", ["hmac-sha2-512", "hmac-sha2-512-etm@openssh.com"])
async def test_a_client_with_only_sha_512_macs_gets_in(mac, tmp_path):
    async with ssh_server() as harness:
        assert await who(harness, tmp_path, "-caes256-ctr", f"-m{mac}") == (0, "guest\n", "")


def paramiko_key(key):
    kinds = {"ssh-ed25519": paramiko.Ed25519Key, "ssh-rsa": paramiko.RSAKey}
    return kinds.get(key.get_algorithm(), paramiko.ECDSAKey).from_private_key(
        io.StringIO(key.export_private_key("pkcs1-pem" if "ecdsa" in key.get_algorithm() else "openssh").decode())
    )


async def with_paramiko(harness, log_in):
    """Who the server takes the client for, and the last banner."""

    def run():
        with closing(paramiko.Transport((HOST, harness.port))) as transport:
            transport.start_client(timeout=20)
            log_in(transport)
            channel = transport.open_session()
            channel.exec_command("who")
            return channel.makefile().read().decode().strip(), transport.get_banner()

    return await asyncio.to_thread(run)


@pytest.mark.parametrize("kind", KEY_TYPES)
async def test_paramiko_asks_for_the_methods_and_then_uses_a_key(kind):
    def log_in(transport):
        with pytest.raises(paramiko.BadAuthenticationType) as refusal:
            transport.auth_none("ada")
        assert sorted(refusal.value.allowed_types) == ["keyboard-interactive", "publickey"]
        transport.auth_publickey("ada", paramiko_key(key_of(kind)))

    async with ssh_server() as harness:
        assert await with_paramiko(harness, log_in) == (key_of(kind).get_fingerprint(), None)


async def test_paramiko_falls_back_from_a_password_to_being_a_guest():
    async with ssh_server() as harness:
        assert (await with_paramiko(harness, lambda transport: transport.auth_password("ada", "")))[0] == "guest"


async def test_paramiko_is_told_that_there_are_no_passwords_and_still_has_only_so_many_attempts():
    def log_in(transport):
        for _ in range(LOGIN_ATTEMPTS):
            with pytest.raises(paramiko.BadAuthenticationType):
                transport.auth_password("ada", "x", fallback=False)
            assert b"takes no password" in transport.get_banner()
        with pytest.raises(paramiko.AuthenticationException):
            transport.auth_publickey("ada", paramiko_key(ADA))

    async with ssh_server(input_bytes_per_second=10**7) as harness:
        with pytest.raises(paramiko.SSHException, match="not active"):
            await with_paramiko(harness, log_in)


async def test_any_other_client_gets_a_banner_about_its_key():
    banners = []

    class Reader(asyncssh.SSHClient):
        def auth_banner_received(self, text, language):
            banners.append(text)

    certificate = ADA.generate_user_certificate(ADA, "ada")
    async with ssh_server() as harness:
        await harness.connect(asyncssh.load_keypairs([(ADA, certificate)])[0], client_factory=Reader)
    assert banners == [f"{client_keys.explain(client_keys.CERTIFICATE)}.\r\n"]
