"""A student's week, through the routes."""

import json
import re
import time

from grader.core.files import zipped
from grader.web.context import ARRIVED
from tests.office import BACKWARDS, MARKUP, NOISY, RIGHT, UNNAMED
from tests.web.visitors import token

DRAFT = "/exercises/returns/draft"


def test_check_shows_the_failure_then_the_line_and_staff_see_who_is_stuck(served):
    slip = RIGHT.replace("returns[::-1]", "returns[::1]")
    checked = served.s1.post("/exercises/returns/run/check", source=slip)
    assert "returns_to_go" in checked["failed"] and checked["can_search"]
    assert "Expected" in checked["html"] and "hidden" not in checked["html"]
    [line] = served.s1.post("/exercises/returns/run/lines", source=slip)["lines"]
    assert "returns[::1]" in slip.splitlines()[line - 1]
    assert "parts passed your last check" in served.s1.get("/")
    stuck = re.search(
        f'(?s)id="returns-{checked["failed"][0]}".*?</details>', served.tom.get("/staff")
    )
    assert "Ann Aiko" in stuck[0] and "Bob" not in stuck[0]

    noisy = served.s2.post("/exercises/returns/run/check", source=NOISY)["html"]
    assert "window.ran" in noisy and "<img" not in noisy and "<script" not in noisy


def test_a_second_tab_cannot_overwrite_a_draft_unseen(served):
    assert served.s1.post(DRAFT, source="first\r\n", revision=0) == {"revision": 1}
    assert served.s1.post(DRAFT, source="first\r\n", revision=0) == {"revision": 1}  # a retry
    served.s1.post(DRAFT, 409, source="second", revision=0)
    assert ">\nfirst\n</textarea>" in served.s1.get("/exercises/returns/")
    assert served.s1.post(DRAFT, source=MARKUP, revision=1) == {"revision": 2}
    assert MARKUP not in served.s1.get("/exercises/returns/")


def test_files_notebooks_and_zips_are_taken_and_can_be_read_again(served, office):
    cell = {
        "cell_type": "code",
        "source": UNNAMED,
        "metadata": {},
        "outputs": [],
        "execution_count": 1,
    }
    notebook = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    helped = zipped({"hw/returns.py": b"from mine import *", "hw/mine.py": RIGHT.encode()})
    receipts = [served.s1.submit(BACKWARDS), served.s1.submit(RIGHT)]
    assert [each["attempt"] for each in receipts] == [1, 2]
    page = served.s2.post("/exercises/returns/hand-in", file=("a.ipynb", notebook.encode()))["next"]
    served.s3.submit(helped)
    assert served.s1.get(f"/receipts/{receipts[0]['id']}/files/0") == BACKWARDS
    assert served.s2.get(f"{page}/files/1") == notebook
    served.settle()
    assert office.marks() == {"s1": 10, "s2": 7, "s3": 10}


def test_what_cannot_be_used_is_refused_with_a_reason_and_not_recorded(served, office):
    twins = zipped({"returns.py": RIGHT.encode(), "returns_final.py": UNNAMED.encode()})
    reasons = {b"": "empty", b"%PDF-1.7": "PDF", twins: "differ", b"PK\x03\x04junk": "Nothing was"}
    for body, reason in (reasons | {b"#" * 2**21: "1 MB"}).items():
        assert reason in served.s1.submit(body, status=400)["error"]
    assert "10 MB" in served.s1.submit(b"#" * 11 * 2**20, status=413)["error"]
    assert "handed in</a>" not in served.s1.get("/")


def test_too_many_hand_ins_are_refused_for_that_student_alone(served):
    headers = {"Authorization": f"Bearer {token(served.links['s1'])}"}
    path = "/api/exercises/returns/submissions"
    sent = (served.s1.client.post(path, headers=headers) for _ in range(200))
    refusal = next(each for each in sent if each.status_code == 429)
    assert "60 hand-ins a minute" in refusal.json["error"] and refusal.headers["Retry-After"]
    served.s2.submit(RIGHT)


def test_before_release_the_pages_are_the_same_whatever_the_hidden_tests_say(served, office):
    number = served.s1.submit(RIGHT)["id"]

    def pages():
        paths = ("/", "/exercises/returns/", f"/receipts/{number}")
        texts = [*map(served.s1.get, paths), served.s1.get("/feedback?assignment=hw1", 404)]
        return [re.sub('csrf-token" content=".*?"', "", each) for each in texts]

    served.settle()
    graded = pages()
    office.sql("UPDATE results SET score = 0, body = json_set(body, '$.parts', json('[]'))")
    assert pages() == graded
    office.sql("DELETE FROM results")
    assert pages() == graded
    served.s1.post("/appeals", 404, part="returns\treturns_to_go", message="Why?")


def test_release_shows_marks_and_closes_hand_ins_but_waits_for_an_extension(served):
    served.s1.submit(BACKWARDS)
    served.tom.post("/staff/rulings/extend", student="s2", name="hw1", value="2099-02-01T12:00")
    served.ida.post("/staff/assignment/release?assignment=hw1")
    served.settle()
    assert "<b>7</b> / 10" in served.s1.get("/")
    assert "returns_to_go" in served.s1.get("/feedback?assignment=hw1")
    assert "closed" in served.s1.submit(RIGHT, status=403)["error"]
    served.s2.submit(RIGHT)
    served.s2.get("/feedback?assignment=hw1", 404)

    appeal = {"part": "returns\treturns_to_go", "message": MARKUP}
    served.s1.post("/appeals", **appeal)
    served.s1.post("/appeals", 403, **appeal)
    assert "window.ran" in (page := served.tom.get("/staff/appeals")) and MARKUP not in page
    served.tom.post("/staff/appeals/1", answer="You are right.", score="9")
    served.tia.post("/staff/appeals/1", 409, answer="No.")
    assert "You are right." in served.s1.get("/feedback?assignment=hw1")
    assert "<b>9</b> / 10" in served.s1.get("/")


def test_instant_marks_need_a_limit_which_the_same_work_does_not_use_up(served, office):
    assert "limit the attempts" in office.refusal("assign", "hw1", "--marks", "instant")
    office.run("assign", "hw1", "--marks", "instant", "--attempts", 2)
    for source in (UNNAMED, UNNAMED, BACKWARDS):
        served.s1.submit(source)
    assert "all 2" in served.s1.submit(RIGHT, status=403)["error"]
    served.settle()
    assert "<b>7</b> / 10" in served.s1.get("/")


def test_a_hand_in_is_dated_by_its_arrival(served, office):
    office.run("assign", "hw1", "--due", "2020-01-01", "--penalty", 50, "--per", "once")
    in_time = str(time.mktime((2019, 12, 31, 0, 0, 0, 0, 0, 0)))
    assert "late" in served.s1.submit(RIGHT)["late"]
    served.s2.client.environ_base[f"HTTP_{ARRIVED}"] = in_time
    assert served.s2.submit(RIGHT)["late"] == ""
    assert office.marks() == {"s1": 5, "s2": 10, "s3": "missing"}
