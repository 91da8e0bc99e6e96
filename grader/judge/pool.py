"""Grading many submissions on all cores. The calling process never imports NumPy or a suite."""

import contextlib
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from grader.core.course import Course, Exercise, engine_digest
from grader.core.errors import SuiteChanged
from grader.core.results import Result, Submission, add_finding, held
from grader.judge.workers import Task, Worker, WorkerFailed, WorkerPool
from grader.sandbox.backends import Sandbox, require_linux
from grader.sandbox.channel import SandboxFault

K = TypeVar("K")
V = TypeVar("V")

MAX_SHARED = 128


class Job(NamedTuple):
    exercise: Exercise
    submission: Submission
    seed: bytes
    reveal: bool = False  # hidden failures in full, for staff
    secrets: tuple[Path, ...] = ()  # a runner must prove that it cannot read these

    def __reduce__(self) -> tuple[Any, ...]:
        """A class's jobs share the exercise and secrets, so those are pickled and read once."""
        exercise = self.exercise
        shared = _pickle_shared(exercise, id(exercise), self.secrets)
        return _unpickle_job, (shared, self.submission, self.seed, self.reveal)


@lru_cache(maxsize=MAX_SHARED)
def _pickle_shared(exercise: Exercise, _identity: int, secrets: tuple[Path, ...]) -> bytes:
    """Equal exercises can hold different versions of their files, hence `_identity`."""
    return pickle.dumps((exercise, secrets))


_unpickle_shared = lru_cache(maxsize=MAX_SHARED)(pickle.loads)


def _unpickle_job(shared: bytes, submission: Submission, seed: bytes, reveal: bool) -> Job:
    exercise, secrets = _unpickle_shared(shared)
    return Job(exercise, submission, seed, reveal, secrets)


class GradingPool(WorkerPool):
    def __init__(
        self, size: int | None = None, *, confined: bool = True, niceness: int = 0
    ) -> None:
        super().__init__(size, niceness)
        self.confined = confined

    def grade(self, job: Job) -> Future[Result]:
        """A fault of ours gives a held result. An edited suite raises `SuiteChanged`."""
        return self.submit_job(run_job, job)

    def check(self, job: Job) -> Future[Result]:
        """The public tests alone. The job needs no seed."""
        return self.submit_job(check_job, job)

    def locate(self, job: Job, result: Result) -> Future[Result]:
        """The same result, with the line of each slip and the clues to it."""
        return self.submit_job(partial(search_job, result), job)

    def submit_job(self, work: Callable[[Job, bool, str], V], job: Job) -> Future[V]:
        """`work` runs in a worker, and passes its arguments to `ready_for`."""
        if self.confined:
            require_linux()
        _ = job.exercise.version  # read here, so that it travels with the job
        job = job._replace(secrets=tuple(path.absolute() for path in job.secrets))
        return self.submit(work, job, self.confined, engine_digest())

    def grade_all(self, jobs: Iterable[tuple[K, Job]]) -> Iterator[tuple[K, Result]]:
        return self.map_unordered(self.grade, jobs)

    def _run(self, worker: Worker, tasks: list[Task]) -> list[Any]:
        return [run_or_hold(worker, task) for task in tasks]


def open_pool(
    jobs: int | None = None, cluster: str | None = None, *, confined: bool = True
) -> GradingPool:
    """Local workers, or those of the Dask scheduler at the address `cluster`."""
    if cluster:
        from grader.judge.cluster import ClusterPool

        return ClusterPool(cluster, confined=confined)
    return GradingPool(jobs, confined=confined)


def run_or_hold(worker: Worker, task: Task) -> Any:
    value = worker.run(task)
    failed = isinstance(value, WorkerFailed) and task[0] is run_job
    return held(task[1][0].exercise, str(value)) if failed else value


@cache
def worker_sandbox(confinement: Any) -> Sandbox:
    """The sandbox that this worker process keeps for all its tasks."""
    return Sandbox(confinement)


def run_job(job: Job, confined: bool, engine: str) -> Result:
    with ready_for(job, confined, engine) as sandbox:
        from grader.judge.grading import grade

        return grade(job.exercise, job.submission, job.seed, sandbox, reveal=job.reveal)


def check_job(job: Job, confined: bool, engine: str) -> Result:
    with ready_for(job, confined, engine) as sandbox:
        from grader.judge.grading import check

        try:
            return check(job.exercise, job.submission, sandbox)
        except SandboxFault as fault:
            return held(job.exercise, str(fault))


def search_job(result: Result, job: Job, confined: bool, engine: str) -> Result:
    with ready_for(job, confined, engine) as sandbox, contextlib.suppress(SandboxFault):
        from grader.judge.locating import locate

        for name, finding in locate(job.exercise, job.submission, result, sandbox):
            add_finding(result, name, finding)
    return result


@contextlib.contextmanager
def ready_for(job: Job, confined: bool, engine: str) -> Iterator[Sandbox]:
    """In a worker. Its fork server starts first, so that both import NumPy at once."""
    exercise, sandbox = job.exercise, worker_sandbox("required" if confined else "none")
    if engine != engine_digest():
        raise SuiteChanged("gradebox was upgraded while this program ran. Start it again.")
    sandbox.warm_up(exercise)
    if confined:
        _check_confinement_once(exercise, job.secrets, sandbox)
    _require_unchanged(exercise)
    try:
        yield sandbox
    finally:
        _require_unchanged(exercise)


@lru_cache(maxsize=1024)
def _check_confinement_once(
    exercise: Exercise, secrets: tuple[Path, ...], sandbox: Sandbox
) -> None:
    from grader.judge.confinement_check import check_confinement

    check_confinement(exercise, secrets, sandbox)


def _require_unchanged(exercise: Exercise) -> None:
    if not exercise.was_touched():
        return
    with contextlib.suppress(OSError):
        if Course(exercise.root).exercise(exercise.id).version == exercise.version:
            return
    from grader.judge.prepared_suite import forget_suites

    # These may have read the edited files under the old version.
    forget_suites()
    _unpickle_shared.cache_clear()
    raise SuiteChanged(f"The files of {exercise.id} were edited during grading. Grade it again.")
