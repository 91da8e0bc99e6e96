"""What each awkward notebook scores, or why it is held."""

import json

import nbformat
import pytest

from tests.integrations.awkward_class import (
    FULL,
    GRADED,
    HELD,
    HIDDEN,
    TESTS,
    outputs,
    scores,
)
from tests.integrations.courses import (
    autograde_here,
    nbgrader,
    records,
    said_of,
)


@pytest.mark.parametrize("student", GRADED)
def test_scores(graded, student):
    _, expected, said = GRADED[student]
    assert said in said_of(graded.done.stdout, student)
    assert scores(graded, student) == expected


@pytest.mark.parametrize("student", ["renamed", "utf-8-sig", "utf-16", "gbk", "own-data"])
def test_files_as_they_are_really_handed_in(graded, student):
    assert scores(graded, student) == FULL


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        *((student, reason) for student, (_, reason) in HELD.items()),
        ("cut", "is cut off"),
        ("two", "a.ipynb or b.ipynb"),
        ("undated", "does not hold a date"),
        ("empty", "No notebook"),
        ("linked", "is a link"),
        ("outside", "--allow-read"),
    ],
)
def test_held_work_has_a_reason_and_no_score(graded, student, reason):
    said = said_of(graded.done.stdout, student)
    assert said.startswith(f"{student}  held") and reason in said
    assert {graded.records[student, "work", name] for name in TESTS} == {(None, True)}
    assert graded.done.returncode == 1


def test_every_written_notebook_is_valid(graded):
    from nbgrader.nbgraderformat import MetadataValidator

    paths = list(graded.course.glob("autograded/*/ps/work.ipynb"))
    assert len(paths) == len({key[0] for key in graded.records})
    for path in paths:
        nbformat.validate(json.loads(path.read_text()))
        held = said_of(graded.done.stdout, path.parts[-3]).split()[1] == "held"
        assert (HIDDEN in path.read_text()) != held
    MetadataValidator().validate_nb(
        nbformat.read(graded.course / "autograded/copies/ps/work.ipynb", 4)
    )
    assert not list(graded.course.glob("autograded/*/.*"))


def test_outputs_and_files_are_kept(graded):
    assert outputs(graded.course, "magics", 1)[0].data["image/png"].startswith("iVBOR")
    assert outputs(graded.course, "warns", 2)[0].name == "stderr"
    assert "assert double(1) == 2" in "\n".join(outputs(graded.course, "wrong", 2)[0].traceback)
    assert (graded.course / "autograded/library/ps/out/a.npy").exists()
    assert (graded.course / "autograded/appends/ps/log").read_text() == "x"


@pytest.mark.full
def test_a_plot_that_the_course_did_not_ask_for(course):
    (course / "nbgrader_config.py").unlink()
    assert "magics  5 / 8" in autograde_here(course, "ps", "-f", "--student", "magics").stdout
    assert "image/png" in outputs(course, "magics", 1)[0].data


def test_another_language_is_held(course):
    assert "needs the ir kernel" in said_of(autograde_here(course, "stats").stdout, "right")


@pytest.mark.full
def test_the_documented_differences_are_real(course):
    (course / "nbgrader_config.py").unlink()
    nbgrader(course, "autograde", "ps", "--force", "--student", "w*")
    nbgrader(course, "autograde", "ps", "--force", "--student", "skips")
    theirs = records(course)
    assert theirs["warns", "work", "small"][0] == 0
    assert theirs["wrong", "work", "share"][0] == 2
    assert theirs["skips", "work", "small"][0] == 1
    for student in ("copies", "exits"):
        with pytest.raises(AssertionError, match="ERROR"):
            nbgrader(course, "autograde", "ps", "--force", "--student", student)
