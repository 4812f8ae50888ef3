import os
import subprocess
import sys

import pytest

from engine.game import Refused
from server.ssh.asyncssh_patches import asyncssh
from server.ssh.key_files import HOST_KEY, KeyList, host_keys
from tests.support.stock_clients import KEY_TYPES, key_of

ADA, LIN = key_of("ssh-ed25519"), asyncssh.generate_private_key("ssh-ed25519")


def line(key):
    return key.export_public_key().decode().strip()


def test_the_host_key_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    umask = os.umask(0)
    try:
        [made] = host_keys(tmp_path / "new" / "keys")
    finally:
        os.umask(umask)
    assert (tmp_path / "new" / "keys" / HOST_KEY).stat().st_mode & 0o777 == 0o600
    assert host_keys(tmp_path / "new" / "keys")[0].get_fingerprint() == made.get_fingerprint()


@pytest.mark.parametrize(
    "contents",
    [
        b"",
        b"\xff" * 99,
        ADA.export_private_key()[:200],
        ADA.export_public_key(),
        ADA.export_private_key("pkcs8-pem", "passphrase"),
        key_of("ecdsa-sha2-nistp256").export_private_key(),
    ],
    ids=["empty", "binary", "cut short", "public", "locked", "ecdsa"],
)
def test_a_bad_host_key_is_one_line_and_is_never_overwritten(contents, tmp_path):
    (tmp_path / HOST_KEY).write_bytes(contents)
    with pytest.raises(Refused, match=f"^The host key {tmp_path / HOST_KEY} is [^\n]*$"):
        host_keys(tmp_path)
    assert (tmp_path / HOST_KEY).read_bytes() == contents


def test_a_host_key_that_cannot_be_read_or_made_is_one_line(tmp_path):
    (tmp_path / HOST_KEY).symlink_to("unmounted")
    with pytest.raises(Refused, match="cannot be read"):
        host_keys(tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="cannot be made"):
        host_keys(tmp_path / "file")


def test_loading_the_keys_prints_no_warning():
    result = subprocess.run([sys.executable, "-c", "import server.ssh.key_files"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


SAVED = {
    "plain": lambda key: f"{line(key)} ada@home\n".encode(),
    "no last newline": lambda key: line(key).encode(),
    "notepad": lambda key: f"{line(key)} Zoë\r\n\r\n".encode("utf-8-sig"),
    "powershell": lambda key: f"{line(key)}\r\n".encode("utf-16"),
    "powershell append": lambda key: b"# admins\n" + f"{line(key)}\r\n".encode("utf-16-le"),
    "old mac": lambda key: f"# admins\r{line(key)}\r".encode(),
    "latin-1": lambda key: f"{line(key)} Zoë\n".encode("latin-1"),
    "tabs": lambda key: ("  " + line(key).replace(" ", "\t")).encode(),
    "from a web page": lambda key: line(key).replace(" ", "\xa0").encode(),
    "from a web page, in cp1252": lambda key: line(key).replace(" ", "\xa0").encode("cp1252"),
    "quoted": lambda key: f'"{line(key)}"'.encode(),
    "options": lambda key: f"restrict,no-agent-forwarding {line(key)} from my laptop".encode(),
    "puttygen": lambda key: key.export_public_key("rfc4716").replace(b"----\n", b'----\nComment: "x"\n', 1),
    "fingerprint": lambda key: f"{key.get_fingerprint()} ada".encode(),
    "ssh-keygen -l": lambda key: f"256 {key.get_fingerprint()} ada (ED25519)".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_list_is_read_as_people_save_it(how, tmp_path, caplog):
    caplog.set_level("INFO", "lastcall")
    for key in map(key_of, KEY_TYPES):
        (tmp_path / "admins").write_bytes(SAVED[how](key))
        admins = KeyList(tmp_path / "admins")
        assert (key.get_fingerprint() in admins, len(admins), None in admins) == (True, 1, False)
    assert caplog.text == ""


@pytest.mark.parametrize(
    "bad",
    ["ada", line(LIN)[:-9], f'from="10.0.0.1" {line(LIN)}', f"cert-authority {line(LIN)}", f"removed {line(LIN)}"],
    ids=["a name", "cut short", "from", "authority", "a remark"],
)
def test_a_bad_line_is_logged_once_with_its_number_and_spoils_no_other(bad, tmp_path, caplog):
    caplog.set_level("INFO", "lastcall")
    (tmp_path / "admins").write_text(f"# {line(LIN)}\n\n{bad}\n{line(ADA)}\n")
    admins = KeyList(tmp_path / "admins")
    assert (ADA.get_fingerprint() in admins, len(admins)) == (True, 1)
    [record] = caplog.records
    assert " line=3 " in record.getMessage()


def test_a_private_key_pasted_by_mistake_admits_nobody_and_is_not_logged(tmp_path, caplog):
    caplog.set_level("INFO", "lastcall")
    (tmp_path / "admins").write_bytes(ADA.export_private_key())
    assert len(KeyList(tmp_path / "admins")) == 0
    assert "line=2" in caplog.text
    assert not any(secret in caplog.text for secret in ADA.export_private_key().decode().splitlines())


def test_a_list_follows_its_file(tmp_path):
    path = tmp_path / "allowed"
    allowed = KeyList(path)
    assert not allowed.exists
    for key, other in [(ADA, LIN), (LIN, ADA)] * 20:
        path.write_text(line(key))
        assert (allowed.exists, key.get_fingerprint() in allowed, other.get_fingerprint() in allowed) == (1, 1, 0)
    path.unlink()
    assert (allowed.exists, len(allowed)) == (False, 0)


@pytest.mark.parametrize(
    "spoil",
    [os.mkdir, os.mkfifo, lambda path: path.symlink_to("gone"), lambda path: path.write_bytes(bytes(range(256)))],
    ids=["folder", "pipe", "dangling link", "binary"],
)
def test_a_list_that_cannot_be_read_keeps_the_room_private_and_admits_nobody(spoil, tmp_path, caplog):
    caplog.set_level("INFO", "lastcall")
    path = tmp_path / "allowed"
    path.write_text(line(ADA))
    allowed = KeyList(path)
    path.unlink()
    spoil(path)
    assert (allowed.exists, len(allowed)) == (True, 0)
    assert "key_list_" in caplog.text
