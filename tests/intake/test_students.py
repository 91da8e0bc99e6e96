"""Whose each file is, in every layout."""

import os
import zipfile
from datetime import UTC, datetime

import pytest

from benchmarks.lms_downloads import LAYOUTS, write_download, zipped
from grader.core.errors import GradeboxError
from grader.core.handin import write_handin
from grader.intake.collect import collect
from grader.intake.model import Student
from grader.intake.roster import Roster, read_roster
from tests.intake.helpers import BOOST, COURSE, RIGHT, ROSTER, WRONG, from_zip, taken, write


def owners(intake):
    return {student: source for (student, _), source in taken(intake).items()}


def handin(tmp_path, student, source):
    write_handin(tmp_path / "h.zip", student, "", "AI", "1", {"returns/returns.py": source})
    return (tmp_path / "h.zip").read_bytes()


@pytest.mark.parametrize("size", [1, 6])
@pytest.mark.parametrize("lms", LAYOUTS)
def test_each_layout_gives_each_student_their_own_work(tmp_path, lms, size):
    work = {
        f"00{number:05}": {"returns.py": RIGHT + b"# %d" % number, "adaboost.py": BOOST}
        for number in range(size)
    }
    download = write_download(lms, tmp_path, {**work, "0099999": {}})
    intake = collect(download.path, COURSE, roster=read_roster(download.roster))
    expected = {(each, name[:-3]): data for each in work for name, data in work[each].items()}
    assert taken(intake) == expected
    assert [each.id for each in intake.students] == [*work, "0099999"]
    assert not intake.cases
    unlisted = collect(download.path, COURSE)
    assert (len(unlisted.students), len(unlisted.attempts)) == (size, 2 * size)
    assert not unlisted.cases


@pytest.mark.parametrize("wrap", ["", "week 1/", "a/b/"])
@pytest.mark.parametrize(
    "pattern",
    ["{}/returns.py", "{}/hw/returns.py", "returns/{}.py", "{}_returns.py", "returns-{}.py"],
)
def test_plain_layouts_need_no_roster(tmp_path, wrap, pattern):
    files = {wrap + pattern.format("ann_lee"): RIGHT, wrap + pattern.format("007"): WRONG}
    intake = collect(write(tmp_path, {**files, "README.md": b""}), COURSE)
    assert owners(intake) == {"ann_lee": RIGHT, "007": WRONG}
    assert not intake.cases


@pytest.mark.parametrize(
    "names",
    [
        ["ann/returns.py"],
        ["ann/returns/returns.py"],
        ["ann/Returns-1.py", "ann/returns (1).py"],
        ["ann/my_returns.py", "ann/util.py"],
        ["submissions/ann/hw/returns.py"],
        ["ann/returns.py", "ann/util.py", "ann/scratch.py"],
        ["ann/exercises/returns/returns.py", "ann/start.py"],
    ],
)
def test_a_class_of_one(tmp_path, names):
    files = {name: RIGHT if "returns" in name.lower() else b"x = 1" for name in names}
    assert owners(collect(write(tmp_path, files), COURSE)) == {"ann": RIGHT}


@pytest.mark.parametrize("wrap", ["", "submissions/"])
def test_the_folders_of_a_class_of_one_are_not_students(tmp_path, wrap):
    drafts = {f"{wrap}ann/old/returns.py": WRONG, f"{wrap}ann/final v2/returns.py": RIGHT}
    (case,) = from_zip(tmp_path, drafts).cases
    assert (case.kind, case.student) == ("choice", "ann")
    parts = {f"{wrap}ann/rl/returns.py": RIGHT, f"{wrap}ann/boosting/adaboost.py": BOOST}
    assert set(taken(from_zip(tmp_path, parts))) == {("ann", "returns"), ("ann", "adaboost")}


def test_a_class_of_one_may_keep_helpers_apart_and_name_files_freely(tmp_path):
    files = {"ann/project/returns.py": RIGHT + b"import maths", "ann/helpers/maths.py": b"x = 1"}
    assert [case.student for case in from_zip(tmp_path, files).cases] == ["ann"]
    files = {"ann/rl/main.py": RIGHT, "ann/boosting/main.py": BOOST}
    assert set(taken(from_zip(tmp_path, files))) == {("ann", "returns"), ("ann", "adaboost")}
    files = {"week/ann/returns.py": RIGHT, "week/bob/main.py": b"x = 1"}
    assert [each.id for each in from_zip(tmp_path, files).students] == ["ann", "bob"]


def test_moodles_participant_number_is_not_a_student_id(tmp_path):
    files = {"Ann Lee_7_assignsubmission_file/returns.py": RIGHT}
    intake = from_zip(tmp_path, files, roster=Roster([Student("7"), Student("8")]))
    assert (intake.attempts, [case.kind for case in intake.cases]) == ([], ["student"])


def test_an_empty_folder_is_a_student_who_handed_in_nothing(tmp_path):
    (write(tmp_path, {"ann/hw/returns.py": RIGHT}) / "bob").mkdir()
    intake = collect(tmp_path, COURSE)
    assert [each.id for each in intake.students] == ["ann", "bob"]
    assert (owners(intake), intake.cases) == ({"ann": RIGHT}, [])


@pytest.mark.parametrize("gbk", [False, True])
@pytest.mark.parametrize(
    "label", ["0012346-郑伟", "郑伟_0012346", "计科2101+0012346+郑伟", "郑伟作业", "12346 郑伟 (1)"]
)
def test_chinese_hand_in_names(tmp_path, label, gbk):
    files = {f"{label}.zip": zipped({"returns.py": RIGHT}), "张三.zip": zipped({"a.py": WRONG})}
    intake = from_zip(tmp_path, files, gbk=gbk, roster=ROSTER)
    assert owners(intake) == {"0012346": RIGHT, "0012345": WRONG}


def test_gbk_names_that_are_also_valid_utf8(tmp_path):
    names = ["郑伟", "谢英", "陆伟", "钱伟", "毛伟"]
    files = {f"{10000 + at}-{name}/returns.py": RIGHT for at, name in enumerate(names)}
    assert [each.name for each in from_zip(tmp_path, files, gbk=True).students] == names


def test_gbk_names_unpacked_on_linux(tmp_path):
    files = {os.fsdecode("0012345-张三/returns.py".encode("gbk")): RIGHT}
    assert collect(write(tmp_path, files), COURSE).students[0].name == "张三"


@pytest.mark.parametrize(
    ("label", "candidates"),
    [
        ("王芳", ("0012348", "0012349")),
        ("0012345-郑伟", ("0012345", "0012346")),
        ("0012345_0012346", ("0012345", "0012346")),
        ("0099999-张三", ("0012345",)),
        ("张三丰", ()),
    ],
)
def test_no_guess_between_students(tmp_path, label, candidates):
    files = {f"{label}/returns.py": RIGHT, "Muller, Jose/returns.py": WRONG}
    intake = from_zip(tmp_path, files, roster=ROSTER)
    assert owners(intake) == {"0012347": WRONG}
    (case,) = intake.cases
    assert (case.kind, case.candidates) == ("student", candidates)
    fresh = {f"again/{name}": data for name, data in files.items()}
    settled = from_zip(tmp_path, fresh, roster=ROSTER, decisions=case.settle(student="0012349"))
    assert owners(settled) == {"0012347": WRONG, "0012349": RIGHT}


def test_canvas_flags_lateness_and_trusts_no_name_of_the_students_choosing(tmp_path):
    files = {
        "mullerjose_LATE_41_900_0012345_张三_returns-1.py": RIGHT,
        "郑伟_42_text.html": b"<p>my code</p>",
    }
    intake = from_zip(tmp_path, files, roster=ROSTER)
    assert [(each.student, each.late) for each in intake.attempts] == [("0012347", True)]
    assert [case.student for case in intake.cases] == ["0012346"]
    assert ("canvas", "41") in intake.students[2].lms_ids


def test_two_accounts_with_one_name_are_not_merged(tmp_path):
    files = {f"张三_{each}_assignsubmission_file_/returns.py": RIGHT for each in (1, 2)}
    intake = from_zip(tmp_path, files, roster=ROSTER)
    assert (len(intake.attempts), len(intake.cases)) == (0, 2)


def test_a_student_cannot_pass_a_file_off_as_the_lmss(tmp_path):
    files = {"ann/bob_1_2_returns.py": WRONG, "bob/returns.py": RIGHT}
    assert owners(from_zip(tmp_path, files)) == {"ann": WRONG, "bob": RIGHT}


def test_blackboard_attempts_come_oldest_first(tmp_path):
    files = {
        "HW_1_a_lee_attempt_2026-03-02-08-00-00_returns.py": RIGHT,
        "HW_1_a_lee_attempt_2026-03-01-23-59-00_returns.py": WRONG,
        "HW_1_bob_attempt_2026-03-01-10-00-00_returns.py": WRONG,
    }
    attempts = from_zip(tmp_path, files).attempts[:2]
    assert [(each.student, each.time, each.read()) for each in attempts] == [
        ("a_lee", datetime(2026, 3, 1, 23, 59), WRONG),
        ("a_lee", datetime(2026, 3, 2, 8), RIGHT),
    ]


def test_gradescope_groups_times_and_leading_zeros(tmp_path):
    metadata = b"""submission_1:
  :submitters: [{":name": Ann, ":sid": 0012}, {":name": Bob, ":sid": '0013'}]
  :created_at: 2026-03-01 20:00:00.123456000 -08:00
"""
    files = {"submission_1/returns.py": RIGHT, "submission_2/returns.py": WRONG}
    intake = from_zip(tmp_path, {**files, "submission_metadata.yml": metadata})
    assert owners(intake) == {"0012": RIGHT, "0013": RIGHT}
    assert intake.attempts[0].time == datetime(2026, 3, 2, 4, 0, 0, 123456, UTC)
    assert [case.kind for case in intake.cases] == ["student"]
    with pytest.raises(GradeboxError, match="damaged"):
        from_zip(tmp_path, {**files, "submission_metadata.yml": metadata[:50]})


@pytest.mark.parametrize("name", ["ann.zip", "handin-ann.zip", "handin (1).zip", "ai-ann-w1.zip"])
def test_a_hand_in_zip_is_its_students(tmp_path, name):
    folder = write(tmp_path / "in", {name: handin(tmp_path, "ann", RIGHT)})
    assert owners(collect(folder, COURSE)) == {"ann": RIGHT}
    assert owners(collect(folder / name, COURSE)) == {"ann": RIGHT}


@pytest.mark.parametrize("name", ["eve.zip", "eve/ann.zip", "handin.zip", "eve-as-ann.zip"])
def test_a_claimed_id_never_touches_a_classmates_work(tmp_path, name):
    files = {"ann/returns.py": RIGHT, name: handin(tmp_path, "ann", WRONG)}
    intake = from_zip(tmp_path, files)
    assert owners(intake) == {"ann": RIGHT}
    (case,) = intake.cases
    assert case.student != "ann"
    settled = from_zip(tmp_path, files, decisions=case.settle(student="eve"))
    assert owners(settled) == {"ann": RIGHT, "eve": WRONG}


def test_the_lms_outranks_a_mistyped_claim(tmp_path):
    files = {"张三_41_900_handin.zip": handin(tmp_path, "typo", RIGHT)}
    (attempt,) = from_zip(tmp_path, files, roster=ROSTER).attempts
    assert attempt.student == "0012345"
    assert "typo" in attempt.note


def test_a_hand_in_is_checked_against_its_own_list(tmp_path):
    handin(tmp_path, "ann", RIGHT)
    with zipfile.ZipFile(tmp_path / "h.zip") as archive:
        manifest = archive.read("handin.json")

    def take(files):
        return from_zip(tmp_path, {"ann.zip": zipped(files)})

    edited = take({"handin.json": manifest, "returns/returns.py": WRONG})
    assert "changed after" in edited.attempts[0].note
    assert "missing" in take({"handin.json": manifest}).cases[0].reason
    newer = manifest.replace(b'"format": 1', b'"format": 2')
    assert "Upgrade" in take({"handin.json": newer, "returns/returns.py": RIGHT}).cases[0].reason


def test_one_senders_folders_are_not_taken_for_students(tmp_path):
    files = {"old/returns.py": WRONG, "new/returns.py": RIGHT}
    intake = collect(write(tmp_path, files), COURSE, sender="ann")
    assert [(case.kind, case.student) for case in intake.cases] == [("choice", "ann")]
    assert not intake.attempts
