"""Putting a download into the gradebook."""

import hashlib
import json
from datetime import UTC, datetime
from typing import NamedTuple

import msgpack

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.results import Submission
from grader.gradebook import dating
from grader.gradebook.cases import update_cases
from grader.gradebook.store import Gradebook, now
from grader.intake.exercise_matching import ExerciseMatcher
from grader.intake.limits import MB, NOTEBOOK_BYTES, SOURCE_BYTES, Refused
from grader.intake.model import Attempt, Intake, OtherFile, Student
from grader.intake.roster import Roster
from grader.intake.sources import source_of


class Download(NamedTuple):
    """What was found in a download, once it is in the gradebook."""

    path: str
    layout: str
    exercises: list[str]
    gradable: list[Exercise]  # the suites of the others have changed, so they wait for a regrade
    students: set[str]
    attempts: int
    matched: list[tuple[str, str]]  # (path, how)
    resubmitted: list[tuple[str, str]]  # (student, exercise)


def record_submission(book: Gradebook, student: str, exercise: str, data: bytes) -> int:
    """Record one file as handed in now, and return the id of its work."""
    try:
        upload = SingleFile(data)
    except Refused as refusal:
        raise GradeboxError(f"This file {refusal}. Hand in a .py file or a notebook.") from None
    time = datetime.now(UTC)
    attempt = Attempt(student, exercise, f"{exercise}.py", upload, time)
    book.db.execute("INSERT OR IGNORE INTO students VALUES (?, '', '[]', 0)", (student,))
    _record_attempt(book, attempt, "", now())
    return _record_work(book, attempt)


class SingleFile:
    """Work that came as one Python file or notebook, with no helper modules."""

    def __init__(self, data: bytes) -> None:
        self._data, self._source = data, source_of(data[: NOTEBOOK_BYTES + 1])
        if len(self._source) > SOURCE_BYTES or len(data) > NOTEBOOK_BYTES:
            raise Refused(f"has more than {SOURCE_BYTES // MB} MB of code")
        self.digest = hashlib.sha256(data).hexdigest()

    def __call__(self) -> Submission:
        return Submission(self._source)

    def read(self) -> bytes:
        return self._data


def file_outcomes(book: Gradebook) -> list[tuple[str | None, str, str]]:
    """(student, path, what became of it) for each file that is not in an open case."""
    query = """SELECT student, path, 'taken as ' || exercise || iif(note = '', '', ': ' || note)
               FROM attempts UNION ALL SELECT student, path, reason FROM other_files"""
    return book.db.execute(query).fetchall()


def files_left_out(book: Gradebook, download: str) -> list[OtherFile]:
    query = "SELECT path, reason, student FROM other_files WHERE download = ?"
    return [OtherFile(*row) for row in book.db.execute(query, (download,))]


def senders(book: Gradebook, exercise: str) -> tuple[int, str | None]:
    """How many students have handed the exercise in, and when the first was recorded."""
    query = "SELECT count(DISTINCT student), min(recorded) FROM attempts WHERE exercise = ?"
    number, first = book.db.execute(query, (exercise,)).fetchone()
    return number, first


def set_stubs_aside(book: Gradebook, course: Course, intake: Intake) -> None:
    """An untouched stub sent along with later work must not replace a real answer."""
    query = """SELECT 1 FROM attempts JOIN works ON works.id = work
               WHERE student = ? AND exercise = ? AND digest != ?"""
    catalogue, kept = ExerciseMatcher(course), []
    for each in intake.attempts:
        if (
            each.note  # intake remarks on every stub
            and book.db.execute(query, (each.student, each.exercise, each.digest)).fetchone()
            and catalogue.is_untouched(each.exercise, each.load().source, closely=True)
        ):
            reason = f"has no work in it, so their other {each.exercise} stands"
            intake.others.append(OtherFile(each.path, reason, each.student))
        else:
            kept.append(each)
    intake.attempts = kept


def record_intake(
    book: Gradebook, intake: Intake, download: str, exercises: list[str], roster: Roster | None
) -> list[tuple[str, str]]:
    """Returns each (student, exercise) with a new attempt on top of an earlier download's."""
    _record_students(book, intake.students, bool(roster))
    recorded, waited = now(), dating.held_up(book, intake)
    new = {
        (attempt.student, attempt.exercise)
        for attempt in intake.attempts
        if _record_attempt(book, attempt, download, recorded)
    }
    if new:
        dating.note_absences(book, intake, recorded, waited)
    rows = roster.worksheet.values() if roster else ()
    dating.date_by_worksheet(book, intake, {r.participant: r.time for r in rows if r.time}, waited)
    update_cases(book, intake, download, exercises, new)
    book.db.execute("DELETE FROM other_files WHERE download = ?", (download,))
    # A file that an earlier run took, for an exercise that this run skips, is not left out.
    book.db.executemany(
        """INSERT INTO other_files SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS (
           SELECT 1 FROM attempts WHERE (download, path, student) = (?1, ?2, ?4)
           AND exercise NOT IN (SELECT value FROM json_each(?5)))""",
        ((download, e.path, e.reason, e.student, json.dumps(exercises)) for e in intake.others),
    )
    query = "SELECT 1 FROM attempts WHERE student = ? AND exercise = ? AND recorded != ?"
    return sorted(key for key in new if book.db.execute(query, (*key, recorded)).fetchone())


def _record_students(book: Gradebook, students: list[Student], from_roster: bool) -> None:
    known = {each.id: each for each in book.students()}
    for student in students:
        old = known.get(student.id, Student(student.id))
        # Moodle numbers a student anew for each assignment, so earlier numbers are kept.
        lms_ids = [*(pair for pair in old.lms_ids if pair not in student.lms_ids), *student.lms_ids]
        book.db.execute(
            """INSERT INTO students VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
               name = excluded.name, lms_ids = excluded.lms_ids,
               on_roster = max(on_roster, excluded.on_roster)""",
            (student.id, student.name or old.name, json.dumps(lms_ids), from_roster),
        )


def _record_attempt(book: Gradebook, attempt: Attempt, download: str, recorded: str) -> bool:
    """False if it is known, so reading an old download again never displaces newer work."""
    work = _record_work(book, attempt)
    time = attempt.time.isoformat() if attempt.time else None
    earlier = book.db.execute(
        """SELECT id, work, time, late, download FROM attempts
           WHERE student = ? AND exercise = ? ORDER BY id DESC""",
        (attempt.student, attempt.exercise),
    ).fetchall()
    for old_id, old_work, old_time, old_late, old_download in earlier:
        if (old_work, old_time) == (work, time):
            if old_late and not attempt.late:  # its deadline was moved in the LMS
                book.db.execute("UPDATE attempts SET late = 0 WHERE id = ?", (old_id,))
            return False
        if time is None and old_download == download:
            break  # the file there has changed since, even if back to an earlier text
    book.db.execute(
        "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, NULL, ?)",
        (
            *(attempt.student, attempt.exercise, work, download),
            *(attempt.path, attempt.note, time, attempt.late, recorded, attempt.decided),
        ),
    )
    return True


def _record_work(book: Gradebook, attempt: Attempt) -> int:
    digest = attempt.digest
    row = book.db.execute("SELECT id FROM works WHERE digest = ?", (digest,)).fetchone()
    if row:
        return int(row[0])
    submission, original = attempt.load(), attempt.read()
    added = book.db.execute(
        "INSERT INTO works VALUES (NULL, ?, ?, ?, nullif(?, ?))",
        (
            *(digest, submission.source, msgpack.packb(submission.helpers)),
            *(original, submission.source),
        ),
    )
    return added.lastrowid or 0
