"""One week must not change the marks of another."""

from itertools import product

import pytest

from tests.intake import lms
from tests.office import BACKWARDS, BAYES, BAYES_WRONG, RIGHT

HW1 = ["hw1", "returns", "--due", "2020-03-01", "--timezone", "UTC"]
HW2 = ["hw2", "bayes_diagnosis", "--due", "2999-03-08", "--timezone", "UTC"]
HW2_PAST = ["hw2", "bayes_diagnosis", "--due", "2020-03-08", "--timezone", "UTC"]
ONCE = ["--penalty", 20, "--per", "once"]


def canvas(office, week, late=(), options=(), **work):
    """Every week's download has the same name, as it does when it comes from Canvas."""
    files = {
        f"{who}{'_LATE' if who in late else ''}_{ord(who[0])}_{week}0{n}_{name}.py": text
        for who, texts in work.items()
        for n, (name, text) in enumerate(zip(("returns", "bayes_diagnosis"), texts, strict=False))
        if text
    }
    return lms.grade(office, files, None, *options)


@pytest.mark.parametrize(
    ("weeks", "defined"),
    [*product([(1, 2), (2, 1), (1, 2, 1, 2)], ["both first", "both later"]), ((1, 2), "hw1 first")],
)
def test_late_work_stays_late_when_it_is_sent_again_next_week(office, weeks, defined):
    def define():
        office.run("assign", *HW1, *ONCE)
        if "both" in defined:
            office.run("assign", *HW2_PAST, *ONCE)

    if "first" in defined:
        define()
    for week in weeks:
        if week == 1:
            canvas(office, 1, late=["ann"], ann=[RIGHT], bob=[RIGHT])
        else:
            canvas(office, 2, late=["bob"], ann=[RIGHT, BAYES], bob=[RIGHT, BAYES])
    define()
    assert office.marks() == {"97": 8, "98": 10}


def test_a_late_flag_goes_when_canvas_takes_it_off_the_same_upload(office):
    office.run("assign", *HW1, *ONCE)
    canvas(office, 1, late=["ann", "bob"], ann=[RIGHT], bob=[RIGHT])
    canvas(office, 1, late=["bob"], ann=[RIGHT], bob=[RIGHT])
    assert office.marks() == {"97": 10, "98": 8}


@pytest.mark.parametrize("defined", [[], [HW1[:2], HW2[:2]], [HW1, HW2], [[*HW1, *ONCE]]])
def test_a_broken_file_in_next_weeks_hand_in_costs_nothing(office, defined):
    for each in defined:
        office.run("assign", *each)
    canvas(office, 1, ann=[RIGHT], bob=[RIGHT], cy=[RIGHT])
    canvas(office, 2, ann=[BACKWARDS, BAYES], bob=[None, BAYES], cy=[BACKWARDS])
    assert office.totals() == {"97": (20, 20), "98": (20, 20), "99": (10, 20)}


def test_work_that_first_comes_with_a_later_assignment_waits_for_its_time(office):
    office.run("assign", *HW1, *ONCE)
    office.run("assign", *HW2)
    office.grade({"ann": RIGHT})
    office.grade({"bob": RIGHT, "bob/bayes_diagnosis.py": BAYES}, into="week2")
    assert office.marks() == {"ann": 10, "bob": "review"}
    office.run("received", "bob", "hw1", "2020-03-07")
    assert office.marks() == {"ann": 10, "bob": 8}


def test_a_whole_terms_folder_counts_every_assignment(office):
    office.run("assign", *HW1, *ONCE)
    office.run("assign", *HW2_PAST, *ONCE)
    office.grade({"ann": RIGHT, "ann/bayes_diagnosis.py": BAYES, "bob": RIGHT})
    assert office.totals() == {"ann": (20, 20), "bob": (10, 20)}
    office.grade({"cy": BACKWARDS}, into="mail")
    assert office.marks() == {"ann": 10, "bob": 10, "cy": 7}


@pytest.mark.parametrize("defined", [[], [HW1[:2], HW2[:2]], [HW1, HW2]])
def test_work_sent_early_counts_against_nobody_and_is_kept(office, defined):
    for each in defined:
        office.run("assign", *each)
    everyone = [f"s{number:02}" for number in range(30)]
    early = {"s00/bayes_diagnosis.py": BAYES, "s01/bayes_diagnosis.py": BAYES_WRONG}
    office.grade(dict.fromkeys(everyone, RIGHT) | early)
    assert office.totals() == dict.fromkeys(everyone, (10, 10))
    office.grade({"s02/bayes_diagnosis.py": BAYES}, into="mail")
    assert office.totals() == dict.fromkeys(everyone, (10, 10)) | {"s02": (20, 20)}
    office.grade({f"{each}/bayes_diagnosis.py": BAYES for each in everyone[1:-1]}, into="week2")
    assert office.totals() == dict.fromkeys(everyone, (20, 20)) | {"s29": (10, 20)}


def test_staff_can_say_what_a_download_was_for_after_grading_it(office):
    office.run("assign", *HW1)
    office.run("assign", *HW2)
    office.run("assign", "hw1", *ONCE)
    canvas(office, 1, late=["cy"], ann=[RIGHT], bob=[RIGHT], cy=[RIGHT])
    week2 = {"ann": [RIGHT, BAYES], "bob": [BACKWARDS], "cy": [BACKWARDS]}
    assert "This download is for hw1" in canvas(office, 2, **week2).stdout
    for options in (["-a", "hw2"], []):
        canvas(office, 2, options=options, **week2)
        assert office.totals() == {"97": (20, 20), "98": (10, 20), "99": (8, 20)}


def test_naming_one_download_does_not_change_another_that_had_its_name(office):
    office.run("assign", *HW1)
    office.run("assign", *HW2_PAST, *ONCE)
    canvas(office, 2, late=["ann"], ann=[RIGHT, BAYES])
    canvas(office, 1, options=["-a", "hw1"], ann=[RIGHT])
    assert office.totals() == {"97": (18, 20)}


def test_next_weeks_cases_hold_next_weeks_marks_only(office):
    office.grade({"ann": RIGHT, "bob": RIGHT, "cy": RIGHT})
    files = {"ann": BACKWARDS, "ann/returns2.py": RIGHT, "cy/work.zip": b"PK\3\4 cut"}
    office.grade(files | {f"{s}/bayes_diagnosis.py": BAYES for s in ("ann", "bob")}, into="week2")
    assert office.totals() == {"ann": (20, 20), "bob": (20, 20), "cy": "review"}
    assert set(office.marks().values()) == {10}


def test_an_override_keeps_its_share_when_the_points_change(office, own_course):
    office.run("assign", "hw1", "returns", "--course", own_course)
    office.grade({"s1": BACKWARDS}, "--course", own_course, "--roster", lms.canvas_sheet(office))
    office.run("override", "s1", "returns", 9, "--reason", "appeal")
    manifest = own_course / "exercises" / "returns" / "exercise.toml"
    manifest.write_text(manifest.read_text("utf-8").replace("points = ", "points = 1", 1), "utf-8")
    office.run("regrade", "--jobs", 1)
    assert (office.marks()["s1"], office.totals()["s1"]) == (18, (9, 10))
    office.run("report", "--sheet", "canvas.csv", "--out", "up.csv")
    assert [row[-1] for row in lms.read(office.folder / "up.csv") if "s1" in row] == ["18.00"]


@pytest.mark.parametrize(
    ("due", "handed_in", "score"),
    [
        ("2026-10-31", "2026-11-01-23-30", 9),
        ("2026-10-31", "2026-11-02-00-00", 8),
        ("2026-03-07", "2026-03-08-23-59", 9),
        ("2026-03-07", "2026-03-09-00-30", 8),
    ],
)
def test_a_day_late_ends_at_the_same_time_when_the_clocks_change(office, due, handed_in, score):
    policy = ["--due", f"{due} 23:59", "--timezone", "America/New_York", "--penalty", 10]
    office.run("assign", "hw1", "returns", *policy)
    office.grade({f"HW_ann_attempt_{handed_in}-00_returns.py": RIGHT})
    assert office.marks() == {"ann": score}


def test_a_worksheet_given_later_dates_the_download_and_grants_its_extensions(office):
    office.run("assign", *lms.DUE)
    late = {"time": lms.THREE_DAYS_LATE}
    extended = {"status": "Submitted - Extension granted until: Friday, 5 March 2027, 12:00 PM"}
    changes = {"s1": late, "s2": late | extended, "s3": {"time": "09/12/2026 20:00"}}
    files = lms.moodle_files(RIGHT)
    lms.grade(office, files)
    for roster in (lms.worksheet(office, **changes), None):
        lms.grade(office, files, roster)
        assert office.marks() == {"s1": 7, "s2": 10, "s3": "review", "s4": 10}
    assert office.run("files").stdout.count("taken as") == 4
    office.run("received", "s3", "hw1", "2027-03-02 10:00")
    assert office.marks()["s3"] == 9


def test_a_download_is_not_for_work_that_half_have_begun_before_it_is_due(office):
    office.run("assign", *HW1)
    office.run("assign", *HW2)
    canvas(office, 1, ann=[RIGHT, BAYES_WRONG], bob=[RIGHT])
    assert office.totals() == {"97": (10, 10), "98": (10, 10)}


@pytest.mark.parametrize("defined", [[], [HW1, HW2]])
def test_next_weeks_draft_in_a_latecomers_own_download_costs_nothing(office, defined):
    for each in defined:
        office.run("assign", *each)
    office.grade({"ann": RIGHT, "bob": RIGHT})
    office.grade({"cy": RIGHT, "cy/bayes_diagnosis.py": BAYES_WRONG}, into="latecomer")
    assert set(office.totals().values()) == {(10, 10)}


def test_naming_the_exercise_corrects_a_download_taken_for_last_weeks(office):
    canvas(office, 1, ann=[RIGHT], bob=[RIGHT], cy=[RIGHT])
    for options in ([], ["-e", "bayes_diagnosis"]):
        canvas(office, 2, options=options, ann=[BACKWARDS, BAYES], bob=[BACKWARDS], cy=[RIGHT])
    assert office.totals() == {"97": (20, 20), "98": (10, 20), "99": (10, 20)}


@pytest.mark.parametrize("named", [["-a", "hw2"], ["-e", "bayes_diagnosis"]])
def test_asking_for_early_work_leaves_late_work_late(office, named):
    office.run("assign", *HW1, *ONCE)
    office.run("assign", *HW2[:2])
    for options in ([], named):
        canvas(office, 1, ["bob"], options, ann=[RIGHT, BAYES], bob=[RIGHT], cy=[RIGHT])
    assert office.totals() == {"97": (20, 20), "98": (8, 20), "99": (10, 20)}
