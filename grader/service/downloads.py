"""Reading a download into the gradebook, and deciding the cases that it opens."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.gradebook import cases
from grader.gradebook.aliases import find_aliases, refuse_renumbered, rename
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.record import Download, record_intake, set_stubs_aside
from grader.gradebook.results import adopt_suites, course_of
from grader.gradebook.store import Gradebook, open_gradebook
from grader.intake.collect import collect
from grader.intake.roster import Roster, read_roster


class Scope(NamedTuple):
    """What to read a download for. With no exercise or assignment, all that it holds."""

    course: Path | None = None
    exercises: Sequence[str] = ()
    assignment: str | None = None
    asked: bool = True  # staff named these just now, so a changed suite may move their marks


def staff_course(book: Gradebook, named: Path | None) -> Course:
    course = course_of(book, named)
    if course.is_workspace:
        raise GradeboxError(
            f"{course.root} is a student's kit, with no hidden tests. Give --course."
        )
    return course


def take_in(
    gradebook: Path,
    submissions: Path,
    scope: Scope = Scope(),  # noqa: B008 (immutable)
    roster: Path | None = None,
    seed_from: Path | None = None,
) -> Download:
    """Copy a download into the gradebook, all or nothing. Grading then needs only the gradebook."""
    course, exercises, assignment, asked = scope
    listed = read_roster(roster) if roster else None
    with open_gradebook(gradebook, create=not assignment, seed_from=seed_from) as book:
        found = staff_course(book, course)
        names = [*exercises, *(find_assignment(book, assignment).worth if assignment else ())]
        bundles = [set(each.worth) for each in assignments(book)]
        aliases = find_aliases(book, listed) if listed else {}
        decided = [
            replace(each, student=aliases.get(each.student or "", each.student))
            for each in cases.decisions(book)
        ]
        if not listed and (stored := list(book.students(roster_only=True))):
            listed = Roster(stored)
    chosen = found.select(names) if names else []
    # The gradebook is shut meanwhile: it may lie among the submissions, and a process that
    # opens and closes a file loses its SQLite locks on it.
    intake = collect(submissions, found, chosen, listed, decided)
    if not intake.attempts and not intake.cases and not listed:
        example = f"{names[0] if names else '<exercise id>'}.py"
        raise GradeboxError(
            f"Found nothing to grade in {submissions}. It should be an LMS download, or hold a "
            f"folder for each student, as in <student>/{example}."
            + "".join(f"\n  {each.path}: {each.reason}" for each in intake.others[:10])
        )
    handed_in = {each.exercise for each in intake.attempts}
    handed_in |= {each.exercise for each in intake.cases if each.exercise}
    handed_in.update(*[bundle for bundle in bundles if bundle & handed_in])
    chosen = chosen or [found.exercise(each) for each in sorted(handed_in)]
    where = str(submissions.resolve()).encode(errors="backslashreplace").decode()
    with open_gradebook(gradebook) as book, book.transaction():
        if not listed:
            refuse_renumbered(book, intake)
        rename(book, aliases)
        ids = [each.id for each in chosen]
        gradable = adopt_suites(book, found, chosen, ids if names and asked else ())
        set_stubs_aside(book, found, intake)
        again = record_intake(book, intake, where, ids, listed)
        book.remember(f"stamp {where}", _stamp(submissions))
        book.remember(f"asked {where}", " ".join(ids if names else ()))
    matched = [(each.path, each.note) for each in intake.attempts if each.note]
    students = {each.id for each in intake.students}
    attempts = len(intake.attempts)
    return Download(where, intake.layout, ids, gradable, students, attempts, matched, again)


def decide(
    book: Gradebook,
    course: Path | None,
    case: str,
    *,
    student: str | None = None,
    exercise: str | None = None,
    file: int | None = None,
    copy: Path | None = None,
    ignore: bool = False,
    undo: bool = False,
) -> tuple[cases.OpenCase, list[str] | None]:
    """Settle or reopen a case. Also returns the exercises to read its download again for.

    That is [] for all that it holds, and None if nothing waits or the download is gone.
    """
    if undo and (student or exercise or file or copy or ignore):
        raise GradeboxError("Give --undo alone, then settle the case again.")
    if undo:
        opened = cases.reopen(book, case)
        waits = any(each.settled for each in cases.open_cases(book))
    else:
        exercise = exercise and course_of(book, course).exercise(exercise).id
        student = student and cases.owner(book, student)
        opened, stand_in = cases.find_case(book, case), cases.read_copy(copy) if copy else None
        made = opened.case.settle(
            student=student, exercise=exercise, file=file, ignore=ignore, copy=stand_in
        )
        waits = cases.settle(book, opened, made)
    path = Path(opened.download)
    if not waits or not path.exists() or _stamp(path) != book.setting(f"stamp {path}"):
        return replace(opened, settled=waits), None
    asked = book.setting(f"asked {path}").split()
    return opened, sorted({*asked, *opened.exercises, exercise or ""} - {""}) if asked else []


def _stamp(path: Path) -> str:
    """Changes when another archive is saved under the same name."""
    return "folder" if path.is_dir() else f"{path.stat().st_size} {path.stat().st_mtime_ns}"
