"""A group's upload credits every member, or opens a case."""

import pytest

from grader.intake.model import Student
from grader.intake.roster import Roster
from tests.intake import helpers
from tests.intake.lms import NAMES, TEAMS, canvas_sheet, grade, save, worksheet
from tests.office import BACKWARDS, RIGHT

GOOD, WEAK = RIGHT.encode(), BACKWARDS.encode()
# Each team's number is also that of a participant in the other team.
MOODLE = {
    "Team A_11_assignsubmission_file/returns.py": GOOD,
    "Team B_13_assignsubmission_file/returns.py": WEAK,
}
CANVAS = {"teama_43_900_returns.py": GOOD, "teamb_41_901_returns.py": WEAK}
BY_TEAM = {"s1": 7, "s2": 7, "s3": 10, "s4": 10}
CLASS = Roster(Student(*each) for each in NAMES.items())


@pytest.mark.parametrize("language", ["en", "zh", "de"])
def test_a_moodle_team_folder_credits_the_worksheets_members(office, language):
    grade(office, MOODLE, worksheet(office, language, without=["due"]))
    assert office.marks() == BY_TEAM


def test_a_teams_number_is_never_taken_for_a_participants(office):
    grade(office, MOODLE, worksheet(office))
    document = office.document()
    assert [case["kind"] for case in document["cases"]] == ["student", "student"]
    assert all(each["score"] is None for each in document["results"])


def test_a_canvas_group_without_a_list_is_a_case(office):
    grade(office, CANVAS, canvas_sheet(office), "-e", "returns")
    assert office.marks() == {"s1": "review", "s2": "missing", "s3": "review", "s4": "missing"}
    assert all("group" in case["reason"] for case in office.document()["cases"])


def test_a_group_list_closes_the_cases_of_a_canvas_download(office):
    grade(office, CANVAS, canvas_sheet(office))
    groups = save(office, "groups.csv", [["student", "group"], *TEAMS.items()])
    grade(office, CANVAS, None, "--groups", groups)
    assert (office.marks(), office.document()["cases"]) == (BY_TEAM, [])


def test_a_canvas_group_is_settled_with_each_member(office):
    grade(office, CANVAS, canvas_sheet(office))
    for case in office.document()["cases"]:
        members = [each for each in TEAMS if TEAMS[each] == TEAMS[case["student"]]]
        office.run("settle", case["id"], *(f"--student={each}" for each in members))
    assert office.marks() == BY_TEAM


def test_gradescopes_submitters_share_one_case(office):
    metadata = b'submission_1:\n  :submitters: [{":sid": s1}, {":sid": s2}]\n'
    files = {"submission_1/returns.py": GOOD, "submission_1/returns (1).py": WEAK}
    grade(office, {**files, "submission_metadata.yml": metadata})
    assert office.marks() == {"s1": "review", "s2": "review"}
    office.run("settle", office.only_case()["id"], "--file", 1)
    assert office.marks() == {"s1": 10, "s2": 10}


def test_canvass_group_export_serves_as_the_roster(office):
    rows = [["name", "canvas_user_id", "user_id", "login_id", "group_name", "canvas_group_id"]]
    rows += [
        [NAMES[each], 41 + at, each, f"u{each}", TEAMS[each], 5] for at, each in enumerate(NAMES)
    ]
    grade(office, CANVAS, save(office, "groups.csv", rows))
    assert office.marks() == BY_TEAM


@pytest.mark.parametrize("flag", ["", "LATE_"])
def test_a_canvas_group_whose_name_ends_in_a_number(tmp_path, flag):
    files = {f"team_1_{flag}41_900_returns.py": b"import util\n" + GOOD}
    files[f"team_1_{flag}41_901_util.py"] = b"x = 1"
    intake = helpers.from_zip(
        tmp_path, files, roster=CLASS, groups={"s1": "Team_1", "s2": "Team_1"}
    )
    found = {each.student: each.load().helpers for each in intake.attempts}
    assert found == dict.fromkeys(["s1", "s2"], (("util", b"x = 1"),))


def test_a_rosters_tutorial_groups_do_not_share_marks(office):
    rows = [["id", "name", "group"], *([each, NAMES[each], TEAMS[each]] for each in NAMES)]
    files = {"leeann_41_900_returns.py": GOOD, "poecy_43_901_returns.py": WEAK}
    grade(office, files, save(office, "class.csv", rows))
    assert office.marks() == {"s1": 10, "s2": "missing", "s3": 7, "s4": "missing"}


def test_names_in_another_script_are_not_groups(office):
    files = {f"{name}_{41 + at}_90{at}_returns.py": GOOD for at, name in enumerate("李罗坡")}
    grade(office, files, canvas_sheet(office))
    assert office.marks() == {"s1": 10, "s2": 10, "s3": 10, "s4": "missing"}


def test_two_members_with_different_files_get_one_case(tmp_path):
    files = {"s1/returns.py": GOOD, "s2/returns.py": WEAK, "Team A/returns.py": GOOD}
    intake = helpers.from_zip(tmp_path, files, roster=CLASS, groups=TEAMS)
    assert [(each.student, each.group) for each in intake.attempts] == [
        ("s3", "Team A"),
        ("s4", "Team A"),
    ]
    (case,) = intake.cases
    assert (case.kind, case.student, case.teammates) == ("choice", "s1", ("s2",))
    settled = helpers.from_zip(
        tmp_path, files, roster=CLASS, groups=TEAMS, decisions=case.settle(file=2)
    )
    assert [each.read() for each in settled.attempts] == [WEAK, WEAK, GOOD, GOOD]


def test_reports_are_kept_for_each_member_when_asked_for(tmp_path):
    files = {
        "s1/returns.py": GOOD,
        "s1/Report.PDF": b"%PDF 1",
        "s1/a.png": b"",
        "s3/r.pdf": b"%PDF",
    }
    intake = helpers.from_zip(tmp_path, files, roster=CLASS, groups=TEAMS, keep=["*.pdf"])
    kept = {each.student: each.read() for each in intake.attachments}
    assert kept == {"s1": b"%PDF 1", "s2": b"%PDF 1", "s3": b"%PDF", "s4": b"%PDF"}
    assert (intake.cases, [each.path for each in intake.others]) == ([], ["s1/a.png"])
