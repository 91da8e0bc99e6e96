"""What staff decide for a student or a group: a deadline, an excusal, a score or a bonus."""

import math
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple, Self

from grader.core.errors import GradeboxError
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.policy import Assignment, parse_time
from grader.gradebook.store import Gradebook, RecordedExercise, now

Kind = Literal["extension", "time", "excusal", "override", "mark", "bonus", "drop", "merge"]


class Ruling(NamedTuple):
    student: str
    kind: Kind
    target: str  # an exercise, a criterion or an assignment
    value: Any  # a time, a number or True. None withdraws the last one
    reason: str = ""  # for staff
    comment: str = ""  # for the student
    made: str = ""
    made_by: str = ""
    team: str = ""  # the group that it was made for
    out_of: float | None = None  # the maximum when a score was given

    def scaled_to(self, points: float) -> Self:
        """The same share of a maximum that has changed since."""
        value = round(self.value * points / (self.out_of or points), 6)
        return self._replace(value=value, out_of=points)


class Proposal(NamedTuple):
    """A checked ruling that has no student yet."""

    kind: Kind
    target: str
    value: Any
    exercises: list[str]  # that it bears on
    out_of: float | None = None


def history(book: Gradebook, student: str | None = None) -> list[Ruling]:
    query = f"""SELECT {", ".join(Ruling._fields)} FROM rulings
                WHERE {"student = :student" if student else "1"} ORDER BY id"""
    return [Ruling(*row) for row in book.db.execute(query, {"student": student})]


def in_force(
    book: Gradebook, students: Collection[str] | None = None
) -> dict[tuple[str, Kind, str, bool], Ruling]:
    """By student, kind, target, and whether it was made for their group."""
    only = next(iter(students)) if students and len(students) == 1 else None
    latest = {(e.student, e.kind, e.target, bool(e.team)): e for e in history(book, only)}
    return {key: each for key, each in latest.items() if each.value is not None}


def add(book: Gradebook, ruling: Ruling) -> bool:
    """False if it changes nothing."""
    student, kind, target = ruling[:3]
    current = in_force(book, [student])
    old = current.get((student, kind, target, bool(ruling.team)))
    if ruling.value is None and not old and kind != "time":
        if ruling.team:
            return False
        shared = current.get((student, kind, target, True))
        history = book.command("attempts", student)
        advice = f"Undo it for {shared.team}." if shared else f"See `{history}`."
        what = f"{kind} of their own for {target}" if target else kind
        raise GradeboxError(f"{student} has no {what} to undo. {advice}")
    if old and kind != "time" and old._replace(made="", made_by=ruling.made_by) == ruling:
        return False
    places = ", ".join("?" * len(ruling))
    book.db.execute(f"INSERT INTO rulings VALUES (NULL, {places})", ruling._replace(made=now()))
    return True


def components(book: Gradebook) -> dict[str, RecordedExercise]:
    """All that can have a mark: the graded exercises, and what is marked by hand."""
    return book.exercises() | {
        name: RecordedExercise(name, each.short_name(name), each.worth[name], "", "")
        for each in assignments(book)
        for name in each.rubrics
    }


def find_component(
    book: Gradebook, known: dict[str, RecordedExercise], name: str
) -> RecordedExercise:
    if found := name if name in known else match(name, known):
        return known[found]
    raise GradeboxError(
        f"{name} has not been graded in {book.path}. It has: {', '.join(known) or 'nothing yet'}. "
        f"To add it, run `{book.command('grade', 'SUBMISSIONS', '-e', name)}`."
    )


def match(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` stands for. `report` is enough for `hw1.report`, if only it fits."""

    def plain(name: str) -> str:
        return name.strip().casefold().removesuffix(".py").replace("-", "_").replace(" ", "_")

    by_plain = {plain(each): each for each in names}
    found = [name for key, name in by_plain.items() if key.endswith(f".{plain(text)}")]
    if plain(text) not in by_plain and len(found) > 1:
        raise GradeboxError(f"{text} could be any of {', '.join(found)}. Give the whole name.")
    return by_plain.get(plain(text)) or next(iter(found), None)


def score_targets(book: Gradebook) -> dict[str, Proposal]:
    """All that can be given a score, by name."""
    targets = {
        name: Proposal("mark" if each.by_hand else "override", name, None, [name], each.points)
        for name, each in components(book).items()
    }
    for assignment in assignments(book):
        for component in assignment.rubrics:
            for name, points in assignment.criteria(component).items():
                targets[name] = Proposal("mark", name, None, [component], points)
    return targets


def score(book: Gradebook, name: str, value: float | None, reason: str) -> Proposal:
    """An override or, for what is marked by hand, its mark."""
    targets = score_targets(book)
    target = targets[match(name, targets) or find_component(book, components(book), name).id]
    if value is not None and not 0 <= value <= (target.out_of or 0):
        raise GradeboxError(f"Give a score from 0 to {target.out_of:g} for {target.target}.")
    if value is not None and target.kind == "override" and not reason.strip():
        raise GradeboxError("An override needs a --reason, which only staff see.")
    return target._replace(value=value)


def extension(book: Gradebook, name: str, until: str | None) -> Proposal:
    assignment, due = _with_deadline(book, name)
    when = parse_time(until, assignment.zone) if until is not None else None
    if when and when <= due:
        raise GradeboxError(
            f"{assignment.name} is due {assignment.show(due)}. An extension must end after that."
        )
    return Proposal("extension", assignment.name, when and when.isoformat(), [*assignment.worth])


def receipt(book: Gradebook, name: str, time: str | None) -> Proposal:
    assignment, _ = _with_deadline(book, name)
    when = None if time is None else parse_time(time, assignment.zone, through=False).isoformat()
    return Proposal("time", assignment.name, when, [*assignment.worth])


def excusal(book: Gradebook, name: str, undo: bool) -> Proposal:
    return _about_work(book, "excusal", name, None if undo else True)


def bonus(book: Gradebook, name: str, points: float | None, reason: str) -> Proposal:
    if points is not None and not (0 <= points < math.inf and reason.strip()):
        raise GradeboxError("A bonus needs a number of points from 0 up, and a --reason.")
    return _about_work(book, "bonus", name, points)


def _about_work(book: Gradebook, kind: Kind, name: str, value: object) -> Proposal:
    targets = {each: [each] for each in book.exercises()}
    for assignment in assignments(book):
        targets |= {each: [each] for each in assignment.worth}
        targets[assignment.name] = list(assignment.worth)
    if target := match(name, targets):
        return Proposal(kind, target, value, targets[target])
    raise GradeboxError(f"{book.path} has no {name}. Name one of: {', '.join(targets)}.")


def _with_deadline(book: Gradebook, name: str) -> tuple[Assignment, datetime]:
    assignment = find_assignment(book, name)
    if not assignment.due:
        raise GradeboxError(f"{assignment.name} has no deadline. Set one with `gradebox assign`.")
    return assignment, assignment.due
