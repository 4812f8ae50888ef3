import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from engine.game import Refused
from server.store import SqliteStore
from tests.support.store_builders import account, register, sql, wreck_page


def refusal(folder):
    with pytest.raises(Refused) as refused:
        SqliteStore(folder)
    assert "\n" not in str(refused.value)
    return str(refused.value)


async def test_only_the_owner_can_read_the_files_even_of_a_restored_copy(store, open_store, folder):
    def modes():
        return {file.name: file.stat().st_mode & 0o777 for file in folder.iterdir()}

    private = dict.fromkeys(("lastcall.db", "lastcall.db-wal", "lastcall.db-shm", "lastcall.lock"), 0o600)
    assert (modes(), folder.stat().st_mode & 0o777) == (private, 0o700)
    await store.close()
    (folder / "lastcall.db").chmod(0o644)
    open_store()
    assert modes() == private


async def test_any_folder_name_works(open_store, tmp_path):
    folder = tmp_path / "a b?mode=ro#%41" / "données"
    store = open_store(folder)
    register(store, "ada")
    await store.close()
    assert sql(folder, "SELECT name FROM accounts") == [("ada",)]


async def test_a_second_store_is_refused_and_does_not_loosen_the_lock(store, folder):
    assert refusal(folder) == f"Another Last Call server is using the data folder {folder}."
    program = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    other = subprocess.run([sys.executable, "-c", program, folder / "lastcall.lock"], capture_output=True, text=True)
    assert "database is locked" in other.stderr
    register(store, "ada")
    await store.flush()
    assert store.account("id-ada") == account("ada")


async def test_a_newer_database_is_refused_and_left_untouched_even_after_a_crash(store, folder, tmp_path):
    sql(folder, "PRAGMA user_version = 99")
    crashed = tmp_path / "crashed"
    subprocess.run(["cp", "-r", folder, crashed], check=True)
    files = [crashed / "lastcall.db", crashed / "lastcall.db-wal"]
    before = [file.read_bytes() for file in files]
    assert "from a newer Last Call (schema version 99" in refusal(crashed)
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("statement", ["CREATE TABLE recipes (name)", "PRAGMA user_version = 1", None])
async def test_a_foreign_file_is_refused_and_left_untouched(statement, folder):
    folder.mkdir()
    file = folder / "lastcall.db"
    sql(folder, statement) if statement else file.write_text("Dear diary,\n" * 50)
    before = file.read_bytes(), file.stat().st_mode
    assert refusal(folder) == f"{file} is not a Last Call database."
    assert (file.read_bytes(), file.stat().st_mode) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: os.truncate(folder / "lastcall.db", 10_000),
        lambda folder: wreck_page(folder, "history"),
        lambda folder: sql(folder, "DROP TABLE sanctions"),
        lambda folder: (file := folder / "lastcall.db").write_bytes(file.read_bytes().replace(b"TABLE", b"T\xff\nLE")),
    ],
)
async def test_a_corrupt_file_is_refused_and_the_lock_let_go(damage, store, folder):
    await store.close()
    damage(folder)
    for _ in range(2):
        assert refusal(folder).endswith("Restore it from a backup.")


async def test_a_journal_left_by_a_crash_before_the_switch_to_wal_is_rolled_back(store, open_store, folder, tmp_path):
    register(store, "ada")
    await store.close()
    with closing(sqlite3.connect(folder / "lastcall.db", isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN")
        db.execute("UPDATE accounts SET name = zeroblob(1000000)")
        shutil.copytree(folder, tmp_path / "crashed")
    assert open_store(tmp_path / "crashed").account("id-ada") == account("ada")


async def test_a_file_in_the_place_of_the_folder_is_refused(folder):
    folder.touch()
    assert refusal(folder) == f"Cannot write to the data folder {folder}: it is not a folder."


async def test_an_unwritable_folder_is_refused():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # Root can write anywhere.
        try:
            message = refusal(Path(name))
        finally:
            os.seteuid(user)
    assert message == f"Cannot write to the data folder {name}: Permission denied."
