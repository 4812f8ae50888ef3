import multiprocessing
import os

import pytest

from engine.game import Refused
from server.cli.process_pool import fan_out


@pytest.mark.parametrize(("count", "jobs"), [(7, 1), (7, 3), (2, 5)])
def test_every_piece_is_done_once(count, jobs):
    assert sorted(fan_out(str, count, jobs)) == [str(number) for number in range(count)]


def test_a_worker_that_dies_is_reported_and_not_waited_for():
    with pytest.raises(Refused, match="stopped before it had finished"):
        list(fan_out(os._exit, 4, 2))


def test_closing_early_ends_the_workers():
    before = set(multiprocessing.active_children())
    results = fan_out(str, 10**9, 2)
    next(results)
    assert len(set(multiprocessing.active_children()) - before) == 2
    results.close()
    assert not set(multiprocessing.active_children()) - before
