"""What the class as a whole got right and wrong, tallied a student at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from grader.core.messages import wording
from grader.core.results import PartResult, Result
from grader.gradebook.marks import Mark, StudentMarks

BINS = 10


@dataclass
class PartTally:
    tried: int = 0
    passed: int = 0

    @property
    def rate(self) -> float:
        return 100 * self.passed / self.tried if self.tried else 0.0


@dataclass
class Shared:
    """Something that several students did. They are given by their place in the class list."""

    exercise: str
    part: str
    what: str  # the mistake's name, or the answer returned
    detail: str  # the mistake's message, or the call
    expected: str = ""
    raised: bool = False  # `what` is an exception
    students: list[int] = field(default_factory=list)


class Overview:
    def __init__(self) -> None:
        self.students = 0
        self.statuses = dict.fromkeys(("graded", "missing", "review", "excused"), 0)
        self.percents: list[float] = []
        self.parts: dict[str, dict[str, PartTally]] = {}
        self.unconfined = 0
        self.held: list[tuple[int, Mark]] = []  # other than by an open case
        self._mistakes: dict[tuple[str, ...], Shared] = {}
        self._answers: dict[tuple[str, ...], Shared] = {}

    def add(self, row: StudentMarks, results: Sequence[Result | None]) -> None:
        self.statuses[row.status] += 1
        if row.status == "graded" and row.percent is not None:
            self.percents.append(row.percent)
        for mark, result in zip(row.marks, results, strict=True):
            if mark.doubt:
                self.held.append((self.students, mark))
            if result:
                self.unconfined += result["confinement"] == "none"
                for part in result["parts"]:
                    if part["score"] is not None:
                        self._add_part(mark.exercise.id, part)
        self.students += 1

    def _add_part(self, exercise: str, part: PartResult) -> None:
        tally = self.parts.setdefault(exercise, {}).setdefault(part["name"], PartTally())
        tally.tried += 1
        tally.passed += part["verdict"] == "passed"
        if mistake := part["mistake"]:
            new = Shared(exercise, part["name"], mistake["name"], mistake["message"])
            shared = self._mistakes.setdefault((exercise, mistake["name"]), new)
        elif part["failures"] and (first := part["failures"][0])["returned"]:
            returned, call, expected = map(
                wording, (first["returned"], first["call"], first["expected"])
            )
            new = Shared(exercise, part["name"], returned, call, expected)
            shared = self._answers.setdefault((exercise, new.part, new.detail, new.what), new)
        elif part["failures"] and part["verdict"] == "error":
            error, call = (wording(part["failures"][0][each]) for each in ("message", "call"))
            new = Shared(exercise, part["name"], error, call, raised=True)
            shared = self._answers.setdefault((exercise, new.part, error), new)
        else:
            return
        # One mistake often spoils several parts, but it is still one student's.
        if shared.students[-1:] != [self.students]:
            shared.students.append(self.students)

    @property
    def mistakes(self) -> list[Shared]:
        return sorted(self._mistakes.values(), key=lambda each: -len(each.students))

    @property
    def answers(self) -> list[Shared]:
        """Wrong answers and exceptions that have no name, and that more than one student gave."""
        shared = (each for each in self._answers.values() if len(each.students) > 1)
        return sorted(shared, key=lambda each: -len(each.students))

    @property
    def median(self) -> float | None:
        return median(self.percents) if self.percents else None

    @property
    def histogram(self) -> list[int]:
        counts = [0] * BINS
        for percent in self.percents:
            counts[min(BINS - 1, int(round(percent, 6) * BINS / 100))] += 1
        return counts
