"""One record for each student, and groups."""

import pytest

from tests.intake import lms
from tests.office import BACKWARDS, BAYES, RIGHT

PLAIN = "id,name\n" + "".join(f"{key},{name}\n" for key, name in lms.NAMES.items())
GROUPS = [["student", "group"], *lms.TEAMS.items()]


def moodle_week(office, exercise, text, people, with_worksheet=True):
    """`people` are (participant number, name, address)."""
    rows = [[f"Participant {number}", *rest] for number, *rest in people]
    sheet = lms.save(office, "sheet.csv", [["Identifier", "Full name", "Email address"], *rows])
    files = {f"{name}_{n}_assignsubmission_file/{exercise}.py": text for n, name, _ in people}
    return lms.grade(office, files, sheet if with_worksheet else None)


def test_a_plain_roster_and_then_moodles_worksheet_are_one_class(office):
    office.grade({"001": RIGHT}, "--roster", office.roster("id,name\n001,Ann Lee\n"))
    moodle_week(office, "bayes_diagnosis", BAYES, [(7, "Ann Lee", "ann@x.edu")])
    assert office.totals() == {"001": (20, 20)}
    assert office.run("attempts", "ann@x.edu").stdout.startswith("001 Ann Lee")


def test_namesakes_in_a_new_list_are_held_until_staff_say_who_is_who(office):
    roster = office.roster("id,name\n001,Li Wei\n002,Li Wei\n")
    office.grade({"001": RIGHT, "002": BACKWARDS}, "--roster", roster)
    people = [(7, "Li Wei", "a@x.edu"), (8, "Li Wei", "b@x.edu")]
    moodle_week(office, "bayes_diagnosis", BAYES, people)
    assert set(office.totals().values()) == {"review"}
    office.run("settle", office.document()["cases"][0]["id"], "--student", "002")
    office.run("settle", "b@x.edu", "--same-as", "001")
    moodle_week(office, "bayes_diagnosis", BAYES, people)
    assert (office.totals(), office.document()["cases"]) == ({"001": (20, 20), "002": (17, 20)}, [])


@pytest.mark.parametrize("same", [True, False])
def test_a_name_that_comes_back_with_another_number_is_a_case(office, same):
    office.grade({"s1": RIGHT, "s2": RIGHT}, "--roster", office.roster(PLAIN))
    week2 = {"s9/bayes_diagnosis.py": BAYES, "s2/bayes_diagnosis.py": BAYES}
    roster = office.roster(PLAIN.replace("s1", "s9"))
    office.grade(week2, "--roster", roster, into="week2")
    assert office.totals()["s1"] == office.totals()["s9"] == "review"
    office.run("settle", office.only_case()["id"], *(["--student", "s1"] if same else ["--ignore"]))
    office.grade({}, "--roster", roster, into="week2")
    totals = office.totals()
    assert (totals["s1"], totals.get("s9")) == (((20, 20), None) if same else ((10, 20), (10, 20)))


def test_a_namesake_in_another_section_is_another_student(office):
    office.grade({"s1": RIGHT}, "--roster", office.roster(PLAIN))
    office.grade(
        {"t1": BACKWARDS}, "--roster", office.roster("id,name\nt1,Ann Lee\nt2,Jo\n"), into="b"
    )
    assert (office.marks()["s1"], office.marks()["t1"], office.document()["cases"]) == (10, 7, [])


def test_moodles_numbers_from_another_week_give_nobody_the_wrong_work(office):
    moodle_week(office, "returns", RIGHT, [(7, "Ann Lee", ""), (8, "Bo Roe", "")], False)
    moodle_week(office, "bayes_diagnosis", BAYES, [(7, "Cy Poe", ""), (8, "Ann Lee", "")], False)
    totals = {each["name"]: each["score"] for each in office.document()["students"]}
    assert totals == {"Ann Lee": 20, "Bo Roe": 10, "Cy Poe": 10}


def test_a_merged_duplicate_brings_its_work_and_rulings_and_stays_merged(office):
    office.grade({"ann": RIGHT})
    office.grade({"a.lee/bayes_diagnosis.py": BAYES}, into="week2")
    office.run("override", "a.lee", "bayes_diagnosis", 5, "--reason", "copied")
    office.run("settle", "a.lee", "--same-as", "ann")
    office.grade({}, into="week2")
    assert office.totals() == {"ann": (15, 20)}


def test_a_student_who_drops_leaves_the_reports_and_keeps_their_record(office):
    office.grade({"ann": RIGHT, "bob": BACKWARDS, "bob/work.rar": b"Rar!"})
    office.run("excuse", "bob", "--dropped", "--by", "Dr Wu")
    office.grade({})
    assert (office.totals(), office.document()["cases"]) == ({"ann": (10, 10)}, [])
    assert "drop, by Dr Wu" in office.run("attempts", "bob").stdout
    office.run("excuse", "bob", "--dropped", "--undo")
    assert office.marks()["bob"] == 7


def test_a_moodle_teams_mark_goes_to_its_members(office):
    files = {"Team A_11_assignsubmission_file/returns.py": RIGHT}
    lms.grade(office, files, lms.worksheet(office, without=["due"]))
    assert office.marks() == {"s1": "missing", "s2": "missing", "s3": 10, "s4": 10}


@pytest.mark.parametrize("settled", [False, True])
def test_a_canvas_group_is_credited_from_a_list_or_else_is_a_case(office, settled):
    files = {"teama_43_901_returns.py": RIGHT}
    lms.grade(office, files, lms.canvas_sheet(office))
    assert office.totals()["s3"] == "review"
    if settled:
        office.run("settle", office.only_case()["id"], "--student", "s3", "--student", "s4")
    else:
        lms.grade(office, files, None, "--groups", lms.save(office, "groups.csv", GROUPS))
    assert office.marks() == {"s1": "missing", "s2": "missing", "s3": 10, "s4": 10}
    assert office.document()["cases"] == []


def test_a_ruling_reaches_the_whole_group_unless_it_names_one(office):
    groups = lms.save(office, "groups.csv", GROUPS)
    office.grade({"s1": RIGHT, "s3": RIGHT}, "--roster", office.roster(PLAIN), "--groups", groups)
    office.run("override", "s4", "returns", 0, "--reason", "took no part")
    office.run("override", "team a", "returns", 5, "--reason", "copied")
    assert office.marks() == {"s1": 10, "s2": 10, "s3": 5, "s4": 0}
    assert "Undo it for Team A" in office.refusal("override", "s3", "returns", "--undo")
    office.run("override", "Team A", "returns", "--undo")
    assert office.marks() == {"s1": 10, "s2": 10, "s3": 10, "s4": 0}


def test_a_members_own_old_work_in_the_groups_upload_is_not_their_teammates(office):
    office.grade({"s1": RIGHT, "s2": BACKWARDS, "s3": RIGHT}, "--roster", office.roster(PLAIN))
    files = {"s1": RIGHT, "s3": RIGHT} | {f"{s}/bayes_diagnosis.py": BAYES for s in ("s1", "s3")}
    office.grade(files, "--groups", lms.save(office, "groups.csv", GROUPS), into="week2")
    assert office.totals() == {"s1": (20, 20), "s2": (17, 20), "s3": (20, 20), "s4": (10, 20)}


def test_a_group_list_holds_for_its_own_assignment_and_can_be_corrected(office):
    groups = lms.save(office, "groups.csv", GROUPS)
    office.grade({"s1": BACKWARDS}, "--roster", office.roster(PLAIN), "--groups", groups)
    office.grade({"s1": RIGHT}, into="again")
    office.grade({"s1/bayes_diagnosis.py": BAYES}, into="week2")
    assert office.totals() == {"s1": (20, 20), "s2": (10, 20), "s3": "missing", "s4": "missing"}
    lms.save(office, "groups.csv", [GROUPS[0], ["s1", "Team B"], ["s3", "Team B"]])
    for folder in ("submissions", "again"):
        office.grade({}, "--groups", groups, into=folder)
    assert office.marks() == {"s1": 10, "s2": "missing", "s3": 10, "s4": "missing"}


@pytest.mark.parametrize("name", ["Robert Ray", "雷波", ""])
def test_a_student_with_another_name_and_no_shared_kind_of_id_is_a_case(office, name):
    roster = office.roster(f"id,name\n001,Ann Lee\n002,{name}\n")
    office.grade({"001": RIGHT, "002": RIGHT}, "--roster", roster)
    people = [(7, "Ann Lee", "a@x.edu"), (8, "Bob Ray", "b@x.edu")]
    moodle_week(office, "bayes_diagnosis", BAYES, people)
    assert office.totals() == {"001": (20, 20), "002": "review", "b@x.edu": "review"}
    office.run("settle", office.only_case()["id"], "--student", "002")
    assert office.totals() == {"001": (20, 20), "002": (20, 20)}


def test_blind_marks_wait_for_the_names_and_then_join_their_students(office):
    moodle_week(office, "returns", RIGHT, [(1, "Ann Lee", "a@x.edu"), (2, "Bob Ray", "b@x.edu")])
    files = {f"Participant_{n}_assignsubmission_file/bayes_diagnosis.py": BAYES for n in (7, 8)}
    blind = [["Identifier", "Status"], ["Participant 7", ""], ["Participant 8", ""]]
    lms.grade(office, files, lms.save(office, "blind.csv", blind))
    assert set(office.totals().values()) == {"review"}
    office.run("override", "8", "bayes_diagnosis", 6, "--reason", "why")
    people = [(7, "Ann Lee", "a@x.edu"), (8, "Bob Ray", "b@x.edu")]
    moodle_week(office, "bayes_diagnosis", BAYES, people)
    assert office.totals() == {"a@x.edu": (20, 20), "b@x.edu": (16, 20)}
    assert office.document()["cases"] == []


def test_a_team_taken_for_a_student_gives_way_to_its_members(office):
    files = {"Team A_11_assignsubmission_file/returns.py": RIGHT}
    lms.grade(office, files, None)
    office.run("override", "11", "returns", 6, "--reason", "why")
    rows = [[f"Participant {n}", f"Ann {n}", f"{n}@x.edu", "Team A"] for n in (11, 12)]
    header = ["Identifier", "Full name", "Email address", "Group"]
    lms.grade(office, files, lms.save(office, "sheet.csv", [header, *rows]))
    assert office.totals() == {"11@x.edu": (6, 10), "12@x.edu": (6, 10)}


def test_a_group_made_in_a_case_goes_when_the_case_is_undone(office):
    office.grade({"s1": RIGHT, "unknown": BACKWARDS}, "--roster", office.roster(PLAIN))
    case = office.only_case()["id"]
    office.run("settle", case, "--student", "s2", "--student", "s3")
    assert office.totals()["s2"] == office.totals()["s3"] == (7, 10)
    office.run("settle", case, "--undo")
    office.grade({})
    assert office.only_case()["id"] == case
    assert office.totals()["s2"] == office.totals()["s3"] == "missing"
