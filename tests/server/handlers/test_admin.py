"""Running a room, by `ssh host admin` and from the screen."""

import pytest

from server.handlers.admin import Admin
from server.ssh.asyncssh_patches import asyncssh
from tests.support.scenarios import (
    PatientClock,
    arrive,
    chat_in,
    deal,
    drawn,
    host,
    last_words,
    list_keys,
    navigator_of,
    session_of,
)
from tests.support.ssh_client import ask, new_key, until

BOSS, EVE = new_key(), new_key()


@pytest.fixture
def clock():
    return PatientClock()


@pytest.fixture
async def room(open_room, clock, tmp_path):
    list_keys(tmp_path, "admins", BOSS)
    return await open_room(clock)


async def admin(room, command):
    answer = await ask(room.port, f"admin {command}", BOSS)
    assert (answer.exit_status, answer.stderr) == (0, "")
    return answer.stdout.strip()


async def gets_in(room, key):
    try:
        return (await ask(room.port, "tables", key)).exit_status == 0
    except asyncssh.DisconnectError:
        return False


async def is_heard(room, terminal, name):
    """Say something in the lobby, and put the line away if it is refused."""
    navigator, said = navigator_of(room, name), len(chat_in(room))
    navigator.notice = ""
    terminal.send("\x15" if navigator.field else "t")
    terminal.send("hi\r")
    await until(lambda: len(chat_in(room)) > said or "muted" in navigator.notice)
    return len(chat_in(room)) > said


async def test_an_announcement_reaches_the_lobby_and_every_table(room):
    ada, lin = await arrive(room, "ada"), await arrive(room, "lin", "play stand")
    await admin(room, "announce Back [b]soon\x1b[5m")
    for terminal in (ada, lin):
        await terminal.sees(r"Back \[b\]soon\[5m")


async def test_who_gives_each_persons_key_address_and_table(room):
    _, table = await host(room, "eve", key=EVE)
    await arrive(room, "ada")
    assert (await admin(room, "who")).splitlines() == [
        f"eve: {EVE.get_fingerprint()} from 127.0.0.1, at table {table.code}",
        "ada: guest from 127.0.0.1",
    ]


async def test_someone_who_is_kicked_is_told_why_and_may_come_back(room):
    eve = await arrive(room, "eve", key=EVE)
    await admin(room, "kick EVE Mind your manners.")
    assert await eve.ends() == 1
    assert "Mind your manners." in last_words(eve)
    assert await gets_in(room, EVE)


async def test_a_mute_follows_the_key_through_a_new_name_and_window_until_it_expires(room, clock):
    await arrive(room, "eve", key=EVE)
    await admin(room, "mute eve 10m")
    session_of(room, "eve").rename("angel")
    eve, namesake = await arrive(room, "angel", key=EVE), await arrive(room, "eve")
    assert not await is_heard(room, eve, "angel")
    assert await is_heard(room, namesake, "eve")
    clock.advance(601)
    assert await is_heard(room, eve, "angel")


async def test_a_mute_can_be_lifted(room):
    eve = await arrive(room, "eve")
    await admin(room, "mute eve forever")
    assert not await is_heard(room, eve, "eve")
    await admin(room, "unmute eve")
    assert await is_heard(room, eve, "eve")


@pytest.mark.parametrize("who", ["eve", EVE.get_fingerprint()], ids=["by name", "by fingerprint"])
async def test_a_ban_on_a_key_ends_its_visit_survives_a_restart_and_expires(room, open_room, clock, who):
    eve, ada = await arrive(room, "eve", key=EVE), await arrive(room, "ada")
    await admin(room, f"ban {who} 2h Spam.")
    assert await eve.ends() == 1
    assert "banned for 2 more hours. Reason: Spam." in last_words(eve)
    assert not ada.closed

    await room.close()
    room = await open_room(clock)
    assert await admin(room, "bans") == f"ban: {EVE.get_fingerprint()} for 2 more hours. Reason: Spam."
    assert (await gets_in(room, EVE), await gets_in(room, new_key())) == (False, True)
    clock.advance(7201)
    assert await gets_in(room, EVE)
    assert "Nobody" in await admin(room, "bans")


async def test_an_account_can_be_banned_by_name_while_its_owner_is_away(room):
    (await arrive(room, "eve", key=EVE)).drop()
    await until(lambda: not len(room.lobby.people))
    await admin(room, "ban eve forever")
    assert not await gets_in(room, EVE)


@pytest.mark.parametrize("who", ["eve", "127.0.0.1", "127.0.0.9/24", "::ffff:127.0.0.1"])
async def test_a_ban_on_an_address_keeps_out_all_but_the_admins_until_it_is_lifted(room, open_room, clock, who):
    eve = await arrive(room, "eve")
    await admin(room, f"ban {who} forever")
    assert await eve.ends() == 1

    await room.close()
    room = await open_room(clock)
    assert (await gets_in(room, None), await gets_in(room, EVE)) == (False, False)
    await admin(room, f"unban {(await admin(room, 'bans')).split()[1]}")
    await room.close()
    assert await gets_in(await open_room(clock), None)


@pytest.mark.parametrize(
    ("who", "caller", "neighbour"),
    [
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
        ("2001:db8::1/128", "2001:db8::1", "2001:db8:0:1::1"),
        ("2001:db8::/32", "2001:db8:7::1", "2001:db9::1"),
        ("::ffff:192.0.2.0/120", "192.0.2.7", "192.0.3.7"),
    ],
)
async def test_a_ban_on_an_ipv6_address_covers_its_whole_subscriber(room, who, caller, neighbour):
    await admin(room, f"ban {who} 1d")
    assert "banned" in room.router.refusal(caller, None)
    assert room.router.refusal(neighbour, None) is None


async def test_a_name_that_reads_as_an_address_does_not_get_that_address_banned(room):
    eve = await arrive(room, "192.0.2.7", key=EVE)
    assert "192_0_2_7" in (await ask(room.port, "admin ban 192.0.2.7 1d", BOSS)).stderr
    await admin(room, "ban 192_0_2_7 1d")
    assert await eve.ends() == 1
    assert [ban.target for ban in room.lobby.sanctions.in_force()] == [EVE.get_fingerprint()]


async def test_closing_ends_a_live_game_unrated_and_clears_a_waiting_table_away(room):
    ada, live = await host(room, "ada", key=new_key())
    await arrive(room, "eve", f"join {live.code}", key=EVE)
    await deal(live)
    _, waiting = await host(room, "lin")

    await admin(room, f"close {live.code.lower()}")
    await admin(room, f"close {waiting.code}")

    await ada.sees("Game over")
    assert live.play.sitting.record.ending.manner == "closed"
    assert not any(seat.rating_change for seat in live.showing.public().seats)
    assert list(room.lobby.tables) == [live.code] and session_of(room, "lin").table is None


async def test_every_command_works_from_the_screen_and_is_logged_with_the_admins_key(room, caplog):
    boss, (eve, table) = await arrive(room, "boss", key=BOSS), await host(room, "eve", key=EVE)
    kim, navigator = await arrive(room, "kim"), navigator_of(room, "boss")
    boss.send("a")
    await until(lambda: navigator.page is not navigator.base)

    async def choose(command):
        verb, rest = command.split(" ", 1)
        place = [choice.detail.split(" ")[0] for choice in navigator.page.question().choices].index(verb)
        boss.send("\x1b[H" + "\x1b[B" * place + f"\r\x1b[200~{rest}\x1b[201~\r")
        await until(lambda: f'admin key={BOSS.get_fingerprint()} command="{command}"' in caplog.text)

    await choose("announce Last orders")
    await eve.sees("Last orders")
    await choose("mute kim 5m")
    assert not await is_heard(room, kim, "kim")
    await choose("unmute kim")
    await choose("kick kim")
    await choose(f"close {table.code}")
    await choose("ban eve 1d")
    assert (await kim.ends(), await eve.ends(), room.lobby.tables) == (1, 1, {})
    await choose("unban eve")
    assert await gets_in(room, EVE)


async def test_an_admins_name_gives_no_rights(room, caplog):
    (await arrive(room, "ada", key=BOSS)).drop()
    for key in (EVE, None):
        answer = await ask(room.port, "admin announce mine", key)
        assert (answer.exit_status, answer.stdout) == (1, "")
        await drawn(await room.visit(key=key, name="ada"))
    await until(lambda: len(room.lobby.sessions) == 2)

    assert [visit.viewer.connection.admin for visit in room.lobby.sessions] == [None, None]
    assert chat_in(room) == []
    assert f"admin_refused key={EVE.get_fingerprint()}" in caplog.messages


async def test_a_key_taken_off_the_list_loses_its_rights_in_a_window_that_is_open(room, tmp_path):
    boss = await arrive(room, "boss", key=BOSS)
    list_keys(tmp_path, "admins")
    await boss.says("/admin announce mine")
    await boss.sees("admin's key")
    assert chat_in(room) == []


async def test_strangers_cannot_fill_the_log_with_refusals(room, caplog):
    run = Admin(room.lobby, lambda key: False, lambda: None).run
    for _ in range(500):
        with pytest.raises(Exception, match="admin's key"):
            run(None, "who")
    assert len(caplog.messages) == 30


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("reboot", "admin help"),
        ("ban eve", "ban WHO TERM"),
        ("announce", "announce TEXT"),
        ("ban eve soon", "not a term"),
        ("ban nobody 1d", "not a key, an address or anyone's name"),
        ("ban 10.0.0.0/99 1d", "not a key, an address or anyone's name"),
        (f"ban {BOSS.get_fingerprint()} 1d", "an admin's"),
        ("unban 10.0.0.1", "no ban"),
        ("kick nobody", "Nobody called"),
        ("close ZZZZ", "no table"),
    ],
    ids=range(10),
)
async def test_an_admins_slip_is_one_line_and_changes_nothing(room, command, says):
    answer = await ask(room.port, f"admin {command}", BOSS)
    assert (answer.exit_status, answer.stderr.count("\n")) == (1, 1)
    assert says in answer.stderr
    assert room.lobby.sanctions.in_force() == []


async def test_anyone_can_ignore_anyone_whatever_they_call_themselves_next(room):
    ada, eve, lin = [await arrive(room, name) for name in ("ada", "eve", "lin")]
    await ada.says("/ignore eve")
    await until(lambda: session_of(room, "ada").person.ignored)
    session_of(room, "eve").rename("angel")
    await eve.says("rubbish")
    await lin.sees("rubbish")
    await lin.says("good sense")

    await ada.sees("good sense")
    assert "rubbish" not in ada.raw


async def test_a_list_of_allowed_keys_makes_the_room_private_without_a_restart(room, tmp_path):
    async def admitted():
        return [await gets_in(room, key) for key in (BOSS, ada, EVE, None)]

    ada = new_key()
    list_keys(tmp_path, "allowed", ada)
    assert await admitted() == [True, True, False, False]
    (tmp_path / "keys" / "allowed").unlink()
    assert await admitted() == [True] * 4
