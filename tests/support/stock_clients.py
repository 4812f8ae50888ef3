"""Command lines for the stock SSH clients, kept apart from the user's own keys, agent and settings."""

import asyncio
import functools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest

from server.ssh.asyncssh_patches import asyncssh

CLIENTS = ("ssh", "plink", "dbclient")
KEY_TYPES = ("ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa")


def require_program(program: str) -> str:
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@functools.cache
def key_of(kind: str) -> asyncssh.SSHKey:
    return asyncssh.generate_private_key(kind)


@dataclass(frozen=True)
class ClientCommand:
    argv: list[str]
    env: dict[str, str]

    async def start(self, **streams: object) -> asyncio.subprocess.Process:
        """In a session of its own, so that a prompt could never reach the terminal of whoever runs the tests."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return await asyncio.create_subprocess_exec(*self.argv, env=self.env, start_new_session=True, **pipes | streams)

    async def run(self, typed: bytes = b"") -> tuple[int | None, str, str]:
        """The exit status, the output and the errors."""
        with tempfile.TemporaryFile() as keys:  # A client that is refused may be gone before a pipe is written to.
            keys.write(typed)
            keys.seek(0)
            process = await self.start(stdin=keys)
        try:
            output, errors = await asyncio.wait_for(process.communicate(), 30)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return process.returncode, output.decode(errors="replace"), errors.decode(errors="replace")


def client_command(
    client: str,
    port: int,
    home: Path,
    *,
    host_key: asyncssh.SSHKey,
    keys: Sequence[asyncssh.SSHKey] = (),
    command: str | None = None,
    terminal: bool = False,
    username: str = "ada",
    options: Sequence[str] = (),
) -> ClientCommand:
    """How to reach 127.0.0.1 with one of `CLIENTS`. Skips the test if it is missing.

    `home` is a scratch folder. With `terminal`, dbclient needs a real PTY for its input.
    """
    argv = [require_program(client), *options]
    home.mkdir(parents=True, exist_ok=True)
    for number, key in enumerate(keys):
        argv += ["-i", str(_key_file(client, key, home / f"key{number}"))]
    if client == "ssh":
        known = home / "known_hosts"
        known.write_bytes(f"[127.0.0.1]:{port} ".encode() + host_key.export_public_key())
        argv += ["-F", os.devnull, "-p", str(port), "-tt" if terminal else "-T"]
        argv += ["-o", f"UserKnownHostsFile={known}", "-o", "StrictHostKeyChecking=yes", "-o", "IdentityAgent=none"]
        argv += [] if keys else ["-o", "IdentityFile=none"]
    elif client == "plink":
        argv += ["-ssh", "-P", str(port), "-t" if terminal else "-T", "-hostkey", host_key.get_fingerprint()]
        argv += ["-noagent", "-noshare", "-no-antispoof"]
    else:
        argv += ["-y", "-p", str(port), "-t" if terminal else "-T"]
    argv += ["-l", username, "127.0.0.1", *([command] if command else [])]
    return ClientCommand(
        argv, {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    )


def _key_file(client: str, key: asyncssh.SSHKey, path: Path) -> Path:
    path.touch(0o600)
    path.write_bytes(key.export_private_key())
    if client == "ssh":
        return path
    converted = path.with_suffix(f".{client}")
    if client == "plink":
        convert = [require_program("puttygen"), str(path), "-O", "private", "-o", str(converted)]
    else:
        convert = [require_program("dropbearconvert"), "openssh", "dropbear", str(path), str(converted)]
    subprocess.run(convert, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return converted
