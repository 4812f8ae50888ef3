"""`lastcall play --plain` with no terminal."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("source", ["pipe", "file"])
def test_plain_mode_reads_its_lines_from_a_pipe_or_a_file(tmp_path, source):
    (path := tmp_path / "lines").write_text("new\n")
    with path.open() as file:
        given = {"stdin": file} if source == "file" else {"input": b"new\n"}
        done = subprocess.run([sys.executable, "-m", "server", "play", "--plain"], capture_output=True, **given)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\nWhich table?\n" in done.stdout
