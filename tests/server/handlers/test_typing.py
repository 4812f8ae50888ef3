"""Editing a line, other keyboards, and terminals that draw wider than we do."""

import pytest

from tests.support.scenarios import chat_in, log_in, navigator_of
from tests.support.ssh_client import until
from tui.keyboard_layout import KeyboardLayout

TYPED = {
    "one p": ["one two", "\x1b\x7f", "p"],
    "tomorrow evening ok": ["tomorrow ", "evening ", "ok"],
    "x y 🩷": ["x", "\u3000", "y", "\u00a0", "🩷"],
    "می\u200cخواهم": list("می\u200cخواهم"),
    "राल": ["राहुल", "\x1b[D", "\x7f"],
    "a x": ["a b c", "\x1b[1;5D", "\x1bb", "\x0b", "x"],
    "b c!": ["a b c", "\x01", "\x1bd", "\x04", "\x05", "!"],
}


@pytest.mark.parametrize("plain", [False, True], ids=["screens", "plain"])
@pytest.mark.parametrize("said", TYPED)
async def test_a_line_is_edited_with_the_same_keys_everywhere(server, said, plain):
    if plain:
        ada = await server.open_terminal("plain", term="dumb")
        await ada.sees("Your name")
        ada.send("\r")
        await ada.sees("Your choice")
        ada.send("chat\r")
        await ada.sees("Say:")
    else:
        ada = await log_in(server, "ada")
        await ada.press_and_see("t", "Say:")
    for keys in [*TYPED[said], "\r"]:
        ada.send(keys)
    await until(lambda: chat_in(server))
    assert chat_in(server) == [said]


async def test_the_terminals_cursor_is_at_the_caret_while_someone_else_chats(server):
    ada, lin = await log_in(server, "ada"), await log_in(server, "lin")
    await ada.press_and_see("t漢a\x1b[D", "漢a")
    await lin.chat("hello")
    await ada.sees("hello")
    cursor = ada.screen.cursor
    assert not cursor.hidden and (ada.screen.buffer[cursor.y][cursor.x].data, cursor.x) == ("a", len(" Say: ") + 2)
    ada.send("\r")
    await ada.wait(lambda: cursor.hidden)


async def test_a_russian_keyboard_opens_chat_and_types_russian_there_and_an_unknown_one_gets_a_hint(server):
    ada = await log_in(server, "ada")
    await ada.press_and_see("ა", "Try a Latin layout")
    await ada.press_and_see("е", "Say:")
    ada.send("ей\r")
    await until(lambda: chat_in(server))
    assert chat_in(server) == ["ей"]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        *(("ЕйіЫ", "tqss"), ("τ;", "tq"), ("א/'", "tqw"), ("فض؟٣۴", "tq?34"), ("ㅅㅂ", "tq"), ("ะๆๅ/๕", "tq125")),
        *(("ｔＱ１？", "tQ1?"), ("&é\"'(-è_çà", "1234567890"), ("-_+", "-_+")),
    ],
)
def test_a_key_is_known_by_its_place_on_the_keyboard(typed, keys):
    assert "".join(map(KeyboardLayout().key_for, typed)) == keys


@pytest.mark.parametrize(
    ("column", "boxes", "chat"), [(3, True, "漢 да"), (5, False, "漢 д ?а"), (7, False, r"\?\? \?\?")]
)
async def test_the_answer_to_the_probe_decides_how_lines_are_drawn(server, column, boxes, chat):
    ada = await log_in(server, "ada")
    assert "─●\x1b[6n" in ada.raw
    ada.send(f"\x1b[2;{column}R")
    await ada.chat("漢 да")
    await ada.sees(f"ada.*{chat}")
    assert ("─" in ada.text, navigator_of(server, "ada").caps.wide_ambiguous) == (boxes, column == 5)
