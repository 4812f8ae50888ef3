"""Deleting an account, checked against every table that the schema has."""

import zlib

import pytest

from engine.game import Refused
from engine.lobby.records.verify import verify
from engine.lobby.session import DELETED_NAME
from engine.lobby.store import Sanction
from engine.lobby.tournaments.views import TournamentPlan
from engine.registry import GAMES
from server.store import deletion
from tests.engine.lobby.test_tournaments import entered, play_round, shown
from tests.support.store_builders import end, finished, ignore, register, sql

NAME = "Zenobia"
HANDLED_APART = {"accounts", "matches", "tables", "moves", "tournaments"}
NOBODYS = {"sanctions", "uptime", "tournament_games", "daily_secret"}


def schema(folder):
    tables = [name for (name,) in sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: sql(folder, "SELECT name, type FROM pragma_table_info(?)", table) for table in tables}


def tables_holding(folder, *words):
    def text(table, value):
        return str(zlib.decompress(value) if table == "matches" and isinstance(value, bytes) else value)

    return {
        table
        for table in schema(folder)
        for row in sql(folder, f"SELECT * FROM {table}")
        if any(word in text(table, value) for value in row for word in words)
    }


async def delete(harness, viewer, name=NAME):
    outcome = []
    viewer.account.delete(name, lambda: outcome.append("deleted"), lambda: outcome.append("lost"))
    await harness.wait()
    assert outcome == ["deleted"]


async def named(harness, name=NAME):
    viewer = harness.arrive(name)
    viewer.account.rename(name)
    await harness.wait()
    return viewer


async def test_every_table_is_somebodys_by_a_known_column_or_is_listed_here(harness):
    for table, columns in schema(harness.folder).items():
        owned = any(column in deletion.OWNER_COLUMNS for column, _ in columns)
        assert owned or table in HANDLED_APART | NOBODYS, f"What does deleting an account do to {table}?"


async def test_nothing_of_the_account_is_left_and_the_others_keep_what_is_theirs(harness):
    zenobia = await named(harness)
    person_id = zenobia.person.id
    zenobia.tournaments().create(TournamentPlan("chance", 1))
    code = zenobia.tournament_view.listing.code
    zenobia.join(code)
    bob, cyd = entered(harness, code, ["bob", "cyd"])
    zenobia.tournaments().start()
    await harness.wait()
    with pytest.raises(Refused, match="seat"):
        zenobia.account.check_deletion()
    await play_round(harness, code, [zenobia, bob, cyd])
    for player in (zenobia, bob, cyd):
        player.leave()
    bob.contacts.follow(person_id, on=True)
    zenobia.contacts.follow(bob.person.id, on=True)
    zenobia.play_bots("chance", ["easy"])
    await harness.play(zenobia)
    zenobia.save_setting("bell", "off")
    await harness.wait()
    for table, columns in schema(harness.folder).items():  # Whatever play has not filled.
        if table not in tables_holding(harness.folder, person_id) | HANDLED_APART | NOBODYS:
            row = [person_id if column in deletion.OWNER_COLUMNS else 1 for column, _ in columns]
            sql(harness.folder, f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    stats, (before,), standings = bob.account.stats(), bob.account.history(9), shown(harness, code).standings

    await delete(harness, zenobia)
    assert tables_holding(harness.folder, person_id, NAME, f"key-{NAME}") == set()
    assert not bob.contacts.followed()
    (after,) = bob.account.history(9)
    assert (bob.account.stats(), after.place, after.rating_change) == (stats, before.place, before.rating_change)
    assert sorted(after.players) == [DELETED_NAME, "bob", "cyd"]
    verify(GAMES, bob.account.record(after.id))
    assert sql(harness.folder, "SELECT count(*) FROM matches") == [(1,)]
    assert [row.points for row in shown(harness, code).standings] == [row.points for row in standings]
    again = harness.arrive(NAME)
    assert (again.me.is_new, again.me.name, again.account.history(9)) == (True, NAME, [])


async def test_it_takes_the_name_and_no_game_that_is_still_going_on(harness):
    zenobia, bob, cyd = await harness.table(NAME, "bob", "cyd", cards=3)
    with pytest.raises(Refused, match="You have a seat"):
        await delete(harness, zenobia)
    zenobia.leave()
    await harness.wait()
    with pytest.raises(Refused, match="that you left"):
        await delete(harness, zenobia)
    await harness.play(bob, cyd)
    with pytest.raises(Refused, match="not your name"):
        await delete(harness, zenobia, "bob")
    zenobia.tournaments().create(TournamentPlan("chance", 1))
    with pytest.raises(Refused, match="is not over"):
        await delete(harness, zenobia)
    assert zenobia.account.history(9)[0].outcome == "walked out"


async def test_a_group_plays_on_without_a_trace_of_the_one_who_opened_its_table(harness):
    zenobia, bob = await harness.table(NAME, "bob", cards=3)
    person_id = zenobia.person.id
    await harness.play(zenobia, bob)
    await delete(harness, zenobia)
    assert tables_holding(harness.folder, person_id, f'"{NAME}"') == set()
    bob.rematch()
    await harness.wait()
    assert [line.name for line in bob.view.group.score] == ["bob"]
    assert tables_holding(harness.folder, person_id, f'"{NAME}"') == set()


async def test_nothing_that_was_on_its_way_brings_the_account_back(harness):
    zenobia = await named(harness)
    person_id, link = zenobia.person.id, zenobia.account.link_code()
    for value in ("on", "off"):
        zenobia.save_setting("bell", value)
    zenobia.account.delete(NAME, ignore, ignore)
    zenobia.save_setting("mouse", "off")
    with pytest.raises(Refused, match="being deleted"):
        harness.arrive(NAME)
    assert not harness.lobby.people.link("another-key", link)
    await harness.wait()
    assert tables_holding(harness.folder, person_id, NAME) == set()


async def test_a_mute_on_one_key_stays_on_all_of_them(harness):
    zenobia = await named(harness)
    harness.lobby.people.link("second", zenobia.account.link_code())
    await harness.wait()
    harness.lobby.sanctions.impose(Sanction("mute", f"key-{NAME}", None), ignore)
    await delete(harness, zenobia)
    await harness.restart()
    for key in (f"key-{NAME}", "second"):
        with pytest.raises(Refused, match="muted"):
            harness.arrive("new", key=key).say("hello")


async def test_a_key_that_was_given_away_does_not_fall_back_into_its_first_account(harness):
    ada, zenobia, people = await named(harness, "ada"), await named(harness), harness.lobby.people
    adas_id = ada.person.id
    people.link("adas-other-key", ada.account.link_code())
    ada.end()
    await harness.wait()
    people.link("key-ada", zenobia.account.link_code())
    await harness.wait()
    await delete(harness, zenobia)
    newcomer = harness.arrive("dee", key="key-ada")
    newcomer.account.rename("dee")
    await harness.wait()
    assert people.id_of_key("adas-other-key") == adas_id != newcomer.person.id == people.id_of_key("key-ada")


async def test_a_restart_carries_on_taking_the_name_out_of_matches(harness):
    register(harness.store, NAME, "bob")
    for number in range(60):
        await end(harness.store, finished(f"m{number}", NAME, "bob"))
    harness.store.delete_account(f"id-{NAME}", ignore, ignore)
    await harness.close()
    assert tables_holding(harness.folder, NAME) == {"matches", "history"}
    await harness.restart()
    await harness.wait()
    assert tables_holding(harness.folder, NAME) == set()
    assert [entry.winners for entry in harness.store.history("id-bob", 99)] == [(DELETED_NAME,)] * 60


async def test_the_lobby_reads_its_results_again_only_after_a_match_or_a_deletion(harness, monkeypatch):
    zenobia, lin = await named(harness), harness.arrive("lin")
    reads, read = [], harness.store.public_results
    monkeypatch.setattr(harness.store, "public_results", lambda limit: reads.append(limit) or read(limit))
    idle = harness.arrive("idle")
    zenobia.create("chance")
    lin.join(zenobia.view.code)
    zenobia.start()
    await harness.wait(1)
    assert (len(reads), idle.lobby_view.results) == (0, ())
    await harness.play(zenobia, lin)
    zenobia.leave()
    await harness.wait(1)
    assert (len(reads), [result.players for result in idle.lobby_view.results]) == (1, [(NAME, "lin")])
    await delete(harness, zenobia)
    await harness.wait(1)
    assert (len(reads), [result.players for result in idle.lobby_view.results]) == (2, [(DELETED_NAME, "lin")])
