"""Work in progress on the server: each student's draft and last check. Neither is ever marked."""

from typing import NamedTuple

from grader.core.results import Result
from grader.gradebook.store import Gradebook, now

_THEIRS = "WHERE exercise = ? AND student = ?"


class Draft(NamedTuple):
    revision: int
    source: str


class LastCheck(NamedTuple):
    student: str
    checked: str
    passed: int
    stuck_on: str
    mistake: str


def draft(book: Gradebook, student: str, exercise: str) -> Draft | None:
    # A merge of two students can leave two rows.
    query = f"SELECT revision, source FROM drafts {_THEIRS} ORDER BY saved DESC"
    row = book.db.execute(query, (exercise, student)).fetchone()
    return Draft(*row) if row else None


def save_draft(book: Gradebook, student: str, exercise: str, new: Draft) -> None:
    book.db.execute(f"DELETE FROM drafts {_THEIRS}", (exercise, student))
    values = (student, exercise, new.revision, now(), new.source)
    book.db.execute("INSERT INTO drafts VALUES (?, ?, ?, ?, ?)", values)


def drafted(book: Gradebook, exercise: str) -> set[str]:
    query = "SELECT student FROM drafts WHERE exercise = ?"
    return {student for (student,) in book.db.execute(query, (exercise,))}


def save_check(book: Gradebook, student: str, result: Result) -> None:
    failed = [part for part in result["parts"] if part["verdict"] != "passed"]
    mistake = next((part["mistake"]["name"] for part in failed if part["mistake"]), "")
    key = (result["exercise"], student)
    values = (
        now(),
        len(result["parts"]) - len(failed),
        failed[0]["name"] if failed else "",
        mistake,
    )
    query = f"UPDATE checks SET (checked, passed, stuck_on, mistake) = (?, ?, ?, ?) {_THEIRS}"
    if not book.db.execute(query, (*values, *key)).rowcount:
        book.db.execute("INSERT INTO checks VALUES (?2, ?1, ?3, ?4, ?5, ?6)", (*key, *values))


def last_checks(book: Gradebook, exercise: str, student: str | None = None) -> dict[str, LastCheck]:
    """By student: everybody's, or just one's."""
    query = f"""SELECT {", ".join(LastCheck._fields)} FROM checks WHERE exercise = :exercise
                {"AND student = :student" if student else ""} ORDER BY checked"""
    rows = book.db.execute(query, {"exercise": exercise, "student": student})
    return {row[0]: LastCheck(*row) for row in rows}
