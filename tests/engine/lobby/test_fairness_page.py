"""The script in docs/fairness.md, run with nothing of ours to import, against matches played at a table."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from engine.lobby.records.codec import record_json
from engine.lobby.records.record import replay
from engine.registry import GAMES
from server.cli.record_files import load_record

ROOT = Path(__file__).parents[3]
(SCRIPT,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/fairness.md").read_text("utf-8"), re.DOTALL)


def run(file):
    return subprocess.run([sys.executable, "-I", "-S", "-c", SCRIPT, file], capture_output=True, text=True)


def deal_as_played(record):
    matches = list(replay(GAMES[record.game], record))
    if record.game == "chance":
        turned = [event.card for match in matches for event in match.events if type(event).__name__ == "CardTurned"]
        cards = [*turned, *matches[-1].state.pile]
        lines = [f"Card: {msgspec.json.encode(card, order='sorted').decode()}" for card in cards]
        return [*lines, f"Banker: seat {matches[0].view(None).banker}"]
    players = matches[len(record.seats)].state.table.players  # Every board is shown, and the rest is set aside.
    return [
        f"Seat {seat} has {player.ability}, and sets aside: {', '.join(sorted(player.unseen))}"
        for seat, player in enumerate(players)
    ]


def check_with_script(file, scratch):
    record, document = load_record(file), json.loads(file.read_text())
    rolls = [(number, move["draws"]) for number, move in enumerate(document["moves"], 1) if "draws" in move]
    assert run(file).stdout.splitlines() == [
        *deal_as_played(record),
        *(f"Move {number}: {' '.join(str(value) for _, value in draws)}" for number, draws in rolls),
        f"Every draw follows from the seal {record.seal}",
    ]
    for where, die in ((f"Move {rolls[-1][0]}", rolls[-1][1][0]), ("Set-up", document["draws"][0])):
        die[1] = die[1] % die[0] + 1
        (scratch / "loaded.json").write_text(json.dumps(document))
        loaded = run(scratch / "loaded.json")
        assert (loaded.returncode, loaded.stderr) == (1, f"{where}: a draw does not follow from the seed.\n")


@pytest.mark.parametrize("game", GAMES)
async def test_it_gives_the_deal_and_the_dice_of_a_match(game, harness, tmp_path):
    ada, lin = await harness.table("ada", "lin", game=game, bots=1, start=False)
    lin.give_words("mellow wind")
    ada.start()
    await harness.play(ada, lin, until=lambda: ada.view.moves >= 20)
    ada.give_words("one")
    lin.give_words("two")
    await harness.play(ada, lin)
    (tmp_path / "match.json").write_text(record_json(ada.finished_record()))
    check_with_script(tmp_path / "match.json", tmp_path)


@pytest.mark.parametrize("game", ["chance", "stand"])
def test_it_does_so_for_a_record_of_version_1(game, tmp_path):
    check_with_script(ROOT / f"tests/fixtures/version1/{game}.json", tmp_path)
