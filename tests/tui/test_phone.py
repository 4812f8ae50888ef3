"""A phone's window: by tapping alone, and with a keyboard that has no arrows, Tab or Esc."""

import pytest
from msgspec.structs import replace

from engine.chance import Bid
from engine.lobby.views import Entry
from tests.support.screens import TableScene, table_view
from tests.tui.chance.test_snapshots import moments, page
from tests.tui.pages import test_snapshots as pages

PHONE = (40, 18)
CHAT = tuple(Entry(serial - 99, "chat", f"message {serial}.", "kim") for serial in range(60))


def chatty_table(size):
    _, match, earlier = moments()["auction"]
    view = table_view(match, earlier=earlier, chat=CHAT, coach=True)
    return view, TableScene(view, size)


def test_an_amount_is_set_and_sent_by_tapping():
    scene = page("auction", PHONE).click("Bid $").click("»").click("»").click("◂")
    assert not scene.sent
    assert scene.click("[Bid").sent == [Bid(2_000)]


def test_an_amount_is_set_and_sent_with_no_arrows():
    assert page("auction", PHONE).type("..,+++-").press("enter").sent == [Bid(1_300)]


def test_the_coach_is_a_tap_or_a_key_away_and_the_question_stays():
    scene = page("auction", PHONE)
    coach = scene.paint().app.screen.coach
    assert scene.click("Coach").panels()[coach].height > 5
    assert "Your call" in scene.text()
    assert scene.click("close").panels()[coach].height == 1
    assert scene.press("z").panels()[coach].height > 5
    assert scene.press("backspace").panels()[coach].height == 1


@pytest.mark.parametrize("size", [PHONE, (80, 24), (120, 30), (120, 40)], ids=str)
@pytest.mark.parametrize("way", ["key", "wheel", "tap"])
def test_a_tables_chat_scrolls_back_to_its_start_and_holds_still_while_more_arrives(size, way):
    view, scene = chatty_table(size)
    for _ in range(40):
        y, line = next((y, line) for y, line in enumerate(scene.text().splitlines()) if "<kim>" in line)
        if "message 0." in line:
            break
        x = line.index("<kim>")
        scene.press("<") if way == "key" else scene.wheel(-1, x, y) if way == "wheel" else scene.click_at(x, y)
    scene.show(replace(view, chat=(*CHAT, Entry(999, "chat", "news", "kim"))))
    assert "message 0." in scene.text() and "news" not in scene.text()
    assert "news" in scene.type(">" * 40).text()


@pytest.mark.parametrize("size", [PHONE, (80, 24), (120, 40)], ids=str)
def test_old_chat_stays_in_rows_marked_as_its_own(size):
    lines = chatty_table(size)[1].text().splitlines()
    last = next(y for y, line in enumerate(lines) if "message 59." in line)
    assert any("Chat" in line for line in lines[last - 2 : last + 1])


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
def test_the_chips_are_explained_at_the_first_auction(size):
    assert "■$1,000◆$500○$100" in page("auction", size).text().replace(" ", "")


async def test_the_lobby_by_tapping_alone(harness):
    ada = await pages.lobby(harness)
    ada.size = PHONE
    assert "Settings" not in ada.text()
    assert "◂ off ▸" in ada.click("↓").click("Settings").click("Animations").text()
    assert "Wanderer" in ada.click("back").click("Tables").click("↓").text()
    assert "Say:" not in ada.click("t chat").type("no").click("cancel").text()
    ada.click("t chat").type("yes").click("send")
    await harness.settle(1)
    assert "> yes" in ada.text()
    assert "Anyone for a game?" in ada.click("> yes").text()


async def test_the_lobby_with_no_arrows_tab_or_esc(harness):
    ada = await pages.lobby(harness)
    ada.size = PHONE
    assert "◂ expert ▸" in ada.type("o.+").text()
    assert "Say:" not in ada.press("backspace", "t", "enter").text()
    assert ada.type("@.").cursor.choice.group == 1
    assert "Anyone for a game?" in ada.press("<").text()


async def test_the_offer_to_a_newcomer_goes_once_they_have_played(harness):
    ada = await harness.arrives("ada")
    assert "New here?" in await ada.does("enter")
    await ada.does("c")
    await ada.enters_until("Side bet")
    ada.session.leave()
    await harness.settle(1)
    assert "Quick match" in ada.text() and "New here?" not in ada.text()
