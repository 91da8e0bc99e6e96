"""Held work, as nbgrader's formgrader shows it."""

import nbformat
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from tests.integrations.awkward_class import HELD, HIDDEN, notebook
from tests.integrations.courses import autograde_here, gradebook, nbgrader, said_of, write


def formgrader(course):
    """By student: whether the list of submissions, and then the notebook's, asks for a person."""
    api = NbGraderAPI(CourseDirectory(root=str(course)))
    opens = {each["student"]: each for each in api.get_notebook_submissions("ps", "work")}
    return {
        each["student"]: (each["needs_manual_grade"], opens[each["student"]]["needs_manual_grade"])
        for each in api.get_submissions("ps")
    }


def mark_by_hand(course, student, names):
    with gradebook(course) as book:
        for name in names:
            grade = book.find_grade(name, "work", "ps", student)
            grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()


def test_the_formgrader_asks_for_a_person_until_the_work_is_graded(course):
    (course / "submitted/undated/ps/timestamp.txt").unlink()  # the formgrader cannot read it either
    assert {formgrader(course)[student] for student in [*HELD, "cut", "empty"]} == {(True, True)}
    nbgrader(course, "generate_feedback", "ps", "--student", "shell")
    feedback = (course / "feedback/shell/ps/work.html").read_text()
    assert "was held" in feedback and "files" in feedback and "1234" not in feedback

    write(course / "submitted/cut/ps/work.ipynb", notebook())
    assert "cut  5 / 8  (1 to" in autograde_here(course, "ps", "--student", "cut").stdout
    written = (course / "autograded/cut/ps/work.ipynb").read_text()
    assert HIDDEN in written and "held" not in written


def test_marks_by_hand_end_a_hold_and_take_the_late_penalty(course):
    (course / "nbgrader_config.py").write_text("c.LateSubmissionPlugin.penalty_method = 'zero'")
    (course / "submitted/shell/ps/timestamp.txt").write_text("2026-03-01 12:00:00 UTC")
    with gradebook(course) as book:
        book.update_or_create_assignment("ps", duedate="2026-03-01 10:00:00 UTC")
    mark_by_hand(course, "shell", ["small", "large", "data", "share", "why"])
    done = autograde_here(course, "ps", "--student", "shell")
    assert done.exit_code == 0 and "penalty of 5." in said_of(done.stdout, "shell")


def test_work_that_was_graded_before_keeps_its_scores_and_is_tried_again(course):
    mark_by_hand(course, "right", ["why"])
    (course / "submitted/right/ps/work.ipynb").write_text("{")
    for arguments in (["--force"], []):
        said = autograde_here(course, "ps", "--student", "right", *arguments).stdout
        assert "right  held" in said and "The earlier grades stand" in said
    with gradebook(course) as book:
        submission = book.find_submission("ps", "right")
        assert submission.score == 6 and submission.needs_manual_grade
    cells = nbformat.read(course / "autograded/right/ps/work.ipynb", 4).cells
    assert ["earlier run" in cell.source for cell in cells[:2]] == [True, False]
