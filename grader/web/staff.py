"""Pages for all staff: the class, each student, rulings, cases, appeals and sheets."""

import io
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, abort, render_template, request, send_file, session, url_for

from grader.gradebook import appeals as stored_appeals
from grader.gradebook import cases as stored_cases
from grader.gradebook import rulings
from grader.gradebook.assignments import assignments
from grader.gradebook.attempts import RecordedAttempt
from grader.gradebook.marks import StudentMarks, result_of
from grader.gradebook.purposes import Purposes
from grader.report.overview import Overview
from grader.report.student_page import Listing, shown_result
from grader.service import access, staff_work
from grader.service.coursework import Coursework, open_assignments
from grader.service.hand_ins import receipt_of
from grader.service.live import activity
from grader.service.refusals import Refusal
from grader.web.context import book, done, field, number_field, person, site, upload
from grader.web.documents import files_of, send_attempt_file

routes = Blueprint("staff", __name__, url_prefix="/staff")


class Line(NamedTuple):
    """A student on the class page."""

    row: StudentMarks
    link: str


def waiting() -> dict[str, int]:
    """For the badges in the menu."""
    cases = stored_cases.open_cases(book())
    return {"staff.cases": len(cases), "staff.appeals": stored_appeals.count_open(book())}


def chosen_assignment() -> str:
    """The one asked for, else the next that is due. Empty means everything."""
    if "assignment" in request.args:
        return request.args["assignment"]
    present = datetime.now(UTC)
    opened = open_assignments(site(), Purposes(book()), present)
    coming = [each for each in opened if each.due and each.due > present]
    return (coming or opened[::-1])[0].name if opened else ""


def page(template: str, **fields: Any) -> str:
    return render_template(template, assignments=assignments(book()), **fields)


def work_of(student: str) -> Coursework:
    return Coursework(site(), book(), book().student(student).id, datetime.now(UTC))


@routes.get("")
def live() -> str:
    chosen, people = chosen_assignment(), access.class_list(book())
    names = [e for each in assignments(book()) if chosen in ("", each.name) for e in each.worth]
    exercises = [
        site().course.exercise(e) for e in names or book().exercises() if e in site().course.ids
    ]
    activities = [activity(book(), each, people) for each in exercises]
    queued = len(site().grading)
    return page("live.html", chosen=chosen, people=people, activities=activities, queued=queued)


@routes.get("/marks")
def marks() -> str:
    chosen, overview, lines = chosen_assignment(), Overview(), []
    site().register(book(), chosen)
    start = url_for(".student")
    with book().transaction("DEFERRED"):
        sheet = site().mark_sheet(book(), chosen)
        for row in sheet:
            overview.add(row, [result_of(book(), mark) for mark in row.marks])
            slim = replace(row, marks=[replace(mark, attempt=None) for mark in row.marks])
            lines.append(Line(slim, f"{start}?id={quote(row.student.id, safe='')}"))
    place = {each.row.student.id: number for number, each in enumerate(lines)}
    fields = {"sheet": sheet, "overview": overview, "lines": lines, "place": place}
    return page("marks.html", chosen=chosen, similar=None, **fields)


@routes.get("/student")
def student() -> str:
    work = work_of(request.args.get("id", ""))
    for each in work.standings:
        site().register(book(), each.assignment.name)
    names = [
        name for each in work.standings if each.assignment.name for name in each.assignment.worth
    ]
    names = [*book().exercises(), *names]
    sheet = site().mark_sheet(
        book(), None, exercises=names, students=[work.student], asked_only=True
    )
    return page(
        "record.html",
        row=sheet.row(book().student(work.student)),
        receipts={
            name: [receipt_of(work, e) for e in found] for name, found in work.attempts.items()
        },
        history=rulings.history(book(), work.student),
        has_left=work.student in sheet.left,
    )


def _attempt(number: int) -> tuple[Coursework, RecordedAttempt]:
    work = work_of(request.args.get("id", ""))
    return work, work.attempt(number)


@routes.get("/attempts/<int:number>")
def attempt(number: int) -> str:
    work, found = _attempt(number)
    parts, listings = None, list[Listing]()
    if found.exercise in book().exercises():
        result = book().result_json(found.result) if found.result else None
        parts, listings = shown_result(found.exercise, book().submission(found.work), result)
    shown = {"parts": parts, "listings": listings, "files": files_of(found), "score": found.score}
    who = book().student(work.student)
    return page("attempt.html", who=who, receipt=receipt_of(work, found), **shown)


@routes.get("/attempts/<int:number>/files/<int:place>")
def attempt_file(number: int, place: int) -> Response:
    return send_attempt_file(_attempt(number)[1], place)


@routes.post("/rulings/<any(extend, excuse, override, bonus):kind>")
def rule(kind: str) -> Response:
    who, name, reason, undo = field("student"), field("name"), field("reason"), bool(field("undo"))
    if kind != "excuse" and not undo and not field("value"):
        raise Refusal("Fill in the time or the score.")
    with site().classroom(person().id) as room:
        if kind == "extend":
            room.extend(who, name, None if undo else field("value"), reason)
        elif kind == "excuse":
            room.excuse(who, name, reason, undo)
        else:
            score = None if undo else number_field("value", float)
            give = room.override if kind == "override" else room.bonus
            give(who, name, score, reason, field("comment"))
    return done("Withdrawn." if undo else "Saved.")


@routes.post("/view-as")
def view_as() -> Response:
    if not field("student"):
        session.pop("viewing", None)
        return done("", url_for(".live"))
    session["viewing"] = book().student(field("student")).id
    return done("", url_for("student.home"))


@routes.get("/cases")
def cases() -> str:
    opened, settled = stored_cases.open_cases(book()), stored_cases.settled_cases(book())
    return page("cases.html", opened=opened, settled=settled)


@routes.get("/cases/<case>")
def case(case: str) -> str:
    opened = stored_cases.find_case(book(), case)
    files = staff_work.case_files(book(), opened)
    return page("case.html", opened=opened, files=files, exercises=site().course.ids)


@routes.post("/cases/<case>")
def settle(case: str) -> Response:
    copy = request.files.get("copy")
    decision: dict[str, Any] = {"ignore": bool(field("ignore")), "undo": bool(field("undo"))}
    if not any(decision.values()):
        decision["student"] = [each.strip() for each in field("student").split(",") if each.strip()]
        decision |= {"exercise": field("exercise") or None, "file": number_field("file", int)}
        decision["copy"] = (
            copy and staff_work.keep_upload(site(), copy.filename or "", copy.stream)
        ) or None
    staff_work.settle(site(), person().id, case, **decision)
    return done("", url_for(".run"))


@routes.get("/run")
def run() -> str:
    return page("run.html", run=site().runs.latest)


@routes.get("/appeals")
def appeals() -> str:
    names = {each.id: each.name for each in book().students()}
    return page(
        "appeals.html",
        appeals=stored_appeals.appeals(book()),
        names=names,
        known=rulings.components(book()),
    )


@routes.post("/appeals/<int:number>")
def answer(number: int) -> Response:
    score = number_field("score", float)
    staff_work.answer_appeal(site(), person().id, number, field("answer"), score)
    return done("The answer is sent.")


@routes.get("/sheets")
def sheets() -> str:
    return page("sheets.html", chosen=chosen_assignment())


@routes.post("/sheets")
def write_sheet() -> Response:
    form, lms = field("format") or None, {}
    if form and form not in staff_work.SHEETS:
        abort(400)
    scope = {
        "assignment": field("assignment") or None,
        "missing_as_zero": bool(field("missing_as_zero")),
    }
    site().register(book(), field("assignment"))
    with tempfile.TemporaryDirectory() as scratch:
        if not form:
            given = staff_work.save_upload(Path(scratch), upload().filename or "", upload().stream)
            lms = {"lms_sheet": given, "column": field("column") or None}
        path, said = staff_work.write_sheet(site(), Path(scratch), form, scope, **lms)
        return attachment(path.name, path.read_bytes(), "\n".join(said))


def attachment(name: str, data: bytes, remarks: str = "") -> Response:
    """The page's script saves the file, and shows the remarks."""
    response = send_file(io.BytesIO(data), as_attachment=True, download_name=name)
    response.headers["Gradebox-File"] = urlencode({"name": name, "remarks": remarks[:300]})
    return response
