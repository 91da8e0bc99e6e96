"""Marking by hand with the rubric, one student after another."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.gradebook import students
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.policy import Assignment
from grader.report.student_page import shown_result
from grader.service import hand_marking
from grader.service.refusals import Absent
from grader.web.context import book, done, field, number_field, person, site
from grader.web.documents import files_of, is_pdf, text_of
from grader.web.staff import page, work_of

routes = Blueprint("marking", __name__, url_prefix="/staff/marking")


def _assignment() -> Assignment:
    found = find_assignment(book(), request.args.get("assignment", ""))
    if not found.rubrics:
        raise Absent(f"{found.name} has nothing to mark by hand.")
    return found


@routes.get("")
def piles() -> str:
    found = [(e, hand_marking.pile(book(), e)) for e in assignments(book()) if e.rubrics]
    return page("piles.html", piles=found)


@routes.get("/next")
def next_student() -> ResponseReturnValue:
    assignment, claims, marker = _assignment(), site().claims, person().id
    pile = hand_marking.pile(book(), assignment)
    with claims.lock:
        taken = claims.of_others(marker, assignment.name)
        student = pile.next_unmarked(request.args.get("after", ""), taken)
        claims.take(marker, assignment.name, student or "")
    if not student:
        return redirect(url_for(".piles"))
    return redirect(url_for(".sheet", assignment=assignment.name, id=student))


@routes.get("/sheet")
def sheet() -> str:
    assignment, work = _assignment(), work_of(request.args.get("id", ""))
    site().claims.take(person().id, assignment.name, work.student)
    given = hand_marking.marks_given(book(), assignment, work.student)
    latest = [work.attempts[name][-1] for name in assignment.worth if name in work.attempts]
    documents = {each.work: each for each in latest if each.exercise in assignment.rubrics}
    code = [each for each in latest if each.exercise not in assignment.rubrics]
    return page(
        "marking.html",
        assignment=assignment,
        who=book().student(work.student),
        group=students.teammates(book(), work.student, next(iter(assignment.rubrics)))[0],
        pile=hand_marking.pile(book(), assignment),
        rubric=hand_marking.rubric(assignment),
        given=given,
        seen=hand_marking.last_change(given),
        other=site().claims.of_others(person().id, assignment.name).get(work.student),
        documents=[
            (each.id, place, name, is_pdf(data), text_of(name, data))
            for each in documents.values()
            for place, (name, data) in enumerate(files_of(each))
        ],
        listings=[
            listing
            for each in code
            for listing in shown_result(each.exercise, book().submission(each.work), None)[1]
        ],
    )


@routes.post("/sheet")
def save() -> Response:
    assignment, who = _assignment(), book().student(request.args.get("id", "")).id
    typed = {name: number_field(f"score {name}", float) for name in hand_marking.rubric(assignment)}
    scores = {name: score for name, score in typed.items() if score is not None}
    by, comment = person().id, field("comment")
    hand_marking.save_marks(book(), assignment, who, scores, comment, by, field("seen"))
    following = url_for(".next_student", assignment=assignment.name, after=who)
    return done(f"Saved the marks of {who}.", following)
