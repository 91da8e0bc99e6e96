"""Named sets of exercises, each with its weights, deadline and late policy."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.gradebook.policy import Assignment, find_zone, parse_time
from grader.gradebook.store import Gradebook

TIMES = ("due", "cutoff")


def assignments(book: Gradebook) -> list[Assignment]:
    found = []
    for (body,) in book.db.execute("SELECT body FROM assignments ORDER BY name"):
        fields = json.loads(body)
        times = {key: fields[key] and datetime.fromisoformat(fields[key]) for key in TIMES}
        found.append(Assignment(**fields | times))
    return found


def find_assignment(book: Gradebook, name: str) -> Assignment:
    if found := _named(book, name):
        return found
    names = ", ".join(each.name for each in assignments(book))
    advice = f"It has {names}." if names else "Define one with `gradebox assign`."
    raise GradeboxError(f"{book.path} has no assignment called {name}. {advice}")


def define(
    book: Gradebook, course: Course, name: str, shares: Sequence[str], **given: Any
) -> Assignment:
    """Make or amend an assignment. What is not given (None) stays as it was."""
    changes = {key: value for key, value in given.items() if value is not None}
    with book.transaction():
        old = _named(book, name) or Assignment(name.strip())
        if shares:
            changes["worth"] = dict(_share(course, text) for text in shares)
        if "zone" in changes:
            changes["zone"] = find_zone(changes["zone"])
        for key in TIMES:
            if key in changes:
                changes[key] = _deadline(changes[key], changes.get("zone", old.due and old.zone))
            elif (when := getattr(old, key)) and changes.get("zone", old.zone) != old.zone:
                raise GradeboxError(
                    f"Give --{key} again with the new time zone. It is now {old.show(when)}."
                )
        assignment = replace(old, **changes)
        _check(book, course, assignment)
        body = json.dumps(asdict(assignment), default=datetime.isoformat)
        book.db.execute("REPLACE INTO assignments VALUES (?, ?)", (assignment.name, body))
    return assignment


def remove(book: Gradebook, name: str) -> None:
    with book.transaction():
        found = find_assignment(book, name)
        book.db.execute("DELETE FROM assignments WHERE name = ?", (found.name,))


def _named(book: Gradebook, name: str) -> Assignment | None:
    wanted = name.strip().casefold()
    return next((each for each in assignments(book) if each.name.casefold() == wanted), None)


def _deadline(text: str, zone: str | None) -> datetime | None:
    if text.lower() == "none":
        return None
    if not zone:
        raise GradeboxError("A deadline needs its time zone, as in --timezone Asia/Shanghai.")
    return parse_time(text, zone)


def _share(course: Course, text: str) -> tuple[str, float]:
    name, weighted, points = text.partition("=")
    exercise = course.exercise(name)
    try:
        worth = float(points) if weighted else exercise.points
    except ValueError:
        worth = math.nan
    if not 0 <= worth < math.inf:
        raise GradeboxError(f"{text}: give the points that it is worth, as in {exercise.id}=30.")
    return exercise.id, worth


def _check(book: Gradebook, course: Course, new: Assignment) -> None:
    if not new.name or not sum(new.worth.values()):
        raise GradeboxError(
            "An assignment needs a name and exercises worth some points, "
            "as in `gradebox assign hw1 returns adaboost=20`."
        )
    if new.name.lower() in course.ids and list(new.worth) != [new.name]:
        raise GradeboxError(
            f"{new.name} is an exercise. The assignment's own name comes first, such as hw1."
        )
    if not 0 <= new.penalty <= 100:
        raise GradeboxError("--penalty is a percentage, from 0 to 100.")
    if not new.due and (new.penalty or new.cutoff or new.grace_minutes):
        raise GradeboxError("A late policy needs a deadline. Add --due and --timezone.")
    if new.due and new.cutoff and new.cutoff < new.due:
        raise GradeboxError(
            f"The cut-off, {new.show(new.cutoff)}, is before the deadline. Move it."
        )
    for other in assignments(book):
        if other.name != new.name and (shared := sorted(other.worth.keys() & new.worth.keys())):
            raise GradeboxError(
                f"{shared[0]} is already in {other.name}, and can have only one deadline. "
                f"Take it out of {other.name}, or use another --gradebook."
            )
