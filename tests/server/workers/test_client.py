import asyncio
import signal
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from engine.stand import LAST_STAND
from server.workers import client
from server.workers.client import BACKLOG, MOVE_TIMEOUT, STUCK_SECONDS, BotWorker
from tests.engine.stand.positions import ADA, dealt
from tests.support import ssh_client
from tests.support.bot_clients import BotClient
from tests.support.clocks import ManualClock
from tests.support.ssh_client import until

MATCH = dealt(2, "any")
VIEW, LEGAL = MATCH.view(ADA), MATCH.legal_actions(ADA)
EXPERT, NORMAL = (LAST_STAND.choose(level, VIEW, LEGAL, Random()) for level in ("expert", "normal"))


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def worker(clock):
    worker = BotWorker(clock)
    yield worker
    worker.close()


def ask(worker, level="expert", view=VIEW):
    answers = []
    worker(LAST_STAND, level, view, LEGAL, answers.append)
    return answers


async def answer(worker):
    answers = ask(worker)
    await until(lambda: answers)
    return answers


async def freeze(worker):
    await answer(worker)
    worker.process.send_signal(signal.SIGSTOP)
    await until(lambda: psutil.Process(worker.process.pid).status() == psutil.STATUS_STOPPED)
    return worker.process


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_one_process_started_on_first_need_gives_the_experts_answers(worker, clock):
    assert worker.process is None
    assert await answer(worker) == [EXPERT] != [NORMAL]
    process = worker.process
    expert, normal = ask(worker), ask(worker, "normal")
    await until(lambda: normal)
    assert (expert, normal, worker.process, worker.fallbacks, clock.running) == ([EXPERT], [NORMAL], process, 0, 0)


async def test_the_normal_bot_answers_for_a_slow_worker_whose_late_answer_is_dropped(worker, clock):
    process = await freeze(worker)
    slow = ask(worker, "easy")
    await until(lambda: clock.running == 2)
    clock.advance(MOVE_TIMEOUT - 0.5)
    assert slow == []
    clock.advance(0.5)
    assert slow == [NORMAL]
    process.send_signal(signal.SIGCONT)
    assert await answer(worker) == [EXPERT]
    assert (slow, worker.fallbacks, worker.process) == ([NORMAL], 1, process)


async def test_a_full_backlog_is_answered_at_once(worker):
    await freeze(worker)
    assert [ask(worker) for _ in range(BACKLOG + 1)] == [[]] * BACKLOG + [[NORMAL]]


async def test_the_normal_bot_answers_for_a_dead_worker_and_a_new_one_takes_over(worker, caplog):
    process = await freeze(worker)
    first, second = ask(worker), ask(worker)
    process.kill()
    await until(lambda: second)
    assert first == second == [NORMAL]
    assert caplog.text.count("thinking_failed") == 1
    assert await answer(worker) == [EXPERT]


async def test_a_stuck_worker_is_replaced(worker, clock):
    process = await freeze(worker)
    ask(worker)
    await until(lambda: clock.running == 2)
    clock.advance(STUCK_SECONDS)
    await until(lambda: worker.process is None)
    assert process.returncode == -signal.SIGKILL
    assert await answer(worker) == [EXPERT]


async def test_a_worker_that_cannot_be_started_costs_no_table_its_move(worker, monkeypatch, tmp_path):
    monkeypatch.setattr(client.sys, "executable", str(tmp_path / "missing"))
    assert await answer(worker) == [NORMAL]


async def test_a_bot_that_raises_is_logged_with_the_place_and_the_worker_lives_on(worker, caplog, monkeypatch):
    await answer(worker)
    process = worker.process
    monkeypatch.setattr(type(LAST_STAND), "choose", lambda *_: NORMAL)  # In this process only.
    broken = ask(worker, view=None)
    assert await answer(worker) == [EXPERT]
    assert (broken, worker.process) == ([NORMAL], process)
    assert "AttributeError" in caplog.text
    assert "__init__.py:" in caplog.text


async def test_closing_ends_even_a_frozen_worker_and_starts_no_other(worker, clock):
    process = await freeze(worker)
    before = ask(worker)
    worker.close()
    after = ask(worker)
    await until(lambda: len(asyncio.all_tasks()) == 1)
    assert (process.returncode, worker.process, clock.running, before, after) == (-signal.SIGKILL, None, 0, [], [])


async def test_the_worker_ignores_the_current_folder_and_goes_quietly_when_its_parent_is_killed(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    script = f"""
import asyncio, sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from engine.match import Match
from engine.stand import LAST_STAND as game
from server.workers.client import BotWorker
from tests.support.clocks import ManualClock

async def main():
    worker, match = BotWorker(ManualClock()), Match.start(game, game.options_type(), game.builtin_deck(), 2, bytes(32))
    worker(game, "expert", match.view(0), match.legal_actions(0), lambda _: print(worker.fallbacks, flush=True))
    await asyncio.Future()

asyncio.run(main())
"""
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    parent = await asyncio.create_subprocess_exec(sys.executable, "-P", "-c", script, cwd=tmp_path, **pipes)
    try:
        assert await asyncio.wait_for(parent.stdout.readline(), ssh_client.TIMEOUT) == b"0\n"
        (child,) = psutil.Process(parent.pid).children(recursive=True)
    finally:
        parent.kill()
    assert await asyncio.wait_for(parent.communicate(), ssh_client.TIMEOUT) == (b"", b"")
    await until(lambda: is_gone(child))


async def test_an_expert_plays_a_whole_game_at_a_real_table_from_the_worker(start_server, clock):
    server = await start_server(clock)
    program = await BotClient.start(server, "play stand --against expert")
    table = server.lobby.tables[(await program.next("hello"))["table"]]
    game = asyncio.create_task(program.play_out())
    # Time stands still, so the worker is never late however busy the machine is.
    while not game.done():
        clock.advance(0)
        await asyncio.wait([game], timeout=0.002)
    program.connection.abort()
    moves = table.live_match.move_queue.record.moves
    assert game.result()["result"]["winners"]
    assert (server.worker.fallbacks, server.worker.process.poll()) == (0, None)
    assert {move.by for move in moves if move.seat == 1} == {"bot"}
