import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from server.cli import main

COMMAND = [sys.executable, "-m", "server", "simulate"]


def simulate(words):
    done = subprocess.run([*COMMAND, *words.split()], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def report(capsys, words, *more):
    assert main(["simulate", *words.split(), *more, "--jobs", "1", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("game", ["chance", "stand"])
def test_the_same_seed_gives_the_same_report_on_any_number_of_cores(game):
    words = f"{game} --bots normal,easy,easy --games 8 --seed 5 --json"
    assert simulate(f"{words} --jobs 1") == simulate(f"{words} --jobs 3")


def test_another_seed_gives_other_games(capsys):
    first, second = (report(capsys, f"chance --bots easy,easy --games 4 --seed {seed}") for seed in (1, 2))
    assert first["actions"] != second["actions"]


def test_table_options_can_be_tried(capsys):
    words = "--bots easy,easy --games 4"
    assert report(capsys, f"stand {words} --options abilities=none,garage_sale=two_for_one")["traits"] == []
    short, usual = (report(capsys, f"chance {words}", *more) for more in (["--options", "cards=1, open_bets=True"], []))
    assert short["actions"]["longest"] < usual["actions"]["shortest"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("abilities=none", "It has: cards, side_bets_required, open_bets."),
        ("cards=37", "Choose from 1 to 36."),
        ("open_bets", "Choose from false, true."),
        ("cards=1,cards=2", "sets cards twice"),
    ],
)
def test_a_table_option_that_is_not_offered_is_refused(options, reason, capsys):
    assert main(["simulate", "chance", "--options", options]) != 0
    assert reason in capsys.readouterr().err


def test_the_json_lists_the_bots_in_the_order_given_and_accounts_for_every_game(capsys):
    result = report(capsys, "stand --games 6 --bots", "easy, Normal,easy")
    assert result["games"] == 6
    assert [bot["name"] for bot in result["bots"]] == ["easy", "normal", "easy"]
    for group in ("bots", "seats", "traits"):
        assert sum(each["wins"] for each in result[group]) + result["no_winner"] == pytest.approx(6)
        for each in result[group]:
            assert each["interval"][0] <= each["win_rate"] == each["wins"] / each["games"] <= each["interval"][1]


def test_the_table_shows_the_figures_of_the_json_within_80_columns(capsys):
    words = "stand --bots normal,easy --games 5"
    result = report(capsys, words)
    assert main(["simulate", *words.split(), "--jobs", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 80
    for each in result["bots"] + result["seats"] + result["traits"]:
        (line,) = (line for line in lines if line.startswith(each["name"]))
        assert all(f"{figure:.1%}" in line for figure in (each["win_rate"], *each["interval"]))


def test_a_deck_file_is_played(tmp_path, capsys):
    (tmp_path / "one.csv").write_text("faces,rolls,payoff\n1234J,5,1500\n")
    words = "chance --bots easy,easy --games 5"
    short = report(capsys, words, "--chance-deck", str(tmp_path / "one.csv"))
    assert short["actions"]["mean"] * 3 < report(capsys, words)["actions"]["mean"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chance --bots expert,hard", '"hard" is not a level. Choose from easy, normal, expert'),
        ("chance --bots expert", "2 to 6 bots, not 1"),
        ("chance --bots ,", "2 to 6 bots, not 0"),
        ("stand --bots easy,easy,easy,easy,easy", "2 to 4 bots, not 5"),
        ("chance --games 0", "--games must be from 1"),
        ("chance --games 10000001", "to 10,000,000"),
        ("chance --jobs 0", "--jobs must be from 1"),
        ("stand --stand-deck absent.csv", "absent.csv"),
    ],
)
def test_a_bad_request_gets_one_clear_line(words, message, capsys):
    assert main(["simulate", *words.split()]) == 1
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_leaves_nothing_behind():
    screen, terminal = pty.openpty()
    run = subprocess.Popen(
        [*COMMAND, "chance", "--bots", "easy,easy", "--games", "999999", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        # A test run in the background has Ctrl+C switched off, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    try:
        while not re.search(rb"[1-9][0-9]*/999999", shown):
            shown += os.read(screen, 4096)
        children = psutil.Process(run.pid).children()
        os.killpg(run.pid, signal.SIGINT)
        with suppress(OSError):  # Linux reports an error, not an end, once every process has let the terminal go.
            while more := os.read(screen, 4096):
                shown += more
        assert (run.communicate()[0], run.returncode) == (b"", 130)
    finally:
        run.kill()
        os.close(screen)
    assert b"Interrupted" in shown and b"Traceback" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l"), "the cursor stays hidden"
    assert len(children) >= 2 and not any(map(is_working, children))


def is_working(process):
    try:
        return bool(process.cmdline())
    except psutil.NoSuchProcess:
        return False
