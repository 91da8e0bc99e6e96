"""Marking by hand, rulings in bulk, and the course's total."""

import json

import jsonschema
import pytest

from grader.core.manifest import SCHEMAS
from tests.intake import lms
from tests.office import BACKWARDS, BAYES, MARKUP, RIGHT

RUBRIC = ["--by-hand", "report.clarity=4", "--by-hand", "report.analysis=6"]
LATE = "HW_bob_attempt_2027-03-02-10-00-00_"


def table(office, text):
    (office.folder / "table.csv").write_text(text, encoding="utf-8")
    return office.folder / "table.csv"


@pytest.fixture
def handed_in(office):
    office.run("assign", *lms.DUE, *RUBRIC)
    head = "HW_ann_attempt_2027-03-01-10-00-00_"
    files = {f"{head}returns.py": RIGHT, f"{head}my report.pdf": "%PDF ann"}
    office.grade(files | {f"{LATE}returns.py": RIGHT, f"{LATE}report.pdf": "%PDF bob"})
    return office


def test_a_report_is_kept_marked_with_a_rubric_and_counted(handed_in):
    office = handed_in
    assert office.totals() == {"ann": "review", "bob": "review"}
    office.run("report", "--format", "marking")
    saved = sorted(office.folder.glob("marking/*/*.pdf"))
    assert [path.read_text() for path in saved] == ["%PDF ann", "%PDF bob"]
    header, ann, bob = lms.read(office.folder / "marking/marks.csv")
    rows = [header, [*ann[:3], "3", "5,5", MARKUP], [*bob[:3], "4", "", ""]]
    office.run("import", lms.save(office, "marking/marks.csv", rows), "--by", "Tam")
    assert office.totals() == {"ann": (18.5, 20), "bob": "review"}
    office.run("override", "bob", "analysis", 6)
    assert office.totals()["bob"] == (18, 20)  # the report was late too

    jsonschema.validate(office.document(), json.loads((SCHEMAS / "results.json").read_bytes()))
    assert "mark 5.5/6, by Tam" in office.run("attempts", "ann").stdout
    office.run("report", "--format", "html")
    page = (office.folder / "report/students/ann.html").read_text("utf-8")
    assert "clarity" in page
    assert page.count("&lt;img src=x") == 1
    office.run("report", "--format", "marking")
    assert lms.read(office.folder / "marking/marks.csv") == rows


def test_an_assignment_can_be_all_by_hand(office):
    office.grade({"ann": RIGHT, "bob": RIGHT})
    office.run("assign", "essay", "--by-hand", "text=30")
    assert office.totals() == {"ann": (10, 10), "bob": (10, 10)}
    essays = office.hand_in({"ann/essay.docx": "words"}, "essays")
    assert "--assignment: essay" in office.refusal("grade", essays)
    office.run("grade", essays, "-a", "essay")
    office.run("import", table(office, "student,score\nann,15\n"))
    assert office.totals() == {"ann": (25, 40), "bob": "review"}
    assert office.totals("--missing-as-zero")["bob"] == (10, 40)


def test_times_extensions_and_bonuses_come_from_one_table(office):
    office.run("assign", *lms.DUE)
    files = {f"{who}_LATE_{n}_9_returns.py": RIGHT for n, who in enumerate("abc", 1)}
    office.grade(files, "--roster", office.roster("Student,ID,SIS Login ID\na,1,a\nb,2,b\nc,3,c\n"))
    text = (
        "student;received;extension;bonus;reason;section\n"
        "a;3.3.2027 10:00;;;;A\nb;2027-03-03 10:00;2027-03-03;;ill;A\nc;2027-03-01;;1,5;puzzle;B\n"
    )
    for _ in range(2):
        assert "not used: section" in office.run("import", table(office, text)).stderr
        assert office.totals() == {"a": (8, 10), "b": (10, 10), "c": (11.5, 10)}
    assert office.run("attempts", "b").stdout.count("extension") == 1


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ("student,report\nann,9\nzed,3", "row 3: there is no student"),
        ("student,report\nann,9\nbob,11", "row 3: Give a score from 0 to 10"),
        ("student,report\nann,9\nbob,good", "row 3: 'good' is not a plain number"),
        ("student,report\nann,9\nann,8", "row 3 contradicts"),
        ("student,report,received\nann,9,03/04/2027", "row 2: can't read the time"),
        ("student,report,returns\nann,9,5", "needs a --reason"),
        ("student,raport\nann,9", "nothing to import"),
    ],
)
def test_a_table_with_a_slip_changes_nothing(handed_in, rows, advice):
    before = handed_in.document()
    assert advice in handed_in.refusal("import", table(handed_in, rows))
    assert handed_in.document() == before


def test_assign_amends(office):
    office.run("assign", *lms.DUE)
    office.run("assign", "hw1", "returns=30", *RUBRIC)
    said = office.run(
        "assign", "hw1", "returns", "adaboost=5", "--without", "report.clarity"
    ).stdout
    assert "hw1: 41 points (returns 30, report 6, adaboost 5)" in said
    assert "loses 10%" in said
    assert "(report 6, adaboost 5)" in office.run("assign", "hw1", "--without", "returns").stdout


def test_extra_credit_and_bonus_points_leave_the_maximum_alone(office):
    office.run("assign", "hw1", "returns", "--extra-credit", "bayes_diagnosis=2")
    office.grade({"ann": RIGHT, "ann/bayes_diagnosis.py": BAYES, "bob": BACKWARDS})
    office.run("override", "bob", "hw1", 1, "--bonus", "--reason", "found a typo")
    assert office.totals() == {"ann": (12, 10), "bob": (8, 10)}


def test_the_course_total_has_subtotals_weights_and_dropped_assignments(office):
    office.run("assign", "hw1", "returns", "--weight", 20)
    office.run("assign", "hw2", "bayes_diagnosis", "--weight", 20)
    office.run("assign", "exam", "--by-hand", "paper=50", "--weight", 60, "--never-drop")
    office.grade({"ann": BACKWARDS, "ann/bayes_diagnosis.py": BAYES, "bob": RIGHT})
    office.run("import", table(office, "student,paper\nann,25\nbob,50\n"))
    assert office.totals() == {"ann": (14 + 20 + 30, 100), "bob": (20 + 0 + 60, 100)}
    office.run("assign", "--drop-lowest", 1)
    assert office.totals() == {"ann": (40 + 30, 100), "bob": (100, 100)}
    assert office.totals("-a", "hw1") == {"ann": (7, 10), "bob": (10, 10)}
    assert office.totals("-a", "hw1", "-a", "hw2") == {"ann": (34, 40), "bob": (20, 40)}
    office.run("report", "--out", "course.csv")
    ann = dict(zip(*lms.read(office.folder / "course.csv")[:2], strict=True))
    assert (ann["hw1 subtotal"], ann["exam subtotal"], ann["notes"]) == ("7", "25", "hw1: dropped")
