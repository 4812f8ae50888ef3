"""Settings, linking a key, and the help."""

import re

from tui.render.terminal_caps import TerminalCaps


async def test_settings_are_kept_for_the_account_and_for_nobody_else(harness):
    ada = await harness.regular("ada")
    ada.press("o").move_to("Opponents").press("left").move_to("Characters").press("enter", "right")
    await ada.does("up", "left")
    ada.navigator.end()
    await harness.settle()
    assert len(harness.lobby.people) == 0

    ada, lin = await harness.arrives("ada", "play chance"), await harness.regular("lin")
    assert {chair.level for chair in ada.session.table.seats[1:]} == {"easy"}
    assert (ada.navigator.caps, lin.navigator.caps) == (TerminalCaps("none", ascii=True), TerminalCaps())


async def test_ascii_and_no_colour_take_effect_at_once(harness):
    ada = await harness.regular("ada")
    assert not ada.press("o").text().isascii()
    assert "38;5" in ada.ansi()
    ada.move_to("Colours").press("left").move_to("Characters").press("left")
    assert ada.text().isascii()
    assert "38;" not in ada.ansi()


async def test_a_stored_setting_that_means_nothing_gives_way_to_the_default(harness):
    ada = await harness.regular("ada")
    ada.navigator.choose_setting("colours", ["mauve"])
    assert "auto" in ada.press("o").line_with("Colours")


async def test_the_line_shown_links_another_key_to_the_account(harness):
    ada = await harness.regular("ada")
    text = await ada.press("o").click("Link another key").does("c")
    line, code = re.search(r"(ssh play\.example\.org link (\w+))", text).groups()
    assert ada.clipboard == line
    assert harness.lobby.people.link("SHA256:other", code)
    await harness.settle()
    assert "Key: SHA256:other" in await ada.does("escape", "escape", "p")


async def test_a_guest_is_told_why_there_is_no_key_to_link(harness):
    ada = await harness.arrives("ada", guest=True)
    assert "for this visit" in await ada.does("enter", "o")
    assert "▸ Guests have no account" in ada.click("Link another key").text()


async def test_a_long_topic_scrolls_by_enter_page_keys_and_wheel(harness):
    ada = await harness.regular("ada")
    ada.press("?", "s")
    for _ in ada.cursor.question.choices:
        if "↓ more" in ada.text():
            break
        ada.press("down")
    top = ada.text()
    assert "↓ more" in top
    assert ada.press("enter").text() != top
    assert ada.press(*["pageup"] * 3).text() == top
    assert ada.wheel(1).text() != top


async def test_the_admin_menu_is_only_for_admins_and_passes_on_what_is_typed(harness):
    ada, ran = await harness.regular("ada"), []
    assert "admin" not in await ada.does("a")
    ada.navigator.connection.admin = lambda command: ran.append(command) or "Done."
    await ada.does("n", "enter", "q", "a")
    assert "Done." in await ada.click("Announce").type("hi").does("enter")
    assert ran == ["announce hi"]
