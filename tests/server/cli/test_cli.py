import argparse
import os
import pkgutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from engine.game import Refused
from server.cli import COMMANDS, commands, main
from server.version import VERSION

WRITTEN = sorted(module.name for module in pkgutil.iter_modules(commands.__path__) if module.name in COMMANDS)


def configure(parser):
    parser.add_argument("name", nargs="?")
    parser.add_argument("-p", "--port", type=int, default=2222)
    parser.add_argument("--data-dir", default="data")
    parser.add_argument("--pace", choices=["normal", "fast"], default="normal")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--chat", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--ban", action="append")
    volume = parser.add_mutually_exclusive_group()
    volume.add_argument("--quiet", action="store_true")
    volume.add_argument("--loud", action="store_true")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith("LASTCALL_") or name == "PYTHONUNBUFFERED":
            monkeypatch.delenv(name)


@pytest.fixture
def serve(monkeypatch):
    """A command with every kind of option, in the place of `serve`."""
    command = SimpleNamespace(configure=configure, run=lambda options: 0)
    monkeypatch.setitem(sys.modules, "server.cli.commands.serve", command)
    return command


@pytest.fixture
def parsed(serve, monkeypatch):
    def parse(*words, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"LASTCALL_{name}", value)
        seen = []
        serve.run = lambda options: seen.append(options) or 0
        assert main(["serve", *words]) == 0
        return seen[0]

    return parse


def raising(error):
    def run(options):
        raise error

    return run


def lastcall(*words, python=(), stdout=subprocess.PIPE):
    command = [sys.executable, *python, "-m", "server", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(("flag", "answer"), [("--version", f"lastcall {VERSION}\n"), ("--help", "simulate")])
def test_version_and_help_load_no_game_screen_or_network_code(flag, answer):
    done = lastcall(flag, python=["-X", "importtime"])
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0 and answer in done.stdout
    assert "argparse" in loaded and loaded.isdisjoint({"engine", "tui", "textual", "asyncssh", "rich", "msgspec"})


@pytest.mark.parametrize("name", WRITTEN)
def test_each_command_explains_itself(name, capsys):
    assert main([name, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: lastcall {name} ")


@pytest.mark.parametrize("words", [[], ["srve"]])
def test_a_missing_or_unknown_command_lists_the_real_ones(words, capsys):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out and all(name in err for name in COMMANDS)


@pytest.mark.parametrize("words", [["serve", "--data", "here"], ["serve", "--js"], ["--vers"]])
def test_an_option_cannot_be_abbreviated(words, serve):
    assert main(words) == 2


def test_the_commands_status_is_the_exit_status(serve):
    serve.run = lambda options: 7
    assert main(["serve"]) == 7


def test_a_variable_sets_its_option(parsed):
    options = parsed("ada", PORT="22", DATA_DIR="-my dir=1", PACE="fast", BAN="lin")
    assert (options.port, options.data_dir, options.pace, options.ban) == (22, "-my dir=1", "fast", ["lin"])
    assert options.name == "ada"


def test_an_empty_variable_is_not_set(parsed):
    options = parsed(PORT="", CHAT="")
    assert (options.port, options.chat) == (2222, True)


@pytest.mark.parametrize(("on", "off"), [("1", "0"), ("true", "False"), ("YES", "no"), ("on", "off ")])
def test_a_variable_switches_a_flag_on_or_off(on, off, parsed):
    for value, expected in ((on, True), (off, False)):
        options = parsed(JSON=value, CHAT=value)
        assert (options.json, options.chat) == (expected, expected)


@pytest.mark.parametrize("words", [["--port", "23"], ["--port=23"], ["-p", "23"], ["-p23"]])
@pytest.mark.parametrize("value", ["22", "nonsense"])
def test_the_command_line_wins_even_over_a_bad_variable(words, value, parsed):
    assert parsed(*words, PORT=value).port == 23


def test_the_command_line_wins_over_a_list_an_opposite_and_a_rival(parsed):
    options = parsed("--ban", "ada", "--no-chat", "--loud", BAN="lin", CHAT="1", QUIET="1")
    assert (options.ban, options.chat, options.loud, options.quiet) == (["ada"], False, True, False)


def test_a_word_after_two_dashes_is_no_option(parsed):
    options = parsed("--", "--port", PORT="22")
    assert (options.name, options.port) == ("--port", 22)


def test_help_and_version_are_not_variables(parsed, capsys):
    assert parsed(HELP="1", VERSION="1.2").port == 2222
    assert not capsys.readouterr().out


def test_a_variable_reaches_the_option_of_a_nested_command(serve, parsed):
    serve.configure = lambda parser: parser.add_subparsers().add_parser("inner").add_argument("--depth", required=True)
    options = parsed("inner", DEPTH="2")
    assert (options.depth, options.variables_read) == ("2", ("LASTCALL_DEPTH",))


@pytest.mark.parametrize("variable", ["LASTCALL_PORT", "LASTCALL_PACE", "LASTCALL_JSON"])
def test_a_bad_value_names_its_variable_but_does_not_hide_the_help(variable, serve, monkeypatch, capsys):
    monkeypatch.setenv(variable, "banana")
    assert main(["serve"]) == 2
    complaint = capsys.readouterr().err.splitlines()[-1]
    assert variable in complaint and "banana" in complaint
    assert main(["serve", "--help"]) == 0


def test_a_value_that_the_command_itself_refuses_names_its_variable_too(monkeypatch, capsys):
    monkeypatch.setenv("LASTCALL_ROLLS", "9")
    assert main(["odds", "11JJJ"]) == 1
    assert "LASTCALL_ROLLS" in capsys.readouterr().err


def test_a_refusal_is_one_line_on_stderr(serve, capsys):
    serve.run = raising(Refused("Port 22 is in use.\nChoose another."))
    assert main(["serve"]) == 1
    assert capsys.readouterr() == ("", "lastcall serve: Port 22 is in use. Choose another.\n")


def test_ctrl_c_exits_130_in_silence(serve, capsys):
    serve.run = raising(KeyboardInterrupt())
    assert main(["serve"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_bug_keeps_its_traceback(serve):
    serve.run = raising(ZeroDivisionError())
    with pytest.raises(ZeroDivisionError):
        main(["serve"])


@pytest.mark.parametrize("python", [[], ["-u"]], ids=["buffered", "unbuffered"])
def test_a_closed_pipe_is_quiet(python):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = lastcall("odds", "11JJJ", python=python, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("python", [(), ("-u",)])
def test_a_full_disk_is_one_line(python):
    with open("/dev/full", "w") as full:
        done = lastcall("deck", "export", "stand", python=python, stdout=full)
    assert (done.returncode, done.stderr) == (1, "lastcall: The output cannot be written: No space left on device.\n")
