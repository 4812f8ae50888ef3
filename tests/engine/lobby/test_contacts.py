"""Reaching other people: the list, invitations, messages and follows, and what limits them."""

import pytest

from engine.game import Refused
from engine.lobby.people.views import HeadToHead
from engine.lobby.store import Sanction
from tests.support.lobby import LobbyHarness
from tests.support.store_builders import account, end, finished, ignore, register


@pytest.fixture
async def room(tmp_path):
    room = LobbyHarness(tmp_path)
    yield room
    await room.close()
    assert not room.failures()


def id_of(viewer):
    return viewer.session.person.id


async def regulars(room, *names):
    viewers = [room.arrive(name) for name in names]
    for name, viewer in zip(names, viewers, strict=True):
        viewer.account.rename(name)
    await room.wait()
    return viewers


def alerts_of(viewer):
    viewer.inbox_changed = lambda alert: alert and alerts.append(alert.text)
    alerts = []
    return alerts


async def test_the_list_says_what_each_is_doing_and_leads_to_no_private_table(room):
    ada, bob, cy, dee, eve = await regulars(room, "ada", "bob", "cy", "dee", "eve")
    bob.play_bots("stand", ["easy"])
    cy.create("chance", private=True)
    dee.create("chance")
    await room.wait()
    eve.contacts.watch(id_of(bob))
    assert [(one.name, one.activity, one.can_be_watched) for one in ada.contacts.here("", 0, 9)] == [
        ("bob", "playing Last Stand", True),
        ("cy", "at a private table", False),
        ("dee", "waiting for Last Chance", True),
        ("eve", "watching Last Stand", True),
    ]
    eve.watch(cy.session.table.code)
    for other in (cy, eve):
        with pytest.raises(Refused, match="not at a public table"):
            ada.contacts.watch(id_of(other))
    with pytest.raises(Refused, match="Sit at a table first"):
        eve.contacts.invite(id_of(ada))
    assert ada.session.table is None


async def test_a_page_of_the_list_puts_those_followed_first_and_shows_everyone_once(room):
    ada, *others = await regulars(room, "ada", *(f"p{letter}" for letter in "abcdefg"))
    ada.contacts.follow(id_of(others[5]), on=True)
    pages = [[one.name for one in ada.contacts.here("", offset, 3)] for offset in (0, 3, 6)]
    assert pages == [["pf", "pa", "pb"], ["pc", "pd", "pe"], ["pg"]]
    assert [one.name for one in ada.contacts.here("G", 0, 3)] == ["pg"]


async def test_a_challenge_seats_only_the_one_who_accepts_and_never_shows_the_code(room):
    ada, bob, cy = await regulars(room, "ada", "bob", "cy")
    alerts = alerts_of(bob)
    ada.contacts.challenge(id_of(bob), "stand")
    ada.contacts.send_message(id_of(bob), "come")
    table, (offer,) = ada.session.table, bob.inbox.offers
    assert table.private
    assert alerts[0] == "ada challenges you to Last Stand."
    assert table.code not in repr((bob.inbox, alerts, bob.contacts.here("", 0, 9), bob.contacts.profile(id_of(ada))))
    with pytest.raises(Refused, match="no longer open"):
        cy.answer_offer(offer.id, accept=True)
    bob.answer_offer(offer.id, accept=True)
    assert [seat.name for seat in table.seats] == ["ada", "bob"]


async def test_an_invitation_goes_when_its_sender_leaves_and_one_to_a_full_table_is_to_watch(room):
    ada, bob = await regulars(room, "ada", "bob")
    ada.contacts.challenge(id_of(bob), "stand")
    ada.leave()
    with pytest.raises(Refused, match="no longer open"):
        bob.answer_offer(bob.inbox.offers[0].id, accept=True)
    ada.play_bots("chance", ["easy"])
    await room.wait()
    ada.contacts.invite(id_of(bob))
    assert bob.inbox.offers[0].text == "ada invites you to watch Last Chance."
    bob.answer_offer(bob.inbox.offers[0].id, accept=True)
    with pytest.raises(Refused, match="do not hear spectators"):
        bob.contacts.send_message(id_of(ada), "bid more")


async def test_an_invitation_to_play_goes_when_the_game_starts_without_them(room):
    ada, bob = await regulars(room, "ada", "bob")
    ada.contacts.challenge(id_of(bob), "stand")
    ada.start()
    await room.wait(1)
    assert not bob.inbox.offers


async def test_someone_ignored_reaches_nobody_and_cannot_tell(room):
    ada, bob = await regulars(room, "ada", "bob")
    bob.contacts.follow(id_of(ada), on=True)
    ada.contacts.follow(id_of(bob), on=True)
    bob.account.ignore("ada")
    alerts = alerts_of(bob)
    ada.contacts.send_message(id_of(bob), "hello")
    ada.contacts.challenge(id_of(bob), "chance")
    assert [entry.text for entry in ada.inbox.messages] == ["hello"]
    ada.end()
    adas_alerts = alerts_of(room.arrive("ada"))
    assert (alerts, bob.inbox.offers, bob.inbox.messages) == ([], (), ())
    bob.end()
    await room.wait()
    room.arrive("bob")
    assert not adas_alerts


async def test_a_mute_and_the_rate_limits_cover_messages_and_invitations(room):
    ada, bob = await regulars(room, "ada", "bob")
    ada.create("chance")
    ada.contacts.invite(id_of(bob))
    ada.contacts.invite(id_of(bob))
    with pytest.raises(Refused, match="just been invited"):
        ada.contacts.challenge(id_of(bob), "stand")
    for _ in range(3):
        ada.contacts.send_message(id_of(bob), "hi")
    with pytest.raises(Refused, match="too fast"):
        ada.contacts.send_message(id_of(bob), "hi")
    await room.wait(60)
    room.lobby.sanctions.impose(Sanction("mute", "key-ada", None), ignore)
    for act, *arguments in (("send_message", "hi"), ("invite",), ("challenge", "stand")):
        with pytest.raises(Refused, match="muted"):
            getattr(ada.contacts, act)(id_of(bob), *arguments)
    assert (len(room.lobby.tables), len(bob.inbox.offers), len(bob.inbox.messages)) == (1, 1, 3)


async def test_an_arrival_is_told_once_a_minute_and_to_guests_too(room):
    (bob,) = await regulars(room, "bob")
    guest = room.arrive("gus", guest=True)
    with pytest.raises(Refused, match="with an account"):
        bob.contacts.follow(id_of(guest), on=True)
    guest.contacts.follow(id_of(bob), on=True)
    alerts = alerts_of(guest)
    bob = room.arrive("bob")
    assert not alerts, "another window of someone who is here is no arrival"
    for seconds in (0, 10, 60):
        bob.end()
        await room.wait(seconds)
        bob = room.arrive("bob")
    assert alerts == ["bob has arrived."] * 2
    guest.end()
    assert not room.lobby.follows._followers


async def test_follows_move_with_a_linked_key_and_the_record_against_someone_counts_places(room):
    store = room.store
    register(store, "ada", "bob", "cy")
    ada, bob, cy = (account(name).id for name in ("ada", "bob", "cy"))
    for number, names in enumerate((("ada", "bob"), ("cy", "ada", "bob"), ("bob", "ada"), ("ada", "cy"))):
        await end(store, finished(f"m{number}", *names))
    assert store.head_to_head(ada, bob) == [HeadToHead("chance", 3, 2, 1)]
    for person, other in ((ada, bob), (bob, cy), (cy, bob)):
        store.save_follow(person, other, ignore, on=True)
    await store.flush()
    store.link_key(store.keys_of(bob)[0], cy, ignore)
    await store.flush()
    assert (store.followed(ada), store.followed(bob), store.followed(cy)) == ({cy: "cy"}, {}, {})
