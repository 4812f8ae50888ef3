import pytest
from msgspec.structs import replace

from engine.lobby.store import Sanction
from engine.lobby.views import LeaderboardRow, PlayerStats
from tests.support.matches import saved_table_of
from tests.support.store_builders import (
    account,
    begin,
    end,
    finished,
    holding_the_write_lock,
    ignore,
    played,
    register,
    standing,
)
from tests.support.stored_tables import live_tables


async def test_an_account_is_found_by_id_key_and_name_after_a_restart(store, open_store):
    ada = account("Ada", settings={"coach": True, "pace": 2}, ignored={"id-troll": "troll"})
    store.save_account(ada, "key", ignore)
    await store.close()
    store = open_store()
    assert store.account("id-Ada") == store.account_of_key("key") == store.account_named("ada") == ada
    assert store.account("key") is store.account_of_key("ada") is store.account_named("Ada") is None


async def test_saving_an_account_never_takes_another_accounts_key(store):
    register(store, "ada")
    store.save_account(account("lin"), "key-ada", ignore)
    await store.flush()
    assert (store.keys_of("id-ada"), store.keys_of("id-lin")) == (["key-ada"], [])


async def test_an_account_is_saved_as_it_was_when_asked(store, folder):
    ada = account("ada", settings={"coach": True})
    with holding_the_write_lock(folder):
        store.save_account(ada, None, ignore)
        ada.settings["coach"] = False
    await store.flush()
    assert store.account("id-ada").settings == {"coach": True}


@pytest.mark.parametrize("text", ["'); DROP TABLE accounts; --", '"]\\', "007", "1e3", "a\0b", "%_", "\x1b[2J\n☘🎲"])
async def test_what_people_type_stays_text(text, store):
    store.save_account(replace(account("ada"), name=text, name_key=text), "key", ignore)
    store.save_sanction(Sanction("ban", text, None, text), ignore)
    live = played(moves=1)
    live = replace(live, moves=(replace(live.moves[0], words=text),))
    saved = begin(store, live, "LIVE")
    done = finished("done", text, "lin")
    store.end_match(replace(saved_table_of(done), people=("id-ada", "id-lin")), done, ignore)
    await store.flush()
    assert store.account_named(text).name == standing(store, "id-ada").name == text
    assert store.sanctions() == [Sanction("ban", text, None, text)]
    assert live_tables(store) == [(saved, live)]
    assert store.history("id-ada", 1)[0].winners == (text,)
    assert store.record(text, text) is None


async def test_a_key_that_leaves_an_account_with_another_key_takes_nothing_along(store):
    register(store, "ada", "lin", "kim")
    await end(store, finished("one", "ada", "kim"))
    store.link_key("spare", "id-ada", ignore)
    store.link_key("key-ada", "id-lin", ignore)
    await store.flush()
    assert (store.keys_of("id-ada"), store.keys_of("id-lin")) == (["spare"], ["key-lin", "key-ada"])
    assert (len(store.history("id-ada", 5)), len(store.history("id-lin", 5))) == (1, 0)


async def test_linking_a_key_to_its_own_account_changes_nothing(store):
    register(store, "ada")
    store.link_key("key-ada", "id-ada", ignore)
    await store.flush()
    assert store.account_of_key("key-ada") == account("ada")


async def test_the_last_key_takes_the_history_and_the_better_founded_rating_along(store):
    register(store, "ada", "laptop", "kim")
    await end(store, finished("a", "ada", "kim"))
    await end(store, finished("b", "kim", "laptop"), private=True)
    await end(store, finished("c", "kim", "laptop"))
    await end(store, finished("d", "laptop", "kim", game="stand"))
    founded = store.player_stats("id-laptop")[0].standing.rating
    store.link_key("key-laptop", "id-ada", ignore)
    await store.flush()
    assert [line.id for line in store.history("id-ada", 9)] == ["d", "c", "b", "a"]
    assert store.record("b", "id-ada") is not None
    assert store.player_stats("id-ada") == [
        PlayerStats("chance", 3, 1, LeaderboardRow("ada", founded, 3, 1, True)),
        PlayerStats("stand", 1, 1, LeaderboardRow("ada", 1011, 1, 1, True)),
    ]
    assert (store.account_named("laptop"), store.player_stats("id-laptop"), store.history("id-laptop", 9)) == (
        None,
        [],
        [],
    )


async def test_a_match_between_two_accounts_counts_once_when_they_merge(store):
    register(store, "ada", "laptop")
    await end(store, finished("both", "ada", "laptop"))
    store.link_key("key-laptop", "id-ada", ignore)
    await store.flush()
    assert store.player_stats("id-ada") == [PlayerStats("chance", 1, 1, LeaderboardRow("ada", 1011, 1, 1, True))]


async def test_a_match_in_play_follows_an_account_through_two_merges(store):
    register(store, "phone", "laptop", "ada", "kim")
    record = finished("one", "phone", "kim")
    begin(store, record)
    store.link_key("key-phone", "id-laptop", ignore)
    store.link_key("key-phone", "id-ada", ignore)
    store.link_key("key-laptop", "id-ada", ignore)
    store.save_account(account("phone"), None, ignore)
    await store.flush()
    assert store.account("id-phone") is None
    assert live_tables(store)[0][0].people == ("id-ada", "id-kim")
    await end(store, record)
    assert store.player_stats("id-ada") == [PlayerStats("chance", 1, 1, LeaderboardRow("ada", 1011, 1, 1, True))]


async def test_nobody_is_rated_against_themselves(store):
    register(store, "ada", "laptop")
    store.link_key("key-laptop", "id-ada", ignore)
    assert await end(store, finished("both", "ada", "laptop")) == {}
    assert store.player_stats("id-ada") == [PlayerStats("chance", 1, 1, None)]


async def test_sanctions_are_replaced_lifted_and_kept_over_a_restart(store, open_store):
    for sanction in (Sanction("ban", "a", 5), Sanction("mute", "a", None), Sanction("ban", "a", 9, "again")):
        store.save_sanction(sanction, ignore)
    await store.close()
    store = open_store()
    assert store.sanctions() == [Sanction("mute", "a", None), Sanction("ban", "a", 9, "again")]
    store.lift_sanction("mute", "a", ignore)
    await store.flush()
    assert store.sanctions() == [Sanction("ban", "a", 9, "again")]
