"""What staff grant one student: an extension, an excusal or a score."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

from grader.core.errors import GradeboxError
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.policy import Assignment, parse_time
from grader.gradebook.store import Gradebook, RecordedExercise, now

Kind = Literal["extension", "excusal", "override"]


class Ruling(NamedTuple):
    student: str
    kind: Kind
    target: str  # an exercise or an assignment
    value: Any  # the new deadline, True or the score. None withdraws the last one
    reason: str  # for staff
    comment: str  # for the student
    made: str


def history(book: Gradebook) -> list[Ruling]:
    query = f"SELECT {', '.join(Ruling._fields)} FROM rulings ORDER BY id"
    return [Ruling(*row) for row in book.db.execute(query)]


def in_force(book: Gradebook) -> dict[tuple[str, Kind, str], Ruling]:
    latest = {(each.student, each.kind, each.target): each for each in history(book)}
    return {key: each for key, each in latest.items() if each.value is not None}


def graded_exercise(book: Gradebook, name: str) -> RecordedExercise:
    known = book.exercises()
    if found := known.get(name.strip().lower().removesuffix(".py").replace("-", "_")):
        return found
    raise GradeboxError(
        f"{name} has not been graded in {book.path}. It has: {', '.join(known) or 'nothing yet'}. "
        f"To add it, run `gradebox grade SUBMISSIONS -e {name}`."
    )


def extend(book: Gradebook, student: str, name: str, until: str | None, reason: str) -> list[str]:
    """Each ruling returns the exercises that it bears on."""
    assignment, due = with_deadline(book, name)
    when = parse_time(until, assignment.zone) if until is not None else None
    if when and when <= due:
        raise GradeboxError(
            f"{assignment.name} is due {assignment.show(due)}. An extension must end after that."
        )
    _add(book, student, "extension", assignment.name, when and when.isoformat(), reason)
    return list(assignment.worth)


def excuse(book: Gradebook, student: str, name: str, reason: str, undo: bool) -> list[str]:
    targets = {each: [each] for each in book.exercises()}
    for assignment in assignments(book):
        targets |= {each: [each] for each in assignment.worth}
        targets[assignment.name] = list(assignment.worth)
    for target, exercises in targets.items():
        if target.casefold() == name.strip().casefold():
            _add(book, student, "excusal", target, None if undo else True, reason)
            return exercises
    raise GradeboxError(f"{book.path} has no {name}. Name one of: {', '.join(targets)}.")


def override(
    book: Gradebook, student: str, name: str, score: float | None, reason: str, comment: str
) -> list[str]:
    exercise = graded_exercise(book, name)
    if score is not None and not 0 <= score <= exercise.points:
        raise GradeboxError(f"Give a score from 0 to {exercise.points:g} for {exercise.id}.")
    if score is not None and not reason.strip():
        raise GradeboxError("An override needs a --reason, which only staff see.")
    _add(book, student, "override", exercise.id, score, reason, comment)
    return [exercise.id]


def with_deadline(book: Gradebook, name: str) -> tuple[Assignment, datetime]:
    assignment = find_assignment(book, name)
    if not assignment.due:
        raise GradeboxError(f"{assignment.name} has no deadline. Set one with `gradebox assign`.")
    return assignment, assignment.due


def _add(
    book: Gradebook,
    student: str,
    kind: Kind,
    target: str,
    value: object,
    reason: str,
    comment: str = "",
) -> None:
    if value is None and (student, kind, target) not in in_force(book):
        raise GradeboxError(
            f"{student} has no {kind} for {target} to undo. See `gradebox attempts {student}`."
        )
    book.db.execute(
        "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (student, kind, target, value, reason, comment, now()),
    )
