"""Who is here, on the screens and in plain mode."""

from tests.support.any_window import assert_fits_any_window
from tests.support.ui import old_record


async def test_a_challenge_from_the_list_reaches_someone_in_a_game_and_seats_them(harness):
    ada, bob = await harness.regular("ada"), await harness.regular("bob", "play stand")
    await ada.does("w")
    assert "playing Last Stand" in ada.line_with("bob")
    assert_fits_any_window(ada, count=1)
    await ada.does("enter")
    assert_fits_any_window(ada, count=1)
    assert "You have challenged bob." in await ada.does("c", "c")
    assert "ada challenges you to Last Chance." in bob.text()
    assert ada.session.table.code not in await bob.does("!")
    await bob.does("enter")
    assert bob.session.table is ada.session.table
    assert len(bob.session.own_tables()) == 2


async def test_the_list_follows_arrivals_and_opens_with_a_tap(harness):
    ada = await harness.regular("ada")
    assert "Nobody else is here" in ada.click("Who is here").text()
    await harness.regular("bob")
    assert "in the lobby" in ada.line_with("bob")


async def test_a_profile_has_the_record_against_that_person_and_none_of_their_keys(harness):
    ada, bob = await harness.regular("ada"), await harness.regular("bob")
    await harness.remembers(old_record("chance"), ada, bob)
    text = await ada.does("w", "enter", "p")
    assert "Last Chance together: 1." in text
    assert "key-of" not in text
    assert_fits_any_window(ada, count=1)


async def test_a_private_message_is_seen_by_its_two_people_and_can_be_answered(harness):
    ada, bob, cy = [await harness.regular(name, size=(120, 40)) for name in ("ada", "bob b", "cy")]
    await ada.does("t", *"/msg bob b [/] psst", "enter")
    assert "<ada, privately to bob b> [/] psst" in ada.text()
    assert "<ada, privately> [/] psst" in bob.text()
    assert "! inbox 1" in bob.text()
    await bob.does("!")
    assert_fits_any_window(bob, count=1)
    text = await bob.does("enter", "r", *"yes?", "enter")
    assert "<bob b, privately to ada> yes?" in text
    assert "! inbox" not in text
    assert_fits_any_window(bob, count=1)
    assert "psst" not in cy.text()


async def test_words_that_could_be_for_either_of_two_people_go_to_neither(harness):
    ada, al, al_b = [await harness.regular(name) for name in ("ada", "al", "al b")]
    assert "could be for al or al b" in await ada.does("t", *"/msg al b careful", "enter")
    assert not al.session.inbox.messages
    assert not al_b.session.inbox.messages


async def test_plain_mode_lists_invites_and_writes(harness):
    await harness.regular("ada")
    ada, gus = await harness.listener("ada"), await harness.listener("gus", guest=True)
    await gus.types("")
    assert "ada, in the lobby" in (await gus.types("who")).replace(" (", ", ").replace(":", ",")
    await gus.types("ada")
    await gus.types("message")
    await gus.types("hello")
    assert ada.heard().count("<gus, privately> hello") == 1
    await ada.types("say /reply hi")
    assert "<ada, privately> hi" in gus.heard()
    await ada.types("new")
    await ada.types("1")
    await ada.types("say /invite gus")
    assert "ada invites you to play Last Chance. Type inbox to answer." in gus.heard()
    await gus.types("inbox")
    await gus.types("decline: join ada")
    assert "gus declines your invitation." in ada.heard()


async def test_notifications_are_sent_only_once_asked_for(harness):
    ada, bob, sent = await harness.regular("ada"), await harness.regular("bob"), []
    ada.navigator.connection.notify = lambda style, text: sent.append((style, text))
    bob.session.contacts.send_message(ada.session.me.id, "one")
    ada.navigator.choose_setting("notifications", "osc777")
    bob.session.contacts.challenge(ada.session.me.id, "stand")
    await ada.does("!", "enter")
    await bob.does("enter")
    assert sent == [("osc777", "bob challenges you to Last Stand."), ("osc777", "Your turn in Last Stand.")]
