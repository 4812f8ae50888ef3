"""Settings, linking a key, and the help."""

import re

from tui.kit.look import Look


async def test_settings_are_kept_for_the_account_and_for_nobody_else(club):
    ada = await club.regular("ada")
    ada.press("o").move_to("Opponents").press("left").move_to("Characters").press("enter", "right")
    await ada.does("up", "left")
    ada.usher.end()
    await club.settle()
    assert len(club.lobby.people) == 0

    ada, lin = await club.arrives("ada", "play chance"), await club.regular("lin")
    assert {chair.level for chair in ada.visit.table.chairs[1:]} == {"easy"}
    assert (ada.usher.look, lin.usher.look) == (Look("none", ascii=True), Look())


async def test_ascii_and_no_colour_take_effect_at_once(club):
    ada = await club.regular("ada")
    assert not ada.press("o").text().isascii()
    assert "38;5" in ada.ansi()
    ada.move_to("Colours").press("left").move_to("Characters").press("left")
    assert ada.text().isascii()
    assert "38;" not in ada.ansi()


async def test_a_stored_setting_that_means_nothing_gives_way_to_the_default(club):
    ada = await club.regular("ada")
    ada.usher.choose_setting("colours", ["mauve"])
    assert "auto" in ada.press("o").line_with("Colours")


async def test_the_line_shown_links_another_key_to_the_account(club):
    ada = await club.regular("ada")
    text = await ada.press("o").click("Link another key").does("c")
    line, code = re.search(r"(ssh play\.example\.org link (\w+))", text).groups()
    assert ada.clipboard == line
    assert club.lobby.people.link("SHA256:other", code)
    await club.settle()
    assert "Key: SHA256:other" in await ada.does("escape", "escape", "p")


async def test_a_guest_is_told_why_there_is_no_key_to_link(club):
    ada = await club.arrives("ada", guest=True)
    assert "for this visit" in await ada.does("enter", "o")
    assert "▸ Guests have no account" in ada.click("Link another key").text()


async def test_a_long_topic_scrolls_by_enter_page_keys_and_wheel(club):
    ada = await club.regular("ada")
    ada.press("?", "s")
    for _ in ada.controls.cursor().question.choices:
        if "↓ more" in ada.text():
            break
        ada.press("down")
    top = ada.text()
    assert "↓ more" in top
    assert ada.press("enter").text() != top
    assert ada.press(*["pageup"] * 3).text() == top
    assert ada.wheel(1).text() != top


async def test_the_admin_menu_is_only_for_admins_and_passes_on_what_is_typed(club):
    ada, ran = await club.regular("ada"), []
    assert "admin" not in await ada.does("a")
    ada.usher.venue.admin = lambda command: ran.append(command) or "Done."
    await ada.does("n", "enter", "q", "a")
    assert "Done." in await ada.click("Announce").type("hi").does("enter")
    assert ran == ["announce hi"]
