"""Grading many submissions on all cores. The calling process never imports NumPy or a suite."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.core.course import Exercise
from grader.core.results import Result, Submission, held
from grader.judge.workers import WorkerFailed, run_all
from grader.sandbox import backends

K = TypeVar("K")
_proved: set[tuple[Exercise, tuple[str, ...]]] = set()


class Job(NamedTuple):
    exercise: Exercise
    submission: Submission
    seed: bytes
    reveal: bool = False  # hidden failures in full, for staff


def grade_all(
    jobs: Iterable[tuple[K, Job]],
    *,
    workers: int | None = None,
    secrets: Sequence[Path] = (),
    unconfined: bool = False,
) -> Iterator[tuple[K, Result]]:
    """Results as they arrive. Jobs that come exercise by exercise keep the workers warm."""
    if not unconfined:
        backends.require_linux()
    paths = tuple(str(path.absolute()) for path in secrets)
    tasks = (((key, job.exercise), (run_job, (job, paths, unconfined))) for key, job in jobs)
    for (key, exercise), result in run_all(tasks, workers):
        yield key, held(exercise, str(result)) if isinstance(result, WorkerFailed) else result


def run_job(job: Job, secrets: tuple[str, ...], unconfined: bool) -> Result:
    """In a worker. Its fork server starts first, so that both import NumPy at once."""
    backends.server_for(job.exercise, confined=not unconfined)
    from grader.judge.confinement_check import prove
    from grader.judge.grading import grade

    if not unconfined and (job.exercise, secrets) not in _proved:
        prove(job.exercise, [Path(path) for path in secrets])
        _proved.add((job.exercise, secrets))
    return grade(job.exercise, job.submission, job.seed, confined=not unconfined, reveal=job.reveal)
