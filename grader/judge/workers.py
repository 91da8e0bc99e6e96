"""Worker processes: fresh interpreters that run a function of ours and send back its value.

Not `multiprocessing`, whose children inherit the user's hash seed, `PYTHONOPTIMIZE` and BLAS
threads, and outlive a parent that is killed.
"""

import contextlib
import itertools
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from grader.core.errors import GradeboxError
from grader.sandbox import launch

K = TypeVar("K")
Task = tuple[Callable[..., Any], tuple[Any, ...]]

ATTEMPTS = 3
BACKLOG = 4  # tasks for each worker
WORKER_MEMORY = 8 << 30


class WorkerFailed(Exception):
    """A task raised something unexpected, or killed every worker that tried it."""


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, task: Task) -> Any:
        """The task's value, or the exception that it ended with."""
        for _ in range(ATTEMPTS):
            if self._closed:
                break
            process = self._process = self._process or subprocess.Popen(
                launch.command(__name__),
                env=launch.environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(pickle.dumps(task))
                process.stdin.flush()
                return pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._stop()
        return WorkerFailed(f"A worker process died {ATTEMPTS} times on this task.")

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError, ValueError), process:
                pass

    def interrupt(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self._closed = True
        self._stop()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _a_core_each(workers: int) -> list[int]:
    """A worker and its runner take turns, so on a full machine they do best on one core."""
    cores = list(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    return cores if len(cores) == workers else []


def run_all(tasks: Iterable[tuple[K, Task]], workers: int | None) -> Iterator[tuple[K, Any]]:
    """Yields each task's value, or `WorkerFailed`, as it arrives. Takes tasks only as needed."""
    waiting: queue.SimpleQueue[tuple[K, Task] | None] = queue.SimpleQueue()
    finished: queue.SimpleQueue[tuple[K, Any]] = queue.SimpleQueue()
    crew: list[tuple[Worker, threading.Thread]] = []
    size = workers or core_count()
    tasks = iter(tasks)
    first = list(itertools.islice(tasks, BACKLOG * size))
    cores = _a_core_each(size) if len(first) == BACKLOG * size else []

    def serve(worker: Worker) -> None:
        if cores:
            os.sched_setaffinity(0, [cores.pop()])  # this thread, and the processes that it starts
        with contextlib.closing(worker):
            while item := waiting.get():
                try:
                    finished.put((item[0], worker.run(item[1])))
                except Exception as error:  # no process could be started
                    finished.put((item[0], GradeboxError(f"Could not start a worker: {error}.")))

    def collect() -> tuple[K, Any]:
        key, value = finished.get()
        if isinstance(value, GradeboxError):
            raise value
        return key, value

    in_flight = 0
    try:
        for item in itertools.chain(first, tasks):
            waiting.put(item)
            in_flight += 1
            if len(crew) < min(size, in_flight):
                worker = Worker()
                crew.append((worker, threading.Thread(target=serve, args=[worker], daemon=True)))
                crew[-1][1].start()
            while in_flight >= BACKLOG * size or not finished.empty():
                in_flight -= 1
                yield collect()
        for _ in range(in_flight):
            yield collect()
    finally:
        for worker, _ in crew:
            worker.interrupt()
            waiting.put(None)
        for _, thread in crew:
            thread.join()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    launch.die_with_parent()
    warnings.simplefilter("ignore")
    if sys.platform == "linux":
        import resource

        # A hostile answer can make a test allocate. That must fail, not take the machine.
        with contextlib.suppress(ValueError):
            hard = resource.getrlimit(resource.RLIMIT_AS)[1]
            resource.setrlimit(resource.RLIMIT_AS, (WORKER_MEMORY, hard))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a suite may print
    while True:
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)
        try:
            value = function(*arguments)
        except GradeboxError as error:
            value = error
        except Exception:
            value = WorkerFailed(traceback.format_exc())
        try:
            replies.write(pickle.dumps(value))
            replies.flush()
        except OSError:
            os._exit(0)
