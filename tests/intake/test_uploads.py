"""What goes back to the LMS: a filled sheet, and a zip of feedback."""

import ast
import io
import json
import zipfile

import pytest

from benchmarks.lms_downloads import zipped
from tests.intake.lms import (
    DUE,
    NAMES,
    THREE_DAYS_LATE,
    canvas_sheet,
    grade,
    moodle_files,
    read,
    save,
    worksheet,
)
from tests.intake.test_files import notebook
from tests.intake.test_groups import MOODLE as TEAM_FILES
from tests.office import BACKWARDS, RIGHT

GOOD, WEAK = RIGHT.encode(), BACKWARDS.encode()
CANVAS = {
    "leeann_41_900_returns.py": GOOD,
    "roebo_LATE_42_901_handin.zip": zipped({"returns.py": WEAK}),
    "poecy_43_902_returns.ipynb": notebook(("code", RIGHT, None)),
}


def fill(office, sheet, *options):
    said = office.run("report", "--sheet", sheet, "--out", "upload.csv", *options).stderr
    return read(office.folder / "upload.csv"), said


def override(office, student, score):
    office.run("override", student, "returns", score, "--reason", "appeal")


def feedback(office):
    office.run("report", "--format", "feedback")
    with zipfile.ZipFile(office.folder / "feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_only_our_own_marks_are_replaced_and_only_one_column_goes_up(office):
    office.run("assign", "hw1", "returns")
    grade(office, CANVAS, canvas_sheet(office))
    rows, said = fill(office, canvas_sheet(office, s2="17.00"))
    assert rows[0] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (2)"]
    assert [row[5] for row in rows[2:]] == ["20.00", "17.00", "20.00", ""]
    assert "--overwrite replaces it): s2." in said
    for student in ("s1", "s3"):
        override(office, student, 9)
    later = canvas_sheet(office, s1="20", s2="17.00", s3="19.00")
    assert [row[5] for row in fill(office, later)[0][2:5]] == ["18.00", "17.00", "19.00"]
    assert [row[5] for row in fill(office, later, "--overwrite")[0][2:5]] == [
        "18.00",
        "14.00",
        "18.00",
    ]


def test_a_mark_that_someone_put_back_is_theirs(office):
    office.run("assign", "hw1", "returns")
    grade(office, CANVAS, canvas_sheet(office))
    fill(office, canvas_sheet(office))
    override(office, "s1", 9)
    for _ in range(2):  # the first of these is never uploaded
        assert fill(office, canvas_sheet(office, s1="20"))[0][2][5] == "18.00"
    fill(office, canvas_sheet(office, s1="18"))
    assert fill(office, canvas_sheet(office, s1="20"))[0][2][5] == "20"


def test_our_comment_is_renewed_and_a_teachers_words_stay(office):
    grade(office, moodle_files(GOOD), worksheet(office))
    rows, _ = fill(office, worksheet(office, s4={"comment": "See me."}))
    rows[2][-1] += "<p>Well done.</p>"
    rows[3][-1] = "returns: 10/10"  # with its tags stripped
    for student in NAMES:
        override(office, student, 9)
    rows, _ = fill(office, save(office, "again.csv", rows))
    new = "<p>returns: 9/10</p>"
    assert [row[-1] for row in rows[1:]] == [new, f"{new}<p>Well done.</p>", new, "See me."]
    assert {row[4] for row in rows[1:]} == {"90.00"}


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodles_feedback_zip_follows_the_downloads_names(office, joint):
    files = {name.replace("/", joint): data for name, data in moodle_files(GOOD).items()}
    grade(office, {f"week 1/{name}": data for name, data in files.items()}, worksheet(office))
    feedback(office)  # an earlier zip of ours is replaced
    pages = feedback(office)
    assert list(pages) == [name.replace("returns.py", "feedback.html") for name in files]
    for own, page in zip(NAMES.values(), pages.values(), strict=True):
        assert [name for name in NAMES.values() if name.encode() in page] == [own]
    assert "overwrite" in office.refusal("report", "--out", "download.zip")


def test_a_teams_feedback_shows_no_members_own_penalty(office):
    office.run("assign", *DUE)
    grade(office, TEAM_FILES, worksheet(office, without=["due"], s2={"time": THREE_DAYS_LATE}))
    pages = feedback(office)
    assert b"Team A" in pages.pop("Team A_11_assignsubmission_file/feedback.html")
    [(name, text)] = pages.items()
    assert name == "Team B_13_assignsubmission_file/feedback.txt"
    assert b"7 / 10" in text
    assert "min late" in office.run("report", "--format", "csv").stdout
    assert b"min late" not in text


def test_canvass_feedback_has_the_name_and_type_of_each_upload(office):
    grade(office, CANVAS, canvas_sheet(office))
    files = feedback(office)
    assert list(files) == list(CANVAS)
    script, archive, book = files.values()
    assert b"returns: 10/10" in script and not ast.parse(script).body
    assert b"Roe, Bo" in zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html")
    assert "returns: 10/10" in json.loads(book)["cells"][0]["source"]


def test_feedback_never_goes_to_a_sender_who_is_not_its_student(office):
    files = {"leeann_41_900_returns.py": GOOD, "doejo_77_901_returns.py": WEAK}
    grade(office, files, canvas_sheet(office))
    office.run("settle", office.only_case()["id"], "--student", "s2")
    assert office.marks()["s2"] == 7
    assert list(feedback(office)) == ["leeann_41_900_returns.py"]


def test_a_teams_feedback_waits_while_one_member_is_held(office):
    office.run("assign", *DUE)
    grade(office, TEAM_FILES, worksheet(office, without=["due"], s2={"time": "09/12/2027 20:00"}))
    assert list(feedback(office)) == ["Team A_11_assignsubmission_file/feedback.html"]


def test_a_feedback_zip_needs_an_lms(office):
    office.grade({"ann": RIGHT})
    assert "--format html" in office.refusal("report", "--out", "feedback.zip")
