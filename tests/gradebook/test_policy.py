from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.lms_downloads import zipped
from grader.core.errors import GradeboxError
from grader.gradebook.policy import Assignment, parse_time
from tests.office import BACKWARDS, BAYES, RIGHT

DUE = datetime(2027, 3, 1, 15, 59, 59, tzinfo=UTC)
DEADLINE = ["--due", "2027-03-01 23:59", "--timezone", "asia/shanghai"]


def blackboard(office, attempts):
    """Blackboard's file names carry the time, on the course's own clock."""
    files = {
        f"HW1_{student}_attempt_2027-03-{when}_returns.py": text.encode()
        for student, when, text in attempts
    }
    (office.folder / "blackboard.zip").write_bytes(zipped(files))
    office.run("grade", office.folder / "blackboard.zip")


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-01 23:59", "2027/3/1 23:59", "2027.03.01", " 2027-03-01T23:59:59 "),
        *("2027-03-01 15:59Z", "2027-03-01 10:59 -05:00"),
    ],
)
def test_spellings_of_one_deadline(text):
    assert parse_time(text, "Asia/Shanghai") == DUE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/03/2027", "year must come first"),
        ("2027-02-30", "day .* range"),
        ("2027-03-01 11:59 PM", "Cannot read"),
        ("2027-11-07 01:30", "clocks change"),
        ("2027-03-14 02:30", "clocks change"),
    ],
)
def test_an_unclear_time_is_refused(text, cause):
    with pytest.raises(GradeboxError, match=cause):
        parse_time(text, "America/New_York")


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.integers(-(10**6), 10**6), min_size=2, max_size=2).map(sorted),
    st.integers(1, 10**6),
    st.sampled_from(["day", "hour", "once"]),
    st.floats(0, 100),
    st.none() | st.integers(0, 10**6).map(lambda s: DUE + timedelta(seconds=s)),
)
def test_neither_handing_in_earlier_nor_an_extension_ever_costs(offsets, more, per, rate, cutoff):
    policy = Assignment("hw", due=DUE, cutoff=cutoff, penalty=rate, per=per, grace_minutes=5)
    early, late = (DUE + timedelta(seconds=offset) for offset in offsets)
    cost = policy.lateness(late, False, None).penalty
    assert 0 <= policy.lateness(early, False, None).penalty <= cost <= 1
    assert policy.lateness(late, False, DUE + timedelta(seconds=more)).penalty <= cost


def test_penalties_follow_todays_policy_and_leave_raw_scores(office):
    times = {"ann": "01-23-59-59", "bob": "02-00-00-00", "cy": "03-08-00-00", "di": "09-00-00-00"}
    blackboard(office, [(student, when, RIGHT) for student, when in times.items()])
    office.run("assign", "hw1", "returns", *DEADLINE, "--penalty", 10, "--cutoff", "2027-03-05")
    assert office.marks() == {"ann": 10, "bob": 9, "cy": 8, "di": 0}
    office.run("assign", "HW1", "--grace", 5, "--penalty", 25, "--per", "once")
    assert office.marks() == {"ann": 10, "bob": 10, "cy": 7.5, "di": 0}
    office.run("extend", "di", "hw1", "2027-03-10", "--reason", "ill")
    assert office.marks()["di"] == 10
    office.run("extend", "di", "hw1", "--undo")
    assert office.marks()["di"] == 0
    assert {each["raw_score"] for each in office.document()["results"]} == {10}
    office.run("assign", "hw1", "--remove")
    assert set(office.marks().values()) == {10}


def test_which_attempt_counts(office):
    in_time, late, too_late = "01-10-00-00", "02-10-00-00", "09-10-00-00"
    blackboard(
        office,
        [
            *[("better", in_time, BACKWARDS), ("better", late, RIGHT)],
            *[("same", in_time, RIGHT), ("same", late, RIGHT)],
            *[("shut", in_time, BACKWARDS), ("shut", too_late, RIGHT)],
        ],
    )
    office.run("assign", "hw1", "returns", *DEADLINE, "--penalty", 50, "--cutoff", "2027-03-05")
    assert office.marks() == {"better": 5, "same": 10, "shut": 7}
    office.run("assign", "hw1", "--counts", "best")
    assert office.marks() == {"better": 7, "same": 10, "shut": 7}


def test_canvas_says_late_but_not_how_late(office):
    office.run("assign", "hw1", "returns", *DEADLINE, "--penalty", 10)
    office.grade({"ann_41_901_returns.py": RIGHT, "bob_LATE_42_902_returns.py": RIGHT})
    ann, bob = office.marks()
    assert office.marks() == {ann: 10, bob: "review"}
    assert f"gradebox received {bob} hw1" in office.run("report").stdout
    office.run("received", bob, "hw1", "2027-03-03 09:00")
    office.grade({})
    assert office.marks() == {ann: 10, bob: 8}
    office.run("received", bob, "hw1", "--undo")
    office.run("assign", "hw1", "--per", "once")
    assert office.marks() == {ann: 10, bob: 9}


def test_a_files_own_date_does_not_make_it_late(office):
    office.run(
        "assign", "hw1", "returns", "--due", "2001-01-01", "--timezone", "UTC", "--penalty", 9
    )
    office.grade({"ann": RIGHT})
    assert office.marks() == {"ann": 10}


def test_undated_work_that_changes_after_the_deadline_waits_for_its_time(office):
    policy = ["--due", "2001-01-01", "--timezone", "UTC", "--penalty", 10]
    office.run("assign", "hw1", "returns", "bayes_diagnosis", *policy)
    office.grade({"ann": BACKWARDS, "ann/bayes_diagnosis.py": BAYES})
    assert "Handed in again (1)" in office.grade({"ann": RIGHT}).stdout
    assert office.marks() == {"ann": "review"}
    office.run("received", "ann", "hw1", "2001-01-02 12:00")
    scores = {each["exercise"]: each["score"] for each in office.document()["results"]}
    assert scores == {"returns": 9, "bayes_diagnosis": 10}


def test_an_exercise_that_nobody_did_still_counts_in_its_assignment(office):
    office.run("assign", "hw1", "returns", "bayes_diagnosis")
    office.grade({"ann": RIGHT})
    assert [(e["score"], e["max_score"]) for e in office.document()["students"]] == [(10, 20)]
    sheet = office.roster("id,name\nann,Ann\n")
    assert "leave out bayes" in office.refusal("report", "--sheet", sheet, "-e", "returns")


def test_weights_excusals_and_overrides_make_the_total(office):
    def totals():
        return {e["student"]: (e["score"], e["max_score"]) for e in office.document()["students"]}

    office.run("assign", "hw1", "returns=30", "bayes_diagnosis=70")
    office.grade({"ann": BACKWARDS, "ann/bayes_diagnosis.py": BAYES, "bob": RIGHT}, "-a", "hw1")
    assert totals() == {"ann": (91, 100), "bob": (30, 100)}
    office.run("excuse", "bob", "bayes_diagnosis")
    office.run("override", "ann", "returns", 0, "--reason", "copied")
    assert totals() == {"ann": (70, 100), "bob": (30, 30)}
    office.run("excuse", "bob", "hw1")
    office.run("override", "ann", "returns", "--undo")
    assert totals() == {"ann": (91, 100), "bob": (None, 0)}
    assert "override withdrawn" in office.run("attempts", "ann").stdout


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("assign hw2 adaboost --due 2027-03-01", "--timezone"),
        ("assign hw2 adaboost --due 2027-03-01 --timezone Beijing", "Asia/Shanghai"),
        ("assign hw2 adaboost --penalty 10", "needs a deadline"),
        ("assign hw2 adaboost=lots", "adaboost=30"),
        ("assign hw2 returns", "already in hw1"),
        ("assign kuhn_cfr adaboost", "name comes first"),
        ("assign hw1 --penalty nan", "from 0 to 100"),
        ("assign hw1 --cutoff 2027-01-01", "before the deadline"),
        ("assign hw1 --timezone UTC", "--due again"),
        ("extend ann hw1 2027-02-01", "must end after"),
        ("extend ann hw9 2027-04-01", "It has hw1"),
        ("override ann returns 5", "--reason"),
        ("override ann returns 11 --reason x", "from 0 to 10"),
        ("override ann returns nan --reason x", "from 0 to 10"),
        ("override ann returns --undo", "no override"),
        ("override zed returns 5 --reason x", "no student"),
        ("excuse ann adaboost", "Name one of"),
        ("replay ann returns --attempt 2", "gradebox attempts ann"),
        ("settle abc --ignore", "gradebox cases"),
    ],
)
def test_a_slip_gets_advice_and_changes_nothing(office, command, advice):
    office.run("assign", "hw1", "returns", *DEADLINE)
    office.grade({"ann": RIGHT})
    before = office.document(), office.run("assign").stdout
    assert advice in office.refusal(*command.split())
    assert (office.document(), office.run("assign").stdout) == before


def test_old_work_sent_along_with_a_later_assignment_never_lowers_a_mark(office):
    office.run("assign", "hw1", "returns", *DEADLINE, "--penalty", 10, "--per", "once")
    office.run("assign", "hw2", "bayes_diagnosis", "--due", "2027-03-08", "--timezone", "UTC")
    blackboard(office, [("ann", "01-10-00-00", RIGHT), ("bob", "01-10-00-00", BACKWARDS)])
    work = {"returns.py": RIGHT + "# tidied\n", "bayes_diagnosis.py": BAYES}
    head = "HW2_{}_attempt_2027-03-08-10-00-00_{}"
    office.grade({head.format(s, n): work[n] for s in ("ann", "bob") for n in work}, into="week2")
    assert office.marks() == {"ann": 10, "bob": 9}


def test_undated_work_that_appears_after_the_deadline_waits_for_its_time(office):
    policy = ["--due", "2001-01-01", "--timezone", "UTC", "--penalty", 10]
    office.run("assign", "hw1", "returns", *policy)
    first = office.grade({"ann": RIGHT, "bob": RIGHT, "cy": RIGHT, "cy/returns2.py": BACKWARDS})
    assert "2 students has no time" in first.stdout
    office.run("settle", office.only_case()["id"], "--ignore")
    office.grade({"di": RIGHT})
    office.grade({"eve": RIGHT, "fay": RIGHT}, into="other section")
    on_time = dict.fromkeys(["ann", "bob", "eve", "fay"], 10)
    assert office.marks() == {**on_time, "cy": "missing", "di": "review"}


def test_moodles_worksheet_dates_its_download(office):
    office.run("assign", "hw1", "returns", *DEADLINE, "--penalty", 10)
    sheet = office.roster(
        "Identifier,Full name,Email address,Last modified (submission)\n"
        'Participant 7,Ann,a@x.edu,"Monday, 1 March 2027, 11:59 PM"\n'
        'Participant 8,Bob,b@x.edu,"Wednesday, March 3, 2027, 9:00 AM"\n'
        'Participant 9,Cy,c@x.edu,"Tuesday, 2 March 2027, 13:00"\n'
        "Participant 10,Di,d@x.edu,-\n"
    )
    files = {f"{who}_assignsubmission_file": RIGHT for who in ("Ann_7", "Bob_8", "Cy_9")}
    office.grade({**files, "Cy_9_assignsubmission_file/returns2.py": BACKWARDS}, "--roster", sheet)
    office.run("settle", office.only_case()["id"], "--file", 1)
    assert office.marks() == {"a@x.edu": 10, "b@x.edu": 8, "c@x.edu": 9, "d@x.edu": "missing"}
    office.run("received", "Bob", "hw1", "2027-03-01 10:00")
    office.grade({}, "--roster", sheet)
    assert office.marks()["b@x.edu"] == 10


def test_an_unreadable_later_attempt_holds_the_mark(office):
    head = "HW1_{}_attempt_2027-03-0{}-10-00-00_{}"
    files = {head.format(who, 2, "returns.py"): BACKWARDS for who in ("ann", "bob")}
    files |= {head.format(*each, "work.rar"): b"Rar!" for each in (("ann", 3), ("bob", 1))}
    office.grade(files)
    assert office.marks() == {"ann": "review", "bob": 7}
