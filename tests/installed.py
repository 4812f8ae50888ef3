"""Install outside the checkout, then serve and play from another folder: `python -m tests.installed wheel|git`.

`wheel` builds the files as they are now. `git` installs the last commit.
"""

import asyncio
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import termios
import venv
from contextlib import chdir
from pathlib import Path

from server.version import VERSION
from tests.support.ssh_client import TIMEOUT, Terminal, open_terminal, run_command

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("engine", "tui", "server")
HEAVY = {"asyncio", "asyncssh", "engine", "msgspec", "sqlite3", "textual", "tui"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LASTCALL_"))}


def install(source, folder):
    """Gives the installed command."""
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    pip = [folder / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source == "git":
        target = f"git+{CHECKOUT.as_uri()}"
    else:
        # From a copy, since setuptools would put whatever an earlier build left in build/ into the wheel.
        for package in PACKAGES:
            shutil.copytree(CHECKOUT / package, folder / "source" / package, ignore=shutil.ignore_patterns("*.pyc"))
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(CHECKOUT / name, folder / "source")
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, folder / "source")
        shutil.rmtree(folder / "source")
        (target,) = folder.glob("*.whl")
    run(*pip, "install", "--constraint", CHECKOUT / "constraints.txt", target)
    return folder / "venv/bin/lastcall"


def run(*command, **variables):
    ended = subprocess.run(command, env=ENVIRONMENT | variables, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended


def check_files(folder):
    (site,) = folder.glob("venv/lib/python*/site-packages")
    tracked = run("git", "-C", CHECKOUT, "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES).stdout.splitlines()
    missing = [name for name in tracked if (CHECKOUT / name).exists() and not (site / name).exists()]
    assert tracked and not missing, f"not installed: {missing}"


def check_quick_answers(lastcall):
    for flag, answer in (("--version", f"lastcall {VERSION}"), ("--help", "serve")):
        ended = run(lastcall, flag, PYTHONPROFILEIMPORTTIME="1")
        imported = set(re.findall(r"\| +(\w+)", ended.stderr))
        assert answer in ended.stdout and "server" in imported
        assert not imported & HEAVY, f"{flag} imports {imported & HEAVY}"


async def play_to_the_end(terminal):
    await terminal.enters_until("Game over")
    terminal.send("\x03")
    assert await terminal.ends() == 0, terminal.text


async def check_serve(lastcall):
    server = await asyncio.create_subprocess_exec(
        *(lastcall, "serve", "--port", "0", "--pace", "instant"), env=ENVIRONMENT, stdout=subprocess.PIPE
    )
    try:
        line = (await asyncio.wait_for(server.stdout.readline(), TIMEOUT)).decode()
        port = int(re.search(r"listening .* port (\d+)", line)[1])
        assert json.loads((await run_command(port, "tables --json")).stdout) == []
        for game in ("chance", "stand"):
            terminal = await open_terminal(port, f"play {game}")
            await play_to_the_end(terminal)
            terminal.drop()
    finally:
        if server.returncode is None:
            server.terminate()
        status = await server.wait()
    assert status == 0 and Path("data/lastcall.db").exists()


async def check_play(lastcall, game):
    loop, (keyboard, screen), terminal = asyncio.get_running_loop(), pty.openpty(), Terminal((80, 24))
    termios.tcsetwinsize(screen, (24, 80))
    modes = termios.tcgetattr(screen)
    terminal.send = lambda keys: os.write(keyboard, keys.encode())
    loop.add_reader(keyboard, lambda: terminal.data_received(os.read(keyboard, 65536), None))
    process = await asyncio.create_subprocess_exec(
        *(lastcall, "play", game, "--pace", "instant"),
        env=ENVIRONMENT | {"TERM": "xterm-256color"},
        stdin=screen,
        stdout=screen,
    )

    def ended(waited):
        terminal.status = waited.result()
        terminal.connection_lost(None)

    waiting = asyncio.create_task(process.wait())
    waiting.add_done_callback(ended)
    try:
        await play_to_the_end(terminal)
        assert termios.tcgetattr(screen) == modes
    finally:
        if process.returncode is None:
            process.kill()
        await waiting
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(screen)


async def check_games(lastcall):
    async with asyncio.timeout(300):
        await check_serve(lastcall)
        for game in ("chance", "stand"):
            await check_play(lastcall, game)


def main(source):
    with tempfile.TemporaryDirectory(prefix="lastcall-") as name:
        folder = Path(name)
        (folder / "elsewhere").mkdir()
        with chdir(folder / "elsewhere"):
            lastcall = install(source, folder)
            check_files(folder)
            check_quick_answers(lastcall)
            asyncio.run(check_games(lastcall))
    print(f"Installed from {source}: both games were played to the end, over SSH and locally.")


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit("Usage: python -m tests.installed wheel|git")
    main(sys.argv[1])
