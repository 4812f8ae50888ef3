import errno
import os
import resource

import pytest

from server.cli import main
from server.store import SqliteStore, backup
from tests.server.store.busy_room import busy_room, check_holds
from tests.support.store_builders import register, sql, wreck_page


@pytest.fixture
async def data(tmp_path, monkeypatch):
    """The default data folder, of a server that has stopped."""
    monkeypatch.chdir(tmp_path)
    store = SqliteStore(tmp_path / "data")
    register(store, "ada")
    await store.close()
    return tmp_path / "data"


def refusal(capsys, *words):
    before = sorted(os.listdir())
    assert main(["backup", *words]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), sorted(os.listdir())) == ("", 1, before)
    return err


async def test_backups_taken_while_games_go_on_restore_to_all_that_was_safe_before_each(tmp_path):
    lines, copies = [], {}
    with busy_room(tmp_path / "live", "a") as room:
        for number in range(3):
            lines += [room.stdout.readline() for _ in range(150)]
            (tmp_path / str(number)).mkdir()
            assert main(["backup", str(tmp_path / f"{number}.db"), "--data-dir", str(tmp_path / "live")]) == 0
            copies[tmp_path / str(number)] = list(lines)
        assert room.poll() is None
    for folder, safe in copies.items():
        folder.with_suffix(".db").rename(folder / "lastcall.db")
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
        store = SqliteStore(folder)
        check_holds(store, safe)
        register(store, "kim")
        await store.close()
        assert sql(folder, "SELECT count(*) FROM accounts") == [(3,)]


@pytest.mark.parametrize("hard_links", [True, False])
def test_the_copy_is_one_private_file(hard_links, data, tmp_path, capsys, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not hard_links:
        monkeypatch.setattr(os, "link", unsupported)
    assert main(["backup", "lastcall.db"]) == 0
    assert capsys.readouterr().out.startswith("Backed up to lastcall.db (")
    assert sql(tmp_path, "SELECT name, journal_mode FROM accounts, pragma_journal_mode") == [("ada", "delete")]
    assert sorted(os.listdir()) == ["data", "lastcall.db"]
    assert os.stat("lastcall.db").st_mode & 0o777 == 0o600


@pytest.mark.parametrize("target", ["old.db", "data/lastcall.db", "dangling", "."])
def test_nothing_is_overwritten(target, data, tmp_path, capsys):
    (tmp_path / "old.db").write_text("last week")
    (tmp_path / "dangling").symlink_to("nowhere")
    assert "exists already" in refusal(capsys, target)
    assert (tmp_path / "old.db").read_text() == "last week"


def test_a_file_that_appears_during_the_copy_is_not_overwritten(data, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(backup, "_sync", lambda _: (tmp_path / "copy.db").write_text("theirs"))
    assert main(["backup", "copy.db"]) == 1
    assert (tmp_path / "copy.db").read_text() == "theirs"


def test_a_missing_folder_on_either_side_is_named(data, capsys):
    assert "There is no lastcall.db in elsewhere" in refusal(capsys, "copy.db", "--data-dir", "elsewhere")
    assert "nowhere/copy.db: No such file or directory" in refusal(capsys, "nowhere/copy.db")


def test_a_disk_that_fills_up_leaves_no_half_file(data, capsys):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, ((data / "lastcall.db").stat().st_size - 5000, before[1]))
    try:
        assert "Cannot copy" in refusal(capsys, "copy.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_damaged_or_foreign_database_is_not_passed_off_as_a_backup(data, capsys):
    wreck_page(data, "keys")
    assert "is damaged" in refusal(capsys, "copy.db")
    (data / "lastcall.db").write_text("Dear diary,\n" * 50)
    assert "is not a Last Call database" in refusal(capsys, "copy.db")
