"""Tab, pressed in a real shell on a terminal."""

import os
import pty
import select
import shutil
import subprocess

import pytest

from server.cli import main

SHELLS = {
    "bash": (["--norc", "-i"], "source script"),
    "zsh": (["-f", "-i"], "autoload -U compinit; compinit -u -D; source script"),
    "fish": (["--no-config", "-i"], "source script"),
}
COMPLETIONS = {
    "sim": "simulate",
    "deck ex": "deck export",
    "deck export st": "deck export stand",
    "play ch": "play chance",
    "serve --pa": "serve --pace",
    "serve --pace in": "serve --pace instant",
    "serve --port 1 --max-window-w": "serve --port 1 --max-window-width",
    "simulate stand --chance-d": "simulate stand --chance-deck",
    "simulate stand --chance-deck my": "simulate stand --chance-deck mydeck.csv",
    "verify my": "verify mydeck.csv",
}


def read_until(terminal, marker):
    seen = b""
    while marker not in seen:
        assert select.select([terminal], [], [], 20)[0], seen
        seen += os.read(terminal, 4096)
    return seen


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_choices_and_files(shell, tmp_path, capsys):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    assert main(["--completion", shell]) == 0
    (tmp_path / "script").write_text(capsys.readouterr().out)
    (tmp_path / "mydeck.csv").touch()
    (tmp_path / "lastcall").write_text('#!/bin/sh\necho "$@" >> completed\necho RAN\n')
    (tmp_path / "lastcall").chmod(0o755)
    flags, setup = SHELLS[shell]
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path), "TERM": "dumb"}
    terminal, far_end = pty.openpty()
    process = subprocess.Popen([shell, *flags], cwd=tmp_path, env=variables, preexec_fn=lambda: os.login_tty(far_end))
    try:
        os.write(terminal, f"{setup}; lastcall\n".encode())
        read_until(terminal, b"RAN")
        for typed in COMPLETIONS:
            os.write(terminal, f"lastcall {typed}\t\n".encode())
            read_until(terminal, b"RAN")
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(far_end)

    assert (tmp_path / "completed").read_text().splitlines()[1:] == list(COMPLETIONS.values())


def test_an_unknown_shell_is_refused_with_the_known_ones(capsys):
    assert main(["--completion", "csh"]) == 2
    assert "fish" in capsys.readouterr().err
