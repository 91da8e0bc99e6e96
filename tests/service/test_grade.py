import json
import sqlite3
import stat
from contextlib import closing

import jsonschema
import pytest

from benchmarks.lms_downloads import LAYOUTS, write_download, zipped
from grader.core.manifest import SCHEMAS
from grader.gradebook.store import open_gradebook
from tests.office import BACKWARDS, BAYES, RIGHT, STUB, UNNAMED, Office

ROSTER = "id,name\n007,张三\n008,李四\n009,王五\n"


def test_json_follows_the_schema_and_tells_a_zero_from_no_score(office):
    files = {"007": STUB, "008": RIGHT, "008/returns_final.py": BACKWARDS}
    printed = office.grade(files, "--json", "--roster", office.roster(ROSTER)).stdout
    document = json.loads(printed)
    jsonschema.validate(document, json.loads((SCHEMAS / "results.json").read_bytes()))
    assert document == office.document()
    assert [
        (e["student"], e["exercise"], e["status"], e["score"]) for e in document["results"]
    ] == [
        ("007", "returns", "graded", 0),
        ("008", "returns", "review", None),
        ("009", "returns", "missing", None),
    ]
    assert [each["score"] for each in document["students"]] == [0, None, None]


def test_only_new_bytes_are_run(office):
    new = RIGHT + "# new\n"
    assert "Ran 1;" in office.grade({"ann": new, "bob": new, "cy": BACKWARDS}).stdout
    assert "Ran 0;" in office.grade({}).stdout
    assert office.marks() == {"ann": 10, "bob": 10, "cy": 7}


@pytest.mark.parametrize("lms", LAYOUTS)
def test_every_download_reaches_the_same_marks(office, lms):
    work = {"0071": {"returns.py": RIGHT.encode()}, "0072": {"returns.py": BACKWARDS.encode()}}
    download = write_download(lms, office.folder / "lms", work | {"0073": {}})
    office.run("grade", download.path, "--roster", download.roster)
    assert office.marks() == {"0071": 10, "0072": 7, "0073": "missing"}


def test_a_roster_given_later_takes_over_the_work(office):
    download = write_download("canvas", office.folder, {"0071": {"returns.py": RIGHT.encode()}})
    office.run("grade", download.path)
    assert "0071" not in office.marks()
    office.run("grade", download.path, "--roster", download.roster)
    assert office.marks() == {"0071": 10}


def test_a_roster_given_in_the_second_week_takes_over_marks_rulings_and_cases(office):
    files = {"ann_41_1_returns.py": RIGHT, "bob_42_2_returns.py": BACKWARDS}
    office.grade({**files, "cy_43_3_returns.rar": b"Rar!"})
    office.run("override", "41", "returns", 6, "--reason", "copied")
    # Bob's student number is Ann's number in Canvas.
    sheet = office.roster(
        "Student,ID,SIS User ID,SIS Login ID\nAnn,41,007,a\nBob,42,41,b\nCy,43,009,c\n"
    )
    office.grade({"ann_41_9_bayes_diagnosis.py": BAYES}, "--roster", sheet, into="week2")
    assert office.marks() == {"007": 6, "41": 7, "009": "review"}


def test_a_second_moodle_download_does_not_list_the_class_twice(office):
    office.grade({"Ann Lee_7_assignsubmission_file": RIGHT})
    later = office.hand_in({"Ann Lee_17_assignsubmission_file/bayes_diagnosis.py": BAYES}, "week2")
    office.run("grade", later)
    assert office.totals() == {"7": (20, 20)}
    office.run("grade", later, "--roster", office.roster("id,name\n001,Ann Lee\n"))
    assert [(e["student"], e["score"]) for e in office.document()["students"]] == [("001", 20)]


def test_ignoring_a_case_grades_what_it_held_back(office):
    office.grade({"ann": STUB, "ann/returns.pdf": "%PDF", "bob": RIGHT})
    assert office.marks()["ann"] == "review"
    office.run("settle", office.only_case()["id"], "--ignore")
    assert (office.marks(), office.document()["cases"]) == ({"ann": 0, "bob": 10}, [])


def test_an_old_download_read_again_does_not_displace_a_resubmission(office):
    office.grade({"ann": BACKWARDS, "bob": STUB})
    office.grade({"ann": RIGHT}, into="late")
    office.grade({})
    assert office.marks() == {"ann": 10, "bob": 0}


def test_a_stub_sent_with_later_work_does_not_replace_an_answer(office):
    office.grade({"ann": RIGHT, "bob": BACKWARDS})
    files = {"ann": STUB, "ann/bayes_diagnosis.py": BAYES, "bob": RIGHT}
    office.grade(files, into="week2")
    assert office.marks() == {"ann": 10, "bob": 10}
    office.grade({"bob": STUB}, into="again")
    assert office.marks() == {"ann": 10, "bob": 10}


def test_a_file_changed_back_counts_and_every_attempt_keeps_its_bytes(office):
    texts = [BACKWARDS, RIGHT, BACKWARDS]
    for text in texts:
        office.grade({"ann": text})
    assert office.marks() == {"ann": 7}
    listed = office.run("attempts", "ann", "--save", "out").stdout
    assert listed.count("confinement") == 3
    saved = sorted((office.folder / "out").glob("returns-*/returns.py"))
    assert [path.read_text(encoding="utf-8") for path in saved] == texts


def test_a_settled_choice_is_graded_and_stays_settled(office):
    office.grade({"ann": BACKWARDS, "ann/returns_final.py": RIGHT})
    case = office.only_case()
    assert case["id"] in office.run("cases").stdout
    assert "number of the file" in office.refusal("settle", case["id"])
    number = [each["path"] for each in case["files"]].index("ann/returns_final.py") + 1
    office.run("settle", case["id"], "--file", number)
    assert office.marks() == {"ann": 10}
    office.grade({})
    office.run("regrade")
    assert office.marks() == {"ann": 10}
    assert office.document()["cases"] == []
    listed = office.run("files", "ann").stdout
    assert "ann/returns.py" in listed
    assert "ann/returns_final.py" in listed


def test_work_of_an_unknown_owner_waits_to_be_given_one(office):
    office.grade({"007": RIGHT, "mystery": BACKWARDS}, "--roster", office.roster(ROSTER))
    case = office.only_case()
    assert "no student" in office.refusal("settle", case["id"], "--student", "nobody")
    office.run("settle", case["id"], "--student", "王五")
    assert office.marks() == {"007": 10, "008": "missing", "009": 7}


def test_an_unreadable_resubmission_holds_the_mark_until_it_is_ignored_or_replaced(office):
    office.grade({"ann": BACKWARDS, "bob": BACKWARDS, "cy": RIGHT})
    broken = b"PK\x03\x04 cut short"
    office.grade({"ann/work.zip": broken, "bob/work.zip": broken, "cy": RIGHT}, into="second")
    assert office.marks() == {"ann": "review", "bob": "review", "cy": 10}
    office.grade({"bob": RIGHT}, into="third")
    office.run("settle", office.only_case()["id"], "--ignore")
    assert office.marks() == {"ann": 7, "bob": 10, "cy": 10}


def test_next_weeks_download_under_the_same_name_leaves_this_weeks_case_open(office):
    office.grade({"ann": BACKWARDS, "ann/returns_final.py": RIGHT}, "-e", "returns")
    for path in (office.folder / "submissions" / "ann").iterdir():
        path.unlink()
    office.grade({"ann/bayes_diagnosis.py": BAYES}, "-e", "bayes_diagnosis")
    assert office.marks() == {"ann": "review"}


def test_a_mended_suite_moves_scores_but_not_overrides(office, own_course):
    office.grade({"ann": RIGHT, "bob": BACKWARDS, "cy": BACKWARDS}, "--course", own_course)
    office.run("override", "cy", "returns", 8.5, "--reason", "appeal")
    assert "Ran 0." in office.run("regrade").stdout
    manifest = own_course / "exercises" / "returns" / "exercise.toml"
    text = manifest.read_text(encoding="utf-8").replace("points = 4", "points = 5")
    manifest.write_text(text.replace("points = 3", "points = 2", 1), encoding="utf-8")
    document = json.loads(office.run("regrade", "--json", "--jobs", 1).stdout)
    move = {"exercise": "returns", "before": 7, "after": 8}
    assert document["moved"] == [
        {"student": "bob", **move, "overridden": False},
        {"student": "cy", **move, "overridden": True},
    ]
    assert office.marks() == {"ann": 10, "bob": 8, "cy": 8.5}
    history = office.run("attempts", "bob").stdout
    assert "scored 7" in history
    assert "scored 8" in history


@pytest.mark.parametrize(
    ("change", "meanwhile"),
    [
        ("score = NULL, body = json_set(body, '$.fault', 'the worker died')", "review"),
        ("confinement = 'none', score = 10", 10),
    ],
)
def test_held_and_unconfined_results_are_run_again(office, change, meanwhile):
    office.grade({"ann": BACKWARDS})
    with closing(sqlite3.connect(office.gradebook)) as db:
        db.executescript(f"UPDATE results SET {change}")
    assert office.marks() == {"ann": meanwhile}
    office.grade({})
    assert office.marks() == {"ann": 7}


def test_replay_shows_the_hidden_failures_that_the_gradebook_leaves_out(office):
    office.grade({"ann": UNNAMED})
    [kept] = office.document()["results"]
    replayed = json.loads(office.run("replay", "ann", "returns", "--json").stdout)
    hidden = {test["title"] for test in kept["parts"][-1]["tests"] if test["hidden"]}
    assert replayed["score"] == kept["score"] == 7
    assert hidden & {each["test"] for each in replayed["parts"][-1]["failures"] if each["call"]}
    assert not hidden & {each["test"] for each in kept["parts"][-1]["failures"]}
    assert office.document()["results"] == [kept]


def test_each_gradebook_has_a_private_seed_unless_it_borrows_one(office):
    def seed(path):
        with open_gradebook(path) as book:
            return book.seed

    own, borrowed = Office(office.folder / "own"), Office(office.folder / "borrowed")
    own.run("assign", "hw1", "returns")
    borrowed.run("assign", "hw1", "returns", "--seed-from", office.gradebook)
    assert seed(own.gradebook) != seed(office.gradebook) == seed(borrowed.gradebook)
    assert "already has a seed" in own.refusal("assign", "--seed-from", office.gradebook)
    with open_gradebook(own.gradebook) as book:
        book.remember("title", "so that there is a write-ahead log")
        modes = [stat.S_IMODE(path.stat().st_mode) for path in own.folder.iterdir()]
    assert modes == [0o600] * 3


def test_a_file_that_is_not_a_gradebook_is_left_alone(office):
    office.gradebook.write_text("id,name\n" * 100)
    assert "not a gradebook" in office.refusal("grade", office.hand_in({"ann": RIGHT}))
    assert office.gradebook.read_text() == "id,name\n" * 100
    office.gradebook.unlink()
    assert "no gradebook" in office.refusal("report")
    with closing(sqlite3.connect(office.gradebook)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = office.gradebook.read_bytes()
    assert "not a gradebook" in office.refusal("assign", "hw1", "returns")
    assert office.gradebook.read_bytes() == before


def test_a_newer_gradebook_is_refused(office):
    with closing(sqlite3.connect(office.gradebook)) as db:
        db.execute("PRAGMA user_version = 3")
    assert "Upgrade" in office.refusal("report")


def test_a_folder_without_submissions_is_refused(office):
    (office.folder / "empty").mkdir()
    assert "nothing to grade" in office.refusal("grade", "empty")


def test_a_student_whose_only_file_is_unusable_is_not_taken_for_absent(office):
    office.grade({"ann/essay.pdf": "x"})
    office.grade({"bob": RIGHT}, into="rest")
    assert office.marks() == {"ann": "review", "bob": 10}


@pytest.mark.parametrize("options", [(), ("-e", "returns", "-e", "bayes_diagnosis")])
def test_settling_a_case_leaves_the_account_of_other_exercises(office, options):
    files = {"ann": RIGHT, "ann/returns_v2.py": BACKWARDS, "bob/bayes_diagnosis.py": BAYES}
    office.grade(files, *options)
    said = office.run("settle", office.only_case()["id"], "--file", 2).stdout
    assert "not being graded" not in said
    assert office.marks()["ann"] == 7
    office.grade({}, "-e", "returns")
    [_, only] = office.run("files", "bob").stdout.splitlines()
    assert only.endswith("taken as bayes_diagnosis")


def test_a_readable_copy_settles_a_case_and_keeps_the_lateness(office):
    rar = b"Rar!\x1a\x07"
    files = {"ann_LATE_41_900_hw.rar": rar, "bob_42_901_returns.py": RIGHT.encode()}
    office.hand_in({"canvas.zip": zipped(files), "hw.rar": rar, "returns.py": BACKWARDS}, ".")
    policy = ["--due", "2020-01-01", "--timezone", "UTC", "--penalty", 50, "--per", "once"]
    office.run("assign", "hw1", "returns", *policy)
    assert "--with FILE" in office.run("grade", "canvas.zip").stdout
    office.run("settle", office.only_case()["id"], "--with", "hw.rar")
    assert office.marks() == {"41": "review", "42": 10}
    office.run("settle", office.only_case()["id"], "--with", "returns.py")
    (office.folder / "returns.py").unlink()
    office.run("grade", (office.folder / "canvas.zip").rename("fresh.zip"))
    assert (office.marks(), office.document()["cases"]) == ({"41": 3.5, "42": 10}, [])
    assert "replaced by a copy" in office.run("files", "41").stdout


def test_a_readable_copy_goes_to_the_owner_that_staff_named(office):
    files = {"007": RIGHT, "who/returns.py": bytes(99)}
    office.grade(files, "--roster", office.roster(ROSTER))
    copy = office.hand_in({"returns.py": BACKWARDS}, "mail") / "returns.py"
    assert "needs no copy" in office.refusal("settle", office.only_case()["id"], "--with", copy)
    office.run("settle", office.only_case()["id"], "--student", "008")
    office.run("settle", office.only_case()["id"], "--with", copy)
    assert office.marks() == {"007": 10, "008": 7, "009": "missing"}


def test_work_given_to_the_wrong_student_can_be_taken_back(office):
    office.grade({"007": BACKWARDS, "who": RIGHT}, "--roster", office.roster(ROSTER))
    case = office.only_case()["id"]
    office.run("settle", case, "--student", "009")
    assert case in office.run("cases", "--settled").stdout
    office.run("settle", case, "--undo")
    assert office.marks() == {"007": 7, "008": "missing", "009": "missing"}
    office.run("settle", case, "--student", "007")  # who then has two files to choose from
    office.run("settle", case, "--undo")
    assert office.only_case()["id"] == case
    office.run("settle", case, "--student", "008")
    assert office.marks() == {"007": 7, "008": 10, "009": "missing"}


def test_a_choice_can_be_made_again_and_costs_no_other_attempt(office):
    office.grade({"ann": UNNAMED}, into="first")
    office.grade({"ann": RIGHT, "ann/returns_v2.py": BACKWARDS})
    case = office.only_case()["id"]
    assert "--settled" in office.refusal("settle", case, "--undo")
    for word, mark in ((["--ignore"], 7), (["--file", 2], 7), (["--file", 1], 10)):
        office.run("settle", case, *word)
        assert office.marks() == {"ann": mark}
        office.run("settle", case, "--undo")
        assert office.marks() == {"ann": "review"}
        assert office.run("attempts", "ann").stdout.count("scored") == 1


def test_a_case_reopened_after_a_roster_came_holds_the_right_student(office):
    office.grade({"张三": RIGHT, "张三/returns_v2.py": BACKWARDS, "李四": RIGHT})
    case = office.only_case()["id"]
    office.run("settle", case, "--file", 1)
    office.grade({}, "--roster", office.roster(ROSTER))
    office.run("settle", case, "--undo")
    assert office.marks() == {"007": "review", "008": 10, "009": "missing"}
