import os
import signal
import sys
import time

import pytest
from flint import fmpz

from symlt import workers
from symlt.errors import SymltError


def work(item):
    if item == "stuck":
        fmpz(2**521 * 3**300 + 7 * 10**200 + 1).factor()  # one call into C, which no signal handler interrupts
        time.sleep(600)
    if item == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if item == "bad":
        raise SymltError("no good")
    if item == "bug":
        raise ZeroDivisionError("oh\nno")
    if item == "greedy":
        return len(bytearray(2 * workers.MAX_MEMORY))
    if item == "slow":
        time.sleep(0.2)
    return item


def test_answers_come_in_order_for_any_number_of_jobs():
    items = ["slow", *range(20)]
    assert list(workers.run(work, items)) == list(workers.run(work, items, jobs=3)) == items
    assert list(workers.run(work, [])) == []


def test_a_fault_costs_one_item(monkeypatch):
    monkeypatch.delenv("SYMLT_DEBUG", raising=False)
    answers = list(workers.run(work, ["stuck", 1, "killed", 2, "bad", "bug", "greedy", 3], timeout=0.5))
    stuck, one, killed, two, bad, bug, greedy, three = answers
    assert (one, two, three) == (1, 2, 3)
    assert "time limit" in stuck.message and "died" in killed.message and "memory" in greedy.message
    assert (bad.message, bad.bad_input) == ("no good", True)
    assert "ZeroDivisionError: oh no" in bug.message and not bug.bad_input


def test_a_worker_killed_between_items_costs_no_item():
    answers = workers.run(lambda _: os.getpid(), [1, 2])
    first = next(answers)
    os.kill(first, signal.SIGKILL)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    second = next(answers)
    assert isinstance(second, int) and second != first


def test_workers_end_with_the_run():
    answers = workers.run(lambda _: os.getpid(), [1, 2])
    worker = next(answers)
    answers.close()
    assert not os.path.exists(f"/proc/{worker}")


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_a_bloated_worker_gives_way(monkeypatch):
    monkeypatch.setattr(workers, "ROOM", 1)
    assert len(set(workers.run(lambda _: os.getpid(), range(3)))) == 3
