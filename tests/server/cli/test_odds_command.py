import subprocess
import sys

import pytest

from server.cli import main

ODDS_FOR_2_TO_5_ROLLS = {
    "12345": "8.87% 19.68% 31.08% 41.68%",
    "11122": "1.73% 6.16% 13.10% 21.50%",
    "11111": "0.27% 1.33% 3.72% 7.66%",
    "JJJJJ": "1.26% 4.57% 9.93% 16.80%",
    "11JJJ": "5.63% 14.30% 24.40% 34.50%",
    "1234J": "25.00% 44.82% 60.75% 72.47%",
}


def test_the_command_prints_one_figure_and_nothing_else():
    command = [sys.executable, "-m", "server", "odds", "11JJJ", "--rolls", "3"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "14.30%\n", "")


@pytest.mark.parametrize("pattern", ODDS_FOR_2_TO_5_ROLLS)
def test_the_known_odds_are_printed_to_two_places(pattern, capsys):
    for rolls in "2345":
        assert main(["odds", pattern, "--rolls", rolls]) == 0
    assert capsys.readouterr().out.split() == ODDS_FOR_2_TO_5_ROLLS[pattern].split()


@pytest.mark.parametrize("words", [["11jjj"], ["J6J6J"], ["1-1-J-J-J"], ["1", "1", "J", "J", "J"]])
def test_case_order_and_spacing_do_not_matter(words, capsys):
    assert main(["odds", *words, "--rolls", "3"]) == 0
    assert capsys.readouterr().out == "14.30%\n"


@pytest.mark.parametrize("pattern", ["", "1234", "123456", "12347", "11XXX", "1234\x1b"])
def test_a_bad_pattern_is_shown_a_good_one(pattern, capsys):
    assert main(["odds", pattern, "--rolls", "3"]) == 1
    out, err = capsys.readouterr()
    assert not out and "11JJJ" in err and err.rstrip("\n").isprintable()


@pytest.mark.parametrize("rolls", ["0", "-1", "1000000"])
def test_a_roll_limit_that_no_card_has_is_refused(rolls, capsys):
    assert main(["odds", "11JJJ", "--rolls", rolls]) == 1
    assert "to 5 rolls" in capsys.readouterr().err
