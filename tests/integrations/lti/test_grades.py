"""Which marks reach the LMS, and what happens when it fails."""

import time
from datetime import datetime

import pytest
from flask import redirect, request

from grader.integrations.lti import services
from tests.integrations.lti.lms import CLAIM, Lms
from tests.office import BACKWARDS, RIGHT, UNNAMED
from tests.service.test_classroom import edit_points


@pytest.fixture
def column(tool, lms, office):
    """hw1's, on the second page. Ann has 10 and Bob has 7, and neither is released."""
    office.grade({"s1": RIGHT, "s2": UNNAMED}, "-e", "returns")
    lms.add_column(tag="another tool's")
    tool.launch("prof")
    return lms.add_column(tag="gradebox:hw1")


def release(office):
    office.run("assign", "hw1", "--marks", "released")


def on_scores(lms, answer):
    lms.interfere = lambda: answer() if request.path.endswith("scores") else None


def test_only_released_marks_are_sent_and_each_change_once(tool, lms, office, column):
    lms.add("san", "张三", number="s3")
    tool.sync()
    assert not lms.received
    office.run("assign", "hw1", "--due", "2098-01-01", "--timezone", "UTC")
    office.run("extend", "s2", "hw1", "2099-01-01")
    office.grade({"s3": RIGHT, "s3/returns_final.py": UNNAMED}, "-e", "returns", into="more")
    release(office)
    tool.sync()
    tool.sync()
    assert [(e["userId"], e["scoreGiven"], e["scoreMaximum"]) for e in lms.received] == [
        ("ann", 10, 10)
    ]
    assert "2 held" in tool.ida.get("/staff/lms")

    office.run("extend", "s2", "hw1", "--undo")
    office.run("override", "s1", "returns", 0, "--reason", "copied")
    tool.sync()
    assert lms.marks(column) == {"ann": 0, "bob": 7}
    office.run("excuse", "s1", "hw1")
    tool.sync()
    assert lms.marks(column) == {"ann": None, "bob": 7}
    stamps = [datetime.fromisoformat(e["timestamp"]) for e in lms.received if e["userId"] == "ann"]
    assert len({int(each.timestamp()) for each in stamps}) == 3 and stamps == sorted(stamps)

    untagged = lms.add_column()
    endpoint = {"lineitem": lms.columns[untagged]["id"]}
    claims = {"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": endpoint}
    tool.launch("bob", claims=claims | {f"{CLAIM}custom": {"assignment": "hw1"}})
    tool.sync()
    assert (lms.marks(untagged), lms.marks(0)) == ({"bob": 7}, {})


def test_failures_wait_show_and_end_with_the_newest_mark(tool, lms, office, column, monkeypatch):
    release(office)
    on_scores(lms, lambda: ("Slow down.", 429, {"Retry-After": "600"}))
    tool.sync()
    assert "answered 429. Slow down." in tool.ida.get("/staff/lms")
    asked, start = len(lms.requests), time.time()
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda: start + 590)
        tool.sync()
    assert len(lms.requests) == asked

    on_scores(lms, lambda: ("<b>No such user", 422) if request.json["userId"] == "ann" else None)
    tool.sync(hurry=True)
    assert lms.marks(column) == {"bob": 7}
    assert "&lt;b&gt;No such user" in tool.ida.get("/staff/lms/marks?assignment=hw1")
    asked = len(lms.requests)
    tool.sync()
    assert len(lms.requests) == asked

    # The LMS takes Bob's new mark but its answer is lost. Then the mark goes back to what it was.
    office.run("override", "s2", "returns", 9, "--reason", "appeal")
    on_scores(lms, lambda: lms.received.append(request.json | {"column": column}) or ("", 502))
    tool.sync()
    assert lms.marks(column) == {"bob": 9}
    office.run("override", "s2", "returns", "--undo")
    on_scores(lms, lambda: None)
    tool.sync(hurry=True)
    assert lms.marks(column) == {"ann": 10, "bob": 7}
    assert "2 sent" in tool.ida.get("/staff/lms")


@pytest.mark.full
def test_a_regrade_sends_the_marks_that_moved(tool, lms, office, column, own_course):
    office.grade({"s2": BACKWARDS}, "-e", "returns", into="again")
    release(office)
    tool.sync()
    before = lms.marks(column)
    edit_points(own_course)
    office.run("regrade", "--course", own_course, "--jobs", 1)
    tool.sync()
    ours = office.totals("--assignment", "hw1")
    assert lms.marks(column) == {"ann": ours["s1"][0], "bob": ours["s2"][0]} != before
    assert len(lms.received) == 3


@pytest.mark.full
def test_holding_the_marks_stops_a_release_that_is_under_way(tool, lms, office, column):
    release(office)
    on_scores(lms, lambda: office.run("assign", "hw1", "--marks", "held") and None)
    tool.sync()
    assert len(lms.received) == 1


@pytest.mark.full
def test_only_the_registered_lms_is_contacted_and_not_for_ever(
    tool, lms, office, column, monkeypatch
):
    release(office)
    with Lms().listening() as other:
        on_scores(lms, lambda: redirect(f"{other.url}/columns/0/scores", 307))
        tool.sync()
        assert "answered 307" in tool.ida.get("/staff/lms")
        lms.columns[column]["id"] = f"{other.url}/columns/0"
        tool.sync(hurry=True)
        assert "not one of its registered addresses" in tool.ida.get("/staff/lms")
        assert not other.requests
    monkeypatch.setattr(services, "TIMEOUT_SECONDS", 0.05)
    lms.interfere = lambda: time.sleep(0.5) or ""
    tool.sync(hurry=True)
    page = tool.ida.get("/staff/lms")
    assert "did not answer (ReadTimeout)" in page and "Left: 0" in page
