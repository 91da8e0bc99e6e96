"""The Python API."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import grader
from grader.core.errors import GradeboxError
from tests.office import BACKWARDS, BAYES, RIGHT


def test_submit_records_the_file_and_gives_the_result_of_the_json_report(office):
    with grader.Classroom(str(office.gradebook), jobs=1) as room:
        future = room.submit("ann", "returns", f"{BACKWARDS}# new".encode())
        assert list(office.marks()) == ["ann"]  # on disk before it is graded
        assert future.result()["score"] == 7
        assert [future.result()] == office.document()["results"] == room.marks()["results"]


def test_threads_and_another_process_lose_nothing_and_hold_nothing(office):
    def submit(n):
        source = f"{RIGHT if n % 2 else BACKWARDS}# {n}".encode()
        return room.submit(f"s{n // 2}", "returns", source)

    other = office.start("grade", office.hand_in({"ann": f"{RIGHT}# ann"}), "--jobs", 1)
    with grader.Classroom(office.gradebook, jobs=2) as room, ThreadPoolExecutor(8) as threads:
        futures = list(threads.map(submit, range(48)))
    assert [each.result(timeout=0)["score"] for each in futures] == [7, 10] * 24
    other.communicate(timeout=60)
    assert [each["status"] for each in office.document()["results"]] == ["graded"] * 25
    assert office.run("files").stdout.count("taken as returns") == 49


def test_a_script_can_assign_rule_and_read(office):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": [RIGHT]}]}).encode()
    with grader.Classroom(office.gradebook, jobs=1) as room:
        room.assign("hw1", "returns=30", due="2001-01-01", zone="UTC", penalty=20, per="once")
        assert room.submit("ann", "returns", notebook).result()["score"] == 8
        room.extend("ann", "hw1", "2999-01-01")
        assert room.marks(assignment="hw1")["students"][0]["score"] == 30


@pytest.mark.parametrize(
    ("student", "exercise", "source", "advice"),
    [
        ("zed", "returns", b"", "no student"),
        ("ann", "retruns", b"", "Did you mean returns"),
        ("ann", "returns", b"%PDF-1.4", "is a PDF"),
        ("ann", "returns", b"#" * 2**21, "1 MB"),
    ],
    ids=["student", "exercise", "pdf", "size"],
)
def test_a_refused_submission_changes_nothing(office, student, exercise, source, advice):
    office.grade({"ann": RIGHT}, "--roster", office.roster("id\nann\n"))
    with grader.Classroom(office.gradebook) as room, pytest.raises(GradeboxError, match=advice):
        room.submit(student, exercise, source)
    assert office.marks() == {"ann": 10}


def edit_points(course):
    """After this, BACKWARDS earns 8."""
    manifest = course / "exercises" / "returns" / "exercise.toml"
    text = manifest.read_text(encoding="utf-8").replace("points = 4", "points = 5")
    manifest.write_text(text.replace("points = 3", "points = 2", 1), encoding="utf-8")


def test_an_edited_suite_moves_no_mark_until_staff_regrade(office, own_course):
    with grader.Classroom(office.gradebook, course=own_course, jobs=1) as room:
        room.submit("ann", "returns", BACKWARDS.encode()).result()
        edit_points(own_course)
        held = room.submit("bob", "returns", f"{BACKWARDS}# bob".encode()).result()
        assert (held["status"], held["score"]) == ("review", None)
        assert "gradebox regrade -e returns" in held["staff_notes"][0]
        assert "suite of returns has changed" in office.grade({"cy": f"{BACKWARDS}# cy"}).stdout
        before = office.document()
        assert office.marks() == {"ann": 7, "bob": "review", "cy": "review"}

        preview = office.run("regrade", "--dry-run", "--jobs", 1).stdout
        assert "1 raw score would move:\n  ann  returns  7  ->  8" in preview
        assert office.document() == before
        assert room.regrade().moves == [("ann", "returns", 7, 8, False)]
        assert room.submit("di", "returns", f"{BACKWARDS}# di".encode()).result()["score"] == 8
    assert set(office.marks().values()) == {8}


def test_after_an_upgrade_only_the_work_that_staff_name_is_graded_again(office):
    office.grade({"ann": BACKWARDS})
    [before] = office.document()["results"]
    office.sql(
        "UPDATE exercises SET version = 'old', finished_version = 'old';"
        "INSERT INTO results SELECT NULL, exercise, work, 'old', confinement, 5, graded, body "
        "FROM results"
    )
    office.grade({"ann": BACKWARDS, "ann/bayes_diagnosis.py": BAYES}, into="week2")
    assert office.marks() == {"ann": 5}
    assert "5  ->  7" in office.grade({}, "-e", "returns").stdout
    assert office.document("-e", "returns")["results"] == [before]


def test_one_name_is_not_read_as_its_letters(office):
    with grader.Classroom(office.gradebook, jobs=1) as room:
        room.grade(office.hand_in({"s1": RIGHT, "s10": RIGHT}), exercises="returns")
        found = room.marks(exercises="returns", students="s10")["students"]
    assert [(each["student"], each["score"]) for each in found] == [("s10", 10)]
