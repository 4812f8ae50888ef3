"""Keys let through at a person's pace."""

from hypothesis import given, settings

from server.terminal.input_parser import Key
from server.terminal.input_throttle import KEYS_PER_SECOND, InputThrottle
from tests.support.clocks import ManualClock
from tests.support.random_input import reads

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

ENTER, ESCAPE, UP, INTERRUPT = Key("enter"), Key("escape"), Key("up"), Key("ctrl+c")


@seeded
@given(reads)
def test_after_any_bytes_and_a_silence_the_throttle_is_idle_and_keys_work(pieces):
    clock, taken = ManualClock(), []
    throttle = InputThrottle(clock, 16, taken.append)
    for piece in pieces:
        throttle.feed(piece)
    clock.advance(10)
    assert clock.running == 0
    throttle.feed(b"\x1b[A")
    assert taken[-1] == UP


def test_a_flood_of_keys_is_let_through_at_a_persons_pace_and_the_rest_is_dropped():
    clock, taken = ManualClock(), []
    throttle = InputThrottle(clock, 16, taken.append)
    for _ in range(1000):
        throttle.feed(b"\x1b[A" * 100)
        clock.advance(0.01)
    assert 10 * KEYS_PER_SECOND <= len(taken) <= 300 + 10 * KEYS_PER_SECOND
    clock.advance(60)
    assert len(taken) <= 300 + 10 * KEYS_PER_SECOND + 256


def test_ctrl_c_goes_ahead_of_a_backlog():
    clock, taken = ManualClock(), []
    throttle = InputThrottle(clock, 16, taken.append)
    for piece in [b"\x1b[A" * 500] * 3 + [b"\x03"]:
        throttle.feed(piece)
    clock.advance(0)
    assert taken[-1] == INTERRUPT and len(taken) < 20


def test_a_throttle_that_is_stopped_hands_on_nothing_and_leaves_no_timer():
    clock, taken = ManualClock(), []
    throttle = InputThrottle(clock, 16, taken.append)
    throttle.feed(b"\x1b[A" * 100 + b"\x1b")
    before = len(taken)
    throttle.stop()
    assert (clock.running, len(taken)) == (0, before) and before < 100
