"""The lobby and its chat, under keys and the mouse."""

from rich.cells import cell_len

from tests.support.ui import SSH, code_in
from tui.pages import listings
from tui.question import Choice


async def open_tables(harness, count):
    for number in range(count):
        (await harness.arrives(f"opener{number}", guest=True)).session.create("chance")
    await harness.settle(1)


async def test_a_second_enter_before_the_deal_does_not_open_a_second_table(harness):
    ada = await harness.regular("ada")
    ada.press("enter", "enter", "enter").click("Play Last Stand")
    await harness.settle()
    assert [table.game.name for table in harness.lobby.tables.values()] == ["chance"]


async def test_arrows_reach_the_tables_and_enter_sits_down(harness):
    await open_tables(harness, 2)
    ada = await harness.regular("ada")
    text = await ada.does("right", "down", "enter")
    assert "ada (you)" in text
    assert "opener1" in text


async def test_a_click_on_a_game_in_play_watches_it(harness):
    await harness.regular("lin", "play stand")
    ada = await harness.regular("ada")
    ada.click("playing")
    await harness.settle(1)
    assert "1 watching" in ada.text()


async def test_the_highlight_follows_its_table_when_another_goes(harness):
    await open_tables(harness, 3)
    ada = await harness.regular("ada")
    chosen = ada.press("right", "down").highlighted
    harness.lobby.close_table(next(iter(harness.lobby.tables.values())))
    await harness.settle(1)
    assert ada.highlighted == chosen


async def test_the_wheel_and_the_end_key_scroll_a_long_list(harness):
    await open_tables(harness, 30)
    ada = await harness.regular("ada")
    assert "↓ 20 more" in ada.text()
    assert "opener29" in ada.press("tab", "end").line_with("▸")
    assert "opener28" in ada.wheel(-1).line_with("▸")


async def test_a_frame_of_the_lobby_makes_no_more_choices_for_sixty_tables_than_for_twelve(harness, monkeypatch):
    made = []
    monkeypatch.setattr(listings, "Choice", lambda *given, **named: made.append(given) or Choice(*given, **named))
    ada = await harness.regular("ada")
    counts = []
    for more in (12, 48):
        for number in range(more):
            (await harness.arrives(f"h{more}x{number}", guest=True)).session.create("stand")
        await harness.settle(1)
        ada.paint()
        made.clear()
        ada.paint()
        counts.append(len(made))
    assert len(ada.navigator.page.view.tables) == 60
    assert 0 < counts[0] == counts[1]


async def test_join_by_code_takes_a_code_in_any_case_or_a_whole_invitation(harness):
    ada, lin, kim = [await harness.regular(name) for name in ("ada", "lin", "kim")]
    code = code_in(await ada.press("n").move_to("Last Chance, private").does("enter"))
    assert code not in lin.text()
    assert "lin (you)" in await lin.press("j").type(code.lower()).does("enter")
    assert "kim (you)" in await kim.press("j").paste(f"{SSH} join {code}\n").does("enter")


async def test_a_wrong_code_is_said_to_be_wrong_and_can_be_mended(harness):
    ada = await harness.regular("ada")
    text = await ada.press("j").type("ZZZZ").does("enter")
    assert 'There is no table with the code "ZZZZ".' in text
    assert "Table code: ZZZZ" in text


async def test_coming_back_from_a_page_finds_the_highlight_where_it_was(harness):
    ada = await harness.regular("ada")
    assert "settings" in ada.move_to("Settings").press("enter").text()
    assert ada.press("escape").highlighted == "Settings"


async def test_the_keys_at_the_foot_can_be_clicked(harness):
    ada = await harness.regular("ada")
    assert "The rules of which game?" in ada.click("? rules").text()
    ada.click("Esc back").click("q quit")
    assert ada.farewells == ["Thanks for playing Last Call."]


async def test_markup_and_escapes_in_chat_stay_text(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    await ada.press("t").paste("[/] [red]x\x1b[2J\x9b1m\u202eab").does("enter")
    await harness.settle(1)
    assert "<ada> [/] [red]x[2J1mab" in lin.text()
    assert "\x1b[2J" not in lin.ansi()


async def test_wide_letters_emoji_and_accents_keep_every_border_in_its_column(harness):
    ada = await harness.arrives("ada")
    await ada.type("渡辺🎲e\u0323\u0301").does("enter")
    await ada.press("t").paste("こんにちは🎲q\u0323\u0301 " * 9).does("enter")
    (await harness.regular("さくら")).session.create("chance")
    await harness.settle(1)
    boxed = [line for line in ada.text().splitlines() if line.startswith("│")]
    assert sum("こんにちは" in line for line in boxed) > 1
    assert any("さくら" in line for line in boxed)
    assert {cell_len(line) for line in boxed} == {80}
    assert all(line.endswith(("│", "╮", "╯")) for line in boxed)


async def test_pasted_lines_become_one_message_to_look_over_and_never_keys(harness):
    ada = await harness.regular("ada")
    assert "Say: c q s" in ada.paste("c\nq\r\ns\n").text()
    await ada.does("enter")
    assert [entry.text for entry in harness.lobby.directory.view().chat] == ["c q s"]
    assert not harness.lobby.tables
    assert not ada.farewells


async def test_a_message_can_be_edited_or_put_away(harness):
    ada = await harness.regular("ada")
    ada.press("t").type("helo wrld").press("ctrl+w", "backspace", "left").type("l").press("home", "delete").type("H")
    await ada.does("enter", "t", "x", "escape")
    assert [entry.text for entry in harness.lobby.directory.view().chat] == ["Hello"]


async def test_ignore_hides_a_speaker_and_unignore_only_ever_shows(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    await lin.press("t").type("boo").does("enter")
    assert "not ignoring" in await ada.press("t").type("/unignore lin").does("enter")
    assert "<lin> boo" not in await ada.press("ctrl+u").type("/ignore lin").does("enter")
    assert "<lin> boo" in await ada.press("t").type("/unignore LIN").does("enter")


async def test_with_no_server_the_lobby_offers_nothing_that_needs_other_people(harness):
    text = (await harness.arrives("ada", guest=True, ssh=None)).text()
    assert "Play Last Stand" in text
    assert not [
        words for words in ("Quick match", "Join by", "Leaderboard", "chat", "Chat", "guest", "friend") if words in text
    ]
