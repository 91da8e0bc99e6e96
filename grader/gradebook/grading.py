"""A grading run: read the download, judge what has no result yet, and keep each as it comes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.results import Result
from grader.gradebook import cases
from grader.gradebook.aliases import find_aliases, refuse_renumbered, rename
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.marks import Sheet
from grader.gradebook.record import record_exercises, record_intake, set_stubs_aside
from grader.gradebook.store import Gradebook, now, open_gradebook
from grader.intake.collect import collect
from grader.intake.model import Student
from grader.intake.roster import Roster, read_roster

if TYPE_CHECKING:
    from grader.judge.pool import Job

Key = tuple[str, int]  # exercise, work
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@dataclass(frozen=True)
class Judging:
    """How and where submissions are run."""

    workers: int | None = None
    unconfined: bool = False
    progress: Progress = lambda _: nullcontext(lambda: None)
    cluster: str | None = None  # a Dask scheduler's address

    def run(
        self, jobs: Iterable[tuple[Key, "Job"]], secrets: Sequence[Path]
    ) -> Iterator[tuple[Key, Result]]:
        from grader.judge.pool import open_pool

        with open_pool(self.workers, self.cluster, confined=not self.unconfined) as pool:
            yield from pool.grade_all((key, j._replace(secrets=tuple(secrets))) for key, j in jobs)


@dataclass
class Download:
    """What was found in a download, once it is in the gradebook."""

    path: str
    layout: str
    exercises: list[Exercise]
    students: set[str]
    attempts: int
    matched: list[tuple[str, str]]  # (path, how)
    resubmitted: list[tuple[str, str]]  # (student, exercise)


class Move(NamedTuple):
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


def take_in(
    gradebook: Path,
    submissions: Path,
    *,
    course: Path | None = None,
    exercises: Sequence[str] = (),
    assignment: str | None = None,
    roster: Path | None = None,
    seed_from: Path | None = None,
) -> Download:
    """Copy a download into the gradebook, all or nothing. Grading then needs only the gradebook."""
    listed = read_roster(roster) if roster else None
    with open_gradebook(gradebook, create=not assignment, seed_from=seed_from) as book:
        found = course_of(book, course)
        names = [*exercises, *(find_assignment(book, assignment).worth if assignment else ())]
        bundles = [set(each.worth) for each in assignments(book)]
        aliases = find_aliases(book, listed) if listed else {}
        decided = [
            replace(each, student=aliases.get(each.student or "", each.student))
            for each in cases.decisions(book)
        ]
        if not listed and (stored := list(book.students(roster_only=True))):
            listed = Roster(stored)
    if found.is_workspace:
        raise GradeboxError(
            f"{found.root} is a student's kit, with no hidden tests. Give --course."
        )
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
        record_exercises(book, found, chosen)
        set_stubs_aside(book, found, intake)
        ids = [each.id for each in chosen]
        again = record_intake(book, intake, where, ids, listed)
        book.remember(f"stamp {where}", _stamp(submissions))
        book.remember(f"asked {where}", " ".join(ids if names else ()))
    matched = [(each.path, each.note) for each in intake.attempts if each.note]
    students = {each.id for each in intake.students}
    return Download(where, intake.layout, chosen, students, len(intake.attempts), matched, again)


def still_there(book: Gradebook, download: str) -> bool:
    """False once an archive is gone, or next week's has been saved over it."""
    path = Path(download)
    return path.exists() and _stamp(path) == book.setting(f"stamp {download}")


def scope_again(book: Gradebook, opened: cases.OpenCase, exercise: str | None) -> tuple[str, ...]:
    """The exercises to read a settled case's download for. None, if it was graded for any."""
    asked = book.setting(f"asked {opened.download}").split()
    return tuple(sorted({*asked, *opened.exercises, exercise or ""} - {""})) if asked else ()


def _stamp(path: Path) -> str:
    return "folder" if path.is_dir() else f"{path.stat().st_size} {path.stat().st_mtime_ns}"


def adopt_suites(book: Gradebook, course: Course, names: Sequence[str]) -> list[Exercise]:
    """Prepare a regrade of these exercises under the course's suites as they now are."""
    exercises = [course.exercise(name) for name in names]
    with book.transaction():
        record_exercises(book, course, exercises)
    return exercises


def grade_pending(
    book: Gradebook, exercises: Sequence[Exercise], judging: Judging, secrets: Sequence[Path] = ()
) -> int:
    """Judge every attempt that lacks a usable result, and return how many were run."""
    versions = {each.id: each.version for each in exercises}
    pending = {each: _pending(book, each, judging.unconfined) for each in exercises}
    count = sum(map(len, pending.values()))
    if not count:
        return 0
    from grader.judge.pool import Job

    # Results can be made again, so their commits outlive a killed process but skip the disk's wait.
    book.db.execute("PRAGMA synchronous = NORMAL")
    seed = book.seed
    jobs = (
        ((exercise.id, work), Job(exercise, book.submission(work), seed))
        for exercise, works in pending.items()
        for work in works
    )
    with judging.progress(count) as advance:
        for (name, work), result in judging.run(jobs, [book.path, *secrets]):
            book.db.execute(
                "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(name, work, versions[name], result["confinement"], result["score"], now()),
                    json.dumps(result, separators=(",", ":")),
                ),
            )
            advance()
    return count


def _pending(book: Gradebook, exercise: Exercise, unconfined: bool) -> list[int]:
    """A held result is tried again. So is an unconfined one, once there is a sandbox."""
    query = """
        SELECT work FROM (SELECT DISTINCT work FROM attempts WHERE exercise = :id) AS a
        WHERE NOT coalesce((
            SELECT score IS NOT NULL AND (confinement != 'none' OR :unconfined) FROM results
            WHERE exercise = :id AND work = a.work AND version = :version
            ORDER BY id DESC LIMIT 1), 0)"""
    values = {"id": exercise.id, "version": exercise.version, "unconfined": unconfined}
    return [work for (work,) in book.db.execute(query, values)]


def finish(book: Gradebook, exercises: Sequence[Exercise]) -> list[Move]:
    """Close a run. Returns the raw scores that a changed suite has moved since the last one."""
    known = book.exercises()
    changed = [e.id for e in exercises if known[e.id].finished_version != e.version]
    if not changed:
        return []
    query = """SELECT score FROM results WHERE exercise = ? AND work = ? AND version = ?
               ORDER BY id DESC LIMIT 1"""
    moves = []
    with book.transaction():
        for row in Sheet(book, exercises=changed):
            for mark in row.marks:
                if entry := mark.entry:
                    key = (entry.exercise, entry.work, mark.exercise.finished_version)
                    old = book.db.execute(query, key).fetchone()
                    if old and old[0] != entry.score:
                        scores = (old[0], entry.score)
                        moves.append(Move(row.student.id, key[0], *scores, bool(mark.override)))
        book.db.executemany(
            "UPDATE exercises SET finished_version = version WHERE id = ?", zip(changed)
        )
    return moves


def replay(
    book: Gradebook, exercise: Exercise, student: Student, attempt: int | None, judging: Judging
) -> tuple[Result, list[str]]:
    """Run one attempt again with its hidden failures in full, and remark on it. Nothing is kept."""
    from grader.judge.pool import Job

    sheet = Sheet(book, exercises=[exercise.id])
    entry = sheet.counted(student, exercise.id, attempt)
    job = Job(exercise, book.submission(entry.work), book.seed, reveal=True)
    [(_, result)] = judging.run([((exercise.id, entry.work), job)], [book.path])
    remarks = ["This shows hidden inputs, which the whole class shares. Keep it among staff."]
    if sheet.exercises[0].version != exercise.version:
        remarks.append("The suite has changed since this was graded. See `gradebox regrade`.")
    elif entry.score is not None and entry.score != result["score"]:
        remarks.append(f"The gradebook has {entry.score:g}, which this run did not repeat.")
    return result, [*remarks, *filter(None, [result["fault"]])]
