"""A first run on a machine that lacks something, and a server whose window is closed."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from server.cli import main
from tests.support.scenarios import exit_message, first_frame
from tests.support.ssh_client import open_terminal, run_command, server_process

MAKEFILE = Path(__file__).parents[3] / "Makefile"


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("lack", "cause"),
    [
        ("import sys; sys.version_info = (3, 9)", "needs Python 3.11 or newer"),
        ("import sys; sys.modules['ensurepip'] = None", "install python3-venv"),
    ],
)
def test_a_first_make_that_fails_names_the_cause_and_the_next_recovers(tmp_path, lack, cause):
    def make(**variables):
        command = ["make", "-f", MAKEFILE, ".venv/created.stamp", f"PYTHON={sys.executable}"]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True)

    (tmp_path / "sitecustomize.py").write_text(lack)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").touch()  # As an earlier failure left it.

    failed = make(PYTHONPATH=str(tmp_path))
    assert failed.returncode != 0 and cause in failed.stderr.splitlines()[0]

    assert make().returncode == 0
    subprocess.run([tmp_path / ".venv/bin/python", "-c", "import pip"], check=True)


@pytest.mark.parametrize("words", [["serve"], ["play"], ["replay", "match.json"]])
def test_on_windows_the_commands_that_need_unix_say_what_to_do(monkeypatch, capsys, words):
    monkeypatch.setattr("server.cli.platform.sys", type("Windows", (), {"platform": "win32"}))

    assert main(words) == 1
    assert "Run it in WSL" in capsys.readouterr().err


async def test_sighup_stops_the_server_and_gives_each_terminal_back(tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        async with server_process(tmp_path) as (process, port):
            ada = await first_frame(await open_terminal(port))
            process.send_signal(signal.SIGHUP)
            await ada.ends()
            assert "The server is stopping" in exit_message(ada)
            assert await process.wait() == 0
    finally:
        signal.signal(signal.SIGHUP, usual)


async def test_under_nohup_sighup_is_ignored(tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        async with server_process(tmp_path) as (process, port):
            process.send_signal(signal.SIGHUP)
            assert (await run_command(port, "help")).exit_status == 0
            assert "stopping" not in (tmp_path / "log").read_text()
    finally:
        signal.signal(signal.SIGHUP, usual)
