import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from engine.deck_csv import MAX_BYTES
from engine.registry import GAMES
from server.cli import main
from server.cli.deck_files import DeckOptions
from tests.support.bot_clients import BotClient
from tests.support.ssh_client import server_process


def lastcall(*words, **how):
    return subprocess.run([sys.executable, "-m", "server", *words], capture_output=True, text=True, **how)


def builtin(name):
    return GAMES[name].write_deck(GAMES[name].builtin_deck())


def refusal(path, capsys):
    assert main(["deck", "check", "chance", str(path)]) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and str(path) in err
    return err


@pytest.mark.parametrize("name", GAMES)
def test_an_exported_deck_is_the_built_in_one_and_passes_the_check(name):
    exported = lastcall("deck", "export", name)
    assert GAMES[name].read_deck(exported.stdout.encode()) == GAMES[name].builtin_deck()
    checked = lastcall("deck", "check", name, "/dev/stdin", input=exported.stdout)
    assert (exported.returncode, checked.returncode, checked.stderr) == (0, 0, "")


def test_the_check_shows_each_last_chance_cards_odds(tmp_path, capsys):
    path = tmp_path / "mine.csv"
    path.write_text("faces,rolls,payoff\n11JJJ,3,3000\n12345,4,2100\n")
    assert main(["deck", "check", "chance", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert any("11JJJ" in line and "14.30%" in line for line in lines)
    assert any("12345" in line and "31.08%" in line for line in lines)


@pytest.mark.parametrize("name", GAMES)
def test_a_deck_as_a_spreadsheet_saves_it_checks_like_a_clean_one(name, tmp_path, capsys):
    rows = [";".join(reversed(line.split(","))) for line in builtin(name).swapcase().splitlines()]
    (tmp_path / "saved.csv").write_bytes("\r\n;;\r\n".join(["Zoë's cards", *rows]).encode("utf-16"))
    (tmp_path / "clean.csv").write_text(builtin(name))
    assert main(["deck", "check", name, str(tmp_path / "clean.csv")]) == 0
    clean = capsys.readouterr().out
    assert main(["deck", "check", name, str(tmp_path / "saved.csv")]) == 0
    assert capsys.readouterr().out == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("faces,rolls,payoff\n11JJJ,3,3000\n12345,4,$2,600\n", "Row 3: the comma"),
        (builtin("stand"), "header"),
        ("x" * (MAX_BYTES + 1), "128 KiB"),
    ],
    ids=["ambiguous", "the other game's", "oversized"],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(content, cause, tmp_path, capsys):
    (tmp_path / "mine.csv").write_text(content)
    assert cause in refusal(tmp_path / "mine.csv", capsys)


def test_a_missing_file_or_a_folder_gets_one_line(tmp_path, capsys):
    assert "No such file" in refusal(tmp_path / "absent.csv", capsys)
    assert "directory" in refusal(tmp_path, capsys)


def test_a_file_that_never_ends_or_never_begins_is_not_waited_for(tmp_path, capsys):
    os.mkfifo(tmp_path / "pipe")
    assert "empty" in refusal(tmp_path / "pipe", capsys)
    assert "128 KiB" in refusal("/dev/zero", capsys)


def test_a_deck_option_replaces_that_games_deck_alone(tmp_path):
    (tmp_path / "mine.csv").write_text("faces,rolls,payoff\n11JJJ,3,3000\n")
    decks = DeckOptions(chance_deck=str(tmp_path / "mine.csv")).load()
    assert [card.pattern for card in decks["chance"].cards] == ["11JJJ"]
    assert decks["stand"] == GAMES["stand"].builtin_deck()


async def test_a_server_deals_from_the_deck_files_that_it_was_given(tmp_path):
    (tmp_path / "chance.csv").write_text("Pays;Pattern;Rolls\n$7,700;66jjj;5\n", "utf-16")
    (tmp_path / "stand.csv").write_text("card,count\nreorder,25\n")
    flags = ("--chance-deck", str(tmp_path / "chance.csv"), "--stand-deck", str(tmp_path / "stand.csv"))
    views = {}
    async with server_process(tmp_path, *flags) as (_, port):
        for game in GAMES:
            program = await BotClient.start(SimpleNamespace(port=port), f"play {game}")
            views[game] = (await program.next("update"))["view"]
            program.connection.abort()
    assert views["chance"]["board"]["card"] == {"faces": [6, 6, 0, 0, 0], "rolls": 5, "payoff": 7_700}
    assert views["chance"]["card_count"] == 1
    assert views["stand"]["draft"] == [["REORDER"] * 3] * 6


@pytest.mark.parametrize("command", ["serve --port 0", "play"])
def test_a_bad_deck_file_stops_a_room_before_it_opens(command, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("card,count\nNOPW,25\n")
    assert main([*command.split(), "--stand-deck", "mine.csv"]) == 1
    assert 'mine.csv: Row 2: there is no card called "NOPW"' in capsys.readouterr().err
    assert os.listdir() == ["mine.csv"]
