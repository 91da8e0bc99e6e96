"""What goes into the judge and what comes out: plain data, as in `schemas/results.json`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict, cast

from grader.core.messages import Text, message, wording

if TYPE_CHECKING:
    from grader.core.course import Exercise

Verdict = Literal["passed", "wrong", "error", "missing", "timeout", "memory", "grader_error"]
TestKind = Literal["ordinary", "corner", "convention"]
ConfinementTier = Literal["landlock", "uid", "none"]


@dataclass(frozen=True)
class Submission:
    """One student's Python source for one exercise, in whatever encoding they saved it."""

    source: bytes
    helpers: tuple[tuple[str, bytes], ...] = ()  # (module name, source) of files beside it


class Failure(TypedDict):
    """Why a test failed. A student controls much of this text. A field may be empty."""

    test: str  # the test's title
    message: Text
    call: Text  # Python that repeats the failing call
    returned: Text
    expected: Text
    difference: Text
    traceback: Text  # a "frame" message for each of the student's own lines
    printed: str


class Location(TypedDict):
    file: str
    line: int


class Finding(TypedDict):
    """What the search for a slip found in one part."""

    where: Location | None
    clues: list[Text]


class NamedMistake(TypedDict):
    name: str  # completes "41 students ...": "left out the half"
    message: str


class TestResult(TypedDict):
    title: str
    hidden: bool
    verdict: Verdict
    kind: NotRequired[TestKind]  # left out when ordinary


class PartResult(TypedDict):
    name: str
    score: float | None  # None: held for staff, because of a grader_error
    max_score: float
    verdict: Verdict
    tests: list[TestResult]
    failures: list[Failure]  # the smallest public one; hidden ones only for a staff replay
    mistake: NamedMistake | None
    where: NotRequired[Location | None]  # the line to look at
    # Earlier functions that failed and that this part calls. If it passed, it did so with the
    # reference answering for them.
    mend_first: NotRequired[list[str]]
    reading: NotRequired[int]  # of a part that failed, if not the first. See sandbox/readings.py
    clues: NotRequired[list[Text]]  # present once the search for the slip has run


class Result(TypedDict):
    exercise: str
    score: float | None  # None if any part is held
    max_score: float
    parts: list[PartResult]
    notes: list[Text]  # for the student: top-level statements that were skipped, and why
    fault: str  # for staff only: what went wrong on our side, if anything
    suite_version: str
    confinement: ConfinementTier


def parts_to_locate(result: Result) -> list[PartResult]:
    """Those with a failing public call of their own, which have not been searched yet."""
    return [
        part
        for part in result["parts"]
        if part["failures"] and part["verdict"] in ("wrong", "error", "timeout")
        if "clues" not in part and "mend_first" not in part
    ]


def add_finding(result: Result, name: str, finding: Finding) -> PartResult:
    [part] = [each for each in result["parts"] if each["name"] == name]
    part["where"], part["clues"] = finding["where"] or part.get("where"), finding["clues"]
    return part


def mend_advice(part: PartResult) -> Text:
    names = part.get("mend_first", [])
    if names and part["verdict"] == "passed":
        return message("follow_through", functions=", ".join(names))
    return message("mend_first", function=names[0]) if names else ""


def worded(result: Result) -> Result:
    """A copy with every message in words, as --json and the pages show it."""

    def in_words(failure: Any) -> dict[str, str]:
        return {name: wording(text) for name, text in failure.items()}

    parts = [
        {"where": None, **part, "failures": list(map(in_words, part["failures"]))}
        | ({"clues": list(map(wording, part["clues"]))} if "clues" in part else {})
        for part in result["parts"]
    ]
    return cast(Result, {**result, "parts": parts, "notes": list(map(wording, result["notes"]))})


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
