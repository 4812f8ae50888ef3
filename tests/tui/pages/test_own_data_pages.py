from tests.support.any_window import assert_fits_any_window
from tui.pages.own_data import DELETED


async def test_enter_alone_deletes_nothing_and_the_name_does(harness):
    ada = await harness.regular("ada")
    await ada.does("o")
    ada.move_to("Your data")
    assert "ssh play.example.org export > matches.jsonl" in await ada.does("enter", "enter")
    assert_fits_any_window(ada, count=1)
    assert "cannot be undone" in await ada.does("escape", "down", "enter")
    assert_fits_any_window(ada, count=1)
    await ada.does("right", "enter", "enter")
    assert "not your name" in await ada.does("enter", *"yes", "enter")
    assert harness.store.account_named("ada")
    await ada.does(*["backspace"] * 3, *"ada", "enter")
    assert ada.farewells == [DELETED]
    assert not harness.store.account_named("ada")


async def test_plain_mode_deletes_an_account(harness):
    await harness.regular("ada")
    ada = await harness.listener("ada")
    for line in ("settings", "your data", "delete"):
        heard = await ada.types(line)
    assert "cannot be undone" in heard
    assert "To delete it, type ada:" in await ada.types("delete")
    await ada.types("ada")
    assert ada.farewells == [DELETED]
