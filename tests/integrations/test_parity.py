"""The notebooks inside the nbgrader package get the same records from both commands."""

import shutil
from datetime import timedelta

import nbformat
import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from tests.integrations.courses import PACKAGE, autograde, gradebook, nbgrader, records, totals

GUIDE = PACKAGE / "docs" / "source" / "user_guide"
FILES = PACKAGE / "tests" / "apps" / "files"
STEPS = PACKAGE / "tests" / "preprocessors" / "files"


def both(course, assignment):
    """Grades a copy with nbgrader, and returns it."""
    theirs = shutil.copytree(course, course.with_name("theirs"))
    nbgrader(theirs, "autograde", assignment)
    done = autograde(course, assignment)
    assert done.returncode == 0, done.stdout + done.stderr
    return theirs


def listing(course):
    files = (course / "autograded").rglob("*")
    return {path.relative_to(course): path.stat().st_mode for path in files if path.is_file()}


@pytest.mark.thorough
def test_the_example_course(new_course):
    course = new_course()
    for step in ("source", "submitted"):
        shutil.copytree(GUIDE / step, course / step)
    (course / "nbgrader_config.py").write_text("c.LateSubmissionPlugin.penalty_method = 'zero'")
    nbgrader(course, "generate_assignment", "ps1")
    with gradebook(course) as book:
        book.update_or_create_assignment("ps1", duedate="2015-02-02 17:00:00 UTC")
        book.add_student("hacker")
        book.add_submission("ps1", "hacker")
        book.find_submission("ps1", "hacker").extension = timedelta(days=9)
        book.db.commit()
    theirs = both(course, "ps1")
    assert records(course) == records(theirs)
    assert listing(course) == listing(theirs)
    with gradebook(course) as book:
        assert [book.find_student(name).score for name in ("bitdiddle", "hacker")] == [1.5, 3]
    assert totals(course) == {("bitdiddle", "ps1"): (0, 13), ("hacker", "ps1"): (3, 13)}

    for path in (course / "autograded").glob("*/ps1/*.ipynb"):
        ours, peer = (
            nbformat.read(root / path.relative_to(course), 4) for root in (course, theirs)
        )
        nbformat.validate(ours)
        assert shown(ours) == shown(peer)
    formgrader = NbGraderAPI(CourseDirectory(root=str(course)))
    assert [each["autograded"] for each in formgrader.get_submissions("ps1")] == [True, True]
    nbgrader(course, "generate_feedback", "ps1", "--student", "hacker", "--notebook", "problem1")
    assert "Score: 3.0 / 10.0" in (course / "feedback/hacker/ps1/problem1.html").read_text()


def shown(notebook):
    return [
        (cell.source, [{**output, "traceback": None} for output in cell.get("outputs", ())])
        for cell in notebook.cells
    ]


def hand_in(course, student, name, notebook):
    (course / "submitted" / student / "ps").mkdir(parents=True, exist_ok=True)
    shutil.copy(notebook, course / "submitted" / student / "ps" / f"{name}.ipynb")


def set_up(course, sources):
    (course / "source" / "ps").mkdir(parents=True)
    for name, notebook in sources.items():
        shutil.copy(notebook, course / "source" / "ps" / f"{name}.ipynb")
    for name in ("data.txt", "autotests.yml"):
        shutil.copy(FILES / name, course / "source" / "ps")
    (course / "source" / "ps" / "nose").mkdir()  # one notebook imports this retired package
    (course / "source" / "ps" / "nose" / "tools.py").write_text(
        "from unittest import TestCase\n"
        "assert_equal, assert_raises = TestCase().assertEqual, TestCase().assertRaises\n"
    )
    (course / "nbgrader_config.py").write_text("c.Execute.timeout = 4")
    nbgrader(course, "generate_assignment", "ps")


@pytest.mark.full
def test_every_test_notebook(new_course, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # only a kernel would inherit it
    course = new_course()
    alone = """test test-hidden-tests test-with-output timeout infinite-loop side-effects
        open_relative_file validating-environment-variable validation-zero-points"""
    sources = {name: FILES / f"{name}.ipynb" for name in alone.split()}
    sources |= {"tasks": STEPS / "test_taskcell.ipynb", "p1": FILES / "submitted-unchanged.ipynb"}
    autotests = ("simple", "hashed", "hidden", "multi")
    set_up(course, sources | {name: FILES / f"autotest-{name}.ipynb" for name in autotests})
    for name, notebook in sources.items():
        hand_in(course, "source", name, notebook)
        hand_in(course, "release", name, course / "release" / "ps" / f"{name}.ipynb")
    for notebook in FILES.glob("submitted-*.ipynb"):
        hand_in(course, notebook.stem, "p1", notebook)
    for name in autotests:
        for notebook in FILES.glob(f"autotest-{name}-*.ipynb"):
            hand_in(course, notebook.stem, name, notebook)
    theirs = both(course, "ps")
    assert records(course) == records(theirs)
    assert listing(course) == listing(theirs)
    assert records(course)["submitted-cheat-attempt", "p1", "bar"] == (0, False)

    # nbgrader gives up on these two. It cannot change the type of a cell that has no id.
    for kind in ("answer", "grade"):
        hand_in(course, kind, "p1", STEPS / f"submitted-{kind}-cell-type-changed.ipynb")
    assert "2 graded, 0 held" in autograde(course, "ps").stdout
    assert [records(course)[kind, "p1", "foo"][0] for kind in ("answer", "grade")] == [1, 1]
