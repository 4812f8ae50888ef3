import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records import codec
from engine.lobby.records.record import RECORD_VERSION
from server.store import matches, schema
from tests.support.store_builders import begin, end, ignore, played, register, sql
from tests.support.stored_tables import live_tables


def add_mottos(db):
    db.execute("CREATE TABLE mottos (account TEXT REFERENCES accounts (id), motto TEXT)")


def fill_mottos(db):
    db.execute("INSERT INTO mottos SELECT id, 'I am ' || name FROM accounts")


def rebuild_tables(db):
    ((definition,),) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'tables'").fetchall()
    db.execute(definition.replace("tables", "rebuilt"))
    db.execute("INSERT INTO rebuilt SELECT * FROM tables")
    db.execute("DROP TABLE tables")
    db.execute("ALTER TABLE rebuilt RENAME TO tables")


def shout(document):
    for move in document["moves"]:
        move["words"] = move.get("words", "") + "!"
    return document


def shouted(record, version):
    return replace(record, version=version, moves=tuple(replace(move, words=f"{move.words}!") for move in record.moves))


async def test_later_steps_run_in_order_and_once(store, open_store, folder, monkeypatch):
    register(store, "ada")
    saved = begin(store, played(moves=5))
    await store.close()
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, add_mottos, fill_mottos, rebuild_tables))
    for _ in range(2):
        store = open_store()
        assert live_tables(store) == [(saved, played(moves=5))]
        await store.close()
    assert sql(folder, "SELECT motto FROM mottos") == [("I am ada",)]
    assert sql(folder, "PRAGMA user_version") == [(len(schema.STEPS),)]


@pytest.mark.parametrize("statement", ["SELECT * FROM nowhere", "DELETE FROM accounts"])
async def test_a_step_that_fails_undoes_the_steps_before_it(statement, store, open_store, folder, monkeypatch):
    register(store, "ada")
    await store.close()
    before = (folder / "lastcall.db").read_bytes()
    with monkeypatch.context() as later:
        later.setattr(schema, "STEPS", (*schema.STEPS, add_mottos, lambda db: db.execute(statement)))
        with pytest.raises(Refused, match=r"cannot be brought to schema version \d+, and is as it was"):
            open_store()
    assert (folder / "lastcall.db").read_bytes() == before
    assert open_store().account("id-ada").name == "ada"


async def test_every_table_is_probed_at_start_up(store, folder):
    assert {name for (name,) in sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")} == {*schema.TABLES}


def test_every_record_version_has_its_upgrade():
    assert len(codec.UPGRADES) + 1 == RECORD_VERSION


async def test_a_finished_record_is_upgraded_as_it_is_read_and_stays_as_stored(store, monkeypatch):
    await end(store, played())
    with monkeypatch.context() as later:
        later.setattr(codec, "UPGRADES", (*codec.UPGRADES, shout))
        matches._decoded.cache_clear()
        assert store.record("chance-1", None) == shouted(played(), RECORD_VERSION + 1)
    matches._decoded.cache_clear()
    assert store.record("chance-1", None) == played()


async def test_a_live_match_is_upgraded_once_and_its_later_moves_never(store, monkeypatch):
    record = played(moves=5)
    saved = begin(store, record)
    await store.flush()
    monkeypatch.setattr(codec, "UPGRADES", (*codec.UPGRADES, shout))
    upgraded = shouted(record, RECORD_VERSION + 1)
    assert live_tables(store) == [(saved, upgraded)]
    store.add_move(record.id, 6, record.moves[0], ignore)
    await store.flush()
    assert live_tables(store) == [(saved, replace(upgraded, moves=(*upgraded.moves, record.moves[0])))]


async def test_a_live_match_that_cannot_be_upgraded_is_set_aside_as_it_was(store, folder, monkeypatch):
    begin(store, played(moves=5))
    await store.flush()
    before = sql(folder, "SELECT opening, move FROM tables JOIN moves USING (match_id)")
    monkeypatch.setattr(codec, "UPGRADES", (*codec.UPGRADES, shout, lambda document: document["missing"]))
    assert live_tables(store) == []
    await store.flush()
    assert sql(folder, "SELECT opening, move FROM tables JOIN moves USING (match_id) WHERE set_aside NOTNULL") == before
