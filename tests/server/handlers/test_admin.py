"""Running a room, by `ssh host admin` and from the screen."""

import pytest

from server.handlers.admin import Admin
from server.ssh.asyncssh_patches import asyncssh
from tests.support.scenarios import (
    ShortWaitClock,
    chat_in,
    exit_message,
    first_frame,
    host_table,
    log_in,
    navigator_of,
    session_of,
    start_match,
    write_key_list,
)
from tests.support.ssh_client import new_key, run_command, until

BOSS, EVE = new_key(), new_key()


@pytest.fixture
def clock():
    return ShortWaitClock()


@pytest.fixture
async def server(start_server, clock, tmp_path):
    write_key_list(tmp_path, "admins", BOSS)
    return await start_server(clock)


async def admin(server, command):
    answer = await run_command(server.port, f"admin {command}", BOSS)
    assert (answer.exit_status, answer.stderr) == (0, "")
    return answer.stdout.strip()


async def gets_in(server, key):
    try:
        return (await run_command(server.port, "tables", key)).exit_status == 0
    except asyncssh.DisconnectError:
        return False


async def chat_arrives(server, terminal, name):
    """Say something in the lobby, and put the line away if it is refused."""
    navigator, said = navigator_of(server, name), len(chat_in(server))
    navigator.notice = ""
    terminal.send("\x15" if navigator.field else "t")
    terminal.send("hi\r")
    await until(lambda: len(chat_in(server)) > said or "muted" in navigator.notice)
    return len(chat_in(server)) > said


async def test_an_announcement_reaches_the_lobby_and_every_table(server):
    ada, lin = await log_in(server, "ada"), await log_in(server, "lin", "play stand")
    await admin(server, "announce Back [b]soon\x1b[5m")
    for terminal in (ada, lin):
        await terminal.sees(r"Back \[b\]soon\[5m")


async def test_who_gives_each_persons_key_address_and_table(server):
    _, table = await host_table(server, "eve", key=EVE)
    await log_in(server, "ada")
    assert (await admin(server, "who")).splitlines() == [
        f"eve: {EVE.get_fingerprint()} from 127.0.0.1, at table {table.code}",
        "ada: guest from 127.0.0.1",
    ]


async def test_someone_who_is_kicked_is_told_why_and_may_come_back(server):
    eve = await log_in(server, "eve", key=EVE)
    await admin(server, "kick EVE Mind your manners.")
    assert await eve.ends() == 1
    assert "Mind your manners." in exit_message(eve)
    assert await gets_in(server, EVE)


async def test_a_mute_follows_the_key_through_a_new_name_and_window_until_it_expires(server, clock):
    await log_in(server, "eve", key=EVE)
    await admin(server, "mute eve 10m")
    session_of(server, "eve").account.rename("angel")
    eve, namesake = await log_in(server, "angel", key=EVE), await log_in(server, "eve")
    assert not await chat_arrives(server, eve, "angel")
    assert await chat_arrives(server, namesake, "eve")
    clock.advance(601)
    assert await chat_arrives(server, eve, "angel")


async def test_a_mute_follows_the_account_to_a_new_key_and_the_muted_key_cannot_be_given_away(server):
    async def link(key, name):
        code = session_of(server, name).account.link_code()
        return await run_command(server.port, f"link {code}", key=key)

    await log_in(server, "eve", key=EVE)
    await log_in(server, "ada", key=new_key())
    await admin(server, "mute eve forever")
    second = new_key()
    await link(second, "eve")
    eve = await log_in(server, "eve", key=second)
    assert not await chat_arrives(server, eve, "eve")
    assert "This key is muted" in str(await link(EVE, "ada"))
    await admin(server, "unmute eve")
    assert await chat_arrives(server, eve, "eve")


async def test_a_mute_can_be_lifted(server):
    eve = await log_in(server, "eve")
    await admin(server, "mute eve forever")
    assert not await chat_arrives(server, eve, "eve")
    await admin(server, "unmute eve")
    assert await chat_arrives(server, eve, "eve")


@pytest.mark.parametrize("who", ["eve", EVE.get_fingerprint()], ids=["by name", "by fingerprint"])
async def test_a_ban_on_a_key_ends_its_session_survives_a_restart_and_expires(server, start_server, clock, who):
    eve, ada = await log_in(server, "eve", key=EVE), await log_in(server, "ada")
    await admin(server, f"ban {who} 2h Spam.")
    assert await eve.ends() == 1
    assert "banned for 2 more hours. Reason: Spam." in exit_message(eve)
    assert not ada.closed

    await server.close()
    server = await start_server(clock)
    assert await admin(server, "bans") == f"ban: {EVE.get_fingerprint()} for 2 more hours. Reason: Spam."
    assert (await gets_in(server, EVE), await gets_in(server, new_key())) == (False, True)
    clock.advance(7201)
    assert await gets_in(server, EVE)
    assert "Nobody" in await admin(server, "bans")


async def test_an_account_can_be_banned_by_name_while_its_owner_is_away(server):
    (await log_in(server, "eve", key=EVE)).drop()
    await until(lambda: not len(server.lobby.people))
    await admin(server, "ban eve forever")
    assert not await gets_in(server, EVE)


@pytest.mark.parametrize("who", ["eve", "127.0.0.1", "127.0.0.9/24", "::ffff:127.0.0.1"])
async def test_a_ban_on_an_address_keeps_out_all_but_the_admins_until_it_is_lifted(server, start_server, clock, who):
    eve = await log_in(server, "eve")
    await admin(server, f"ban {who} forever")
    assert await eve.ends() == 1

    await server.close()
    server = await start_server(clock)
    assert (await gets_in(server, None), await gets_in(server, EVE)) == (False, False)
    await admin(server, f"unban {(await admin(server, 'bans')).split()[1]}")
    await server.close()
    assert await gets_in(await start_server(clock), None)


@pytest.mark.parametrize(
    ("who", "client", "neighbour"),
    [
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
        ("2001:db8::1/128", "2001:db8::1", "2001:db8:0:1::1"),
        ("2001:db8::/32", "2001:db8:7::1", "2001:db9::1"),
        ("::ffff:192.0.2.0/120", "192.0.2.7", "192.0.3.7"),
    ],
)
async def test_a_ban_on_an_ipv6_address_covers_its_whole_subscriber(server, who, client, neighbour):
    await admin(server, f"ban {who} 1d")
    assert "banned" in server.router.refusal_reason(client, None)
    assert server.router.refusal_reason(neighbour, None) is None


async def test_a_name_that_reads_as_an_address_does_not_get_that_address_banned(server):
    eve = await log_in(server, "192.0.2.7", key=EVE)
    assert "192_0_2_7" in (await run_command(server.port, "admin ban 192.0.2.7 1d", BOSS)).stderr
    await admin(server, "ban 192_0_2_7 1d")
    assert await eve.ends() == 1
    assert [ban.target for ban in server.lobby.sanctions.in_force()] == [EVE.get_fingerprint()]


async def test_closing_ends_a_live_game_unrated_and_clears_a_waiting_table_away(server):
    ada, live = await host_table(server, "ada", key=new_key())
    await log_in(server, "eve", f"join {live.code}", key=EVE)
    await start_match(live)
    _, waiting = await host_table(server, "lin")

    await admin(server, f"close {live.code.lower()}")
    await admin(server, f"close {waiting.code}")

    await ada.sees("Game over")
    assert live.live_match.move_queue.record.ending.manner == "closed"
    assert not any(seat.rating_change for seat in live.broadcaster.public().seats)
    assert list(server.lobby.tables) == [live.code] and session_of(server, "lin").table is None


async def test_every_command_works_from_the_screen_and_is_logged_with_the_admins_key(server, caplog):
    boss, (eve, table) = await log_in(server, "boss", key=BOSS), await host_table(server, "eve", key=EVE)
    kim, navigator = await log_in(server, "kim"), navigator_of(server, "boss")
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
    assert not await chat_arrives(server, kim, "kim")
    await choose("unmute kim")
    await choose("kick kim")
    await choose(f"close {table.code}")
    await choose("ban eve 1d")
    assert (await kim.ends(), await eve.ends(), server.lobby.tables) == (1, 1, {})
    await choose("unban eve")
    assert await gets_in(server, EVE)


async def test_an_admins_name_gives_no_rights(server, caplog):
    (await log_in(server, "ada", key=BOSS)).drop()
    for key in (EVE, None):
        answer = await run_command(server.port, "admin announce mine", key)
        assert (answer.exit_status, answer.stdout) == (1, "")
        await first_frame(await server.open_terminal(key=key, name="ada"))
    await until(lambda: len(server.lobby.sessions) == 2)

    assert [session.viewer.navigator.connection.admin for session in server.lobby.sessions] == [None, None]
    assert chat_in(server) == []
    assert f"admin_refused key={EVE.get_fingerprint()}" in caplog.messages


async def test_a_key_taken_off_the_list_loses_its_rights_in_a_window_that_is_open(server, tmp_path):
    boss = await log_in(server, "boss", key=BOSS)
    write_key_list(tmp_path, "admins")
    await boss.chat("/admin announce mine")
    await boss.sees("admin's key")
    assert chat_in(server) == []


async def test_other_clients_cannot_fill_the_log_with_refusals(server, caplog):
    run = Admin(server.lobby, lambda key: False, lambda: None).run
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
async def test_an_admins_mistake_is_one_line_and_changes_nothing(server, command, says):
    answer = await run_command(server.port, f"admin {command}", BOSS)
    assert (answer.exit_status, answer.stderr.count("\n")) == (1, 1)
    assert says in answer.stderr
    assert server.lobby.sanctions.in_force() == []


async def test_anyone_can_ignore_anyone_whatever_they_call_themselves_next(server):
    ada, eve, lin = [await log_in(server, name) for name in ("ada", "eve", "lin")]
    await ada.chat("/ignore eve")
    await until(lambda: session_of(server, "ada").person.ignored)
    session_of(server, "eve").account.rename("angel")
    await eve.chat("rubbish")
    await lin.sees("rubbish")
    await lin.chat("good sense")

    await ada.sees("good sense")
    assert "rubbish" not in ada.raw


async def test_a_list_of_allowed_keys_makes_the_room_private_without_a_restart(server, tmp_path):
    async def admitted():
        return [await gets_in(server, key) for key in (BOSS, ada, EVE, None)]

    ada = new_key()
    write_key_list(tmp_path, "allowed", ada)
    assert await admitted() == [True, True, False, False]
    (tmp_path / "keys" / "allowed").unlink()
    assert await admitted() == [True] * 4


async def test_a_key_taken_off_the_allowed_list_loses_its_open_window(server, tmp_path):
    keys = {"ada": new_key(), "lin": new_key()}
    write_key_list(tmp_path, "allowed", *keys.values())
    ada, lin = [await log_in(server, name, key=key) for name, key in keys.items()]

    write_key_list(tmp_path, "allowed", keys["ada"])

    assert await lin.ends() == 1
    assert "not on its list" in exit_message(lin)
    await ada.chat("still here")
    await ada.sees("<ada> still here")
