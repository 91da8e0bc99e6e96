"""Verifying many exercises at once, each in a worker process."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.judge.pool import worker_sandbox
from grader.judge.workers import WorkerFailed, run_all


class Audit(NamedTuple):
    problems: list[str]
    summary: str


def audit_all(
    exercises: Sequence[Exercise], seeds: int, mutants: bool, workers: int | None
) -> Iterator[tuple[Exercise, Audit]]:
    tasks = ((exercise, (_audit, (exercise, seeds, mutants))) for exercise in exercises)
    for exercise, found in run_all(tasks, workers):
        yield exercise, Audit([str(found)], "") if isinstance(found, WorkerFailed) else found


def _audit(exercise: Exercise, seeds: int, mutants: bool) -> Audit:
    from grader.authoring.mutants import find_survivors
    from grader.authoring.verify import verify

    sandbox = worker_sandbox("optional")
    try:
        problems, summary = verify(exercise, seeds, sandbox)
        if mutants and summary:
            survivors, count = find_survivors(exercise, sandbox)
            return Audit(problems + survivors, f"{summary}, {count}")
    except GradeboxError as error:
        return Audit([str(error)], "")
    return Audit(problems, summary)
