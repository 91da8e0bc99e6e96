"""Every route, as a stranger, a student, another student, a TA and the instructor."""

import re

import pytest

from grader.core.files import zipped
from tests.office import BACKWARDS, RIGHT, UNNAMED
from tests.web.visitors import Visitor, token

EVERYONE = {"stranger", "s1", "s2", "tom", "ida"}
STUDENTS, OWNER, STAFF, INSTRUCTOR = {"s1", "s2"}, {"s1"}, {"tom", "ida"}, {"ida"}
SECRET = "# only s1 wrote this"
# Endpoint -> a request for it, and who may make it. What has an owner is s1's.
ROUTES = {
    "assets.own_file": ("GET /assets/base.css", EVERYONE),
    "assets.editor_file": ("GET /editor/vs/loader.js", EVERYONE),
    "gate.join": ("GET /join", EVERYONE),
    "gate.sign_in": ("POST /join", set()),  # with no link in it
    "api.submit": ("POST /api/exercises/returns/submissions", STUDENTS),
    "student.home": ("GET /", STUDENTS | STAFF),  # staff are sent on to their own pages
    "student.exercise": ("GET /exercises/returns/", STUDENTS),
    "student.picture": ("GET /exercises/returns/test_public.py", set()),
    "student.save_draft": ("POST /exercises/returns/draft", STUDENTS),
    "student.run": ("POST /exercises/returns/run/check", STUDENTS),
    "student.hand_in": ("POST /exercises/returns/hand-in", STUDENTS),
    "student.hand_in_documents": ("POST /documents", STUDENTS),
    "student.receipt": ("GET /receipts/{attempt}", OWNER),
    "student.receipt_file": ("GET /receipts/{attempt}/files/0", OWNER),
    "student.feedback": ("GET /feedback?assignment=hw1", STUDENTS),
    "student.appeal": ("POST /appeals", STUDENTS),
    "staff.live": ("GET /staff", STAFF),
    "staff.marks": ("GET /staff/marks", STAFF),
    "staff.student": ("GET /staff/student?id=s1", STAFF),
    "staff.attempt": ("GET /staff/attempts/{attempt}?id=s1", STAFF),
    "staff.attempt_file": ("GET /staff/attempts/{attempt}/files/0?id=s1", STAFF),
    "staff.rule": ("POST /staff/rulings/override", STAFF),
    "staff.view_as": ("POST /staff/view-as", STAFF),
    "staff.cases": ("GET /staff/cases", STAFF),
    "staff.case": ("GET /staff/cases/{case}", STAFF),
    "staff.settle": ("POST /staff/cases/{case}", STAFF),
    "staff.run": ("GET /staff/run", STAFF),
    "staff.appeals": ("GET /staff/appeals", STAFF),
    "staff.answer": ("POST /staff/appeals/1", STAFF),
    "staff.sheets": ("GET /staff/sheets", STAFF),
    "staff.write_sheet": ("POST /staff/sheets", STAFF),
    "marking.piles": ("GET /staff/marking", STAFF),
    "marking.next_student": ("GET /staff/marking/next?assignment=hw1", STAFF),
    "marking.sheet": ("GET /staff/marking/sheet?assignment=hw1&id=s1", STAFF),
    "marking.save": ("POST /staff/marking/sheet?assignment=hw1&id=s1", STAFF),
    "instructor.assignments": ("GET /staff/assignments", INSTRUCTOR),
    "instructor.assignment": ("GET /staff/assignment?assignment=hw1", INSTRUCTOR),
    "instructor.define": ("POST /staff/assignment", INSTRUCTOR),
    "instructor.amend": ("POST /staff/assignment/groups?assignment=hw1", INSTRUCTOR),
    "instructor.set_drop_lowest": ("POST /staff/drop-lowest", INSTRUCTOR),
    "instructor.regrade": ("POST /staff/regrade", INSTRUCTOR),
    "instructor.uploads": ("GET /staff/uploads", INSTRUCTOR),
    "instructor.enrol": ("POST /staff/uploads/roster", INSTRUCTOR),
    "instructor.grade": ("POST /staff/uploads/download", INSTRUCTOR),
    "instructor.import_table": ("POST /staff/uploads/table", INSTRUCTOR),
    "instructor.people": ("GET /staff/people", INSTRUCTOR),
    "instructor.issue_link": ("POST /staff/links", INSTRUCTOR),
    "instructor.issue_class_links": ("POST /staff/links/class", INSTRUCTOR),
    "instructor.revoke": ("POST /staff/links/revoke", INSTRUCTOR),
    "instructor.drop": ("POST /staff/drop", INSTRUCTOR),
    "instructor_lms.overview": ("GET /staff/lms", INSTRUCTOR),
    "instructor_lms.marks": ("GET /staff/lms/marks?assignment=hw1", INSTRUCTOR),
    "instructor_lms.register": ("POST /staff/lms", INSTRUCTOR),
    "instructor_lms.hurry": ("POST /staff/lms/sync", INSTRUCTOR),
    "lti.keys": ("GET /lti/keys", EVERYONE),
    "lti.login": ("GET /lti/login", EVERYONE),
    "lti.launch": ("POST /lti/launch", set()),  # with no signed message in it
    "gate.sign_out": ("POST /leave", EVERYONE),  # last
}
FIELDS = {"/documents": {"name": "hw1.report"}, "/appeals": {"part": "returns\tbest_sequence"}}


def test_every_route_admits_only_whom_it_should(served, office):
    assert {rule.endpoint for rule in served.app.url_map.iter_rules()} == ROUTES.keys()
    office.grade({"s3": RIGHT, "s3/returns_final.py": UNNAMED}, "-e", "returns")
    office.run("assign", "hw1", "--by-hand", "report=5", "--marks", "instant", "--attempts", 9)
    served.s2.submit(RIGHT)
    names = {
        "attempt": served.s1.submit(BACKWARDS + SECRET)["id"],
        "case": office.only_case()["id"],
    }
    served.s1.post("/exercises/returns/draft", source=SECRET)
    served.settle()
    served.s1.post("/appeals", part="returns\treturns_to_go", message=SECRET)
    served.stranger = Visitor(served.app)

    for endpoint, (request, allowed) in ROUTES.items():
        method, path = request.format(**names).split()
        assert served.app.url_map.bind("").match(path.partition("?")[0], method)[0] == endpoint
        for name in sorted(EVERYONE):
            visitor = getattr(served, name)
            headers = {"X-CSRFToken": visitor.csrf}
            if visitor.link and endpoint == "api.submit":
                headers["Authorization"] = f"Bearer {token(visitor.link)}"
            response = visitor.client.open(
                path, method=method, headers=headers, data=FIELDS.get(path)
            )
            status, where = response.status_code, (name, request, response.text[-300:])
            if name not in allowed:
                assert status in ((401,) if name == "stranger" else (401, 403, 404)), where
            else:  # a form with nothing in it is refused, but only after its sender is let in
                assert status in ((200, 302) if method == "GET" else (200, 202, 400, 409)), where
            if name in ("stranger", "s2") and not endpoint.startswith("assets"):
                assert not re.search(f"{SECRET}|Ann Aiko|张三|Ida|Tom", response.text), where
            assert "script-src 'self';" in response.headers["Content-Security-Policy"]
            assert response.headers["Referrer-Policy"] == "no-referrer"
            response.close()
            served.settle()


def test_every_form_needs_the_token_of_its_page(served):
    for endpoint, (request, allowed) in ROUTES.items():
        method, path = request.format(attempt=1, case="x").split()
        if method == "POST" and endpoint not in ("api.submit", "lti.launch"):
            visitor = served.s1 if "s1" in allowed else served.ida
            assert "out of date" in visitor.client.post(path).json["error"], request


def test_the_api_takes_no_cookie_and_no_wrong_token(served):
    path = "/api/exercises/returns/submissions"
    assert served.s1.client.post(path, data=RIGHT).status_code == 401
    for sent in ("Bearer", "Bearer nonsense", "Bearer a=b", f"Basic {token(served.links['s1'])}"):
        response = served.s1.client.post(path, data=RIGHT, headers={"Authorization": sent})
        assert response.status_code == 401


def test_an_exercise_that_is_not_open_is_like_one_that_does_not_exist(served):
    assert "hw2" not in served.s1.get("/")
    for name in ("bayes_diagnosis", "kmeans", "nonsense"):
        assert "not open yet" in served.s1.get(f"/exercises/{name}/", 404)
        served.s1.submit(RIGHT, name, 404)
        for action in ("draft", "run/check", "run/lines", "run/plot", "hand-in"):
            served.s1.post(f"/exercises/{name}/{action}", 404, source=RIGHT)
    served.s1.submit(zipped({"bayes_diagnosis.py": b"def joint(): pass"}), "returns", 400)


@pytest.mark.parametrize(
    "words", [("links", "--revoke", "--student", "s1"), ("excuse", "s1", "--dropped")]
)
def test_revoking_a_link_ends_its_sessions_at_once(served, office, words):
    office.run(*words)
    served.s1.get("/", 401)
    served.s1.submit(RIGHT, status=401)
    served.s2.get("/")


def test_a_backup_holds_nothing_to_sign_in_with(served, office):
    office.run("backup", office.folder / "copy")
    stored = (office.folder / "copy").read_bytes()
    assert b"Ann Aiko" in stored and served.app.secret_key not in stored
    assert not any(token(link).encode() in stored for link in served.links.values())
