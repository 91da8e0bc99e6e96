"""Which version of each suite counts, and the results that the judge gave under it."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.results import Result, parts_to_locate
from grader.gradebook.marks import MarkSheet
from grader.gradebook.store import Gradebook, now


class Move(NamedTuple):
    """A raw score that a changed suite has moved. None is a held result."""

    student: str
    exercise: str
    before: float | None
    after: float | None
    overridden: bool


def course_of(book: Gradebook, named: Path | None) -> Course:
    """The course named, else the one around us, else the one that this gradebook last used."""
    course, last = Course.find(named), book.setting("course")
    if named or not last or course.root != Course.bundled().root:
        return course
    if not Path(last).is_dir():
        raise GradeboxError(
            f"{book.path} was graded with the course in {last}, which is gone. Give --course."
        )
    return Course(Path(last))


def adopt_suites(
    book: Gradebook, course: Course, exercises: Sequence[Exercise], asked: Collection[str] = ()
) -> list[Exercise]:
    """Make these versions the ones that count, and return the exercises for which they now do.

    An exercise that has marks keeps its earlier version, unless staff `asked` to grade it.
    """
    known = book.exercises()
    marked = """SELECT 1 FROM results JOIN attempts USING (exercise, work)
                WHERE exercise = ? AND version = ? AND score IS NOT NULL"""
    adopted = []
    for each in exercises:
        version = known[each.id].version if each.id in known else each.version
        protected = version != each.version and each.id not in asked
        if protected and book.db.execute(marked, (each.id, version)).fetchone():
            continue
        position = course.units.index(each.unit) * 10_000 + each.order
        book.db.execute(
            """INSERT INTO exercises VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
               title = excluded.title, points = excluded.points,
               position = excluded.position, version = excluded.version""",
            (each.id, each.title, each.points, position, each.version, each.version),
        )
        adopted.append(each)
    book.remember("title", course.title)
    book.remember("course", "" if course.root == Course.bundled().root else str(course.root))
    return adopted


def ungraded(
    book: Gradebook, exercise: Exercise, unconfined: bool, work: int | None = None
) -> list[int]:
    """The works to run: those with no result, a held one, or one made without the sandbox."""
    query = f"""
        SELECT work FROM (SELECT DISTINCT work FROM attempts
                          WHERE exercise = :id {"AND work = :work" if work else ""}) AS a
        WHERE NOT coalesce((
            SELECT score IS NOT NULL AND (confinement != 'none' OR :unconfined) FROM results
            WHERE exercise = :id AND work = a.work AND version = :version
            ORDER BY id DESC LIMIT 1), 0)"""
    values = {"id": exercise.id, "version": exercise.version, "unconfined": unconfined}
    return [found for (found,) in book.db.execute(query, values | {"work": work})]


def save_result(book: Gradebook, exercise: Exercise, work: int, result: Result) -> None:
    body = json.dumps(result, separators=(",", ":"))
    book.db.execute(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (exercise.id, work, exercise.version, result["confinement"], result["score"], now(), body),
    )


def finish_run(book: Gradebook, exercises: Sequence[Exercise]) -> list[Move]:
    """Note that the run is complete, and return the scores that moved since the last such run."""
    known = book.exercises()
    changed = [e.id for e in exercises if known[e.id].finished_version != e.version]
    moves = []
    for row in MarkSheet(book, exercises=changed) if changed else ():
        for mark in row.marks:
            if attempt := mark.attempt:
                stored = book.results(attempt.exercise, attempt.work)
                old = [e.score for e in stored if e.version == mark.exercise.finished_version]
                if old and old[-1] != attempt.score:
                    scores = (old[-1], attempt.score)
                    moves.append(
                        Move(row.student.id, attempt.exercise, *scores, bool(mark.override))
                    )
    query = "UPDATE exercises SET finished_version = version WHERE id = ?"
    book.db.executemany(query, zip(changed))
    return moves


def unsearched(sheet: MarkSheet) -> dict[int, tuple[str, int]]:
    """Each counted result that may have a slip to locate, with its exercise and work."""
    return {
        attempt.result: (attempt.exercise, attempt.work)
        for row in sheet
        for mark in row.marks
        if (attempt := mark.attempt) and attempt.result and attempt.score != mark.exercise.points
        if parts_to_locate(sheet.book.result(attempt.result))
    }


def save_findings(book: Gradebook, result_id: int, result: Result) -> None:
    body = json.dumps(result, separators=(",", ":"))
    book.db.execute("UPDATE results SET body = ? WHERE id = ?", (body, result_id))
