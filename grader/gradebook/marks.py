"""Marks: raw scores under today's policy and rulings. Computed on every read, never stored."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from grader.core.errors import GradeboxError
from grader.core.results import Result
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.cases import OpenCase, open_cases
from grader.gradebook.policy import Assignment, Lateness
from grader.gradebook.rulings import Kind, Ruling, graded_exercise, in_force
from grader.gradebook.store import Gradebook, RecordedExercise
from grader.intake.model import Student

Status = Literal["graded", "missing", "review", "excused"]
NO_POLICY = Assignment("")
ON_TIME = Lateness()


class RecordedAttempt(NamedTuple):
    """An attempt, with its result under the present suite."""

    id: int
    exercise: str
    work: int
    path: str
    note: str
    time: str | None
    late: bool
    recorded: str
    absent: str | None
    result: int | None
    score: float | None

    @property
    def when(self) -> datetime | None:
        return datetime.fromisoformat(self.time) if self.time else None


@dataclass(slots=True)
class Mark:
    exercise: RecordedExercise
    status: Status = "missing"
    score: float | None = None  # a number exactly when the status is "graded"
    attempt: RecordedAttempt | None = None  # the attempt that counts
    lateness: Lateness = ON_TIME
    override: Ruling | None = None
    passed_over: bool = False  # a newer attempt does not count
    doubt: str = ""  # why it needs a look, apart from any open case
    notes: list[str] = field(default_factory=list)  # for staff


@dataclass(slots=True)
class StudentMarks:
    student: Student
    marks: list[Mark]
    status: Status
    total: float | None
    out_of: float  # less whatever is excused

    @property
    def percent(self) -> float | None:
        return None if self.total is None or not self.out_of else 100 * self.total / self.out_of

    @property
    def notes(self) -> list[str]:
        return [f"{mark.exercise.id}: {note}" for mark in self.marks for note in mark.notes]


class MarkSheet:
    """The marks of an assignment, of some exercises or of everything, a student at a time."""

    def __init__(
        self,
        book: Gradebook,
        assignment: str | None = None,
        exercises: Sequence[str] = (),
        *,
        students: Collection[str] | None = None,
        missing_as_zero: bool = False,
    ) -> None:
        self.book = book
        self.students = students
        self.is_everything = not assignment and not exercises
        self.missing_as_zero = missing_as_zero
        self.policies = {name: each for each in assignments(book) for name in each.worth}
        self.assignment = find_assignment(book, assignment) if assignment else None
        names = exercises or (self.assignment.worth if self.assignment else book.exercises())
        wanted = {graded_exercise(book, name) for name in names}
        self.exercises = [each for each in book.exercises().values() if each in wanted]
        self.worth = {
            each.id: self.policy(each.id).worth.get(each.id, each.points) for each in self.exercises
        }
        self.cases = [
            each
            for each in open_cases(book)
            if not each.exercises or self.worth.keys() & set(each.exercises)
        ]
        self._rulings = in_force(book)
        self._holding: dict[tuple[str, str], list[OpenCase]] = {}
        for opened in self.cases:
            case = opened.case
            suspects = case.candidates if case.kind == "student" else ()
            for student in [case.student, *case.teammates] if case.student else suspects:
                for exercise in opened.holds if opened.exercises else self.worth:
                    self._holding.setdefault((student, exercise), []).append(opened)

    @property
    def title(self) -> str:
        course = str(self.book.setting("title"))
        return f"{course}: {self.assignment.name}" if self.assignment else course

    def policy(self, exercise: str) -> Assignment:
        return self.policies.get(exercise, NO_POLICY)

    def __iter__(self) -> Iterator[StudentMarks]:
        for student in self.book.students():
            if self.students is None or student.id in self.students:
                yield self.row(student)

    def attempts(self, student: str) -> dict[str, list[RecordedAttempt]]:
        """Exercise -> attempts, oldest first."""
        found: dict[str, list[RecordedAttempt]] = {}
        for fields in self.book.db.execute(_ATTEMPTS, (student,)):
            found.setdefault(fields[1], []).append(RecordedAttempt._make(fields))
        for exercise, attempts in found.items():
            if len(attempts) > 1:
                _put_in_order(attempts, self.policy(exercise))
        return found

    def row(self, student: Student) -> StudentMarks:
        by_exercise = self.attempts(student.id)
        marks = [
            self._mark(student.id, each, by_exercise.get(each.id, [])) for each in self.exercises
        ]
        counted = [mark for mark in marks if mark.status != "excused"]
        out_of = sum(self.worth[mark.exercise.id] for mark in counted)
        statuses = {mark.status for mark in counted}
        if "review" in statuses or (not marks and self._has_case(student.id)):
            return StudentMarks(student, marks, "review", None, out_of)
        if marks and not counted:
            return StudentMarks(student, marks, "excused", None, out_of)
        if "graded" not in statuses:
            return StudentMarks(
                student, marks, "missing", 0.0 if self.missing_as_zero else None, out_of
            )
        total = sum(
            mark.score * self.worth[mark.exercise.id] / mark.exercise.points
            for mark in counted
            if mark.score is not None
        )
        return StudentMarks(student, marks, "graded", round(total, 6), out_of)

    def mark_of(self, student: str, exercise: str, work: int) -> Mark:
        """The mark that the student would have if this were their only work."""
        attempts = [each for each in self.attempts(student)[exercise] if each.work == work]
        return self._mark(student, self.book.exercises()[exercise], attempts)

    def counted(
        self, student: Student, exercise: str, number: int | None = None
    ) -> RecordedAttempt:
        """The attempt with this number, from 1, or else the one that counts."""
        attempts = self.attempts(student.id).get(exercise, [])
        if not attempts or (number or 0) > len(attempts):
            raise GradeboxError(
                f"{student.id} has {len(attempts) or 'no'} attempt(s) at {exercise}. "
                f"See `gradebox attempts {student.id}`."
            )
        return attempts[number - 1] if number else self._choose(student.id, attempts)[0]

    def _has_case(self, student: str) -> bool:
        return any(each.case.student == student for each in self.cases)

    def _ruling(self, student: str, kind: Kind, exercise: str) -> Ruling | None:
        own = self._rulings.get((student, kind, exercise))
        return own or self._rulings.get((student, kind, self.policy(exercise).name))

    def _mark(
        self, student: str, exercise: RecordedExercise, attempts: list[RecordedAttempt]
    ) -> Mark:
        mark = Mark(exercise)
        doubts = [
            f"case {each.case.id}: {each.reason}"
            for each in self._holding.get((student, exercise.id), ())
            if (each.case.student and each.exercises) or not attempts
        ]
        doubt = ""
        if attempts:
            mark.attempt, mark.lateness, doubt = self._choose(student, attempts)
            doubts += [doubt] if doubt else []
        if excusal := self._ruling(student, "excusal", exercise.id):
            mark.status = "excused"
            mark.notes = [f"excused ({excusal.reason})" if excusal.reason else "excused"]
        elif override := self._ruling(student, "override", exercise.id):
            mark.status, mark.score, mark.override = "graded", override.value, override
            mark.notes.append(f"overridden ({override.reason})")
            if any(each.recorded > override.made for each in attempts):
                mark.notes.append("new work has come in since the override")
        elif doubts:
            mark.status, mark.notes, mark.doubt = "review", doubts, doubt
        elif mark.attempt:
            mark.status, mark.score = "graded", _net(mark.attempt, mark.lateness)
            if mark.lateness.label:
                lost = f", -{mark.lateness.penalty * 100:g}%" if mark.lateness.penalty else ""
                mark.notes.append(mark.lateness.label + lost)
            if mark.attempt.work != attempts[-1].work:
                mark.passed_over = True
                mark.notes.append(
                    f"attempt {attempts.index(mark.attempt) + 1} counts, not the last"
                )
        return mark

    def _sent_along(self, student: str, attempt: RecordedAttempt) -> bool:
        """Whether it came together with work for an assignment that is due later."""
        due = self.policy(attempt.exercise).due
        return any(
            (each.recorded, each.time) == (attempt.recorded, attempt.time)
            for exercise, attempts in self.attempts(student).items()
            if due and (other := self.policy(exercise).due) and other > due
            for each in attempts
        )

    def _choose(
        self, student: str, attempts: list[RecordedAttempt]
    ) -> tuple[RecordedAttempt, Lateness, str]:
        """The attempt that counts, and what keeps it from being a mark, if anything does."""
        policy = self.policy(attempts[0].exercise)
        extension = self._ruling(student, "extension", attempts[0].exercise)
        extended = datetime.fromisoformat(extension.value) if extension else None
        first: dict[int, tuple[RecordedAttempt, Lateness]] = {}
        seen = attempts[0].absent  # when we last took in their work, or found none
        for each in attempts:  # work handed in again unchanged keeps its first time
            lateness = policy.lateness(each.when, each.late, extended, seen)
            first.setdefault(each.work, (each, lateness))
            seen = each.recorded
        timed = [first[each.work] for each in attempts]
        # Work too late to earn anything does not displace work that was in time.
        timed = [pair for pair in timed if pair[1].penalty != 1] or timed
        if policy.counts == "latest":
            # Old work sent along with a later assignment can raise a mark, but not lower it.
            start = len(timed) - 1
            while start and timed[start][1].penalty and self._sent_along(student, timed[start][0]):
                start -= 1
            timed = timed[start:]
        for attempt, lateness in timed:
            if attempt.result is None:
                command = self.book.command("regrade", "-e", attempt.exercise)
                return attempt, lateness, f"not graded yet: run `{command}`"
            if attempt.score is None:
                fault = self.book.result(attempt.result)["fault"].strip().rpartition("\n")[2]
                command = self.book.command("regrade", "-e", attempt.exercise)
                return attempt, lateness, f"the grader failed ({fault}): run `{command}`"
            if lateness.penalty is None:
                command = self.book.command("received", student, policy.name, "TIME")
                return (
                    attempt,
                    lateness,
                    f"{lateness.label}, but the download has no time: run `{command}`",
                )
        return *max(reversed(timed), key=lambda pair: _net(*pair)), ""


def result_of(book: Gradebook, mark: Mark) -> Result | None:
    return book.result(mark.attempt.result) if mark.attempt and mark.attempt.result else None


def _net(attempt: RecordedAttempt, lateness: Lateness) -> float:
    score = attempt.score or 0.0
    return round(score * (1 - lateness.penalty), 6) if lateness.penalty else score


def _put_in_order(attempts: list[RecordedAttempt], policy: Assignment) -> None:
    """Sort those with a time among themselves. The others stay where they arrived."""
    timed = sorted((policy.moment(each.when), each) for each in attempts if each.when)
    in_order = (each for _, each in timed)
    attempts[:] = [next(in_order) if each.time else each for each in attempts]


_ATTEMPTS = """
SELECT a.id, a.exercise, a.work, a.path, a.note, coalesce(a.received, a.time), a.late, a.recorded,
       a.absent, r.id, r.score
FROM attempts a JOIN exercises e ON e.id = a.exercise
LEFT JOIN results r ON r.id = (
    SELECT max(id) FROM results
    WHERE exercise = a.exercise AND work = a.work AND version = e.version)
WHERE a.student = ? ORDER BY a.exercise, a.id
"""
