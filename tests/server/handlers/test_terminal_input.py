"""What real terminals, slow networks and bored people send."""

import pytest

from server.limits import Limits
from tests.support.scenarios import (
    ShortWaitClock,
    chat_in,
    exit_message,
    failures,
    first_frame,
    host_table,
    log_in,
    navigator_of,
    session_of,
    start_match,
)
from tests.support.ssh_client import until

ODD = [
    b"\x1b[99999999u",
    b"\x1b[97;;99999999u",
    b"\x1b[48;0;0;0;0t\x1b[<35;10;10M",
    b"\x1b[48;60000;60000;1;1t",
    b"\x1b[<0;99999;99999M\x1b[<0;0;0M",
    b"\x1b[M\x20\xff\xff\x1b[M\x23\x30\x30",
    b"\x1b[" + b"1;" * 5000 + b"m",
    b"\x1b]52;c;" + b"q" * 5000 + b"\x07",
    b"\x1bP1$r0m\x1b\\",
    b"\x1b[?1;2c\x1b[24;80R\x1b[I\x1b[O",
    b"\x00\x1c\x1d\x1e\x1f",
]


@pytest.fixture
def clock():
    return ShortWaitClock()


@pytest.fixture
async def server(start_server, clock):
    return await start_server(clock, limits=Limits(input_bytes_per_second=10**9))


async def test_odd_sequences_are_dropped_and_the_game_goes_on(server, caplog):
    ada, table = await host_table(server, "ada")
    lin = await log_in(server, "lin", f"join {table.code}")
    await start_match(table)
    for sequence in ODD:
        ada.send(sequence)
        lin.send(sequence)
    await ada.chat("one")
    await lin.chat("two")
    await until(lambda: len(table.messages.among_players) == 2)

    assert sorted(entry.text for entry in table.messages.among_players) == ["one", "two"]
    assert (table.live_match.move_queue.match.moves, failures(caplog)) == (0, [])
    await ada.sees("two")
    await lin.sees("one")
    ada.send("\r")
    lin.send("\r")
    await until(lambda: table.live_match.move_queue.match.moves)


@pytest.mark.parametrize("left", [b"\x1b[D", b"\x1bOD"])
async def test_keys_and_characters_that_the_network_splits_are_whole_again(server, left):
    ada = await log_in(server, "ada")
    for byte in b"tac" + left + "é漢🎲\r".encode():
        ada.send(bytes([byte]))
    await until(lambda: chat_in(server))
    assert chat_in(server) == ["aé漢🎲c"]


async def test_invalid_utf8_is_replaced(server):
    ada = await log_in(server, "ada")
    ada.send(b"ta\xffb\xc3\r")
    await until(lambda: chat_in(server))
    assert chat_in(server) == ["a\ufffdb\ufffd"]


async def test_a_lone_escape_works_once_nothing_follows_it(server, clock):
    ada = await log_in(server, "ada")
    navigator = navigator_of(server, "ada")
    ada.send("t")
    await until(lambda: navigator.field)
    timers = clock.running
    ada.send("\x1b")
    await until(lambda: clock.running > timers)
    assert navigator.field

    clock.advance(0.1)
    await until(lambda: navigator.field is None)


async def test_a_megabyte_paste_is_one_short_message(server):
    ada = await log_in(server, "ada")
    ada.send("\x1b[200~" + "q c s\r" * 175_000 + "\x1b[201~\r")
    await until(lambda: chat_in(server))

    assert chat_in(server) == [("q c s " * 40)[: Limits().chat_length].strip()]
    assert not server.lobby.tables


async def test_a_paste_that_never_ends_plays_nothing_and_ctrl_c_still_quits(server):
    ada = await log_in(server, "ada")
    ada.send("\x1b[200~" + "c\r" * 500_000)
    ada.send("\x03")

    assert await ada.ends() == 0
    assert exit_message(ada)
    assert (chat_in(server), server.lobby.tables) == ([], {})


@pytest.mark.parametrize("brackets", [("\x1b[200~", "\x1b[201~"), ("", "")], ids=["bracketed", "bare"])
@pytest.mark.parametrize("opening", ["", "t"], ids=["onto the table", "into chat"])
async def test_several_pasted_lines_are_one_message_and_never_commands(server, opening, brackets):
    ada, table = await host_table(server, "ada", "stand")
    await log_in(server, "lin", f"join {table.code}")
    await start_match(table)
    ada.send(opening)
    ada.send("quit\ryes\r\r1 2\r".join(brackets))
    await ada.sees("quit yes 1 2")
    assert table.messages.among_players == ()

    ada.send("\r")
    await until(lambda: table.messages.among_players)
    assert [entry.text for entry in table.messages.among_players] == ["quit yes 1 2"]
    assert table.live_match.move_queue.match.moves == 0 and session_of(server, "ada").seat_state


async def test_names_and_chat_are_plain_text_on_everybodys_screen(server):
    lin = await log_in(server, "lin")
    eve = await log_in(server, "eve")
    await first_frame(await server.open_terminal(name="[/][b]"))
    assert not any("[" in session.person.name for session in server.lobby.sessions)
    await eve.chat("[/] [b]x[/b] \x1b[5m\x9b5m\x1b]0;mine\x07\u202e end")

    await lin.sees(r"\[/\] \[b\]x\[/b\] \[5m5m\]0;mine(?s:.{1,120})end")
    for control in ("\x1b[5m", "\x9b", "\x1b]0;", "\u202e"):
        assert control not in lin.raw + eve.raw


async def test_wide_characters_and_accents_keep_the_columns_aligned(server):
    def edges():
        return [[lin.screen.buffer[y][x].data in set("│╮╯┐┘") for x in (78, 79)] for y in range(2, 21)]

    lin = await log_in(server, "lin")
    await lin.sees("Enter")
    await lin.chat("plain")
    await lin.wait(lambda: chat_in(server) and "Say:" not in lin.text and "plain" in lin.text)
    before = edges()
    mei = await log_in(server, "mei")
    session_of(server, "mei").account.rename("梅🎲")
    await mei.chat("漢字 🎲🎲 e\u0301\u0323 👩\u200d👩\u200d👧 ❤\ufe0f end")
    await lin.sees("(?s)漢字 🎲🎲.* end")

    assert any(map(any, before))
    await lin.wait(lambda: edges() == before, "the same frames")


@pytest.mark.parametrize(("rest", "said"), [("\x7f", "one p"), ("[D", "one twpo")])
async def test_a_line_comes_back_when_the_escape_that_closed_it_was_half_of_a_key(server, clock, rest, said):
    ada = await log_in(server, "ada")
    navigator = navigator_of(server, "ada")
    await ada.press_and_see("t", "Say:")
    await ada.press_and_see("one two", "one two")
    timers = clock.running
    ada.send("\x1b")
    await until(lambda: clock.running > timers)
    clock.advance(0.3)
    await until(lambda: navigator.field is None)
    ada.send(f"{rest}p\r")
    await until(lambda: chat_in(server))
    assert chat_in(server) == [said]
