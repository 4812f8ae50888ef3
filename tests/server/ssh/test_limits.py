import re
import subprocess
import sys
from pathlib import Path

import pytest

from server.cli import main
from server.cli.environment import EnvironmentSource
from server.cli.limit_options import DEFAULT_LIMITS
from server.cli.parser import build_parser
from server.limits import Limits


def limits(*words):
    _, arguments, _ = build_parser(EnvironmentSource()).parse_args(["serve", *words])
    arguments.apply_defaults()
    return arguments.kwargs["limits"].limits()


def test_no_options_give_the_defaults():
    assert limits() == Limits()


def test_an_option_beats_a_variable_and_a_variable_the_default(monkeypatch):
    monkeypatch.setenv("LASTCALL_MAX_CONNECTIONS", "7")
    monkeypatch.setenv("LASTCALL_MAX_CHANNELS", "9")
    monkeypatch.setenv("LASTCALL_LIMIT_LOOPBACK", "no")
    assert limits("--max-channels=2", "--idle-seconds=1.5") == Limits(7, channels=2, idle_seconds=1.5)
    assert limits("--limit-loopback").limit_loopback is True


@pytest.mark.parametrize(
    "word",
    ["--max-connections=0", "--max-logins=1.5", "--idle-seconds=nan", "--idle-seconds=inf", "--max-window-width=79"],
)
def test_a_senseless_limit_is_refused_by_name(word, capsys):
    assert main(["serve", word]) == 2
    assert f"{word.split('=')[0]}: '{word.split('=')[1]}' is " in capsys.readouterr().err


def test_the_page_of_limits_has_every_option_with_its_default():
    page = (Path(__file__).parents[3] / "docs" / "limits.md").read_text()
    listed = dict(re.findall(r"^\| `--([a-z-]+)` \| (\S+) \|", page, re.M))
    defaults = vars(DEFAULT_LIMITS).items()
    assert listed == {name.replace("_", "-"): "no" if value is False else f"{value:g}" for name, value in defaults}


def test_the_limits_load_without_asyncssh():
    script = "import sys, server.limits; print('asyncssh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"False\n"
