"""Names, keys, second connections and chat."""

import pytest

from engine.game import Refused
from engine.lobby.accounts.names import BOT_NAMES, name_key, proper_name
from engine.lobby.sanitize import sanitize
from engine.lobby.store import Sanction


@pytest.mark.parametrize(
    "name", ["ada", "Lín", "李小龙", "Mary-Jo", "O'Hara", "Abbott", "Youssef", "Botha", "ada 🎲", "R2D2"]
)
def test_ordinary_names_are_kept_as_typed(name):
    assert proper_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *BOT_NAMES,
        *("r00k", "Rооk", "bot", "BOT", "b0t", "bot1", "bot2", "ada bot", "adaBot", "ada_BOT", "BOT ada", "bOt ada"),
        *("ada (bot)", "ada 🤖", "System", "ＡＤＭＩＮ", "adm1n", "the_admin", "Last Call", "you", "stand-in"),
    ],
)
def test_no_name_passes_for_a_bot_or_the_house(name):
    with pytest.raises(Refused):
        proper_name(name)


@pytest.mark.parametrize(
    "name",
    ["", "  ", "-_-", "a" * 13, "李" * 7, "a\x1b[2J", "a\u202eb", "a\u200bb", "\u3164", "[b]a", "a\nb", "\udc80"],
)
def test_an_empty_long_or_invisible_name_is_refused(name):
    with pytest.raises(Refused):
        proper_name(name)


@pytest.mark.parametrize("twin", ["ALICE", "Álice", "аlice", "a1ice", "AIice", "ali ce", "ａｌｉｃｅ"])
async def test_a_name_is_taken_whatever_its_case_or_look_even_while_its_owner_is_away(twin, harness):
    alice = harness.arrive("alice")
    alice.account.rename("alice")
    alice.end()
    await harness.restart()
    with pytest.raises(Refused, match="name too like"):
        harness.arrive("eve").account.rename(twin)
    assert name_key(harness.arrive(twin, guest=True).person.name) != name_key("alice")
    assert harness.arrive("other", key="key-alice").person.name == "alice"


async def test_a_guests_name_is_free_again_once_they_have_gone(harness):
    ada, lin = harness.arrive("ada", guest=True), harness.arrive("lin")
    with pytest.raises(Refused, match="name too like"):
        lin.account.rename("Ada")
    ada.end()
    lin.account.rename("Ada")
    await harness.wait()
    assert harness.store.account_of_key("key-lin").name == "Ada"


async def test_a_name_still_on_its_way_to_the_disk_cannot_be_taken(harness):
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    ada.account.rename("first")
    ada.account.rename("second")
    with pytest.raises(Refused, match="name too like"):
        lin.account.rename("first")
    await harness.wait()
    lin.account.rename("first")
    await harness.wait()
    assert [harness.store.account_of_key(key).name for key in ("key-ada", "key-lin")] == ["second", "first"]


async def test_a_name_changes_at_a_waiting_table_but_not_during_a_game(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    lin.account.rename("Lynn")
    assert ada.view.names == ("ada", "Lynn")
    ada.start()
    with pytest.raises(Refused, match="once your games are over"):
        lin.account.rename("lin")


async def test_a_key_that_only_looks_in_leaves_no_account(harness):
    harness.arrive("ada").end()
    await harness.wait()
    assert (harness.store.account_of_key("key-ada"), len(harness.lobby.people)) == (None, 0)


async def test_a_linked_key_opens_the_account_at_once_and_after_a_restart(harness):
    ada = harness.arrive("ada")
    code = harness.lobby.people.link_code(ada.person)
    assert harness.lobby.people.link("laptop", code)
    assert harness.arrive("other", key="laptop").person is ada.person
    await harness.restart()
    assert harness.arrive("other", key="laptop").person.id == ada.person.id


async def test_a_link_code_works_once_for_ten_minutes_and_only_the_latest(harness):
    people, ada = harness.lobby.people, harness.arrive("ada").person
    stale = people.link_code(ada)
    await harness.wait(600)
    assert not people.link("one", stale)
    replaced, latest = people.link_code(ada), people.link_code(ada)
    await harness.wait(599)
    assert [people.link("one", replaced), people.link("one", latest), people.link("two", latest)] == [
        False,
        True,
        False,
    ]


async def test_a_guest_cannot_link_and_a_key_in_use_cannot_be_linked(harness):
    people = harness.lobby.people
    with pytest.raises(Refused, match="Guests have no account"):
        people.link_code(harness.arrive("kim", guest=True).person)
    code, _ = people.link_code(harness.arrive("ada").person), harness.arrive("lin")
    with pytest.raises(Refused, match="is connected or has a seat"):
        people.link("key-lin", code)
    with pytest.raises(Refused, match="part of that account already"):
        people.link("key-ada", code)


async def test_a_second_connection_takes_the_seat_over_and_the_table_never_sees_it_empty(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    seen = set()
    lin.on_view = lambda view: seen.add(view.seats[0].presence)
    again = harness.arrive("ada")
    assert "connected from somewhere else" in ada.dismissal
    ada.end()
    again.answer()
    await harness.wait()
    assert (seen, again.view.moves, ada.view.moves) == ({"here"}, 1, 0)


async def test_a_second_connection_stays_at_the_table_where_the_first_was(harness):
    ada, _ = await harness.table("ada", "lin")
    code = ada.view.code
    ada.create("stand")
    ada.join(code)
    assert harness.arrive("ada").view.code == code


async def test_keys_that_arrive_after_a_session_has_ended_seat_nobody(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    (kim,) = await harness.table("kim", start=False)
    ada.end()
    for deed in (
        *(ada.resume, ada.go_to_lobby, ada.quick_match, ada.leave, ada.start),
        lambda: ada.create("chance"),
        lambda: ada.play_bots("chance", ["easy"]),
        lambda: ada.join(kim.view.code),
        lambda: ada.watch(None),
        lambda: ada.say("boo"),
        lambda: ada.account.rename("ghost"),
    ):
        with pytest.raises(Refused):
            deed()
    assert (lin.presence["ada"], kim.view.names, len(harness.lobby.tables)) == ("away", ("kim",), 2)


async def test_chat_stays_in_the_lobby_or_at_the_table_where_it_was_said(harness):
    ada, lin = await harness.table("ada", "lin")
    kim, raj = harness.arrive("kim"), harness.arrive("raj")
    ada.say("good luck")
    kim.say("anyone?")
    await harness.wait(1)
    assert (lin.heard, raj.heard) == (["good luck"], ["anyone?"])


async def test_spectators_hear_the_players_who_hear_them_only_before_and_after_the_game(harness):
    ada, lin = await harness.table("ada", "lin", cards=1, start=False)
    kim, raj = harness.arrive("kim"), harness.arrive("raj")
    for spectator in (kim, raj):
        spectator.watch(ada.view.code)
    kim.say("before")
    ada.start()
    kim.say("as it opens")
    await harness.wait()
    kim.say("during")
    ada.say("hello")
    await harness.play(ada, lin)
    kim.say("after")
    await harness.wait(1)
    assert lin.heard == ["before", "hello", "after"]
    assert raj.heard == ["before", "as it opens", "during", "hello", "after"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[2Jhi\x07", "[2Jhi"),
        ("\x9b31mhi", "31mhi"),
        ("a\u202eb\u2066c", "abc"),
        ("one\r\ntwo\u2028three", "one two three"),
        ("x" + "\u0336" * 40, "x\u0336\u0336"),
        ("[b]hi[/", "[b]hi[/"),
        ("李 🎲", "李 🎲"),
    ],
)
async def test_chat_is_plain_text(typed, shown, harness):
    ada = harness.arrive("ada")
    ada.say(typed)
    assert ada.heard == [shown] == [sanitize(shown)]


async def test_chat_is_limited_in_length_and_rate(harness):
    ada = harness.arrive("ada")
    with pytest.raises(Refused, match="at most 200"):
        ada.say("a" * 201)
    for number in range(5):
        ada.say(str(number))
    ada = harness.arrive("ada")
    with pytest.raises(Refused, match="too fast"):
        ada.say("5")
    await harness.wait(3)
    ada.say("6")
    assert ada.heard == list("012346")


async def test_a_guest_gains_little_chat_by_reconnecting(harness):
    for number in range(15):
        harness.arrive(f"eve{number}", guest=True, origin="cafe").say("spam")
    with pytest.raises(Refused, match="too fast"):
        harness.arrive("eve", guest=True, origin="cafe").say("spam")
    ada = harness.arrive("ada", origin="cafe")
    ada.say("hello")
    assert ada.heard[-2:] == ["spam", "hello"]


async def test_a_mute_sticks_to_the_key_through_a_new_name_and_a_restart_until_it_runs_out(harness):
    harness.lobby.sanctions.impose(Sanction("mute", "key-eve", int(harness.clock.date()) + 600), lambda: None)
    harness.arrive("eve").account.rename("angel")
    await harness.restart()
    eve = harness.arrive("eve")
    with pytest.raises(Refused, match="muted for 10 more minutes"):
        eve.say("hello")
    await harness.wait(600)
    eve.say("sorry")
    assert eve.heard == ["sorry"]


async def test_ignoring_follows_a_person_through_a_new_name_and_can_be_undone(harness):
    ada, eve = harness.arrive("ada"), harness.arrive("eve")
    ada.account.ignore("EVE")
    eve.account.rename("angel")
    await harness.restart()
    ada, eve, lin = await harness.table("ada", "eve", "lin")
    eve.say("boo")
    lin.say("hello")
    assert (ada.heard, lin.heard) == (["hello"], ["boo", "hello"])
    ada.account.ignore("eve")
    assert ada.heard == ["boo", "hello"]
