"""Each case runs in a process of its own, since the collector's settings are the whole process's."""

import subprocess
import sys

PRELUDE = """
import gc
from server.collector import Collector
collector, full = Collector(), []
gc.callbacks.append(lambda phase, info: full.append(1) if phase == "start" and info["generation"] == 2 else None)
"""


def run(code):
    return subprocess.run([sys.executable, "-c", PRELUDE + code], check=True, capture_output=True, text=True).stdout


def test_a_growing_room_that_people_come_to_and_leave_sees_no_full_collection():
    code = """
apps = []
for here in range(400):
    apps.append([[] for _ in range(4000)])
    collector.departed(here)
for here in reversed(range(400)):
    collector.departed(here)
print(len(full))
"""
    assert run(code) == "0\n"


def test_cycles_that_outgrow_the_room_are_collected_after_all():
    code = """
import weakref
class App: pass
ghosts = []
for _ in range(200):
    app = App()
    app.itself, app.parts = app, list(range(1000, 21000))
    ghosts.append(weakref.ref(app))
    gc.collect(1)
    del app
    collector.departed(5)
print(len(full), sum(ghost() is not None for ghost in ghosts))
"""
    assert run(code) == "1 0\n"
