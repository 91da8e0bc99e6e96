"""Marks: raw scores under today's policy and rulings. Computed on every read, never stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.core.errors import GradeboxError
from grader.core.results import Result
from grader.gradebook.assignments import as_names, drop_lowest, find_assignments
from grader.gradebook.attempts import (
    ON_TIME,
    Candidate,
    RecordedAttempt,
    attempts_of,
    candidates,
    without_teammates_files,
)
from grader.gradebook.cases import OpenCase, open_cases
from grader.gradebook.policy import Lateness
from grader.gradebook.purposes import Purposes
from grader.gradebook.rulings import Kind, Ruling, components, find_component, in_force
from grader.gradebook.store import Gradebook, RecordedExercise
from grader.gradebook.totals import Status, Subtotal, add_up, combined
from grader.intake.model import Student


@dataclass(slots=True)
class Mark:
    exercise: RecordedExercise
    status: Status = "missing"
    score: float | None = None  # a number exactly when the status is "graded"
    raw_score: float | None = None  # before any penalty or override
    attempt: RecordedAttempt | None = None  # the attempt that counts
    lateness: Lateness = ON_TIME
    extension: Ruling | None = None
    override: Ruling | None = None
    rubric: tuple[Ruling, ...] = ()  # the marks given by hand, scaled to the present points
    counted: bool = True  # False for work that has not been asked for yet
    passed_over: bool = False  # a newer attempt does not count
    doubt: str = ""  # why it needs a look, apart from any open case
    notes: list[str] = field(default_factory=list)  # for staff

    @property
    def shown(self) -> bool:
        """Work that nobody has asked for is not missing."""
        return self.counted or self.status != "missing"


@dataclass(slots=True)
class StudentMarks:
    student: Student
    marks: list[Mark]
    status: Status
    total: float | None
    out_of: float  # less whatever is excused
    subtotals: list[Subtotal]
    bonuses: list[Ruling]

    @property
    def percent(self) -> float | None:
        return None if self.total is None or not self.out_of else 100 * self.total / self.out_of

    @property
    def notes(self) -> list[str]:
        return [
            *(f"{mark.exercise.id}: {note}" for mark in self.marks for note in mark.notes),
            *(f"{each.target}: {each.value:g} bonus ({each.reason})" for each in self.bonuses),
            *(f"{each.assignment.name}: dropped" for each in self.subtotals if each.dropped),
        ]


class MarkSheet:
    """The marks of some assignments, of some exercises or of everything, a student at a time.

    What is named counts in the totals. With `asked_only`, or if nothing is named, an exercise
    counts only once the class has been asked for it.
    """

    def __init__(
        self,
        book: Gradebook,
        assignment: str | Sequence[str] | None = None,
        exercises: Sequence[str] = (),
        *,
        students: Collection[str] | None = None,
        missing_as_zero: bool = False,
        asked_only: bool = False,
    ) -> None:
        exercises, students = as_names(exercises), students and set(as_names(students))
        self.book, self.students, self.missing_as_zero = book, students, missing_as_zero
        self.purposes = Purposes(book)
        self.policy = self.purposes.policy
        self.assignments = find_assignments(book, assignment)
        self.is_everything = not assignment and not exercises
        known = components(book)
        names = [*exercises, *(name for each in self.assignments for name in each.worth)]
        wanted = {find_component(book, known, name).id for name in names}
        asked = self.purposes.asked_for() if self.is_everything or asked_only else wanted
        if self.is_everything:
            begun = self.purposes.with_assignments([*book.exercises(), *self.purposes.collected])
            wanted = begun | asked
        self.exercises = [each for each in known.values() if each.id in wanted]
        self.worth = {
            each.id: self.policy(each.id).worth.get(each.id, each.points) for each in self.exercises
        }
        self.counted = asked & self.worth.keys()
        # Weights are shares of the course, and only the whole course has a lowest assignment.
        self.spanned = sorted({self.policy(each).name for each in self.counted})
        self._drop_lowest = drop_lowest(book) if len(self.spanned) > 1 else 0
        if self._drop_lowest and not self.purposes.asked_for() <= self.counted:
            self._drop_lowest = 0
        self._rulings = in_force(book, students)
        self._ruled = {student for student, *_ in self._rulings}
        self.left = {student for student, kind, *_ in self._rulings if kind == "drop"}
        self.cases = [
            each
            for each in open_cases(book)
            if not each.exercises or self.worth.keys() & set(each.exercises)
            if not each.students or not self.left.issuperset(each.students)
        ]
        self._cases_of: dict[str, list[OpenCase]] = defaultdict(list)
        for opened in self.cases:
            for student in {*opened.students, *opened.suspects}:
                self._cases_of[student].append(opened)

    @property
    def title(self) -> str:
        course, names = str(self.book.setting("title")), [each.name for each in self.assignments]
        return f"{course}: {', '.join(names)}" if names else course

    @property
    def out_of(self) -> float:
        """The maximum total of a student who is excused from nothing."""
        subtotals = [Subtotal(self.policy(name), "graded", 0, 0) for name in self.counted]
        by_name = {each.assignment.name: each for each in subtotals}
        for name in self.counted:
            if name not in self.policy(name).extra_credit:
                by_name[self.policy(name).name].out_of += self.worth[name]
        return add_up(list(by_name.values()), len(self.spanned) > 1, 0)[1]

    def __iter__(self) -> Iterator[StudentMarks]:
        for student in self.book.students():
            if student.id not in self.left and (
                self.students is None or student.id in self.students
            ):
                yield self.row(student)

    def attempts(self, student: str) -> dict[str, list[RecordedAttempt]]:
        return attempts_of(self.purposes, student)

    def row(self, student: Student) -> StudentMarks:
        attempts = self.attempts(student.id)
        marks = [self._mark(student.id, each, attempts.get(each.id, [])) for each in self.exercises]
        if len(self.counted) < len(marks):
            self._count_their_own(marks, attempts)
        by_assignment: dict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            if mark.counted:
                by_assignment[self.policy(mark.exercise.id).name].append(mark)
        bonuses: list[Ruling] = []
        subtotals = [self._subtotal(student.id, each, bonuses) for each in by_assignment.values()]
        total, out_of = add_up(subtotals, len(self.spanned) > 1, self._drop_lowest)
        status = combined({each.status for each in subtotals})
        if not subtotals and any(student.id in each.students for each in self.cases):
            status = "review"
        has_total = status == "graded" or (status == "missing" and self.missing_as_zero)
        shown = total if has_total else None
        return StudentMarks(student, marks, status, shown, out_of, subtotals, bonuses)

    def mark_of(self, student: str, exercise: str, work: int) -> Mark:
        """The mark that the student would have if this were their only work."""
        attempts = [each for each in self.attempts(student)[exercise] if each.work == work]
        return self._mark(student, self.book.exercises()[exercise], attempts)

    def attempt(self, student: Student, exercise: str, number: int | None) -> RecordedAttempt:
        """The attempt with this number, from 1, or else the one that counts."""
        attempts = self.attempts(student.id).get(exercise, [])
        if not attempts or (number or 0) > len(attempts):
            raise GradeboxError(
                f"{student.id} has {len(attempts) or 'no'} attempt(s) at {exercise}. "
                f"See `{self.book.command('attempts', student.id)}`."
            )
        own = without_teammates_files(self.purposes, attempts) or attempts
        return attempts[number - 1] if number else self._choose(student.id, own)[0].attempt

    def _count_their_own(
        self, marks: list[Mark], attempts: dict[str, list[RecordedAttempt]]
    ) -> None:
        """An assignment that the class was not asked for counts for one who handed in only that."""
        mixed = {each.download for name in self.counted for each in attempts.get(name, ())}
        theirs = self.purposes.with_assignments(
            name
            for name, found in attempts.items()
            for each in found
            if not each.blank and each.download not in mixed
            if self.purposes.role(each.download, name) == "own"
        )
        for mark in marks:
            name = mark.exercise.id
            mark.counted = name in self.counted or name in theirs or bool(mark.override)
            if not mark.counted and mark.exercise.by_hand:
                mark.status, mark.doubt, mark.notes = "missing", "", []
            elif not mark.counted and mark.attempt:
                mark.notes.append("not asked for yet, so not in the total")

    def _subtotal(self, student: str, marks: list[Mark], bonuses: list[Ruling]) -> Subtotal:
        policy = self.policy(marks[0].exercise.id)
        score = out_of = 0.0
        for mark in marks:
            worth = self.worth[mark.exercise.id]
            score += (mark.score or 0.0) * worth / mark.exercise.points
            if mark.status != "excused" and mark.exercise.id not in policy.extra_credit:
                out_of += worth
        status = combined({mark.status for mark in marks})
        if student in self._ruled and status != "excused":
            targets = [mark.exercise.id for mark in marks]
            targets += [policy.name] if len(marks) == len(policy.worth) else []
            found = [each for t in {*targets} if (each := self._ruling(student, "bonus", t))]
            bonuses += sorted(found, key=lambda each: each.made)
            score += sum(each.value for each in found)
            status = "graded" if found and status == "missing" else status
        return Subtotal(policy, status, round(score, 6), out_of)

    def _ruling(self, student: str, kind: Kind, *targets: str) -> Ruling | None:
        """One that names the student outranks one for their group."""
        if student not in self._ruled:
            return None
        keys = ((student, kind, each, by_group) for by_group in (False, True) for each in targets)
        return next(filter(None, map(self._rulings.get, keys)), None)

    def _mark(self, student: str, exercise: RecordedExercise, every: list[RecordedAttempt]) -> Mark:
        mark, doubt = Mark(exercise), ""
        found = without_teammates_files(self.purposes, every)
        if every and not found:
            mark.notes.append("a file in their group's hand-in for other work does not count")
        if found:
            (mark.attempt, mark.lateness), doubt = self._choose(student, found)
            mark.raw_score = mark.attempt.score
            mark.extension = self._ruling(student, "extension", self.policy(exercise.id).name)
        if exercise.by_hand:
            doubt = self._read_hand_marks(student, mark) or doubt
        doubts = [
            f"case {each.case.id}: {each.reason}"
            for each in self._cases_of.get(student, ())
            if each.holds_up(student, exercise.id, has_attempt=bool(found))
        ]
        if excusal := self._ruling(student, "excusal", exercise.id, self.policy(exercise.id).name):
            mark.status = "excused"
            mark.notes = [f"excused ({excusal.reason})" if excusal.reason else "excused"]
        elif override := self._ruling(student, "override", exercise.id):
            mark.status, mark.override = "graded", override
            mark.score = override.scaled_to(exercise.points).value
            mark.notes.append(f"overridden ({override.reason})")
            self._note_new_work(mark, found, override, "the override")
        elif doubts or doubt:
            mark.status, mark.notes, mark.doubt = "review", [*doubts, *filter(None, [doubt])], doubt
        elif mark.raw_score is not None:
            mark.status, mark.score = "graded", mark.lateness.applied_to(mark.raw_score)
            if mark.lateness.text:
                lost = f", -{mark.lateness.penalty * 100:g}%" if mark.lateness.penalty else ""
                mark.notes.append(mark.lateness.label + lost)
            if mark.attempt and mark.attempt.work != found[-1].work:
                mark.passed_over = True
                mark.notes.append(f"attempt {every.index(mark.attempt) + 1} counts, not the last")
            if mark.rubric:
                self._note_new_work(mark, found, mark.rubric[0], "it was marked")
        return mark

    def _note_new_work(
        self, mark: Mark, attempts: list[RecordedAttempt], ruling: Ruling, event: str
    ) -> None:
        seen = {each.work for each in attempts if each.recorded <= ruling.made}
        if any(each.work not in seen for each in attempts):
            mark.notes.append(f"new work has come in since {event}")

    def _read_hand_marks(self, student: str, mark: Mark) -> str:
        """Fill in the raw score, or say what is not marked yet."""
        name, policy = mark.exercise.id, self.policy(mark.exercise.id)
        criteria = policy.criteria(name)
        if not criteria or self._ruling(student, "mark", name):
            criteria = {name: mark.exercise.points}
        given = {each: self._ruling(student, "mark", each) for each in criteria}
        mark.rubric = tuple(each.scaled_to(criteria[key]) for key, each in given.items() if each)
        if unmarked := [key for key, each in given.items() if not each]:
            is_absent = not mark.rubric and policy.worth.keys().isdisjoint(self.attempts(student))
            if is_absent and self.missing_as_zero:
                return ""
            return f"not marked yet ({', '.join(unmarked)})" if mark.rubric else "not marked yet"
        mark.raw_score = round(sum(each.value for each in mark.rubric), 6)
        return ""

    def _choose(self, student: str, attempts: list[RecordedAttempt]) -> tuple[Candidate, str]:
        """The attempt that counts, and what keeps it from being a mark, if anything does."""
        name = attempts[0].exercise
        policy = self.policy(name)
        ruling = self._ruling(student, "extension", policy.name)
        extension = datetime.fromisoformat(ruling.value) if ruling else None
        found = candidates(self.purposes, attempts, extension)
        for each in found:
            attempt, lateness = each
            if attempt.score is None and name not in policy.rubrics:
                command = self.book.command("regrade", "-e", name)
                if attempt.result is None:
                    return each, f"not graded yet: run `{command}`"
                fault = self.book.result(attempt.result)["fault"].strip().rpartition("\n")[2]
                return each, f"could not be graded ({fault}): run `{command}`"
            if lateness.penalty is None:
                command = self.book.command("received", student, policy.name, "TIME")
                return each, f"{lateness.label}, and the penalty needs a time: run `{command}`"
        return max(reversed(found), key=lambda each: each.score) if found[1:] else found[0], ""


def result_of(book: Gradebook, mark: Mark) -> Result | None:
    return book.result(mark.attempt.result) if mark.attempt and mark.attempt.result else None
