"""Named sets of exercises, each with its weights, deadline and late policy."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.gradebook.policy import PERIODS, TIMES, Assignment, find_zone, parse_time
from grader.gradebook.store import Gradebook


def assignments(book: Gradebook) -> list[Assignment]:
    query = "SELECT body FROM assignments ORDER BY name"
    return [Assignment.from_json(body) for (body,) in book.db.execute(query)]


def as_names(names: str | Iterable[str] | None) -> list[str]:
    """One name or several. A string is never read as its letters."""
    return [names] if isinstance(names, str) else list(names or ())


def find_assignments(book: Gradebook, names: str | Sequence[str] | None) -> list[Assignment]:
    found = [find_assignment(book, e) for e in as_names(names)]
    return list({each.name: each for each in found}.values())


def drop_lowest(book: Gradebook) -> int:
    """How many of each student's lowest assignments the course's total leaves out."""
    return int(book.setting("drop lowest") or 0)


def find_assignment(book: Gradebook, name: str) -> Assignment:
    if found := _named(book, name):
        return found
    names = ", ".join(each.name for each in assignments(book))
    advice = f"It has {names}." if names else "Define one with `gradebox assign`."
    raise GradeboxError(f"{book.path} has no assignment called {name}. {advice}")


def define(
    book: Gradebook,
    course: Course,
    name: str,
    shares: Sequence[str],
    by_hand: Sequence[str] = (),
    extra_credit: Sequence[str] = (),
    without: Sequence[str] = (),
    **given: Any,
) -> Assignment:
    """Make or amend an assignment. What is not given (None) stays as it was."""
    changes = {key: value for key, value in given.items() if value is not None}
    with book.transaction():
        old = _named(book, name) or Assignment(name.strip())
        _remove_parts(old, without)
        for text in (*shares, *extra_credit):
            _add_exercise(old, course, text, is_extra=text in extra_credit)
        for text in by_hand:
            _add_component(old, text)
        if "zone" in changes:
            changes["zone"] = find_zone(changes["zone"])
        for key in TIMES:
            if key in changes:
                zone = changes.get("zone", (old.due or old.opens) and old.zone)
                changes[key] = _deadline(changes[key], zone, through=key != "opens")
            elif (when := getattr(old, key)) and changes.get("zone", old.zone) != old.zone:
                raise GradeboxError(
                    f"Give --{key} again with the new time zone. It is now {old.show(when)}."
                )
        assignment = replace(old, **changes)
        _check(book, course, assignment)
        body = assignment.to_json()
        book.db.execute("REPLACE INTO assignments VALUES (?, ?)", (assignment.name, body))
    return assignment


def remove(book: Gradebook, name: str) -> None:
    with book.transaction():
        found = find_assignment(book, name)
        book.db.execute("DELETE FROM assignments WHERE name = ?", (found.name,))


def _named(book: Gradebook, name: str) -> Assignment | None:
    wanted = name.strip().casefold()
    return next((each for each in assignments(book) if each.name.casefold() == wanted), None)


def _deadline(text: str, zone: str | None, through: bool) -> datetime | None:
    if text.lower() == "none":
        return None
    if not zone:
        raise GradeboxError("A deadline needs its time zone, as in --timezone Asia/Shanghai.")
    return parse_time(text, zone, through=through)


def _add_exercise(assignment: Assignment, course: Course, text: str, is_extra: bool) -> None:
    name, has_points, _ = text.partition("=")
    exercise = course.exercise(name)
    present = assignment.worth.get(exercise.id, exercise.points)
    assignment.worth[exercise.id] = _points(text) if has_points else present
    others = [each for each in assignment.extra_credit if each != exercise.id]
    assignment.extra_credit[:] = [*others, exercise.id] if is_extra else others


def _add_component(assignment: Assignment, text: str) -> None:
    """`report=20`, or one criterion of it, as `report.clarity=5`."""
    name = assignment.short_name(text.partition("=")[0].strip()).casefold()
    component, _, criterion = (each.strip() for each in name.partition("."))
    if not component or not _points(text):
        raise GradeboxError(f"{text}: give a name and its points, as in report=20.")
    key = f"{assignment.name}.{component}"
    rubric = assignment.rubrics.setdefault(key, {})
    if criterion:
        rubric[criterion] = _points(text)
    elif rubric:
        raise GradeboxError(f"{key} has a rubric. Change its criteria: {', '.join(rubric)}.")
    assignment.worth[key] = sum(rubric.values()) or _points(text)


def _remove_parts(assignment: Assignment, names: Sequence[str]) -> None:
    for text in names:
        name = assignment.short_name(text.strip()).casefold()
        component, _, criterion = name.partition(".")
        key = name if name in assignment.worth else f"{assignment.name}.{component}"
        rubric = assignment.rubrics.get(key, {})
        if key not in assignment.worth or (criterion and criterion not in rubric):
            raise GradeboxError(f"{assignment.name} has no {text}. `gradebox assign` lists it all.")
        if criterion and len(rubric) > 1:
            assignment.worth[key] -= rubric.pop(criterion)
        else:
            del assignment.worth[key]
            assignment.rubrics.pop(key, None)
            assignment.extra_credit[:] = [each for each in assignment.extra_credit if each != key]


def _points(text: str) -> float:
    name, _, points = text.partition("=")
    with suppress(ValueError):
        if 0 <= float(points) < math.inf:
            return float(points)
    raise GradeboxError(f"{text}: give the points that it is worth, as in {name}=30.")


def _check(book: Gradebook, course: Course, new: Assignment) -> None:
    if not new.name or not new.out_of:
        raise GradeboxError(
            "An assignment needs a name and exercises worth some points, "
            "as in `gradebox assign hw1 returns adaboost=20`."
        )
    if new.name.lower() in course.ids and list(new.worth) != [new.name]:
        raise GradeboxError(
            f"{new.name} is an exercise. The assignment's own name comes first, such as hw1."
        )
    if not 0 <= (new.weight or 0) < math.inf:
        raise GradeboxError("--weight is a number of points, from 0 up.")
    if new.per not in PERIODS or new.counts not in ("latest", "best"):
        raise GradeboxError("`per` is day, hour or once, and `counts` is latest or best.")
    if not 0 <= new.penalty <= 100:
        raise GradeboxError("--penalty is a percentage, from 0 to 100.")
    if new.grace_minutes < 0:
        raise GradeboxError("--grace is a number of minutes, from 0 up.")
    if not new.due and (new.penalty or new.cutoff or new.grace_minutes):
        raise GradeboxError(
            "A late policy needs a deadline. Add --due and --timezone, "
            "or remove the policy with --penalty 0 --grace 0 --cutoff none."
        )
    if new.due and new.cutoff and new.cutoff < new.due:
        raise GradeboxError(
            f"The cut-off, {new.show(new.cutoff)}, is before the deadline. Move it."
        )
    if new.marks not in ("held", "released", "instant") or new.attempts < 0:
        raise GradeboxError("`marks` is held, released or instant, and `attempts` is from 0 up.")
    if new.marks == "instant" and not new.attempts:
        raise GradeboxError("Instant marks tell of the hidden tests, so limit the attempts too.")
    if new.due and new.opens and new.opens > new.due:
        raise GradeboxError(f"It would open {new.show(new.opens)}, after its deadline. Move that.")
    for other in assignments(book):
        if other.name != new.name and (shared := sorted(other.worth.keys() & new.worth.keys())):
            raise GradeboxError(
                f"{shared[0]} is already in {other.name}, and can have only one deadline. "
                f"First run `{book.command('assign', other.name, '--without', shared[0])}`."
            )
