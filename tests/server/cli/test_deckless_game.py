"""The command line, with a game that has no deck added to the registry."""

import subprocess
import sys
from pathlib import Path

from engine.lobby.records.codec import record_json
from tests.support.lobby import LobbyHarness
from tests.support.third_game import THREE_GAMES

WITH_HEARTS = """
import sys
from engine.registry import GAMES
from tests.support.third_game import HEARTS
GAMES["hearts"] = HEARTS
from server.cli import main
sys.exit(main(sys.argv[1:]))
"""


def lastcall(*words):
    root = Path(__file__).parents[3]
    return subprocess.run([sys.executable, "-c", WITH_HEARTS, *words], capture_output=True, text=True, cwd=root)


def test_it_has_no_deck_option():
    shown = lastcall("serve", "--help").stdout
    assert "--stand-deck" in shown and "--hearts-deck" not in shown


def test_the_deck_command_says_that_it_has_no_deck():
    for words in (("export", "hearts"), ("check", "hearts", __file__)):
        refused = lastcall("deck", *words)
        assert (refused.returncode, refused.stdout) == (1, "") and "Hearts has no deck." in refused.stderr


async def test_its_record_is_verified_with_no_word_of_a_deck(tmp_path):
    harness = LobbyHarness(tmp_path / "data", games=THREE_GAMES)
    (ada,) = await harness.table("ada", game="hearts", bots=1)
    await harness.play(ada)
    (tmp_path / "match.json").write_text(record_json(ada.finished_record()))
    await harness.close()
    verified = lastcall("verify", str(tmp_path / "match.json"))
    assert verified.stdout.startswith("Verified") and "Deck" not in verified.stdout
