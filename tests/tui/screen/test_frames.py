import asyncio
from functools import partial

from tests.guests import until
from tui.screen import frames as frames_module
from tui.screen.frames import Frames
from tui.venue import Urgency


async def test_the_one_who_pressed_a_key_is_painted_first_then_players_then_onlookers():
    frames, painted = Frames(), []
    for urgency in (Urgency.ONLOOKER, Urgency.PLAYER, Urgency.OWN):
        frames.request(partial(painted.append, urgency), urgency)
    await until(lambda: len(painted) == 3)
    assert painted == [Urgency.OWN, Urgency.PLAYER, Urgency.ONLOOKER]


async def test_an_app_that_asks_again_before_its_turn_is_painted_once():
    frames, painted = Frames(), []
    paint = partial(painted.append, "ada")
    for urgency in (Urgency.ONLOOKER, Urgency.ONLOOKER, Urgency.OWN):
        frames.request(paint, urgency)
    frames.between_frames(partial(painted.append, "done"))
    await until(lambda: "done" in painted)
    assert painted == ["ada", "done"]


async def test_a_key_pressed_while_a_crowd_is_painted_does_not_wait_for_the_crowd(monkeypatch):
    frames, painted = Frames(), []
    monkeypatch.setattr(frames_module, "perf_counter", lambda: len(painted) / 1000)  # A frame takes 1 ms.
    for fan in range(500):
        frames.request(partial(painted.append, fan), Urgency.ONLOOKER)
    await asyncio.sleep(0)
    frames.request(partial(painted.append, "ada"), Urgency.OWN)
    await until(lambda: len(painted) == 501)
    assert 0 < painted.index("ada") < 10


async def test_apps_start_and_end_one_a_turn_of_the_loop():
    frames, done = Frames(), []
    for app in range(3):
        frames.between_frames(partial(done.append, app))
    seen = []
    for _ in range(3):
        await asyncio.sleep(0)
        seen.append(done[:])
    assert seen == [[0], [0, 1], [0, 1, 2]]
