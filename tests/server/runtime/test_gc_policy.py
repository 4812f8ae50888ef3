"""Each case runs in a process of its own, since the collector's settings are the whole process's."""

import subprocess
import sys
from pathlib import Path

PRELUDE = """
import gc, weakref
from server.runtime.gc_policy import CHECK_SECONDS, GcPolicy
from tests.support.clocks import ManualClock

class App:
    def __init__(self, size):
        self.parts = [[] for _ in range(size)]

clock, apps, collections = ManualClock(), [], []
GcPolicy(clock, lambda: len(apps))
gc.callbacks.append(lambda phase, info: phase == "start" and collections.append(info["generation"]))
"""


def run(code):
    command, root = [sys.executable, "-c", PRELUDE + code], Path(__file__).parents[3]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout


def test_a_server_that_fills_up_is_never_stalled_by_a_collection():
    code = """
for _ in range(1000):
    apps.append(App(3500))
    clock.advance(CHECK_SECONDS / 50)
print(collections)
"""
    assert run(code) == "[]\n"


def test_cycles_that_outgrow_the_budget_are_collected_after_all():
    code = """
app = App(3_500_000)
app.itself, ghost = app, weakref.ref(app)
del app
clock.advance(CHECK_SECONDS)
print(collections, ghost())
"""
    assert run(code) == "[2] None\n"


def test_memory_that_is_really_in_use_brings_on_one_collection_only():
    code = """
app = App(3_500_000)
clock.advance(10 * CHECK_SECONDS)
print(collections)
"""
    assert run(code) == "[2]\n"
