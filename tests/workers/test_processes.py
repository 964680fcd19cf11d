import itertools
import multiprocessing
import os
from functools import partial

import psutil
import pytest

from conformance import workers
from rummy_dsl.errors import RummyError
from tests.workers import jobs


@pytest.mark.parametrize("count", [1, 3])
def test_results_come_in_batch_order(count):
    assert list(workers.run(jobs.slow_start, range(30), jobs=count)) == [n * n for n in range(30)]


def test_one_job_or_one_batch_stays_in_this_process():
    assert set(workers.run(jobs.nap, [0, 0], jobs=1)) == {os.getpid()}
    assert set(workers.run(jobs.nap, [0], jobs=4)) == {os.getpid()}
    assert list(workers.run(jobs.nap, [], jobs=4)) == []


def test_a_dead_worker_costs_only_its_batch(tmp_path):
    assert list(workers.run(partial(jobs.die_once, tmp_path), range(8), jobs=2)) == list(range(8))
    assert [len((tmp_path / str(n)).read_bytes()) for n in range(8)] == [1, 1, 1, 2, 1, 1, 1, 1]


def test_a_batch_that_always_kills_is_given_up():
    with pytest.raises(RummyError, match="keep dying"):
        list(workers.run(jobs.always_die, range(2), jobs=2))
    assert not multiprocessing.active_children()


def test_an_error_arrives_in_its_turn_even_if_it_does_not_pickle():
    results = workers.run(jobs.refuse_two, range(5), jobs=2)
    assert [next(results), next(results)] == [0, 1]
    with pytest.raises(RummyError, match=r"some\.rule: no twos"):
        next(results)


def test_only_a_few_batches_run_ahead_of_a_slow_one():
    endless = itertools.count()
    results = workers.run(jobs.slow_start, endless, jobs=2)
    assert next(results) == 0
    results.close()
    assert next(endless) <= 2 * workers.AHEAD


def test_an_interrupt_stops_workers_in_mid_batch():
    results = workers.run(jobs.nap, [0, 600, 600], jobs=2)
    assert next(results) != os.getpid()
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt)
    assert not multiprocessing.active_children()


def test_a_stopped_worker_ends_its_hung_engine(tmp_path):
    results = workers.run(partial(jobs.hang_an_engine, tmp_path), [0, 1], jobs=2)
    engine = next(results)
    results.close()
    assert not psutil.pid_exists(engine)
