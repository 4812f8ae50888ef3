import asyncio

import pytest
from msgspec.structs import replace

from server.cli import main
from server.store import SqliteStore, pruning
from tests.engine.lobby.test_tournaments import made, play_round, shown
from tests.support.lobby import LobbyHarness
from tests.support.matches import saved_table_of
from tests.support.store_builders import finished, ignore, sql

GUEST, PROGRAM, ACCOUNT = "guest:1", "program:1", "account:1"
LONG_AGO, FAR_AHEAD = 1_000_000_000, 9_000_000_000


def keep(store, match_id, people, ended=LONG_AGO):
    record = finished(match_id, "ada", "bob", rated=False)
    record = replace(record, ending=replace(record.ending, at=ended))
    store.end_match(replace(saved_table_of(record), people=people), record, ignore)


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store = SqliteStore(tmp_path / "data")
    keep(store, "guest", ("guest:2", None))
    keep(store, "program", (GUEST, PROGRAM))
    keep(store, "mixed", (GUEST, ACCOUNT))
    keep(store, "recent", (GUEST, None), FAR_AHEAD)
    await store.flush()
    yield store
    await store.close()


def column(tmp_path, query):
    return {value for (value,) in sql(tmp_path / "data", query)}


async def test_a_dry_run_counts_what_a_real_one_removes(store, tmp_path, capsys):
    assert main(["prune", "--older-than", "30", "--dry-run"]) == 0
    counted = capsys.readouterr().out
    assert counted.startswith("Would remove 2 matches")
    assert len(column(tmp_path, "SELECT id FROM matches")) == 4
    assert main(["prune", "--older-than", "30"]) == 0
    assert capsys.readouterr().out == counted.replace("Would remove", "Removed")
    assert column(tmp_path, "SELECT id FROM matches") == {"mixed", "recent"}
    for table in ("history", "careers"):
        assert column(tmp_path, f"SELECT person FROM {table}") == {GUEST, ACCOUNT}


async def test_the_server_goes_on_writing_between_its_batches(store, tmp_path):
    for number in range(2 * pruning.BATCH):
        keep(store, f"old{number}", (f"guest:{number}", None))
    await store.flush()
    batches, removed = pruning.prune(tmp_path / "data", LONG_AGO + 1, dry_run=False), []
    while batch := await asyncio.to_thread(next, batches, None):
        removed.append(batch.matches)
        keep(store, f"new{len(removed)}", (ACCOUNT, GUEST))
        await store.flush()
    assert removed == [pruning.BATCH, pruning.BATCH, 2]
    assert [entry.id for entry in store.history(ACCOUNT, 9)] == ["new3", "new2", "new1", "mixed"]
    assert not sql(tmp_path / "data", "PRAGMA foreign_key_check")


@pytest.mark.parametrize(("version", "words"), [(1, "older Last Call"), (99, "newer Last Call")])
async def test_a_database_of_another_version_is_left_alone(store, tmp_path, capsys, version, words):
    sql(tmp_path / "data", f"PRAGMA user_version = {version}")
    assert main(["prune", "--older-than", "0"]) == 1
    assert words in capsys.readouterr().err
    assert len(column(tmp_path, "SELECT id FROM matches")) == 4


async def test_a_tournament_of_guests_keeps_its_standings_when_its_matches_are_pruned(tmp_path):
    room = LobbyHarness(tmp_path, pace=1)
    organiser, code = made(room)
    guests = [room.arrive(name, guest=True) for name in ("ada", "bob", "cyd")]
    for guest in guests:
        guest.join(code)
    organiser.tournaments().start()
    await room.wait()
    await play_round(room, code, guests)
    points = [(row.name, row.points, row.games) for row in shown(room, code).standings]
    assert sum(batch.matches for batch in pruning.prune(tmp_path, FAR_AHEAD, dry_run=False)) == 1
    await room.restart()
    assert [(row.name, row.points, row.games) for row in shown(room, code).standings] == points
    await room.close()
