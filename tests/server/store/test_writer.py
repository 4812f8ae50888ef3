import asyncio
import resource
import sqlite3
import threading
from contextlib import closing, contextmanager
from functools import partial

import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.store import Sanction
from server.store import writer
from tests.support.matches import saved_table_of
from tests.support.store_builders import (
    account,
    begin,
    finished,
    holding_the_write_lock,
    ignore,
    played,
    register,
    sql,
    until,
)
from tests.support.stored_tables import live_tables


@contextmanager
def full_disk(store, monkeypatch):
    """The limit is set on the writer's own thread, since its connection is not to be shared."""
    commit, pages = writer.commit, 1  # SQLite takes too small a limit to mean the present size.

    def limited(db, batch):
        db.execute(f"PRAGMA max_page_count = {pages}")
        return commit(db, batch)

    monkeypatch.setattr(writer, "commit", limited)
    try:
        yield
    finally:
        pages = 1_000_000


@contextmanager
def failing_disk(store, _):
    """The kernel refuses to let the WAL grow, which SQLite reports as an I/O error."""
    ((_, _, file),) = store._data_dir.reading.execute("PRAGMA database_list")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with open(f"{file}-wal", "rb") as wal:
        resource.setrlimit(resource.RLIMIT_FSIZE, (wal.seek(0, 2) + 100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_each_callback_comes_in_order_on_the_loop_once_others_can_read_its_move(store, folder):
    record, heard = played(moves=30), []
    begin(store, record, moves=0)

    def done(number):
        heard.append((number, threading.get_ident(), sql(folder, "SELECT count(*) >= ? FROM moves", number)))

    for number, move in enumerate(record.moves, 1):
        store.add_move(record.id, number, move, partial(done, number))
    assert heard == []
    await store.flush()
    assert heard == [(number, threading.get_ident(), [(1,)]) for number in range(1, 31)]


async def test_the_callbacks_of_one_large_commit_are_spread_over_turns_of_the_loop(store, folder):
    record, heard, loop = played(moves=100), [], asyncio.get_running_loop()
    begin(store, record, moves=0)

    def done(number):
        heard.append(number)
        loop.call_soon(heard.append, "a later turn")

    with holding_the_write_lock(folder):
        for number, move in enumerate(record.moves, 1):
            store.add_move(record.id, number, move, partial(done, number))
    await store.flush()
    assert [one for one in heard if one != "a later turn"] == list(range(1, 101))
    assert heard.index("a later turn") <= 64


async def test_commits_are_synced_to_a_write_ahead_log(store):
    assert store._data_dir.writing.execute("PRAGMA fullfsync").fetchall() == [(1,)]
    assert store._data_dir.writing.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchall() == [
        ("wal", 2)
    ]


async def test_moves_that_queue_up_share_one_statement_and_one_wake_up(store, folder, monkeypatch):
    record, statements, wakings, loop = played(moves=100), [], [], asyncio.get_running_loop()
    begin(store, record, moves=0)
    await store.flush()
    wake = loop.call_soon_threadsafe
    monkeypatch.setattr(loop, "call_soon_threadsafe", lambda *call: (wakings.append(call), wake(*call)))
    store._data_dir.writing.set_trace_callback(lambda statement: statements.append(statement.split()[0]))
    heard = []
    with holding_the_write_lock(folder):
        store.drop_table("NONE")
        await until(lambda: statements)
        for number, move in enumerate(record.moves, 1):
            store.add_move(record.id, number, move, partial(heard.append, number))
    await until(lambda: len(heard) == 100)
    assert statements[statements.index("COMMIT") + 1 :] == ["INSERT"]
    assert [len(call[1]) for call in wakings if call[0].__name__ == "_take_reports"] == [1, 100]


async def test_a_callback_that_raises_is_logged_without_its_seed_and_harms_no_other(store, caplog):
    record, heard = played(moves=0), []

    def careless():
        raise ValueError(record)

    store.open_match(saved_table_of(record), record, careless)
    store.walk_out(record.id, (0,), partial(heard.append, "next"))
    await store.flush()
    assert heard == ["next"]
    assert "store_callback_failed" in caplog.text and "ValueError" in caplog.text and "careless" in caplog.text
    assert record.seed not in caplog.text


@pytest.mark.parametrize(("trouble", "cause"), [(full_disk, "SQLITE_FULL"), (failing_disk, "SQLITE_IOERR")])
async def test_writes_wait_out_a_bad_disk_and_none_is_lost(trouble, cause, store, open_store, caplog, monkeypatch):
    live, done, heard, disk_states, attempts = played("stand", moves=200), played(), [], [], []
    store.watch_disk(disk_states.append)
    register(store, "ada", "lín")
    saved = begin(store, live, "LIVE", moves=0)
    await store.flush()
    commit = writer.commit
    monkeypatch.setattr(writer, "commit", lambda *batch: (attempts.append(1), commit(*batch))[1])
    with trouble(store, monkeypatch):
        store.end_match(saved_table_of(done), done, heard.append)
        for number, move in enumerate(live.moves, 1):
            store.add_move(live.id, number, move, partial(heard.append, number))
        await until(lambda: store.failing and len(attempts) >= 4)
        assert disk_states == [True] and 200 not in heard
        assert store.account("id-ada").name == "ada"
    await store.flush()
    assert (disk_states, store.failing) == ([True, False], False)
    assert sorted(heard[0].values()) == [-11, 11] and heard[1:] == list(range(1, 201))
    assert [line.split()[0] for line in caplog.messages] == ["store_failing", "store_recovered"]
    assert cause in caplog.text
    await store.close()
    store = open_store()
    assert live_tables(store) == [(saved, live)]
    assert store.player_stats("id-ada")[0].played == 1


async def test_writes_wait_for_another_program_that_holds_the_lock(store, folder):
    with holding_the_write_lock(folder):
        register(store, "ada")
        await until(lambda: store.failing)
        disk_states = []
        store.watch_disk(disk_states.append)
    await store.flush()
    assert (disk_states, store.account("id-ada")) == ([True, False], account("ada"))


async def test_a_commit_that_took_effect_but_was_reported_as_failed_is_safe_to_repeat(store, folder, monkeypatch):
    commit, seen = writer.commit, []

    def commit_twice(db, batch):
        first = commit(db, batch)
        once = list(db.iterdump())
        seen.append(commit(db, batch) == first and sorted(db.iterdump()) == sorted(once))
        return first

    monkeypatch.setattr(writer, "commit", commit_twice)
    with holding_the_write_lock(folder):
        register(store, "ada", "lín", "laptop")
        store.link_key("key-laptop", "id-ada", ignore)
        store.save_sanction(Sanction("ban", "a", None), ignore)
        store.end_match(begin(store, played(), moves=9), played(), ignore)
        begin(store, played("stand", moves=9), "LIVE")
        store.walk_out("stand-1", (1,), ignore)
    await store.flush()
    assert seen and all(seen)
    assert len(store.history("id-ada", 5)) == len(live_tables(store)) == 1


IMPOSSIBLE = {
    "a name that is taken": lambda store, done: store.save_account(account("ADA"), "other", done),
    "a key for no account": lambda store, done: store.link_key("key-ada", "id-nobody", done),
    "a move of no match": lambda store, done: store.add_move("none", 1, played(moves=9).moves[0], done),
    "another first move": lambda store, done: store.add_move(
        "chance-1", 1, replace(played(moves=9).moves[0], words="other"), done
    ),
    "text that is not Unicode": lambda store, done: store.save_sanction(Sanction("ban", "\udcff", None), done),
    "an end with no ending": lambda store, done: store.end_match(
        saved_table_of(played(moves=9)), played(moves=9), done
    ),
}


@pytest.mark.parametrize("write", IMPOSSIBLE)
async def test_a_write_that_can_never_succeed_is_logged_and_holds_up_no_other(write, store, folder, caplog):
    record, heard = played(moves=9), []
    with holding_the_write_lock(folder):
        register(store, "ada")
        saved = begin(store, record, moves=0)
        for number, move in enumerate(record.moves, 1):
            store.add_move(record.id, number, move, partial(heard.append, number))
            if number == 4:
                IMPOSSIBLE[write](store, partial(heard.append, "impossible"))
    await store.flush()
    assert heard == list(range(1, 10))
    assert (live_tables(store), store.account_of_key("key-ada")) == ([(saved, record)], account("ada"))
    assert caplog.text.count("store_write_rejected") == 1 and record.seed not in caplog.text


async def test_closing_saves_what_callbacks_queue_and_leaves_one_database_file(store, open_store, folder):
    store.save_account(account("ada"), None, lambda: register(store, "lin"))
    await store.close()
    assert sorted(file.name for file in folder.iterdir()) == ["lastcall.db", "lastcall.lock"]
    assert open_store().account("id-lin") == account("lin")


async def test_closing_gives_up_on_a_full_disk_and_lets_go_of_the_folder(store, open_store, caplog, monkeypatch):
    monkeypatch.setattr(writer, "CLOSING_SECONDS", 0.05)
    heard = []
    store._data_dir.writing.execute("PRAGMA max_page_count = 1")
    store.save_sanction(Sanction("ban", "a", None, "x" * 50_000), partial(heard.append, "saved"))
    waiting = asyncio.create_task(store.flush())
    await until(lambda: store.failing)
    await store.close()
    with pytest.raises(Refused, match="closed before everything was written"):
        await waiting
    assert heard == [] and "store_closed_with_writes_unsaved" in caplog.text
    assert open_store().sanctions() == []


async def test_a_closed_store_refuses_reads_and_logs_writes(store, caplog):
    await store.close()
    register(store, "ada")
    assert "store_write_after_close" in caplog.text
    with pytest.raises(Refused):
        store.account("id-ada")


async def test_a_long_read_by_another_program_holds_up_no_write(store, folder):
    with closing(sqlite3.connect(folder / "lastcall.db", isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM matches").fetchall()
        store.save_sanction(Sanction("ban", "a", None, "x" * 5_000_000), ignore)  # Enough to ask for a checkpoint.
        store.end_match(saved_table_of(finished("one", "ada", "lin")), finished("one", "ada", "lin"), ignore)
        await store.flush()
        assert store.record("one", None) is not None
        assert other.execute("SELECT * FROM matches").fetchall() == []
