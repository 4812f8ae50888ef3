"""An offer reaches someone wherever they are, and waits for them to turn to it."""

from engine.lobby.people.offers import MOST_OFFERS, OFFER_SECONDS
from tests.support.any_window import assert_fits_any_window


def offer(harness, user, topic="a", stands=lambda: True):
    accepted = []
    person = user.navigator.session.person
    harness.lobby.offers.make(person, "Bob is waiting.", f"Join {topic}", accepted.append, topic=topic, stands=stands)
    return accepted


async def test_an_offer_at_a_table_leaves_the_question_and_its_keys_as_they_were(harness):
    ada = await harness.regular("ada", "play chance")
    page, question = ada.navigator.page, ada.cursor.question
    accepted = offer(harness, ada)
    assert "Bob is waiting. Press ! to answer." in ada.text()
    assert ada.navigator.page is page
    assert ada.cursor.question.id == question.id
    assert "! inbox 1" in await ada.does("enter")
    assert not accepted
    assert_fits_any_window(ada, count=1)
    await ada.does("!")
    assert_fits_any_window(ada, count=1)
    assert "! inbox" not in await ada.does("enter")
    assert accepted == [ada.session]
    assert ada.navigator.page is page


async def test_a_tap_on_the_header_opens_the_inbox_and_an_offer_can_be_declined(harness):
    ada = await harness.regular("ada", size=(40, 18))
    accepted = offer(harness, ada)
    ada.click("! inbox").click("Decline")
    assert not accepted
    assert not ada.session.inbox.offers


async def test_plain_mode_tells_of_an_offer_and_takes_its_answer(harness):
    ada = await harness.listener("ada", "play chance")
    accepted = offer(harness, ada)
    await harness.settle()
    assert "Bob is waiting. Type inbox to answer." in ada.heard()
    assert "Join a" in await ada.types("inbox")
    await ada.types("1")
    assert len(accepted) == 1


async def test_offers_are_few_and_go_when_they_lapse_or_no_longer_stand(harness):
    ada, seats = await harness.regular("ada"), [1]
    for topic in "abcdefgg":
        offer(harness, ada, topic)
    offer(harness, ada, "h", lambda: bool(seats))
    assert len(ada.session.inbox.offers) == MOST_OFFERS
    seats.clear()
    await harness.settle(1)
    assert [one.label for one in ada.session.inbox.offers] == ["Join d", "Join e", "Join f", "Join g"]
    await harness.settle(OFFER_SECONDS)
    assert "! inbox" not in ada.text()
