"""Extensions, drafts and unreadable times in Moodle's worksheet, through the gradebook."""

import pytest

from tests.intake.lms import DUE, NAMES, THREE_DAYS_LATE, grade, moodle_files, worksheet
from tests.intake.test_groups import MOODLE as TEAM_FILES
from tests.office import RIGHT

FILES = moodle_files(RIGHT.encode())
DRAFT = {"status": "Draft (not submitted)"}
EXTENDED = {
    "en": "Submitted for grading - Extension granted until: Thursday, 4 March 2027, 10:00 PM",
    "zh": "已提交请评分 - 延期到：2027年03月4日 星期四 22:00",
    "de": "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Donnerstag, 4. März 2027, 22:00",
    "fr": "Remis pour évaluation - Prolongation accordée jusqu'au jeudi 4 mars 2027, 22:00",
}


@pytest.fixture(autouse=True)
def assignment(office):
    office.run("assign", *DUE)


@pytest.mark.parametrize("language", EXTENDED)
def test_an_extension_or_an_override_lifts_the_penalty(office, language):
    late = {"time": THREE_DAYS_LATE}
    changes = {
        "s1": late | {"status": EXTENDED[language]},
        "s2": late | {"due": "Friday, 5 March 2027, 9:00 AM"},
        "s3": late,
        "s4": {"time": "Friday, 5 March 2027, 9:00 AM", "status": EXTENDED[language]},
    }
    grade(office, FILES, worksheet(office, language, without=["group"], **changes))
    assert office.marks() == {"s1": 10, "s2": 10, "s3": 7, "s4": 9}


def test_a_time_that_cannot_be_read_is_never_on_time(office):
    unread_extension = "Submitted for grading - Extension granted until: 05/03/2027 20:00"
    changes = {
        "s1": {"time": "09/12/2027 20:00"},
        "s2": {"time": "-"},
        "s3": {"time": THREE_DAYS_LATE, "status": unread_extension},
        "s4": {"time": "25/02/2027 20:00"},
    }
    grade(office, FILES, worksheet(office, **changes))
    assert office.marks() == {"s1": "review", "s2": "review", "s3": "review", "s4": 10}
    office.run("received", "s1", "hw1", "2027-03-02 10:00")
    assert office.marks()["s1"] == 9


def test_a_teams_draft_is_one_case_and_keeps_its_time_when_settled(office):
    late_draft = DRAFT | {"time": THREE_DAYS_LATE}
    grade(office, TEAM_FILES, worksheet(office, without=["due"], s3=late_draft, s4=late_draft))
    assert office.marks() == {"s1": 7, "s2": 7, "s3": "review", "s4": "review"}
    assert "--student" in office.run("cases").stdout
    office.run("settle", office.only_case()["id"], "--student", "s3")
    assert office.marks() == {"s1": 7, "s2": 7, "s3": 7, "s4": 7}


@pytest.mark.parametrize("ignored", [False, True])
def test_a_draft_is_graded_once_it_is_submitted(office, ignored):
    grade(office, FILES, worksheet(office, s1=DRAFT))
    if ignored:
        office.run("settle", office.only_case()["id"], "--ignore")
    grade(office, FILES, worksheet(office))
    assert (office.marks(), office.document()["cases"]) == (dict.fromkeys(NAMES, 10), [])
