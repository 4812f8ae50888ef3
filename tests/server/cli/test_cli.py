import os
import subprocess
import sys

import pytest

from engine.game import Refused
from server.cli import main
from server.cli.commands import odds
from server.cli.limit_options import DEFAULT_LIMITS
from server.cli.parser import COMMANDS
from server.version import VERSION


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith("LASTCALL_") or name == "PYTHONUNBUFFERED":
            monkeypatch.delenv(name)


@pytest.fixture
def odds_raises(monkeypatch):
    def arrange(error):
        def fresh_odds(pattern, rolls):
            raise error

        monkeypatch.setattr(odds, "fresh_odds", fresh_odds)

    return arrange


def lastcall(*words, python=(), stdout=subprocess.PIPE):
    command = [sys.executable, *python, "-m", "server", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(("flag", "answer"), [("--version", f"lastcall {VERSION}\n"), ("--help", "simulate")])
def test_version_and_help_load_no_game_screen_or_network_code(flag, answer):
    done = lastcall(flag, python=["-X", "importtime"])
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0 and answer in done.stdout
    assert "cyclopts" in loaded and loaded.isdisjoint({"engine", "tui", "textual", "asyncssh", "asyncio", "msgspec"})


def test_the_help_of_serve_loads_no_screen_or_network_code():
    done = lastcall("serve", "--help", python=["-X", "importtime"])
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "--max-connections" in done.stdout and "--stand-deck" in done.stdout
    assert "cyclopts" in loaded and loaded.isdisjoint({"tui", "textual", "asyncssh", "sqlite3"})


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_explains_itself(name, capsys):
    assert main([name, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: lastcall {name} ")


@pytest.mark.parametrize("words", [[], ["srve"]])
def test_a_missing_or_unknown_command_lists_the_real_ones(words, capsys):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out and all(name in err for name in COMMANDS)


def test_the_help_breaks_no_option_across_lines(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    assert main(["serve", "--help"]) == 0
    assert {f"--{name.replace('_', '-')}" for name in vars(DEFAULT_LIMITS)} <= set(capsys.readouterr().out.split())


def test_a_refusal_is_one_line_on_stderr(odds_raises, capsys):
    odds_raises(Refused("No such card.\nChoose another."))
    assert main(["odds", "11JJJ"]) == 1
    assert capsys.readouterr() == ("", "lastcall odds: No such card. Choose another.\n")


def test_ctrl_c_exits_130_in_silence(odds_raises, capsys):
    odds_raises(KeyboardInterrupt())
    assert main(["odds", "11JJJ"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_bug_keeps_its_traceback(odds_raises):
    odds_raises(ZeroDivisionError())
    with pytest.raises(ZeroDivisionError):
        main(["odds", "11JJJ"])


@pytest.mark.parametrize("python", [[], ["-u"]], ids=["buffered", "unbuffered"])
@pytest.mark.parametrize("words", [["odds", "11JJJ"], ["--help"], ["--version"]])
def test_a_closed_pipe_is_quiet(python, words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = lastcall(*words, python=python, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("python", [(), ("-u",)])
def test_a_full_disk_is_one_line(python):
    with open("/dev/full", "w") as full:
        done = lastcall("deck", "export", "stand", python=python, stdout=full)
    assert (done.returncode, done.stderr) == (1, "lastcall: The output cannot be written: No space left on device.\n")
