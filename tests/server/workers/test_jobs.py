import os
import signal
from functools import partial

import pytest

from engine.chance.odds import fresh_odds
from engine.lobby.context import LobbyContext
from engine.lobby.jobs import RESULTS_KEPT, SharedJobs
from engine.registry import GAMES
from server.store import SqliteStore
from server.workers.client import BACKLOG, BROKEN, BUSY, JOB_TIMEOUT, BotWorker, JobWorker
from tests.server.workers.test_client import EXPERT, answer
from tests.support.clocks import ManualClock
from tests.support.ssh_client import until


@pytest.fixture
async def context(tmp_path):
    clock, store = ManualClock(), SqliteStore(tmp_path)
    context = LobbyContext(GAMES, {}, clock, store, run_job=JobWorker(clock))
    yield context
    context.run_job.close()
    await store.close()


def ask(jobs, job=os.getpid, key=None):
    answers = []
    return answers, jobs.run(job, answers.append, lambda reason: answers.append(f"failed: {reason}"), key)


async def result(jobs, job=os.getpid, key=None):
    answers, _ = ask(jobs, job, key)
    await until(lambda: answers)
    return answers[0]


async def test_a_job_runs_in_another_process_and_its_refusal_or_fault_is_a_sentence(context, caplog):
    jobs = SharedJobs(context)
    assert await result(jobs) == context.run_job.process.pid
    assert await result(jobs, partial(fresh_odds, "12345", 9)) == "failed: A card allows 2 to 5 rolls."
    assert await result(jobs, partial(divmod, 1, 0)) == f"failed: {BROKEN}"
    assert caplog.text.count("job_failed") == 1


async def test_those_who_ask_for_the_same_job_share_one_run_until_it_is_forgotten(context):
    jobs, job = SharedJobs(context), partial(os.urandom, 8)
    (gone, leaving), (first, _) = ask(jobs, job, "key"), ask(jobs, job, "key")
    leaving.cancel()
    shared = await result(jobs, job, "key")
    assert (gone, first, ask(jobs, job, "key")[0]) == ([], [shared], [shared])
    for key in range(RESULTS_KEPT):
        await result(jobs, job, key)
    assert await result(jobs, job, "key") != shared


async def test_the_queue_and_the_wait_are_bounded_and_no_bot_waits_behind_a_job(context):
    jobs, bots = SharedJobs(context), BotWorker(context.clock)
    os.kill(await result(jobs), signal.SIGSTOP)
    for _ in range(2 * BACKLOG):
        ask(jobs)[1].cancel()
    waiting = [ask(jobs)[0] for _ in range(BACKLOG + 1)]
    assert waiting == [[]] * BACKLOG + [[f"failed: {BUSY}"]]
    assert await answer(bots) == [EXPERT]
    bots.close()
    context.clock.advance(JOB_TIMEOUT)
    assert waiting == [[f"failed: {BUSY}"]] * (BACKLOG + 1)
