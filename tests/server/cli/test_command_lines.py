"""Command lines and variables mean what they meant in release 39e979c."""

import os
import shlex
from pathlib import Path

import pytest

from server.cli import local_terminal, main, server_process

LINES = Path(__file__).with_name("command_lines.txt").read_text().splitlines()
CASES = [[cell.strip() for cell in line.split("|")] for line in LINES if not line.startswith("#")]


async def print_arguments(*arguments, **keywords):
    print(*arguments, *(f"{name}={value}" for name, value in keywords.items()))
    return 0


@pytest.mark.parametrize(("line", "status", "expected"), CASES, ids=[case[0] for case in CASES])
def test_a_command_line_keeps_its_meaning_and_its_exit_status(line, status, expected, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("deck.csv").write_text("faces,rolls,payoff\n11JJJ,3,3000\n")
    monkeypatch.setattr(server_process, "serve", print_arguments)
    monkeypatch.setattr(local_terminal, "play_here", print_arguments)
    monkeypatch.setenv("COLUMNS", "200")
    for name in [name for name in os.environ if name.startswith("LASTCALL_")]:
        monkeypatch.delenv(name)
    words = shlex.split(line)
    while words and words[0].startswith("LASTCALL_"):
        monkeypatch.setenv(*words.pop(0).split("=", 1))

    assert main(words) == int(status)

    out, err = capsys.readouterr()
    said, other = (out, err) if status == "0" else (err, out)
    assert said and expected in said and "\0" not in said and not other
