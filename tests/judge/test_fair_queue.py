import threading
from functools import partial

from grader.judge.fair_queue import FairQueue


def test_owners_take_turns():
    queue, order, gate = FairQueue(1, 1), [], threading.Event()
    queue.submit("first", gate.wait)
    futures = [queue.submit(owner, partial(order.append, owner)) for owner in "aaabbc"]
    gate.set()
    for each in futures:
        each.result(30)
    queue.close()
    assert "".join(order) == "abcaba"


def test_slow_owners_leave_a_slot_for_the_others():
    queue, gate = FairQueue(2, 1, slow_seconds=-1), threading.Event()  # every job counts as slow
    for owner in "abc":
        queue.submit(owner, int).result(30)
    loops = [queue.submit(owner, gate.wait) for owner in "abcabc"]
    assert queue.submit("new", lambda: "answered").result(30) == "answered"
    assert sum(each.running() for each in loops) <= 1
    gate.set()
    assert all(each.result(30) for each in loops)
    queue.close()
