import asyncio

import pytest
from asyncssh.packet import Boolean, MPInt, String

from server.ssh.asyncssh_patches import LOGIN_ATTEMPTS, _read_key, asyncssh
from tests.support.ssh_server import HOST, ssh_server, until, who
from tests.support.stock_clients import key_of

ADA, LIN = key_of("ssh-ed25519"), asyncssh.generate_private_key("ssh-ed25519")
USERAUTH_REQUEST = 50


def claiming(public, private):
    """A key pair that shows one key and signs with another."""
    [pair] = asyncssh.load_keypairs([private])
    pair.public_data = public.public_data
    return pair


class IgnoresEverything:
    def __getattr__(self, name):
        return lambda *_: True


async def test_only_keys_and_keyboard_interactive_are_offered():
    async with ssh_server() as harness:
        methods = await asyncssh.get_server_auth_methods(HOST, harness.port, config=None)
    assert sorted(methods) == ["keyboard-interactive", "publickey"]


async def test_a_guest_is_asked_nothing():
    asked = []

    class Guest(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, *challenge):
            asked.append(challenge)

    async with ssh_server() as harness:
        assert await who(await harness.connect(client_factory=Guest, password=None)) == "guest"
    assert asked == []


async def test_a_key_that_is_shown_but_not_proved_is_nobodys():
    asked = []
    async with ssh_server(refusal=lambda address, key: asked.append(key)) as harness:
        assert await who(await harness.connect(claiming(ADA, LIN))) == "guest"
        assert await who(await harness.connect(claiming(ADA, LIN), LIN)) == LIN.get_fingerprint()
    assert ADA.get_fingerprint() not in asked


@pytest.mark.parametrize("offer_first", [True, False])
async def test_an_offer_sent_together_with_a_guest_login_gives_a_guest(offer_first):
    offer = [String("publickey"), Boolean(False), String("ssh-ed25519"), String(ADA.public_data)]
    guest = [String("keyboard-interactive"), String(""), String("")]

    class Hasty(asyncssh.SSHClient):
        def connection_made(self, conn):
            self.conn = conn

        def begin_auth(self, username):
            # The answers are not this client's to read: it waits for success alone.
            self.conn.try_next_auth = lambda: None
            self.conn._auth = IgnoresEverything()
            for request in (offer, guest) if offer_first else (guest, offer):
                self.conn.send_packet(USERAUTH_REQUEST, String("ada"), String("ssh-connection"), *request)

    async with ssh_server() as harness:
        assert await who(await harness.connect(client_factory=Hasty)) == "guest"


async def test_attempts_to_log_in_are_counted():
    wrong = [claiming(ADA, LIN)] * LOGIN_ATTEMPTS
    async with ssh_server(input_bytes_per_second=10**7) as harness:
        with pytest.raises(asyncssh.PermissionDenied, match="Too many attempts"):
            await harness.connect(*wrong)


async def test_a_private_room_lets_a_client_go_on_to_the_key_that_is_allowed():
    async with ssh_server(refusal=lambda _, key: None if key == LIN.get_fingerprint() else "Private.") as harness:
        assert await who(await harness.connect(ADA, LIN)) == LIN.get_fingerprint()
    assert harness.listener.counters.refusals == 0


async def test_a_banned_key_does_not_come_in_as_a_guest_under_any_name():
    async with ssh_server(refusal=lambda _, key: "Banned." if key == ADA.get_fingerprint() else None) as harness:
        with pytest.raises(asyncssh.DisconnectError, match="Banned"):
            await harness.connect(ADA, username="lin")
        assert await who(await harness.connect(LIN, username="ada")) == LIN.get_fingerprint()


async def test_a_ban_holds_for_a_connection_that_is_already_open():
    bans = {}
    async with ssh_server(refusal=lambda address, _: bans.get(address)) as harness:
        client = await harness.connect()
        bans[HOST] = "Banned."
        result = await client.run("who")
    assert (result.exit_status, result.stdout, result.stderr) == (1, b"", b"Banned.\n")
    assert not harness.handlers


async def test_nobody_gets_in_while_the_bans_cannot_be_read(caplog):
    def broken(address, key):
        raise OSError("/srv/secret.db")

    async with ssh_server(refusal=broken) as harness:
        with pytest.raises(asyncssh.DisconnectError, match=r"^Something went wrong on our side\. [^/]*$"):
            await harness.connect(ADA)
    assert "/srv/secret.db" in caplog.text


async def test_a_signature_with_sha1_proves_nothing():
    [pair] = asyncssh.load_keypairs([key_of("ssh-rsa")])
    pair.sign_async = None
    pair.sign = lambda data: key_of("ssh-rsa").sign(data, b"ssh-rsa")
    async with ssh_server() as harness:
        assert await who(await harness.connect(pair)) == "guest"


async def test_a_certificate_counts_as_its_plain_key():
    certificate = LIN.generate_user_certificate(ADA, "ada")
    async with ssh_server() as harness:
        assert await who(await harness.connect((ADA, certificate))) == ADA.get_fingerprint()


@pytest.mark.parametrize(
    "data",
    [
        b"",
        String(b"\xff"),
        String("ssh-dss"),
        String("ssh-ed25519") + String(b"short"),
        String("rsa-sha2-256") + MPInt(65537) + MPInt(2**2047 + 1),
        String("ssh-rsa") + MPInt(2**3000 + 1) + MPInt(2**3071 + 1),
        String("ssh-rsa") + MPInt(-3) + MPInt(2**2047 + 1),
        String("ssh-rsa") + MPInt(65537) + MPInt(2**511 + 1),
        String("ecdsa-sha2-nistp256") + String("nistp256") + String(b"\4" + bytes(64)),
        String("ecdsa-sha2-nistp256") + String("nonsense") + String(b""),
    ],
    ids=range(10),
)
def test_a_damaged_weak_or_costly_key_is_declined(data):
    assert isinstance(_read_key(data), str)


@pytest.mark.parametrize("name", ["", "Zoë 🎲", "a\x1b[2J", "x" * 5000], ids=["empty", "emoji", "escape", "long"])
async def test_any_user_name_gets_in(name):
    class Named(asyncssh.SSHClient):
        def connection_made(self, conn):
            conn._username = name

    async with ssh_server() as harness:
        _, echo = await harness.shell(client=await harness.connect(ADA, client_factory=Named))
    assert (echo.channel.client.username, echo.channel.client.key) == (name[:128], ADA.get_fingerprint())


async def test_nothing_is_forwarded(tmp_path):
    reached = []
    ours = await asyncio.start_server(lambda *streams: reached.append(streams), HOST, 0)
    path = str(tmp_path / "socket")
    async with ours, ssh_server(input_bytes_per_second=10**7) as harness:
        client = await harness.connect()
        port = ours.sockets[0].getsockname()[1]
        for channel in (lambda: client.open_connection(HOST, port), lambda: client.open_unix_connection(path)):
            with pytest.raises(asyncssh.ChannelOpenError, match="forwards nothing"):
                await channel()
        with pytest.raises(asyncssh.ChannelListenError):
            await client.forward_remote_port(HOST, 0, HOST, port)
        with pytest.raises(asyncssh.ChannelListenError):
            await client.forward_remote_path(path, path)
        for subsystem in ("sftp", "netconf"):
            with pytest.raises(asyncssh.ChannelOpenError):
                await client.create_process(subsystem=subsystem)
        process, echo = await harness.shell(client=client)
        x11 = [Boolean(False), String("MIT-MAGIC-COOKIE-1"), String("00"), bytes(4)]
        assert not await process.channel._make_request(b"x11-req", *x11)
        assert not await process.channel._make_request(b"auth-agent-req@openssh.com")
        assert not await process.channel._make_request(b"exec", String("again"))
        process.stdin.write(b"fine")
        await until(lambda: echo.input == b"fine")
    assert (reached, list(tmp_path.iterdir()), harness.handlers) == ([], [], [echo])
