"""Worksheets, downloads and grade sheets from each LMS, in several languages."""

import pytest

from tests.intake.lms import DUE, NAMES, grade, moodle_files, read, save, worksheet
from tests.office import BACKWARDS, RIGHT

GOOD, WEAK = RIGHT.encode(), BACKWARDS.encode()
LATE_DRAFT_NO = {
    "en": ("Thursday, 4 March 2027, 10:00 PM", "Draft (not submitted)", "No"),
    "zh": ("2027年03月4日 星期四 22:00", "草稿（未提交）", "否"),
    "de": ("Donnerstag, 4. März 2027, 22:00", "Entwurf (nicht abgegeben)", "Nein"),
    "fr": ("jeudi 4 mars 2027, 22:00", "Brouillon (non remis)", "Non"),
}


def filled(office, sheet):
    office.run("report", "--sheet", sheet, "--out", "upload.csv")
    return read(office.folder / "upload.csv")


@pytest.mark.parametrize("language", LATE_DRAFT_NO)
def test_a_worksheets_times_drafts_and_locks(office, language):
    late, draft, no = LATE_DRAFT_NO[language]
    changes = {"s2": {"time": late}, "s3": {"status": draft}, "s4": {"editable": no}}
    sheet = worksheet(office, language, **changes)
    office.run("assign", *DUE)
    grade(office, moodle_files(GOOD), sheet)
    assert office.marks() == {"s1": 10, "s2": 7, "s3": "review", "s4": 10}
    assert office.only_case()["kind"] == "draft"
    rows = filled(office, sheet)[1:]
    assert [row[4].replace(",", ".") for row in rows] == ["100.00", "70.00", "", ""]
    assert "returns: 7/10" in rows[1][-1]


def test_a_blind_marking_worksheet(office):
    sheet = worksheet(office, without=("name", "id", "due", "group"))
    grade(office, moodle_files(GOOD, "Participant"), sheet)
    assert office.marks() == dict.fromkeys(["11", "12", "13", "14"], 10)
    assert [row[2] for row in filled(office, sheet)] == ["Grade", *["100.00"] * 4]


def test_blind_folders_with_a_worksheet_that_has_names(office):
    grade(office, moodle_files(GOOD, "Teilnehmerin"), worksheet(office, "de"))
    assert office.marks() == dict.fromkeys(NAMES, 10)


@pytest.mark.parametrize(
    "attempt", ["Tentative", "Versuch", "intento", "poging", "尝试", "lần thử"]
)
def test_blackboard_in_another_language(office, attempt):
    titles = ["Achternaam", "Voornaam", "Gebruikersnaam", "Studenten-ID", "Beschikbaarheid"]
    titles += ["quiz [Totaal ptn: 5 Score] |1", "hw1 [Totaal ptn: 20 Score] |2"]
    rows = [["Lee", "Ann", "a_lee", "s1", "Ja", "4", ""], ["Roe", "Bo", "bo", "s2", "Ja", "", ""]]
    sheet = save(office, "sheet.csv", [titles, *rows])
    office.run("assign", *DUE)
    files = {
        f"hw 1_a_lee_{attempt}_2027-03-01-22-00-47_returns.py": GOOD,
        f"hw 1_bo_{attempt}_2027-03-02-00-00-47_returns.py": GOOD,
    }
    grade(office, files, sheet)
    assert office.marks() == {"s1": 10, "s2": 9}
    assert [row[4:] for row in filled(office, sheet)[1:]] == [["Ja", "20.00"], ["Ja", "18.00"]]


def test_canvas_names_with_combining_marks(office):
    names = {"s1": "राम शर्मा", "s2": "रमा शर्मा", "s3": "สมศักดิ์ ใจดี", "s4": "İpek Işık"}
    files = {
        f"{''.join(name.split()[::-1]).lower()}_{41 + at}_90{at}_returns.py": (GOOD, WEAK)[at % 2]
        for at, name in enumerate(names.values())
    }
    grade(office, files, save(office, "class.csv", [["id", "name"], *names.items()]))
    assert office.marks() == {"s1": 10, "s2": 7, "s3": 10, "s4": 7}


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(office, joint):
    titles = ["OrgDefinedId", "Username", "Last Name", "First Name"]
    columns = [f"{name} Points Grade <Numeric MaxPoints:50 Weight:10>" for name in ("quiz", "hw1")]
    people = [["#001", "#alee", "Lee", "Ann"], ["#002", "#broe", "Roe-Poe", "Bo"]]
    rows = [[*titles, *columns, "End-of-Line Indicator"], *([*p, "3", "", "#"] for p in people)]
    sheet = save(office, "sheet.csv", rows)
    office.run("assign", *DUE)
    files = {
        f"13394-80551 - Ann Lee - 1 March, 2027 2105{joint}returns.py": WEAK,
        f"13394-80551 - Ann Lee - Mar 1, 2027 1005 PM{joint}returns.py": GOOD,
        f"13395-80551 - broe Bo Roe-Poe - Mar 2, 2027 1205 AM{joint}returns.py": GOOD,
        "index.html": b"<html>",
    }
    grade(office, files, sheet)
    assert office.marks() == {"001": 10, "002": 9}
    assert filled(office, sheet) == [
        [*titles, columns[1], "End-of-Line Indicator"],
        [*people[0], "50.00", "#"],
        [*people[1], "45.00", "#"],
    ]


def test_a_github_classroom_roster(office):
    rows = [["identifier", "github_username", "github_id", "name"]]
    rows += [["s001", "ann-lee", "71", "Ann Lee"], ["s002", "ann", "72", ""]]
    files = {"hw-1-ann-lee/returns.py": GOOD, "hw-1-ann/returns.py": WEAK}
    grade(office, files, save(office, "class.csv", rows))
    assert office.marks() == {"s001": 10, "s002": 7}


def test_a_matric_number_and_a_signature_line(office):
    rows = [["Matric No", "Name"], ["U1", "Ann"], [], ["Lecturer's signature: ______"]]
    grade(office, {"U1/returns.py": GOOD}, save(office, "class.csv", rows))
    assert office.marks() == {"U1": 10}
