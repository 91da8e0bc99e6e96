"""nbgrader's gradebook, through its own models, with one transaction for each student."""

import contextlib
import difflib
import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from nbgrader import api
from sqlalchemy.exc import SQLAlchemyError

from grader.core.errors import GradeboxError
from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.outcome import Held, Outcome


class MasterCell(NamedTuple):
    """A cell as `generate_assignment` recorded it, hidden tests included."""

    cell_type: str
    source: str
    metadata: dict[str, Any]  # the value of the cell's "nbgrader" key
    released: str  # the source without its hidden tests


class Master(NamedTuple):
    kernelspec: dict[str, str]
    cells: dict[str, MasterCell]  # by grade id, in the source's order


class Grades(NamedTuple):
    """One notebook's automatic results, by grade id."""

    scores: dict[str, float | None]  # None: for a person to grade
    unanswered: set[str]


@contextlib.contextmanager
def open_database(course: NotebookCourse) -> Iterator["Database"]:
    if course.database and not course.database.is_file():
        raise GradeboxError(
            f"There is no gradebook at {course.database}. Run this in an nbgrader course (or give "
            f"--course-dir), after `nbgrader generate_assignment {course.assignment}`."
        )
    url = f"sqlite:///{course.database}" if course.database else course.directory.db_url
    try:
        with api.Gradebook(url, course.directory.course_id) as gradebook:
            yield Database(course, gradebook)
    except SQLAlchemyError as error:
        raise GradeboxError(
            f"nbgrader's gradebook could not be used: {getattr(error, 'orig', error)}. If it comes "
            "from an older nbgrader, back it up and run `nbgrader db upgrade`."
        ) from None


class Database:
    def __init__(self, course: NotebookCourse, gradebook: Any) -> None:
        self._course = course
        self._session = gradebook.db()
        self._session.expire_on_commit = False
        try:
            self._assignment = gradebook.find_assignment(course.assignment)
        except api.MissingEntry:
            known = [each.name for each in gradebook.assignments]
            close = difflib.get_close_matches(course.assignment, known, n=1)
            raise GradeboxError(
                f"The gradebook has no assignment called {course.assignment}. "
                + (f"Did you mean {close[0]}? If not, run" if close else "Run")
                + " `nbgrader generate_assignment` for it first."
            ) from None
        self.masters = {each.name: _master(each, course) for each in self._assignment.notebooks}
        if not self.masters:
            raise GradeboxError(
                f"The gradebook has no notebooks for {course.assignment}. "
                "Run `nbgrader generate_assignment` for it first."
            )
        self._max_score = self._assignment.max_score
        self._students = {student.id for student in gradebook.students}
        submissions = gradebook.assignment_submissions(course.assignment)
        self._submissions = {each.student_id: each for each in submissions}

    def has_submission(self, student: str) -> bool:
        return student in self._submissions

    def enrolment_problem(self, student: str) -> str:
        if student in self._students or self._course.converter.create_student:
            return ""
        return "Not in the gradebook. Add them with `nbgrader db student add`."

    def scored_notebooks(self, student: str) -> set[str]:
        """The student's notebooks that have an automatic score."""
        notebooks = self._submissions[student].notebooks if self.has_submission(student) else []
        return {
            notebook.name
            for notebook in notebooks
            if any(grade.auto_score is not None for grade in notebook.grades)
        }

    def save(
        self,
        student: str,
        timestamp: datetime | None,
        grades: Mapping[str, Grades | None],
        notes: list[str],
    ) -> Outcome:
        """`grades` has None for a notebook that was not handed in. Manual grades are kept."""
        with self._transaction(student, timestamp) as submission:
            for notebook in submission.notebooks:
                if notebook.name in grades:
                    self._set_grades(notebook, grades[notebook.name])
                    self._set_late_penalty(submission, notebook, grades[notebook.name] is not None)
        return self._outcome(submission, notes)

    def hold(
        self, student: str, timestamp: datetime | None, names: list[str], reason: str
    ) -> Outcome:
        """Asks for a manual grade on each cell. Once a person has given them all, they count."""
        earlier = ["The earlier grades stand."] if self.scored_notebooks(student) else []
        with self._transaction(student, timestamp) as submission:
            notebooks = [each for each in submission.notebooks if each.name in names]
            grades = [grade for notebook in notebooks for grade in notebook.grades]
            for grade in grades:
                grade.needs_manual_grade = grade.manual_score is None
            by_hand = bool(grades) and not any(grade.needs_manual_grade for grade in grades)
            for notebook in notebooks if by_hand else ():
                with contextlib.suppress(Held):  # a failing late plugin is then the reason
                    self._set_late_penalty(submission, notebook, handed_in=True)
        if by_hand:
            return self._outcome(submission, [f"Graded by hand. It was held: {reason}"])
        return Outcome(student, "held", (reason, *earlier))

    @contextlib.contextmanager
    def _transaction(self, student: str, timestamp: datetime | None) -> Iterator[Any]:
        try:
            submission = self._submissions.get(student) or self._add_submission(student)
            submission.timestamp = timestamp or submission.timestamp
            yield submission
            self._session.commit()
        except BaseException:
            self._session.rollback()
            raise

    def _outcome(self, submission: Any, notes: list[str]) -> Outcome:
        penalty = sum(each.late_submission_penalty or 0 for each in submission.notebooks)
        if late := submission.total_seconds_late:
            notes = [*notes, f"Late by {late / 3600:.1f} hours, with a penalty of {penalty:g}."]
        rows = [grade for notebook in submission.notebooks for grade in notebook.grades]
        waiting = sum(grade.needs_manual_grade for grade in rows)
        score = submission.score - penalty
        return Outcome(
            submission.student_id, "graded", tuple(notes), score, self._max_score, waiting
        )

    def _add_submission(self, student: str) -> Any:
        """The rows of `Gradebook.add_submission`, without its look-ups and its commit."""
        if student not in self._students:
            self._session.add(api.Student(id=student))
        submission = api.SubmittedAssignment(assignment=self._assignment, student_id=student)
        for master in self._assignment.notebooks:
            notebook = api.SubmittedNotebook(notebook=master, assignment=submission)
            for cell in [*master.grade_cells, *master.task_cells]:
                api.Grade(cell_id=cell.id, notebook=notebook, needs_manual_grade=True)
            for cell in [*master.solution_cells, *master.task_cells]:
                api.Comment(cell_id=cell.id, notebook=notebook)
        self._session.add(submission)
        return submission

    def _set_grades(self, notebook: Any, grades: Grades | None) -> None:
        master = notebook.notebook
        names = {cell.id: cell.name for cell in [*master.grade_cells, *master.solution_cells]}
        for grade in notebook.grades:
            if grades is None:
                grade.auto_score, grade.needs_manual_grade = 0, False
            elif grade.cell_id in names:
                grade.auto_score = grades.scores[names[grade.cell_id]]
                grade.needs_manual_grade = (
                    grade.auto_score is None or grade.manual_score is not None
                )
        for comment in notebook.comments:
            blank = grades and names.get(comment.cell_id) in grades.unanswered
            comment.auto_comment = "No response." if blank else None

    def _set_late_penalty(self, submission: Any, notebook: Any, handed_in: bool) -> None:
        notebook.late_submission_penalty = None
        if handed_in and (seconds := submission.total_seconds_late):
            self._session.flush()
            score, plugin = notebook.score, self._course.late.plugin_inst
            try:
                penalty = plugin.late_submission_penalty(submission.student_id, score, seconds)
            except Exception as error:
                raise Held(f"The course's late plugin failed: {error!r}. Correct it.") from None
            if penalty is not None:
                notebook.late_submission_penalty = max(0, min(penalty, score))


def _master(notebook: Any, course: NotebookCourse) -> Master:
    grades = {cell.name: cell.max_score for cell in notebook.grade_cells}
    tasks = {cell.name: cell.max_score for cell in notebook.task_cells}
    solutions = {cell.name for cell in notebook.solution_cells}
    cells = {}
    for cell in notebook.source_cells:
        metadata = {
            "schema_version": 3,
            "grade_id": cell.name,
            "cell_type": cell.cell_type,
            "checksum": cell.checksum,
            "grade": cell.name in grades,
            "solution": cell.name in solutions,
            "task": cell.name in tasks,
            "locked": cell.locked,
            "points": (grades | tasks).get(cell.name),
        }
        present = {key: value for key, value in metadata.items() if value is not None}
        cells[cell.name] = MasterCell(
            cell.cell_type, cell.source, present, course.released(cell.source)
        )
    return Master(json.loads(notebook.kernelspec or "{}"), cells)
