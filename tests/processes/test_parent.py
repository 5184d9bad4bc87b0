import operator
import os
from contextlib import closing

import pytest

from kg.processes.parent import WorkerDiedError, WorkerProcess


@pytest.fixture
def worker():
    with closing(WorkerProcess()) as process:
        yield process


def test_an_error_or_a_print_leaves_the_worker_usable(worker):
    with pytest.raises(ZeroDivisionError):
        worker.call(operator.truediv, 1, 0)
    assert worker.call(os.write, 1, b"noise") == 5
    assert worker.call(operator.add, 1, 2) == 3


def test_a_death_is_reported_with_its_status(worker):
    with pytest.raises(WorkerDiedError, match="exit status 70"):
        worker.call(os._exit, 70)
    assert not worker.alive


def test_pieces_arrive_before_the_result_and_a_refused_one_ends_the_worker(worker):
    sends_seven, pieces = operator.methodcaller("__call__", 7), []
    worker.call(sends_seven, on_piece=pieces.append)
    assert pieces == [7]
    with pytest.raises(TypeError):
        worker.call(sends_seven, on_piece=len)
    assert not worker.alive
