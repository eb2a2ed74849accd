"""Work on several cores."""

import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from minewise.cli.workers import in_parallel
from minewise.errors import MinewiseError


def slowly(number):
    time.sleep(0.2 * (number == 0))
    return 10 // (number - 700)


def dying(number):
    return os._exit(1) if number == 5 else number


def test_results_come_in_order_up_to_the_first_error():
    found = []
    with pytest.raises(ZeroDivisionError):
        found.extend(in_parallel(slowly, range(1000), 3, at_once=3))
    assert found == [10 // (number - 700) for number in range(700)]
    assert multiprocessing.active_children() == []


def test_an_endless_run_starts_at_once_and_can_be_closed():
    with closing(in_parallel(abs, range(10**9), 2)) as results:
        assert next(results) == 0
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(MinewiseError, match="died"):
        list(in_parallel(dying, range(50), 2))


def bulky(_number):
    return bytes(1_000_000)


def test_closing_never_hangs_on_half_a_result():
    for _ in range(3):
        with closing(in_parallel(bulky, range(10**9), 3)) as results:
            assert next(results) == bulky(0)
        assert multiprocessing.active_children() == []


def test_closing_ends_a_long_task_at_once():
    with closing(in_parallel(time.sleep, [0, 1000, 1000], 2)) as results:
        next(results)
    assert multiprocessing.active_children() == []


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGHUP", 129), ("SIGTERM", 143)])
def test_a_signal_to_all_leaves_no_process_and_no_traceback(method, name, status):
    program = f"""import multiprocessing, os, signal, sys, time
from contextlib import closing
from minewise.cli.workers import in_parallel
multiprocessing.set_start_method("{method}")
try:
    with closing(in_parallel(time.sleep, [0, 100, 100], 2)) as results:
        next(results)
        os.killpg(0, signal.{name})
        next(results)
except KeyboardInterrupt:
    sys.exit(130)"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, timeout=60, start_new_session=True
    )
    assert (done.returncode, done.stderr) == (status, b"")


def test_workers_go_when_their_parent_is_killed():
    program = """import os, time
from minewise.cli.workers import in_parallel
results = in_parallel(time.sleep, [0, 100, 100], 2)
next(results)
os._exit(9)"""
    # The output ends only once every worker has let go of it.
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=30).returncode == 9
