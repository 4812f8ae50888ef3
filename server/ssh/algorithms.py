"""What asyncssh is set to. Nothing that matters is left to its defaults."""

from collections.abc import Sequence

from server.ssh.asyncssh_patches import asyncssh, get_kex_algs, next_callbacks
from server.ssh.client_keys import SIGNATURES

VERSION = "LastCall"

# No NIST curves, which ssh-audit fails, and no finite fields, which cost many times more for each login.
KEY_EXCHANGES = ("mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org")
# The client's order decides. Most put ChaCha20 first, which costs asyncssh several times more, so it is not offered.
# Dropbear needs CTR, and the MAC without "etm".
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256", "hmac-sha2-512")


def ssh_options(host_keys: Sequence[asyncssh.SSHKey]) -> asyncssh.SSHServerConnectionOptions:
    available = get_kex_algs()  # ML-KEM needs a recent `cryptography`.
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=next_callbacks,
        server_version=VERSION,
        server_host_keys=list(host_keys),
        kex_algs=[name for name in KEY_EXCHANGES if name.encode() in available],
        encryption_algs=CIPHERS,
        mac_algs=MACS,
        # SHA-1 is listed and never accepted. Unlisted, a client would keep its key back, and we could not say why.
        signature_algs=(*SIGNATURES, "ssh-rsa"),
        # zlib keeps more memory than the rest of a connection, and asyncssh inflates input without a bound.
        compression_algs=["none"],
        public_key_auth=True,
        kbdint_auth=True,
        password_auth=False,
        host_based_auth=False,
        gss_host=None,
        gss_kex=False,
        gss_auth=False,
        x509_trusted_certs=None,
        rdns_lookup=False,
        agent_forwarding=False,
        x11_forwarding=False,
        allow_scp=False,
        line_editor=False,
        encoding=None,
        utf8_decode_errors="replace",
        # The listener's one sweep keeps these times, in place of two timers for each connection.
        login_timeout=0,
        keepalive_interval=0,
        tcp_keepalive=False,
    )
