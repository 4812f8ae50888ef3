import asyncio
from functools import partial

from tests.support.ssh_client import until
from tui.connection import PaintPriority
from tui.render import scheduler as scheduler_module
from tui.render.scheduler import FrameScheduler


async def test_the_one_who_pressed_a_key_is_painted_first_then_players_then_spectators():
    scheduler, painted = FrameScheduler(), []
    for priority in (PaintPriority.SPECTATOR, PaintPriority.PLAYER, PaintPriority.OWN):
        scheduler.request(partial(painted.append, priority), priority)
    await until(lambda: len(painted) == 3)
    assert painted == [PaintPriority.OWN, PaintPriority.PLAYER, PaintPriority.SPECTATOR]


async def test_an_app_that_asks_again_before_its_turn_is_painted_once():
    scheduler, painted = FrameScheduler(), []
    paint = partial(painted.append, "ada")
    for priority in (PaintPriority.SPECTATOR, PaintPriority.SPECTATOR, PaintPriority.OWN):
        scheduler.request(paint, priority)
    scheduler.add_job(partial(painted.append, "done"))
    await until(lambda: "done" in painted)
    assert painted == ["ada", "done"]


async def test_a_key_pressed_while_a_crowd_is_painted_does_not_wait_for_the_crowd(monkeypatch):
    scheduler, painted = FrameScheduler(), []
    monkeypatch.setattr(scheduler_module, "perf_counter", lambda: len(painted) / 1000)  # A frame takes 1 ms.
    for fan in range(500):
        scheduler.request(partial(painted.append, fan), PaintPriority.SPECTATOR)
    await asyncio.sleep(0)
    scheduler.request(partial(painted.append, "ada"), PaintPriority.OWN)
    await until(lambda: len(painted) == 501)
    assert 0 < painted.index("ada") < 10


async def test_apps_start_and_end_one_a_turn_of_the_loop():
    scheduler, done = FrameScheduler(), []
    for app in range(3):
        scheduler.add_job(partial(done.append, app))
    seen = []
    for _ in range(3):
        await asyncio.sleep(0)
        seen.append(done[:])
    assert seen == [[0], [0, 1], [0, 1, 2]]
