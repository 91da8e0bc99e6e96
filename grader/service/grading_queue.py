"""Grading the server's hand-ins in the background, with the hidden tests."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from grader.core.course import Exercise
from grader.core.errors import SuiteChanged
from grader.gradebook import results
from grader.gradebook.store import Gradebook
from grader.judge.fair_queue import FairQueue
from grader.judge.pool import GradingPool, Job, open_pool

Writing = Callable[[], AbstractContextManager[Gradebook]]

# These workers give way to checks and pages, whose timing must not tell how a hidden test went.
NICENESS = 10
CLUSTER_SLOTS = 64
RETRY_SECONDS = 5.0

log = logging.getLogger("gradebox")


class GradingQueue:
    def __init__(
        self, gradebook: Path, writing: Writing, seed: bytes, cores: int, cluster: str | None
    ) -> None:
        self._gradebook, self._writing, self._seed = gradebook, writing, seed
        slots = CLUSTER_SLOTS if cluster else 2 * cores
        self._pool = (
            open_pool(cluster=cluster) if cluster else GradingPool(slots, niceness=NICENESS)
        )
        self._queue = FairQueue(slots, slots // 2)
        self._closed = threading.Event()

    def __len__(self) -> int:
        return len(self._queue)

    def add(self, owner: str, suite: Exercise, work: int) -> None:
        self._queue.submit(owner, lambda: self._grade(owner, suite, work))

    def close(self) -> None:
        self._closed.set()
        self._queue.close()
        self._pool.shutdown(cancel_futures=True)

    def _grade(self, owner: str, suite: Exercise, work: int) -> None:
        try:
            with self._writing() as book:
                if not results.ungraded(book, suite, True, work):
                    return
                job = Job(suite, book.submission(work), self._seed, secrets=(self._gradebook,))
            result = self._pool.grade(job).result()
            with self._writing() as book:
                if not self._closed.is_set():  # else we may have killed its worker
                    results.save_result(book, suite, work, result)
        except SuiteChanged as error:
            log.warning("A hand-in waits for a regrade. %s", error)
        except Exception as error:  # such as a full disk, or a cluster that has gone
            if not self._closed.wait(RETRY_SECONDS):
                log.warning("A hand-in could not be graded, and is queued again. %s", error)
                self.add(owner, suite, work)
