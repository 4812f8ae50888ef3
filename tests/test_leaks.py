import gc

import pytest

from engine.lobby.accounts.person import Person
from tests.support.leaks import no_leaks


class IdleTimer:
    def __init__(self, on_idle):
        self.on_idle = on_idle


class Connection:
    def __init__(self):
        self.person = Person("id-ada", "ada", "guest")
        self.timer = IdleTimer(self.close)

    def close(self):
        self.timer.on_idle = None


def test_a_helper_that_keeps_a_bound_method_is_caught():
    with pytest.raises(AssertionError, match=r"1 engine\.lobby\.accounts\.person\.Person"), no_leaks():
        Connection()
    assert gc.isenabled() and not gc.garbage


def test_a_helper_that_lets_go_of_it_passes():
    with no_leaks():
        assert not gc.isenabled()
        Connection().close()


def test_earlier_garbage_and_cycles_that_hold_nothing_of_ours_do_not_count():
    Connection()
    with no_leaks():
        cycle = []
        cycle.append(cycle)
        del cycle
