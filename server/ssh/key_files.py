"""The keys folder: the server's host key, and the lists of other people's keys."""

import base64
import errno
import os
import re
import stat
import time
from collections.abc import Iterator
from pathlib import Path

from engine.game import Refused
from server.runtime.logs import log
from server.ssh.asyncssh_patches import asyncssh

__all__ = ["HOST_KEY", "KeyList", "host_keys"]

HOST_KEY = "ssh_host_ed25519_key"

_LARGEST_FILE = 8 << 20
# A key's own bytes begin with the length of its type's name, so its base64 begins with AAAA.
_KEY = re.compile(r"(?<![A-Za-z0-9+/])AAAA[A-Za-z0-9+/]{40,}")
_FINGERPRINT = re.compile(r"""["']?(?:\d+\s+)?(SHA256:[A-Za-z0-9+/]{43})(?![A-Za-z0-9+/])""")
# What may stand before a key: its type, and the options that forbid what the room never offers.
_HARMLESS = re.compile(r"(sk-)?(ssh|ecdsa)-[\w@.-]+|restrict|(no-)?(\w+-forwarding|user-rc)|pty", re.I)


def host_keys(keys_dir: Path) -> list[asyncssh.SSHKey]:
    """One Ed25519 key, made on the first run. Players' clients remember it, so it is never replaced."""
    path = Path(keys_dir, HOST_KEY)
    if not os.path.lexists(path):
        _make_host_key(path)
    try:
        key = asyncssh.import_private_key(_contents(path))
    except OSError as error:
        raise Refused(f"The host key {path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise Refused(
            f"The host key {path} is damaged or has a passphrase. Restore it, or remove it to get a new one."
        ) from None
    if key.get_algorithm() != "ssh-ed25519":
        raise Refused(f"The host key {path} is not an Ed25519 key. Remove it to get one.")
    return [key]


def _make_host_key(path: Path) -> None:
    secret = asyncssh.generate_private_key("ssh-ed25519", comment="lastcall").export_private_key()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with open(descriptor, "wb") as file:
                file.write(secret)
                file.flush()
                os.fsync(descriptor)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        cause = "it is not a folder" if path.parent.is_file() else error.strerror
        raise Refused(f"A host key cannot be made in {path.parent}: {cause}.") from None


def _contents(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
        raise OSError(errno.EINVAL, "Not a regular file")
    if status.st_size > _LARGEST_FILE:
        raise OSError(errno.EFBIG, "File too large")
    return path.read_bytes()


class KeyList:
    """The SHA256 fingerprints in an authorized_keys file, as it is now.

    A file that cannot be read exists and holds nobody, so a private room stays private. A bad line admits nobody.
    """

    def __init__(self, path: Path) -> None:
        self._path = Path(path)
        self._version: tuple[int, ...] | None = None
        self._found: bytes | str | None = None
        """The file's bytes, or why it cannot be read, or None where there is no file."""
        self._fingerprints: frozenset[str] = frozenset()
        self._refresh()

    @property
    def exists(self) -> bool:
        self._refresh()
        return self._found is not None

    @property
    def fingerprints(self) -> frozenset[str] | None:
        """None if there is no file."""
        return self._fingerprints if self.exists else None

    def __contains__(self, fingerprint: object) -> bool:
        self._refresh()
        return fingerprint in self._fingerprints

    def __len__(self) -> int:
        self._refresh()
        return len(self._fingerprints)

    def _refresh(self) -> None:
        found: bytes | str | None
        try:
            status = self._path.stat()
            version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if version == self._version:
                return
            found = _contents(self._path)
            # File times are coarse: a file this fresh may change again without its times changing.
            self._version = version if abs(time.time() - status.st_ctime) > 2 else None
        except OSError as error:
            absent = isinstance(error, FileNotFoundError) and not os.path.islink(self._path)
            found, self._version = None if absent else str(error.strerror), None
        if found == self._found:
            return
        self._found = found
        self._fingerprints = frozenset(self._read(found) if isinstance(found, bytes) else ())
        if isinstance(found, str):
            log("key_list_unreadable", file=self._path, problem=found)

    def _read(self, contents: bytes) -> Iterator[str]:
        for number, entry in _entries(_decode(contents)):
            try:
                yield from _fingerprints(entry)
            except Refused as problem:
                log("key_list_bad_line", file=self._path, line=number, problem=problem)


def _decode(contents: bytes) -> str:
    # Keys are ASCII, so without the zero bytes UTF-16 reads too, even appended to UTF-8, as PowerShell's >> does.
    return contents.replace(b"\0", b"").decode(errors="replace").replace("\ufeff", "").replace("\ufffd", " ")


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is no comment, with its number. A block as PuTTYgen saves it (RFC 4716) counts as one line."""
    block: list[str] = []
    start = 0
    for number, raw in enumerate(re.split(r"\r*\n|\r", text), 1):
        line = raw.strip()
        if start and "END SSH2 PUBLIC KEY" in line:
            yield start, "".join(block)
            block, start = [], 0
        elif start:
            if re.fullmatch(r"[A-Za-z0-9+/=]+", line) and (block or line.startswith("AAAA")):
                block.append(line)
        elif re.match(r"-+ ?BEGIN SSH2 PUBLIC KEY", line):
            start = number
        elif line and not line.lstrip("\"'").startswith(("#", "//", ";")):
            yield number, line
    if start:
        yield start, ""


def _fingerprints(entry: str) -> Iterator[str]:
    if fingerprint := _FINGERPRINT.match(entry):
        yield fingerprint[1]
        return
    key = _KEY.search(entry)
    if not key:
        raise Refused("This is not a public key.")
    if not all(map(_HARMLESS.fullmatch, re.findall(r"\w[\w@.-]*", entry[: key.start()]))):
        # To ignore `from=`, `expiry-time=` or a remark such as "removed" would admit more than was meant.
        raise Refused("What stands before the key is not supported. Begin the line with the key's type.")
    try:
        blob = base64.b64decode(key[0] + "==")
        kind = blob[4 : 4 + blob[3]]
        yield asyncssh.import_public_key(kind + b" " + base64.b64encode(blob)).get_fingerprint()
    except (ValueError, OverflowError):
        raise Refused("The key is damaged, or broken over several lines.") from None
    if _KEY.search(entry, key.end()):
        raise Refused("Only the first key on a line counts.")
