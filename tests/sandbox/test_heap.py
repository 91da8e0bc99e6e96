"""How a fork server arranges its memory must not cost a student any of theirs."""

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

# It needs 400 MB at its peak, or 600 MB if the small arrays are never given back.
BATCHES = """
import functools
import numpy as np

@functools.cache
def use_memory():
    batches = []
    for _ in range(25):
        batch = np.empty(1_000_000)
        batches.append(batch)
    whole = np.empty(25_000_000)
    del batches
    np.empty_like(whole)

right = discounted_return

def discounted_return(rewards, gamma):
    use_memory()
    return right(rewards, gamma)
"""


def test_freed_arrays_do_not_count_against_the_memory_limit():
    source = reference("returns") + BATCHES
    job = Job(BANK.exercise("returns"), Submission(source.encode()), b"heap")
    [(_, result)] = grade_all([("batches", job)], workers=1)
    assert result["score"] == 10
