"""`Classroom`, the Python API: one gradebook and the workers that grade for it."""

import getpass
import io
import json
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError, SuiteChanged
from grader.core.results import Result, worded
from grader.gradebook import DEFAULT_GRADEBOOK, assignments, cases, results, rulings
from grader.gradebook.marks import MarkSheet
from grader.gradebook.policy import Assignment
from grader.gradebook.purposes import Purposes
from grader.gradebook.record import Download, record_submission
from grader.gradebook.store import Gradebook, open_gradebook, sole_grader
from grader.report.sheets import mark_fields, write_json
from grader.service import decisions, downloads, slips
from grader.service.decisions import Ruled
from grader.service.downloads import Scope
from grader.service.imports import Imported, import_table

if TYPE_CHECKING:
    from grader.judge.pool import GradingPool

# Given the number of jobs, a context whose value is called as each job ends.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]
Names = str | Sequence[str] | None
Keep = Callable[[Exercise, int, Result], None]


class Run(NamedTuple):
    """What `grade`, `regrade` or `settle` did."""

    ran: int
    moves: list[results.Move]
    download: Download | None = None


class Classroom:
    """Any thread may call any method. Close it, or use it in a `with` statement."""

    def __init__(
        self,
        gradebook: str | Path = DEFAULT_GRADEBOOK,
        *,
        course: str | Path | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
        unconfined: bool = False,
        seed_from: Path | None = None,
        by: str | None = None,
        progress: Progress = lambda _: nullcontext(lambda: None),
        on_wait: Callable[[], None] = lambda: None,
    ) -> None:
        self.path, self._course_folder = Path(gradebook), Path(course) if course else None
        self._jobs, self._cluster, self._unconfined = jobs, cluster, unconfined
        self._seed_from, self._progress, self._on_wait = seed_from, progress, on_wait
        self._by = by or os.environ.get("GRADEBOX_USER")
        self._pool: GradingPool | None = None
        # `submit` keeps a connection and the course, as opening them costs more than grading.
        self._lock, self._resources = threading.RLock(), ExitStack()
        self._kept: tuple[Gradebook, Course] | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.close(wait=error is None)

    def close(self, *, wait: bool = True) -> None:
        """Without `wait`, submissions that are not graded yet are left for `regrade`."""
        with self._lock:
            self._closed = True
        if self._pool:
            self._pool.shutdown(cancel_futures=not wait)
        with self._lock:
            self._release()

    def submit(self, student: str, exercise: str, source: bytes) -> Future[dict[str, Any]]:
        """Record a file as handed in now. The future gives its mark, as in --json."""
        from grader.judge.pool import Job

        answer: Future[dict[str, Any]] = Future()
        answer.set_running_or_notify_cancel()  # recorded work cannot be taken back

        def finish(judged: Future[Result] | None) -> None:
            try:
                with self._shared() as (book, _):
                    if judged and not isinstance(judged.exception(), SuiteChanged):
                        results.save_result(book, suite, work, judged.result())
                    sheet = MarkSheet(book, exercises=[suite.id], students=[who])
                    fields = deepcopy(mark_fields(sheet, who, sheet.mark_of(who, suite.id, work)))
            except Exception as error:
                answer.set_exception(error)
            else:
                answer.set_result(fields)

        with self._lock:
            pool = self._workers()
            with self._shared() as (book, course), book.transaction():
                suite, who = course.current(exercise), cases.owner(book, student)
                purposes = Purposes(book)
                others = purposes.with_assignments([suite.id]) - {suite.id, *book.exercises()}
                others -= {*purposes.by_hand(others)}
                suites = [suite, *map(course.current, others)]
                is_current = suite in results.adopt_suites(book, course, suites)
                work = record_submission(purposes, who, suite.id, source)
                to_run = is_current and results.ungraded(book, suite, self._unconfined, work)
                job = Job(suite, book.submission(work), book.seed, secrets=(self.path,))
            judged = pool.grade(job) if to_run else None
        if judged:
            judged.add_done_callback(finish)
        else:
            finish(None)
        return answer

    def grade(
        self,
        download: str | Path,
        *,
        exercises: Sequence[str] = (),
        assignment: Names = None,
        roster: str | Path | None = None,
        groups: str | Path | None = None,
    ) -> Run:
        """Record a folder or an LMS download, and grade the work in it that is new."""
        with sole_grader(self.path, self._on_wait):
            lists = [Path(each) if each else None for each in (roster, groups)]
            return self._grade(
                Path(download), Scope(self._course_folder, exercises, assignment), *lists
            )

    def regrade(
        self, *, exercises: Sequence[str] = (), assignment: Names = None, dry_run: bool = False
    ) -> Run:
        """Grade with the suites as they are now. A dry run finds the moves and stores nothing."""
        with self._open() as book, sole_grader(self.path, self._on_wait):
            course = downloads.staff_course(book, self._course_folder)
            ids = [e.id for e in MarkSheet(book, assignment, exercises).exercises if not e.by_hand]
            suites = [course.exercise(each) for each in ids]
            if not dry_run:
                with book.transaction():
                    results.adopt_suites(book, course, suites, ids)
                return self._run(book, suites)
            judged: list[tuple[Exercise, int, Result]] = []
            self._judge(book, suites, lambda *each: judged.append(each))
            with book.transaction(keep=False):
                results.adopt_suites(book, course, suites, ids)
                for each in judged:
                    results.save_result(book, *each)
                return Run(len(judged), results.finish_run(book, suites))

    def settle(self, case: str, **decision: Any) -> tuple[cases.OpenCase, Run | None]:
        """Decide a case and grade what that frees. `decisions.decide` lists the decisions."""
        with sole_grader(self.path, self._on_wait):
            with self._open() as book:
                opened, scope = decisions.decide(
                    book, self._course_folder, case, self._who(), **decision
                )
            if scope is None:
                return opened, None
            return opened, self._grade(Path(opened.download), scope)

    def replay(
        self, student: str, exercise: str, attempt: int | None = None
    ) -> tuple[Result, list[str]]:
        """Run an attempt again with its hidden failures in full. Also returns remarks for staff."""
        from grader.judge.pool import Job

        with self.mark_sheet(exercises=[exercise]) as sheet:
            book, [recorded] = sheet.book, sheet.exercises
            suite = downloads.staff_course(book, self._course_folder).exercise(exercise)
            chosen = sheet.attempt(book.student(student), suite.id, attempt)
            job = Job(suite, book.submission(chosen.work), book.seed, True, (self.path,))
        result = worded(self._workers().grade(job).result())
        remarks = ["This shows hidden inputs, which the whole class shares. Keep it among staff."]
        if recorded.version != suite.version:
            remarks.append("The suite has changed since this was graded. See `gradebox regrade`.")
        elif chosen.score is not None and chosen.score != result["score"]:
            remarks.append(f"The gradebook has {chosen.score:g}, which this run did not repeat.")
        return result, [*remarks, *filter(None, [result["fault"]])]

    def find_lines(self, **scope: Any) -> int:
        """Add `where` and `clues` to failing results, once for each. No mark changes."""
        with self._open() as book:
            sheet, course = MarkSheet(book, **scope), results.course_of(book, self._course_folder)
            return slips.find_lines(sheet, course, self._workers(), self._progress)

    def assign(self, name: str, *shares: str, **policy: Any) -> Assignment:
        """Define or amend an assignment. A share is `returns` or `returns=30`."""
        with self._open(create=bool(shares or policy.get("by_hand"))) as book:
            course = results.course_of(book, self._course_folder)
            return assignments.define(book, course, name, shares, **policy)

    def unassign(self, name: str) -> None:
        with self._open() as book:
            assignments.remove(book, name)

    def assignments(self) -> list[Assignment]:
        with self._open() as book:
            return assignments.assignments(book)

    def drop_lowest(self, count: int | None = None) -> int:
        """Set how many of each student's lowest assignments are left out, or just read it."""
        with self._open() as book, book.transaction():
            if count is not None:
                book.remember("drop lowest", str(max(0, count)))
            return assignments.drop_lowest(book)

    def extend(self, who: str, name: str, until: str | None, reason: str = "") -> Ruled:
        """In every ruling, `who` is a student or a group, and a value of None withdraws it."""
        return self._rule(who, lambda book: rulings.extension(book, name, until), reason)

    def received(self, who: str, name: str, time: str | None) -> Ruled:
        return self._rule(who, lambda book: rulings.receipt(book, name, time))

    def excuse(self, who: str, name: str, reason: str = "", undo: bool = False) -> Ruled:
        return self._rule(who, lambda book: rulings.excusal(book, name, undo), reason)

    def override(
        self, who: str, name: str, score: float | None, reason: str = "", comment: str = ""
    ) -> Ruled:
        """Set an exercise's final score, or the mark of something that is marked by hand."""
        return self._rule(who, lambda b: rulings.score(b, name, score, reason), reason, comment)

    def bonus(
        self, who: str, name: str, points: float | None, reason: str = "", comment: str = ""
    ) -> Ruled:
        return self._rule(who, lambda b: rulings.bonus(b, name, points, reason), reason, comment)

    def drop(self, student: str, reason: str = "", undo: bool = False) -> Ruled:
        """Leave a student out of all reports. Their record stays."""
        proposal = rulings.Proposal("drop", "", None if undo else True, [])
        return self._rule(student, lambda _: proposal, reason)

    def merge(self, duplicate: str, student: str) -> Ruled:
        """Move all of a duplicate's work, rulings and ids to the student."""
        with sole_grader(self.path, self._on_wait), self._open() as book, book.transaction():
            return decisions.merge(book, duplicate, student, self._who())

    def import_table(
        self, path: str | Path, assignment: str | None = None, reason: str = ""
    ) -> Imported:
        """Make the rulings in a CSV or XLSX file: all of them, or none."""
        with self._open() as book, book.transaction():
            return import_table(book, Path(path), assignment, reason, self._who())

    def marks(self, **scope: Any) -> dict[str, Any]:
        """The document that `report --format json` prints. `scope` is as for `mark_sheet`."""
        with self.mark_sheet(**scope) as sheet:
            write_json(sheet, text := io.StringIO())
        return dict(json.loads(text.getvalue()))

    @contextmanager
    def mark_sheet(self, **scope: Any) -> Iterator[MarkSheet]:
        """The marks at one moment, read a student at a time. `scope` goes to `MarkSheet`."""
        with self._open() as book, book.transaction("DEFERRED"):
            yield MarkSheet(book, **scope)

    def _rule(
        self, who: str, propose: Callable[[Gradebook], rulings.Proposal], *words: str
    ) -> Ruled:
        with self._open() as book, book.transaction():
            return decisions.rule(book, who, propose(book), self._who(), *words)

    def _who(self) -> str:
        with suppress(KeyError, OSError):  # a container's user may have no name
            return self._by or getpass.getuser()
        return ""

    def _grade(
        self, path: Path, scope: Scope, roster: Path | None = None, groups: Path | None = None
    ) -> Run:
        # Intake opens each file of the download, and closing a gradebook's file drops our locks.
        inside = self.path.resolve().is_relative_to(path.resolve())
        with self._lock if inside else nullcontext():
            if inside:
                self._release()
            download = downloads.take_in(self.path, path, scope, roster, groups, self._seed_from)
        with self._open() as book:
            run = self._run(book, download.gradable, [path, *filter(None, [roster, groups])])
        return run._replace(download=download)

    def _run(self, book: Gradebook, suites: list[Exercise], secrets: Sequence[Path] = ()) -> Run:
        ran = self._judge(book, suites, partial(results.save_result, book), secrets)
        with book.transaction():
            return Run(ran, results.finish_run(book, suites))

    def _judge(
        self, book: Gradebook, suites: list[Exercise], keep: Keep, secrets: Sequence[Path] = ()
    ) -> int:
        """Run each work that lacks a usable result, and return how many were run."""
        keys = [(e, work) for e in suites for work in results.ungraded(book, e, self._unconfined)]
        if not keys:
            return 0
        from grader.judge.pool import Job

        seed, hidden = book.seed, tuple(path.absolute() for path in (self.path, *secrets))
        jobs = ((key, Job(key[0], book.submission(key[1]), seed, secrets=hidden)) for key in keys)
        with self._progress(len(keys)) as advance:
            for key, result in self._workers().grade_all(jobs):
                keep(*key, result)
                advance()
        return len(keys)

    def _workers(self) -> "GradingPool":
        from grader.judge.pool import open_pool

        with self._lock:
            if self._closed:
                raise GradeboxError("This classroom is closed. Open a new one.")
            confined = not self._unconfined
            self._pool = self._pool or open_pool(self._jobs, self._cluster, confined=confined)
            return self._pool

    def _open(self, *, create: bool = False) -> AbstractContextManager[Gradebook]:
        return open_gradebook(self.path, create=create, seed_from=self._seed_from)

    @contextmanager
    def _shared(self) -> Iterator[tuple[Gradebook, Course]]:
        with self._lock:
            if not self._kept:
                book = self._resources.enter_context(self._open(create=True))
                self._kept = book, downloads.staff_course(book, self._course_folder)
            with self._kept[0].explaining_errors():
                yield self._kept

    def _release(self) -> None:
        self._resources.close()
        self._kept = None
