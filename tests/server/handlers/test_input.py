"""What real terminals, slow networks and bored people send."""

import pytest

from server.limits import Limits
from tests.support.scenarios import (
    PatientClock,
    arrive,
    chat_in,
    deal,
    drawn,
    failures,
    host,
    last_words,
    navigator_of,
    session_of,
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
    return PatientClock()


@pytest.fixture
async def room(open_room, clock):
    return await open_room(clock, limits=Limits(input_bytes_per_second=10**9))


async def test_odd_sequences_are_dropped_and_the_game_goes_on(room, caplog):
    ada, table = await host(room, "ada")
    lin = await arrive(room, "lin", f"join {table.code}")
    await deal(table)
    for sequence in ODD:
        ada.send(sequence)
        lin.send(sequence)
    await ada.says("one")
    await lin.says("two")
    await until(lambda: len(table.talk.among_players) == 2)

    assert sorted(entry.text for entry in table.talk.among_players) == ["one", "two"]
    assert (table.play.sitting.match.moves, failures(caplog)) == (0, [])
    await ada.sees("two")
    await lin.sees("one")
    ada.send("\r")
    lin.send("\r")
    await until(lambda: table.play.sitting.match.moves)


@pytest.mark.parametrize("left", [b"\x1b[D", b"\x1bOD"])
async def test_keys_and_characters_that_the_network_splits_are_whole_again(room, left):
    ada = await arrive(room, "ada")
    for byte in b"tac" + left + "é漢🎲\r".encode():
        ada.send(bytes([byte]))
    await until(lambda: chat_in(room))
    assert chat_in(room) == ["aé漢🎲c"]


async def test_invalid_utf8_is_replaced(room):
    ada = await arrive(room, "ada")
    ada.send(b"ta\xffb\xc3\r")
    await until(lambda: chat_in(room))
    assert chat_in(room) == ["a\ufffdb\ufffd"]


async def test_a_lone_escape_works_once_nothing_follows_it(room, clock):
    ada = await arrive(room, "ada")
    navigator = navigator_of(room, "ada")
    ada.send("t")
    await until(lambda: navigator.field)
    timers = clock.running
    ada.send("\x1b")
    await until(lambda: clock.running > timers)
    assert navigator.field

    clock.advance(0.1)
    await until(lambda: navigator.field is None)


async def test_a_megabyte_paste_is_one_short_message(room):
    ada = await arrive(room, "ada")
    ada.send("\x1b[200~" + "q c s\r" * 175_000 + "\x1b[201~\r")
    await until(lambda: chat_in(room))

    assert chat_in(room) == [("q c s " * 40)[: Limits().chat_length].strip()]
    assert not room.lobby.tables


async def test_a_paste_that_never_ends_plays_nothing_and_ctrl_c_still_quits(room):
    ada = await arrive(room, "ada")
    ada.send("\x1b[200~" + "c\r" * 500_000)
    ada.send("\x03")

    assert await ada.ends() == 0
    assert last_words(ada)
    assert (chat_in(room), room.lobby.tables) == ([], {})


@pytest.mark.parametrize("brackets", [("\x1b[200~", "\x1b[201~"), ("", "")], ids=["bracketed", "bare"])
@pytest.mark.parametrize("opening", ["", "t"], ids=["onto the table", "into chat"])
async def test_several_pasted_lines_are_one_message_and_never_commands(room, opening, brackets):
    ada, table = await host(room, "ada", "stand")
    await arrive(room, "lin", f"join {table.code}")
    await deal(table)
    ada.send(opening)
    ada.send("quit\ryes\r\r1 2\r".join(brackets))
    await ada.sees("quit yes 1 2")
    assert table.talk.among_players == ()

    ada.send("\r")
    await until(lambda: table.talk.among_players)
    assert [entry.text for entry in table.talk.among_players] == ["quit yes 1 2"]
    assert table.play.sitting.match.moves == 0 and session_of(room, "ada").chair


async def test_names_and_chat_are_plain_text_on_everybodys_screen(room):
    lin = await arrive(room, "lin")
    eve = await arrive(room, "eve")
    await drawn(await room.visit(name="[/][b]"))
    assert not any("[" in visit.person.name for visit in room.lobby.sessions)
    await eve.says("[/] [b]x[/b] \x1b[5m\x9b5m\x1b]0;mine\x07\u202e end")

    await lin.sees(r"\[/\] \[b\]x\[/b\] \[5m5m\]0;mine end")
    for control in ("\x1b[5m", "\x9b", "\x1b]0;", "\u202e"):
        assert control not in lin.raw + eve.raw


async def test_wide_characters_and_accents_keep_the_columns_aligned(room):
    def edges():
        return [[lin.screen.buffer[y][x].data in set("│╮╯┐┘") for x in (78, 79)] for y in range(2, 21)]

    lin = await arrive(room, "lin")
    await lin.sees("Enter")
    await lin.says("plain")
    await lin.wait(lambda: chat_in(room) and "Say:" not in lin.text and "plain" in lin.text)
    before = edges()
    mei = await arrive(room, "mei")
    session_of(room, "mei").rename("梅🎲")
    await mei.says("漢字 🎲🎲 e\u0301\u0323 👩\u200d👩\u200d👧 ❤\ufe0f end")
    await lin.sees("(?s)漢字 🎲🎲.* end")

    assert any(map(any, before))
    await lin.wait(lambda: edges() == before, "the same frames")
