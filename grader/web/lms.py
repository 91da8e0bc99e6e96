"""The instructor's page for the LMS: setting it up, its members, and the marks sent to it."""

import dataclasses
from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import get_args

from flask import Blueprint, Response, current_app, request

from grader.gradebook import lti
from grader.gradebook.assignments import find_assignment
from grader.integrations.lti import grades, registration
from grader.integrations.lti.registration import Platform
from grader.service import access
from grader.web.context import book, done, field, site
from grader.web.lti import addresses
from grader.web.staff import page

routes = Blueprint("instructor_lms", __name__, url_prefix="/staff/lms")
STATES = get_args(grades.State)


@routes.get("")
def overview() -> str:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for cell in grades.all_cells(site(), book()):
        counts[cell.assignment][cell.state] += 1
    members = sorted(lti.members(book()).values(), key=lambda each: each.joined, reverse=True)
    matched, pause = {each.student for each in members}, lti.setting(book(), "pause")
    return page(
        "lms.html",
        addresses=addresses(),
        public_key=registration.public_key(book()),
        platform=registration.registered(book()),
        services=lti.setting(book(), "services"),
        roster=lti.setting(book(), "roster"),
        columns=set(lti.setting(book(), "columns").values()),
        pause=pause,
        resumes=datetime.fromtimestamp(pause.get("until", 0), UTC),
        counts=counts,
        states=STATES,
        joined=[each for each in members if not each.departed],
        left=[each for each in members if each.departed],
        unmatched=[each for each in access.class_list(book()) if each.id not in matched],
    )


@routes.get("/marks")
def marks() -> str:
    name = find_assignment(book(), request.args.get("assignment", "")).name
    cells = [each for each in grades.all_cells(site(), book()) if each.assignment == name]
    cells.sort(key=lambda each: (STATES.index(each.state), each.member.student))
    return page("lms_marks.html", name=name, cells=cells)


@routes.post("")
def register() -> Response:
    fields = {each.name: field(each.name) for each in dataclasses.fields(Platform)}
    with site().writing() as shared, shared.transaction():
        registration.register(shared, None if field("disconnect") else Platform(**fields))
    current_app.extensions["lti sync"].hurry()
    return done("The LMS is disconnected." if field("disconnect") else "Saved.")


@routes.post("/sync")
def hurry() -> Response:
    current_app.extensions["lti sync"].hurry()
    return done("The server is asking the LMS now. Reload this page in a moment.")
