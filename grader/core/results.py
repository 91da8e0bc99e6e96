"""What goes into the judge and what comes out: plain data, as in `schemas/results.json`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from grader.core.course import Exercise

Verdict = Literal["passed", "wrong", "error", "missing", "timeout", "memory", "grader_error"]
ConfinementTier = Literal["landlock", "uid", "none"]


@dataclass(frozen=True)
class Submission:
    """One student's Python source for one exercise, in whatever encoding they saved it."""

    source: bytes
    helpers: tuple[tuple[str, bytes], ...] = ()  # (module name, source) of files beside it


class Failure(TypedDict):
    """Why a test failed. Each field is student-controlled text, or empty where it has none."""

    test: str  # the test's title
    message: str
    call: str  # Python that repeats the failing call
    returned: str
    expected: str
    difference: str
    traceback: str  # the student's own lines
    printed: str


class NamedMistake(TypedDict):
    name: str  # completes "41 students ...": "left out the half"
    message: str


class TestResult(TypedDict):
    title: str
    hidden: bool
    verdict: Verdict


class PartResult(TypedDict):
    name: str
    score: float | None  # None: held for staff, because of a grader_error
    max_score: float
    verdict: Verdict
    tests: list[TestResult]
    failures: list[Failure]  # the smallest public one; hidden ones only for a staff replay
    mistake: NamedMistake | None


class Result(TypedDict):
    exercise: str
    score: float | None  # None if any part is held
    max_score: float
    parts: list[PartResult]
    notes: list[str]  # for the student: top-level statements that were skipped, and why
    fault: str  # for staff only: what went wrong on our side, if anything
    suite_version: str
    confinement: ConfinementTier


def held(exercise: "Exercise", fault: str) -> Result:
    """The result when we could not grade at all."""
    parts = [
        PartResult(
            name=part.name,
            score=None,
            max_score=float(part.points),
            verdict="grader_error",
            tests=[],
            failures=[],
            mistake=None,
        )
        for part in exercise.parts
    ]
    return Result(
        exercise=exercise.id,
        score=None,
        max_score=float(exercise.points),
        parts=parts,
        notes=[],
        fault=fault,
        suite_version=exercise.version,
        confinement="none",
    )
