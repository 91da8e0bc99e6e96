"""Staff decisions, one at a time: settling a case, merging two students, and rulings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.core.errors import GradeboxError
from grader.gradebook import cases, rulings, students
from grader.gradebook.cases import OpenCase
from grader.gradebook.receipts import date_hand_in
from grader.gradebook.results import course_of
from grader.gradebook.rulings import Proposal, Ruling
from grader.gradebook.store import Gradebook
from grader.service.downloads import Scope, is_unchanged


class Ruled(NamedTuple):
    """Whose marks a ruling bears on, and in which exercises."""

    students: list[str]
    exercises: list[str]


def rule(
    book: Gradebook, who: str, proposal: Proposal, by: str, reason: str = "", comment: str = ""
) -> Ruled:
    """`who` is a student or, failing that, a group."""
    kind, target, value, exercises, out_of = proposal
    try:
        team, members = "", [book.student(who).id]
    except GradeboxError:
        if not (group := students.find_group(book, who, exercises)):
            raise
        team, members = group
    ruling = Ruling("", kind, target, value, reason, comment, "", by, team, out_of)
    changed = [rulings.add(book, ruling._replace(student=each)) for each in members]
    if value is None and not any(changed):
        raise GradeboxError(f"{team} has no {kind} for {target} to undo.")
    for each in members if kind == "time" else ():
        date_hand_in(book, each, exercises, value)
    return Ruled(members, exercises)


def merge(book: Gradebook, duplicate: str, kept: str, by: str) -> Ruled:
    old, student = book.student(duplicate), book.student(kept)
    students.merge(book, old, student)
    rulings.add(book, Ruling(student.id, "merge", old.id, True, made_by=by))
    return Ruled([student.id], [])


def decide(
    book: Gradebook,
    course: Path | None,
    case: str,
    by: str,
    *,
    student: str | Sequence[str] = (),
    exercise: str | None = None,
    file: int | None = None,
    copy: Path | None = None,
    ignore: bool = False,
    undo: bool = False,
) -> tuple[OpenCase, Scope | None]:
    """Settle or reopen a case. Also says how to read its download again, if that can help."""
    names = [student] if isinstance(student, str) else student
    if undo and (names or exercise or file or copy or ignore):
        raise GradeboxError("Give --undo alone, then settle the case again.")
    if undo:
        opened = cases.reopen(book, case)
        waits = any(each.settled for each in cases.open_cases(book))
    else:
        opened = cases.find_case(book, case)
        owners = list(dict.fromkeys(e for name in names for e in _owners(book, name, opened)))
        if opened.case.kind == "duplicate":
            _decide_duplicate(book, opened, owners, ignore, by)
            return opened, None
        exercise = exercise and course_of(book, course).exercise(exercise).id
        made = opened.case.settle(
            student=owners[0] if owners else None,
            teammates=tuple(owners[1:]),
            exercise=exercise,
            file=file,
            ignore=ignore,
            copy=cases.read_copy(copy) if copy else None,
        )
        waits = cases.settle(book, opened, made, by)
    if not waits or not is_unchanged(book, opened.download):
        return replace(opened, settled=waits), None
    asked = book.setting(f"asked {opened.download}").split()
    judged = [each for each in opened.exercises if each in book.exercises()]
    scope = sorted({*asked, *judged, exercise or ""} - {""}) if asked else []
    return opened, Scope(course, scope, settling=opened.purpose or sorted(opened.exercises))


def _owners(book: Gradebook, name: str, opened: OpenCase) -> list[str]:
    group = students.find_group(book, name, opened.exercises)
    return group[1] if group and not book.students_called(name) else [cases.owner(book, name)]


def _decide_duplicate(
    book: Gradebook, opened: OpenCase, same: list[str], ignore: bool, by: str
) -> None:
    if len(same) + ignore != 1:
        raise GradeboxError("Give one --student, who is the same person, or else --ignore.")
    student = opened.students[0]
    with book.transaction():
        cases.close(book, opened.case.id)
        if same:
            merge(book, student, same[0], by)
        else:
            students.save_facts(book, "distinct", students.facts(book, "distinct") | {student: by})
