"""A queue in which nobody's slow jobs can hold up the others."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

V = TypeVar("V")
SLOW_SECONDS = 1.0


class FairQueue:
    """Owners take turns, and each runs one job at a time.

    An owner whose last job was slow must wait for one of the `slow_slots`, so the other slots stay
    free for quick jobs. A job is a function that blocks until it is done.
    """

    def __init__(self, slots: int, slow_slots: int, slow_seconds: float = SLOW_SECONDS) -> None:
        self._slow_slots, self._slow_seconds = slow_slots, slow_seconds
        self._waiting: dict[str, deque[tuple[Future[Any], Callable[[], Any]]]] = {}
        self._running: dict[str, float] = {}  # since when
        self._slow: set[str] = set()
        self._changed, self._closed = threading.Condition(), False
        for _ in range(slots):
            threading.Thread(target=self._serve, daemon=True).start()

    def __len__(self) -> int:
        with self._changed:
            return len(self._running) + sum(map(len, self._waiting.values()))

    def submit(self, owner: str, job: Callable[[], V], *, replace: bool = False) -> Future[V]:
        """With `replace`, the owner's jobs that have not started are cancelled."""
        future: Future[V] = Future()
        with self._changed:
            jobs = self._waiting.setdefault(owner, deque())
            while replace and jobs:
                jobs.pop()[0].cancel()
            jobs.append((future, job))
            self._changed.notify()
        return future

    def close(self) -> None:
        """Start no more jobs."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _next_owner(self) -> str | None:
        long_ago = time.monotonic() - self._slow_seconds
        slow = sum(each in self._slow or since < long_ago for each, since in self._running.items())
        has_slow_slot = slow < self._slow_slots
        free = (each for each in self._waiting if each not in self._running)
        return next((each for each in free if has_slow_slot or each not in self._slow), None)

    def _serve(self) -> None:
        while True:
            with self._changed:
                while not self._closed and (owner := self._next_owner()) is None:
                    self._changed.wait()
                if self._closed or owner is None:
                    return
                jobs = self._waiting.pop(owner)
                future, job = jobs.popleft()
                if jobs:
                    self._waiting[owner] = jobs  # at the back of the line
                self._running[owner] = time.monotonic()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
            with self._changed:
                is_slow = time.monotonic() - self._running.pop(owner) > self._slow_seconds
                (self._slow.add if is_slow else self._slow.discard)(owner)
                self._changed.notify()  # this may free two jobs: the owner's, and a slow one
