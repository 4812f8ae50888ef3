"""What the first release stored must open for good. If a test here fails, the code is at fault, not the fixture."""

import shutil
from pathlib import Path

import pytest

from engine.lobby.records.record import replay
from engine.lobby.store import Sanction
from engine.registry import GAMES
from server.cli import main
from server.cli.record_files import load_record
from tests.support.store_builders import account, end, finished, sql, standing
from tests.support.stored_tables import live_tables

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests/fixtures/version1"
FIRST_GAMES = ("chance", "stand")


@pytest.fixture
async def old(open_store, folder):
    folder.mkdir()
    shutil.copy(FIXTURES / "lastcall.db", folder)
    return open_store()


async def test_its_schema_ends_up_as_a_new_databases(old, open_store, folder, tmp_path):
    open_store(tmp_path / "new")
    definitions = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(folder, definitions) == sql(tmp_path / "new", definitions)


async def test_its_people_are_there(old):
    assert old.account_of_key("key-laptop") == account("ada", settings={"named": True}, ignored={"id-troll": "troll"})
    assert old.keys_of("id-ada") == ["key-ada", "key-laptop"]
    assert old.account_named("lín") == account("lín")
    assert old.sanctions() == [Sanction("ban", "192.0.2.0/24", 2_000_000_000, "flooding")]


async def test_its_tables_come_back_with_the_same_dice(old):
    tables = {saved.code: record for saved, record in live_tables(old)}
    assert list(tables) == ["WAIT", "CHANCE", "STAND"]
    assert tables.pop("WAIT") is None and tables["STAND"].walked_out == (1,)
    for record in tables.values():
        draws = [match.draws for match in replay(GAMES[record.game], record)]
        assert len(draws) == 41 and draws == [record.draws, *(move.draws for move in record.moves)]


async def test_its_finished_matches_are_whole_and_its_ratings_go_on(old):
    for game in FIRST_GAMES:
        assert old.record(f"{game}-1", "id-ada") == load_record(FIXTURES / f"{game}.json")
        assert sorted(standing(old, person, game).rating for person in ("id-ada", "id-lín")) == [947, 1053]
    assert old.record("stand-1", None) is None
    assert [line.id for line in old.history("id-lín", 5)] == ["stand-1", "chance-1"]
    first, second = sorted(("ada", "lín"), key=lambda name: -standing(old, f"id-{name}").rating)
    assert await end(old, finished("new", first, second)) == {0: 8, 1: -8}


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_its_record_files_verify(game, capsys):
    assert main(["verify", str(FIXTURES / f"{game}.json")]) == 0
    assert capsys.readouterr().out.startswith("Verified")
