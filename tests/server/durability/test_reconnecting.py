"""Coming back, as oneself, to the same seat: over real SSH."""

import asyncio
import json
import re
import sys

from tests.support.scenarios import ShortWaitClock, exit_message, host_table, log_in, session_of, start_match
from tests.support.ssh_client import new_key, run_command, until


async def game_for_two(server, *, private=False, lins_key=None):
    key = new_key()
    ada, table = await host_table(server, "ada", private=private, key=key)
    lin = await log_in(server, "lin", f"join {table.code}", key=lins_key)
    session_of(server, "ada").hosting().set_option("cards", 1)
    await start_match(table)
    await lin.sees("card 1 of 1")
    return key, ada, lin, table


async def verify_command(record):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "server", "verify", "-", stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE
    )
    printed, _ = await process.communicate(record.encode())
    return process.returncode, printed.decode()


async def test_the_invitation_gives_the_public_host_and_port_and_its_code_seats_a_friend(start_server):
    server = await start_server(public_host="play.example.org", public_port=2022)
    ada, _ = await host_table(server, "ada", private=True)
    command = (await ada.sees(r"ssh -t -p 2022 play\.example\.org (join \w{10})"))[1]
    assert json.loads((await run_command(server.port, "tables --json")).stdout) == []
    await server.open_terminal(command, name="lin")
    await ada.sees("lin sits down")


async def test_the_same_key_takes_its_seat_back_from_the_stand_in(start_server):
    clock = ShortWaitClock()
    server = await start_server(clock)
    key, ada, lin, table = await game_for_two(server)
    ada.drop()
    await until(lambda: not table.seats[0].present)
    clock.advance(30)
    await lin.sees("A bot stands in for ada")
    again = await server.open_terminal(key=key, name="someone")
    await lin.sees("ada is back")
    await again.sees(f"table {table.code}")
    assert table.seats[0].presence == "here"


async def test_a_second_connection_takes_over_and_the_first_is_told(start_server):
    server = await start_server(ShortWaitClock())
    key, ada, _, table = await game_for_two(server)
    again = await server.open_terminal(key=key)
    assert await ada.ends() == 1
    assert "You have connected from somewhere else" in exit_message(ada)
    await again.sees(f"table {table.code}")


async def test_a_guests_secret_line_leads_back_to_the_seat_even_after_a_restart(start_server):
    server = await start_server(ShortWaitClock())
    _, ada, lin, table = await game_for_two(server)
    command = re.search(r"rejoin \w{16}", lin.raw)[0]
    assert command not in ada.raw
    await server.close()
    assert await lin.ends() == 1
    assert command in exit_message(lin)

    server = await start_server(ShortWaitClock())
    impostor = await server.open_terminal("rejoin 2222222222222222", name="lin")
    assert await impostor.ends() == 1
    assert "rejoin line is wrong" in impostor.text
    lin = await server.open_terminal(command, name="someone")
    await lin.sees(f"table {table.code}")
    assert [chair.present for chair in server.lobby.tables[table.code].seats] == [False, True]


async def test_a_link_code_adds_a_key_to_the_account_once(server):
    key, laptop = new_key(), new_key()
    ada = await log_in(server, "ada", key=key)
    code = server.lobby.people.link_code(server.lobby.people.named("ada"))
    assert (await run_command(server.port, f"link {code}")).exit_status == 1
    linked = await run_command(server.port, f"link {code.lower()}", laptop)
    assert (linked.exit_status, linked.stdout) == (0, "This key now opens that account.\n")
    assert "wrong, used or out of date" in (await run_command(server.port, f"link {code}", new_key())).stderr
    again = await server.open_terminal(key=laptop, name="someone")
    await again.sees(r"\bada\b")
    assert await ada.ends() == 1


async def test_history_names_a_finished_match_whose_record_verifies_and_never_a_live_one(server):
    key, ada, lin, table = await game_for_two(server, private=True, lins_key=new_key())
    match_id, seal = table.live_match.move_queue.record.id, table.live_match.move_queue.record.seal
    assert json.loads((await run_command(server.port, "history --json", key)).stdout) == []
    live = await run_command(server.port, f"record {match_id}", key)
    assert (live.exit_status, live.stdout) == (1, "")

    await asyncio.gather(ada.enters_until("Game over"), lin.enters_until("Game over"))
    (played,) = json.loads((await run_command(server.port, "history --json", key)).stdout)
    assert (played["id"], played["players"]) == (match_id, ["ada", "lin"])
    assert played["rating_change"] is None  # It was shorter than standard.
    assert (await run_command(server.port, f"record {match_id}", new_key())).exit_status == 1
    status, printed = await verify_command((await run_command(server.port, f"record {match_id}", key)).stdout)
    assert status == 0 and printed.startswith("Verified") and seal in printed
