"""What only an instructor may do: policy, release, regrades, uploads, links and roles."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from flask import Blueprint, Response, current_app, jsonify, request, url_for

from grader.gradebook import links, students
from grader.gradebook.assignments import assignments as stored_assignments
from grader.gradebook.assignments import drop_lowest, find_assignment
from grader.gradebook.links import Person
from grader.gradebook.policy import TIMES, Assignment
from grader.report.formatting import count
from grader.service import access, hand_marking, staff_work
from grader.service.refusals import Conflict, Refusal
from grader.web.context import book, done, field, number_field, person, site, upload
from grader.web.staff import attachment, page

routes = Blueprint("instructor", __name__, url_prefix="/staff")


@contextmanager
def uploaded_table() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield staff_work.save_upload(Path(folder), upload().filename or "", upload().stream)


@routes.get("/assignments")
def assignments() -> str:
    return page("assignments.html", drop_lowest=drop_lowest(book()))


@routes.get("/assignment")
def assignment() -> str:
    name = request.args.get("assignment")
    found = find_assignment(book(), name) if name else Assignment("")
    local = {
        key: when.astimezone(ZoneInfo(found.zone)) for key in TIMES if (when := getattr(found, key))
    }
    others = [each for each in stored_assignments(book()) if each.name != found.name]
    return page(
        "assignment.html",
        assignment=found,
        course=site().course,
        taken={name: each.name for each in others for name in each.worth},
        times={key: f"{when:%Y-%m-%dT%H:%M}" for key, when in local.items()},
        zones=sorted(available_timezones()),
        rubric={found.short_name(key): n for key, n in hand_marking.rubric(found).items()},
        groups=students.facts(book(), f"group for {next(iter(found.worth), '')}"),
    )


@routes.post("/assignment")
def define() -> Response:
    name = request.args.get("assignment") or field("name")
    taken = {each.name.casefold() for each in stored_assignments(book())}
    if not request.args.get("assignment") and name.casefold() in taken:
        raise Conflict(f"There is an assignment called {name} already. Choose another name.")
    shares = {
        each: f"{each}={field(f'points {each}')}" for each in request.form.getlist("exercise")
    }
    extra = request.form.getlist("extra")
    policy: dict[str, Any] = {
        **{key: field(key) or "none" for key in TIMES},
        **{key: field(key) or None for key in ("zone", "per", "counts", "marks")},
        **{key: max(0, number_field(key, int) or 0) for key in ("grace_minutes", "attempts")},
        "penalty": number_field("penalty", float) or 0.0,
        "weight": number_field("weight", float),
        "droppable": not field("never_drop"),
        "extra_credit": [text for each, text in shares.items() if each in extra],
    }
    required = [text for each, text in shares.items() if each not in extra]
    by_hand = [line for line in field("by_hand").splitlines() if line.strip()]
    staff_work.define(site(), name, required, by_hand, **policy)
    return done(f"Saved {name}.", url_for(".assignments"))


@routes.post("/assignment/<any(release, hold, remove, groups):action>")
def amend(action: str) -> Response:
    name = find_assignment(book(), request.args.get("assignment", "")).name
    if action == "groups":
        if field("undo"):
            access.set_groups(book(), name, None)
            return done(f"From now on, each student hands in {name} alone.")
        with uploaded_table() as table:
            groups = access.set_groups(book(), name, table)
        return done(f"{name} has {count(len(set(groups.values())), 'group')}.")
    if action == "release":
        staff_work.release(site(), person().id, name)
        return done(f"The marks of {name} are released.")
    with site().classroom(person().id) as room:
        if action == "remove":
            room.unassign(name)
            return done(f"Removed {name}. Its hand-ins and results stay.", url_for(".assignments"))
        room.assign(name, marks="held")
    return done(f"The marks of {name} are held back.")


@routes.post("/drop-lowest")
def set_drop_lowest() -> Response:
    with site().classroom(person().id) as room:
        room.drop_lowest(number_field("count", int) or 0)
    return done("Saved.")


@routes.post("/regrade")
def regrade() -> Response:
    site().register(book(), field("assignment"))
    staff_work.regrade(site(), person().id, field("assignment") or None, not field("apply"))
    return done("", url_for("staff.run"))


@routes.get("/uploads")
def uploads() -> str:
    return page("uploads.html")


@routes.post("/uploads/roster")
def enrol() -> Response:
    with uploaded_table() as table:
        enrolled = access.enrol(book(), table)
    return done(f"The roster has {count(enrolled, 'student')}.", url_for(".people"))


@routes.post("/uploads/download")
def grade() -> Response:
    download, sheet = (
        staff_work.keep_upload(site(), each.filename or "", each.stream) if each else None
        for each in (upload(), request.files.get("roster"))
    )
    assert download
    staff_work.grade(site(), person().id, download, field("assignment") or None, sheet)
    return done("", url_for("staff.run"))


@routes.post("/uploads/table")
def import_table() -> Response:
    with uploaded_table() as table, site().classroom(person().id) as room:
        counts, unused = room.import_table(table, field("assignment") or None, field("reason"))
    said = f"Imported {', '.join(count(n, kind) for kind, n in counts.items()) or 'nothing'}."
    return done(f"{said} These columns were not used: {', '.join(unused)}." if unused else said)


@routes.get("/people")
def people() -> str:
    everyone, linked = access.class_list(book()), links.linked_students(book())
    unlinked = sum(each.id not in linked for each in everyone)
    return page("people.html", staff=links.staff(book()), students=everyone, unlinked=unlinked)


def _named_person() -> Person:
    if field("student"):
        return access.student_called(book(), field("student"))
    named = access.staff_member(field("name"), field("role"))
    if named.id == person().id:
        raise Refusal("You cannot change your own link or role here. Use `gradebox links`.")
    return named


@routes.post("/links")
def issue_link() -> Response:
    """Their earlier links stop working."""
    named = _named_person()
    with book().transaction():
        links.revoke(book(), named)
        [(_, link)] = access.new_links(book(), [named], current_app.config["URL"])
    return jsonify(message=f"Send this to {named.name or named.id}. It is shown only once:\n{link}")


@routes.post("/links/class")
def issue_class_links() -> Response:
    with book().transaction():
        linked = set() if field("everyone") else links.linked_students(book())
        if not (chosen := [each for each in access.class_list(book()) if each.id not in linked]):
            raise Refusal("No student is without a link. To add students, upload a roster.")
        table = access.links_table(access.new_links(book(), chosen, current_app.config["URL"]))
    remarks = f"links.csv has {count(len(chosen), 'link')}. Send each student only their own."
    return attachment("links.csv", table.encode("utf-8-sig"), remarks)


@routes.post("/links/revoke")
def revoke() -> Response:
    named = _named_person()
    with book().transaction():
        revoked = links.revoke(book(), named)
    return done(f"Revoked {count(revoked, 'link')} of {named.name or named.id}.")


@routes.post("/drop")
def drop() -> Response:
    with site().classroom(person().id) as room:
        room.drop(field("student"), field("reason"), bool(field("undo")))
    return done("Saved.")
