import pytest

from engine.game import Refused
from tests.support.store_builders import begin, end, finished, played, register, sql, wreck_page
from tests.support.stored_tables import live_tables

THIRD_MOVE = "WHERE match_id = 'chance-1' AND number = 3"
DAMAGE = {
    f"UPDATE moves SET move = 'garbage' {THIRD_MOVE}": "Move 3 is damaged.",
    f"UPDATE moves SET move = CAST(x'fffe00' AS TEXT) {THIRD_MOVE}": "Move 3 is damaged.",
    f"UPDATE moves SET move = replace(move, '\"seat\":', '\"seat\":1') {THIRD_MOVE}": "Move 3 is damaged.",
    f"UPDATE moves SET move = (SELECT move FROM moves WHERE match_id = 'chance-1' LIMIT 1) {THIRD_MOVE}": "Move 3 is",
    f"DELETE FROM moves {THIRD_MOVE}": "Move 3 is missing.",
    "UPDATE tables SET opening = replace(opening, 'seven', 'eight') WHERE code = 'HURT'": "opening is damaged",
    "UPDATE tables SET opening = NULL WHERE code = 'HURT'": "opening is damaged",
    "UPDATE tables SET match_id = NULL WHERE code = 'HURT'": "opening is damaged",
    "UPDATE tables SET walked_out = 7 WHERE code = 'HURT'": "walked out is damaged",
    "UPDATE tables SET sheet = replace(sheet, 'false', 'true') WHERE code = 'HURT'": "sheet is damaged",
    "UPDATE tables SET code = CAST(x'ff' AS TEXT) WHERE code = 'HURT'": "sheet is damaged",
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_live_match_is_set_aside_once_and_the_rest_load(damage, store, open_store, folder, caplog):
    hurt, sound = played(moves=5), played("stand", moves=5)
    begin(store, hurt, "HURT")
    saved = begin(store, sound, "FINE")
    await store.close()
    sql(folder, damage)
    moves = sql(folder, "SELECT CAST(move AS BLOB) FROM moves")
    for _ in range(2):
        store = open_store()
        assert live_tables(store) == [(saved, sound)]
        await store.close()
    (line,) = caplog.messages
    assert line.startswith("table_set_aside") and DAMAGE[damage] in line and hurt.seed not in line
    assert sql(folder, "SELECT CAST(move AS BLOB) FROM moves") == moves


async def test_a_wrecked_page_of_moves_costs_only_the_table_that_it_belongs_to(store, open_store, folder, caplog):
    sound = played(moves=5)
    saved = begin(store, sound, "FINE")
    begin(store, played("stand", moves=200), "HURT")
    await store.close()
    file = folder / "lastcall.db"
    data = bytearray(file.read_bytes())
    page = data.rindex(b"stand-1\x00\xbe") // 4096 * 4096  # The key of move 190.
    data[page : page + 4096] = b"\xaa" * 4096
    file.write_bytes(data)
    assert live_tables(open_store()) == [(saved, sound)]
    assert "table=HURT" in caplog.text and "SQLITE_CORRUPT" in caplog.text


@pytest.mark.parametrize(
    "damage",
    [
        "'garbage'",
        "substr(record, 1, 200)",
        "substr(record, 1, 200) || 'x' || substr(record, 202)",
        "(SELECT record FROM matches WHERE id = 'sound')",
    ],
)
async def test_a_damaged_finished_record_is_refused_and_its_history_still_shows(damage, store, folder):
    await end(store, finished("hurt", "ada", "lin"))
    await end(store, finished("sound", "ada", "lin"))
    sql(folder, f"UPDATE matches SET record = {damage} WHERE id = 'hurt'")
    with pytest.raises(Refused, match="record of that match is damaged"):
        store.record("hurt", None)
    assert store.record("sound", None) == finished("sound", "ada", "lin")
    assert [line.id for line in store.history("id-ada", 10)] == ["sound", "hurt"]


async def test_a_read_of_a_wrecked_page_is_refused_without_a_path(store, open_store, folder):
    register(store, "ada", "lin")
    await end(store, finished("one", "ada", "lin"))
    await store.close()
    wreck_page(folder, "leaderboard")
    store = open_store()
    with pytest.raises(Refused, match=r"^The room's records cannot be read just now\.$"):
        store.leaderboard("chance", 10)
    assert store.account("id-ada").name == "ada"
