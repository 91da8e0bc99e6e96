"""A term's work for staff, through the routes."""

import io
import re
import zipfile
from contextlib import closing

import pytest

from grader.core.files import zipped
from grader.service.site import Site
from grader.web.app import create_app
from tests.office import BACKWARDS, RETURNS, RIGHT, UNNAMED
from tests.web.visitors import URL, Visitor, everyones_links, until

HW1 = {"exercise": "returns", "points returns": "10", "zone": "Asia/Shanghai"}
SHEET = "/staff/marking/sheet?assignment=hw1&id="


def test_a_roster_gives_links_only_to_those_without_one(served):
    served.ida.post("/staff/uploads/roster", file=("新.csv", "学号,姓名\ns4,李四\n".encode("gbk")))
    _, row = served.ida.post("/staff/links/class").decode("utf-8-sig").splitlines()
    assert "李四" in Visitor(served.app, row.split(",")[2]).get("/")
    said = served.ida.post("/staff/links", name="Tom", role="instructor")["message"]
    served.tom.get("/staff", 401)
    Visitor(served.app, said.split()[-1]).get("/staff/people")
    served.ida.post("/staff/links/revoke", 400, name="Ida", role="instructor")


def test_the_form_defines_and_amends_an_assignment(served, office):
    path = "/staff/assignment?assignment=hw1"
    fields = HW1 | {
        "due": "2099-03-01T23:59",
        "penalty": "10",
        "by_hand": "report.style=4\nessay=6",
    }
    served.ida.post(path, **fields)
    listed = office.run("assign", "hw1").stdout
    assert "20 points" in listed and "Due 2099-03-01 23:59 Asia/Shanghai" in listed
    assert 'value="2099-03-01T23:59"' in served.ida.get(path)
    served.ida.post(path, **fields | {"by_hand": "essay=6"})
    assert "(returns 10, essay 6)" in office.run("assign", "hw1").stdout
    served.ida.post("/staff/assignment", 409, name="HW1", **HW1)
    assert "already in hw1" in served.ida.post("/staff/assignment", 400, name="hw3", **HW1)["error"]


def test_a_download_is_graded_and_its_case_settled_side_by_side(served, office):
    files = {"s1/returns.py": RIGHT, "s2/returns.py": UNNAMED, "s2/returns_final.py": RIGHT}
    download = zipped({name: text.encode() for name, text in files.items()})
    served.ida.post("/staff/uploads/download", file=("week 1.zip", download), assignment="hw1")
    served.settle()
    assert "Done" in served.ida.get("/staff/run")
    path = f"/staff/cases/{office.only_case()['id']}"
    assert path in served.tom.get("/staff/marks")
    page = served.tom.get(path)
    assert page.count('class="python"') == 2 and "<mark>    return 77" in page
    served.tom.post(path, file="2")
    served.settle()
    assert office.marks() == {"s1": 10, "s2": 10, "s3": "missing"}
    assert "by Tom" in served.tom.get("/staff/cases")


def test_rulings_are_signed_and_reach_the_sheets(served):
    served.s1.submit(BACKWARDS)
    rule = {"student": "s1", "name": "returns", "reason": "fair"}
    assert "0 to 10" in served.tom.post("/staff/rulings/override", 400, value="11", **rule)["error"]
    served.tom.post("/staff/rulings/override", value="8.5", **rule)
    served.tom.post("/staff/rulings/excuse", student="s2", name="hw1")
    assert "Tom · <time" in served.ida.get("/staff/student?id=s1")
    rows = served.tom.post("/staff/sheets", format="csv", assignment="hw1").decode().splitlines()
    assert ",8.5," in rows[1] and "excused" in rows[2]
    sheet = ("lms.csv", b"id,name,hw1\ns1,Ann Aiko,\n")
    assert b"Ann Aiko,8.5" in served.tom.post("/staff/sheets", file=sheet, assignment="hw1")


@pytest.mark.full
def test_the_feedback_and_the_pages_can_be_downloaded(served):
    served.s1.submit(BACKWARDS)
    served.settle()
    for form in ("html", "xlsx"):
        sent = served.tom.post("/staff/sheets", format=form, assignment="hw1")
        assert zipfile.ZipFile(io.BytesIO(sent)).namelist()


def test_two_markers_get_different_students_and_cannot_overwrite_each_other(served, office):
    office.run("assign", "hw1", "--by-hand", "report.style=4", "--by-hand", "report.results=6")
    groups = ("groups.csv", b"student,group\ns2,Owls\ns3,Owls\n")
    served.ida.post("/staff/assignment/groups?assignment=hw1", file=groups)
    for student in (served.s1, served.s3):
        student.submit(RIGHT)
        student.post("/documents", name="hw1.report", file=("report.txt", b"My findings."))
    assert "<h1>Ann Aiko" in served.tom.get("/staff/marking/next?assignment=hw1")
    assert "<h1>Owls" in (page := served.tia.get("/staff/marking/next?assignment=hw1"))
    assert "My findings." in page
    scores = {"score hw1.report.style": "3", "score hw1.report.results": "6"}
    served.tia.post(f"{SHEET}s2", **scores)
    assert "Tia marked this" in served.tom.post(f"{SHEET}s2", 409, **scores)["error"]
    seen = re.search('name="seen" value="(.*?)"', served.tom.get(f"{SHEET}s2"))[1]
    served.tom.post(f"{SHEET}s2", seen=seen, **scores | {"score hw1.report.style": "4"})
    assert office.totals("-a", "hw1") == {"s1": "review", "s2": (20, 20), "s3": (20, 20)}


def test_viewing_as_a_student_changes_nothing_of_theirs(served):
    served.s1.post("/exercises/returns/draft", source="their draft")
    served.tom.post("/staff/view-as", student="Ann Aiko")
    assert "their draft" in served.tom.get("/exercises/returns/")
    served.tom.get("/exercises/bayes_diagnosis/", 404)
    for path in (
        "/exercises/returns/draft",
        "/exercises/returns/hand-in",
        "/appeals",
        "/documents",
    ):
        served.tom.post(path, 403, source=RIGHT, revision=1)


@pytest.mark.full
def test_a_regrade_is_previewed_and_then_run(office, own_course):
    links = everyones_links(office)
    with closing(Site(office.gradebook, own_course, jobs=1)) as site:
        ida, ann = (Visitor(create_app(site, URL), links[each]) for each in ("Ida", "s1"))
        ann.submit(UNNAMED)
        until(lambda: not len(site.grading))
        (own_course / RETURNS.solution.relative_to(RETURNS.root)).write_text(RIGHT + "\n# edited\n")
        manifest = own_course / "exercises" / "returns" / "exercise.toml"
        manifest.write_text(manifest.read_text().replace("points = 3", "points = 1"))
        for fields, said in (({}, "1 raw score would move"), ({"apply": "1"}, "1 raw score moved")):
            assert office.marks()["s1"] == 7
            ida.post("/staff/regrade", **fields)
            until(lambda: site.runs.latest.is_done)
            assert said in ida.get("/staff/run")
        assert office.marks()["s1"] < 7
